// Loads a module and the broker data on first use. They come as classic
// scripts, the only thing that a page opened from file:// may load.

import type { moduleOf } from "./operations";
import { countDownload } from "./progress";

export type ModuleName = (typeof moduleOf)[keyof typeof moduleOf];

/** A script that only assigns a value to a global. */
interface DataScript {
  file: string;
  global: string;
  bytes: number;
}

// Package assets fills this in.
declare const DATA_SCRIPTS: Record<ModuleName | "worker" | "brokers" | "demoBrokers", DataScript>;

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

function notLoaded({ file }: { file: string }): Error {
  return new Error(`${file} did not load; check the connection, or that the assets folder is whole`);
}

function run({ file, global }: DataScript): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL(file, assets).href;
    script.onload = script.onerror = () => {
      script.remove();
      const value: unknown = Reflect.get(globalThis, global);
      if (value) resolve(value);
      else reject(notLoaded({ file }));
    };
    document.head.append(script);
  });
}

const runOnce = once(run);

export const loadWorker = async (): Promise<string> => String(await runOnce(DATA_SCRIPTS.worker));

/** Over HTTP a large script is only fetched, since running it would hold up the page. It is undefined if that fails. */
async function request({ file }: DataScript): Promise<Response | undefined> {
  if (location.protocol === "file:") return undefined;
  const response = await fetch(new URL(file, assets)).catch(() => undefined);
  return response?.ok ? response : undefined;
}

const loadJSON = once(async (script) => {
  const text = await (await request(script))?.text();
  return text?.slice(text.indexOf("=") + 1, text.lastIndexOf(";")) ?? JSON.stringify(await runOnce(script));
});

export const loadBrokers = (name: ModuleName): Promise<string> =>
  loadJSON(name === "demo" ? DATA_SCRIPTS.demoBrokers : DATA_SCRIPTS.brokers);

/** A cancelled run ends its worker, and the next one starts from these. */
const downloaded = new Map<ModuleName, Uint8Array[]>();

/** Hands over a module's script in pieces as they arrive, and returns "". Where it cannot be fetched, it returns the whole module. */
export async function loadModule(name: ModuleName, onPiece: (bytes: Uint8Array) => void): Promise<string> {
  const script = DATA_SCRIPTS[name];
  const pieces = downloaded.get(name) ?? [];
  for (const piece of pieces) onPiece(piece);
  if (pieces.length > 0) return "";
  const body = (await request(script))?.body?.getReader();
  if (!body) return `"${await runOnce(script)}"`;
  let left = script.bytes;
  countDownload(0, left);
  try {
    for (let part = await body.read(); !part.done; part = await body.read()) {
      pieces.push(part.value);
      onPiece(part.value);
      left -= part.value.length;
      countDownload(part.value.length, 0);
    }
  } catch {
    throw notLoaded(script);
  } finally {
    countDownload(left, 0);
  }
  downloaded.set(name, pieces);
  return "";
}
