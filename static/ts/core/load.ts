// Loads a module and the broker data on first use. They come as classic
// scripts, the only thing that a page opened from file:// may load.

import type { moduleOf } from "./operations";
import { countDownload } from "./progress";
import type { Payload } from "./protocol";

export type ModuleName = (typeof moduleOf)[keyof typeof moduleOf];

/** A script that only assigns a value to a global. */
interface DataScript {
  file: string;
  global: string;
  bytes: number;
}

// Package assets fills this in.
declare const DATA_SCRIPTS: Record<ModuleName | "worker" | "brokers", DataScript>;

export interface EngineFiles {
  /** The worker's source. */
  worker: string;
  module: Payload;
  brokers: Payload;
}

const assets = (document.currentScript as HTMLScriptElement | null)?.src;

/** Keeps what has loaded or is on its way, and forgets a failure so that the next call tries again. */
function once<T>(load: (script: DataScript) => Promise<T>): (script: DataScript) => Promise<T> {
  const loads = new Map<string, Promise<T>>();
  return (script) => {
    const loading = loads.get(script.file) ?? load(script);
    loads.set(script.file, loading);
    loading.catch(() => loads.delete(script.file));
    return loading;
  };
}

function run({ file, global }: DataScript): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL(file, assets).href;
    script.onload = script.onerror = () => {
      script.remove();
      const value: unknown = Reflect.get(globalThis, global);
      if (value) resolve(value);
      else reject(new Error(`${file} did not load; check the connection, or that the assets folder is whole`));
    };
    document.head.append(script);
  });
}

/** Fetches a script without running it, and reports how much of it has arrived. */
async function download({ file, bytes }: DataScript): Promise<Blob | undefined> {
  let received = 0;
  const counted = new TransformStream<Uint8Array>({
    transform(chunk, output) {
      received += chunk.length;
      countDownload(chunk.length, 0);
      output.enqueue(chunk);
    },
  });
  countDownload(0, bytes);
  try {
    const response = await fetch(new URL(file, assets));
    return response.ok ? await new Response(response.body?.pipeThrough(counted)).blob() : undefined;
  } catch {
    return undefined;
  } finally {
    countDownload(bytes - received, 0);
  }
}

const loadText = once(run);

/** Over HTTP the script is only fetched: parsing megabytes would hold up the page, and the worker can do it. */
const loadForWorker = once<Payload>(
  async (script) => (location.protocol !== "file:" && (await download(script))) || JSON.stringify(await run(script)),
);

export async function engineFiles(name: ModuleName): Promise<EngineFiles> {
  const [worker, module, brokers] = await Promise.all([
    loadText(DATA_SCRIPTS.worker),
    loadForWorker(DATA_SCRIPTS[name]),
    loadForWorker(DATA_SCRIPTS.brokers),
  ]);
  return { worker: String(worker), module, brokers };
}
