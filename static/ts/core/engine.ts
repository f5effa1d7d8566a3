// This is how the page calls the Go core. Each module has a worker, which starts with the first
// call to it and takes calls in turn. Their types are generated from package pageapi.

import { loadBrokers, loadModule, loadWorker, type ModuleName } from "./load";
import { moduleOf, type Operations, type Problem } from "./operations";
import type { FromWorker, Reply, ToWorker } from "./protocol";

export type Operation = keyof Operations;
export type RequestOf<Op extends Operation> = Operations[Op]["request"];
export type ReplyOf<Op extends Operation> = Operations[Op]["reply"];

export interface CallOptions {
  /** Cancels the call, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  onProgress?: ((done: number) => void) | undefined;
}

/** A call failed: the input has problems or, if `unavailable`, the module could not run at all. */
export class EngineError extends Error {
  readonly problems: Problem[];
  readonly unavailable: boolean;

  constructor(problems: Problem[], unavailable = false) {
    super(problems.map((p) => (p.remedy ? `${p.what}; ${p.remedy}` : p.what)).join("\n"));
    this.problems = problems;
    this.unavailable = unavailable;
  }
}

function unavailable(reason: string): EngineError {
  return new EngineError([{ what: `The simulator could not run: ${reason}.` }], true);
}

const REFUSED = "the browser refused to start its worker";
const refused = new WeakSet<Worker>();
const ignore = () => {};
let workerURL: string | undefined;

/** Runs one module. */
class Engine {
  readonly #name: ModuleName;
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(name: ModuleName) {
    this.#name = name;
  }

  get isRunning(): boolean {
    return this.#worker !== undefined;
  }

  call<T>(message: ToWorker, options: CallOptions): Promise<T> {
    const turn = this.#queue.then(async () => {
      options.signal?.throwIfAborted();
      this.#worker ??= await this.#start();
      options.signal?.throwIfAborted();
      return this.#exchange<T>(this.#worker, message, options);
    });
    this.#queue = turn.catch(ignore);
    return turn;
  }

  async #start(): Promise<Worker> {
    for (const feature of ["WebAssembly", "Worker", "DecompressionStream"]) {
      if (!Reflect.get(globalThis, feature)) throw unavailable(`this browser lacks ${feature}, or has it turned off`);
    }
    const loading = loadWorker().then((source) => {
      workerURL ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
      const worker = new Worker(workerURL);
      // An error from before the first exchange would otherwise go unheard, and that exchange never end.
      worker.onerror = () => refused.add(worker);
      return worker;
    });
    // The worker unpacks and compiles each piece while the next is on its way.
    const pass = (bytes: Uint8Array) =>
      void loading.then((worker) => worker.postMessage({ kind: "piece", bytes }), ignore);
    const [worker, module, brokers] = await Promise.all([
      loading,
      loadModule(this.#name, pass),
      loadBrokers(this.#name),
    ]).catch((error: Error) => {
      loading.then((unused) => unused.terminate(), ignore);
      throw unavailable(error.message);
    });
    if (refused.has(worker)) throw unavailable(REFUSED);
    await this.#exchange(worker, { kind: "start", module, brokers }, {});
    return worker;
  }

  #exchange<T>(worker: Worker, message: ToWorker, { signal, onProgress }: CallOptions): Promise<T> {
    return new Promise((resolve, reject) => {
      // A busy worker hears no message, so the only way to stop it is to end it.
      const stop = (reason: unknown) => {
        signal?.removeEventListener("abort", cancel);
        worker.terminate();
        this.#worker = undefined;
        reject(reason);
      };
      const cancel = () => stop(signal?.reason);
      signal?.addEventListener("abort", cancel);
      worker.onerror = (event) => stop(unavailable(event.message || REFUSED));
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.kind === "progress") return onProgress?.(data.done);
        if (data.kind === "failure") return stop(unavailable(data.reason));
        signal?.removeEventListener("abort", cancel);
        const reply = JSON.parse(data.json) as Reply<T>;
        if (reply.problems) reject(new EngineError(reply.problems));
        else resolve(reply.value);
      };
      worker.postMessage(message);
    });
  }
}

const engines: Partial<Record<ModuleName, Engine>> = {};

export function call<Op extends Operation>(
  op: Op,
  request: RequestOf<Op>,
  options: CallOptions = {},
): Promise<ReplyOf<Op>> {
  const name = moduleOf[op];
  engines[name] ??= new Engine(name);
  return engines[name].call({ kind: "call", op, request: JSON.stringify(request) }, options);
}

/** Says whether a call would have to wait for its module to load. */
export const needsLoading = (op: Operation): boolean => !engines[moduleOf[op]]?.isRunning;

/**
 * Returns a function that runs `task`, or, while it is running, has it run once
 * more afterwards. A dragged slider so costs one run at a time and ends on its
 * last value. The task reads its own input and handles its own errors.
 */
export function latest(task: () => Promise<void>): () => void {
  let busy = false;
  let again = false;
  return async () => {
    again = true;
    if (busy) return;
    busy = true;
    try {
      while (again) {
        again = false;
        await task();
      }
    } finally {
      busy = false;
    }
  };
}
