// The worker that runs the Go core, so that a long run never holds up the page.

import { type Bridge, startGo } from "./go";
import type { FromWorker, Payload, ToWorker } from "./protocol";

const PROGRESS_EVERY_MS = 50;

let bridge: Bridge;

function send(message: FromWorker): void {
  postMessage(message);
}

async function unpack(payload: Payload): Promise<string> {
  if (typeof payload === "string") return payload;
  const script = await payload.text();
  return script.slice(script.indexOf("=") + 1, script.lastIndexOf(";"));
}

async function compile(base64: string): Promise<WebAssembly.Module> {
  const text = atob(base64);
  const gzipped = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) gzipped[i] = text.charCodeAt(i);
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

async function answer(message: ToWorker): Promise<string> {
  if (message.kind === "start") {
    bridge = startGo(await compile(JSON.parse(await unpack(message.module))));
    return bridge("load", await unpack(message.brokers));
  }
  let last = performance.now();
  return bridge(message.op, message.request, (done) => {
    if (performance.now() - last < PROGRESS_EVERY_MS) return;
    last = performance.now();
    send({ kind: "progress", done });
  });
}

addEventListener("message", async (event: MessageEvent<ToWorker>) => {
  try {
    const json = await answer(event.data);
    // Go returns nothing when it dies in the middle of a call, for want of memory say.
    send(json ? { kind: "reply", json } : { kind: "failure", reason: "it stopped in the middle of the run" });
  } catch (error) {
    send({ kind: "failure", reason: error instanceof Error ? error.message : String(error) });
  }
});
