// Loads the module and the broker data on first use. They come as classic
// scripts, the only thing that a page opened from file:// may load.

import { countDownload } from "./progress";
import type { Payload } from "./protocol";

// Package assets fills in these names.
declare const WORKER_FILE: string;
declare const ENGINE_FILE: string;
declare const BROKERS_FILE: string;

export interface EngineFiles {
  /** The worker's source. */
  worker: string;
  module: Payload;
  brokers: Payload;
}

const assets = (document.currentScript as HTMLScriptElement | null)?.src;
const loads = new Map<string, Promise<unknown>>();

function load<T>(file: string, global: string): Promise<T> {
  const loading =
    loads.get(file) ??
    new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = new URL(file, assets).href;
      script.onload = script.onerror = () => {
        script.remove();
        const value: unknown = Reflect.get(globalThis, global);
        if (value) return resolve(value);
        loads.delete(file);
        reject(new Error(`${file} did not load; check the connection, or that the assets folder is whole`));
      };
      document.head.append(script);
    });
  loads.set(file, loading);
  return loading as Promise<T>;
}

/** Reads a response, and reports how much of it has arrived. */
async function download(response: Response): Promise<Blob> {
  // A compressed response states the length before it is unpacked, which is not what arrives here.
  const length = response.headers.has("content-encoding") ? Number.NaN : Number(response.headers.get("content-length"));
  const counted = new TransformStream<Uint8Array>({
    start: () => countDownload(0, length || Number.NaN),
    transform(chunk, output) {
      countDownload(chunk.length, 0);
      output.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counted)).blob();
}

/** Over HTTP the script is only fetched: parsing megabytes would hold up the page, and the worker can do it. */
async function loadForWorker(file: string, global: string): Promise<Payload> {
  if (location.protocol !== "file:") {
    const script = await fetch(new URL(file, assets))
      .then((response) => (response.ok ? download(response) : undefined))
      .catch(() => undefined);
    if (script) return script;
  }
  return JSON.stringify(await load(file, global));
}

export async function engineFiles(): Promise<EngineFiles> {
  const [worker, module, brokers] = await Promise.all([
    load<string>(WORKER_FILE, "brokerlabWorker"),
    loadForWorker(ENGINE_FILE, "brokerlabEngine"),
    loadForWorker(BROKERS_FILE, "brokerlabBrokers"),
  ]);
  return { worker, module, brokers };
}
