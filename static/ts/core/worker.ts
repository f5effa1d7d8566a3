// The worker that runs the Go core, so that a long run never holds up the page.

import { type Bridge, startGo } from "./go";
import type { FromWorker, ToWorker } from "./protocol";
import { ModuleUnpacker } from "./unpack";

const PROGRESS_EVERY_MS = 50;

const unpacker = new ModuleUnpacker();
const ascii = new TextDecoder();
let bridge: Bridge;

function send(message: FromWorker): void {
  postMessage(message);
}

async function answer(message: Exclude<ToWorker, { kind: "piece" }>): Promise<string> {
  if (message.kind === "start") {
    unpacker.add(message.module);
    bridge = startGo(await unpacker.finish());
    return bridge("load", message.brokers);
  }
  let last = performance.now();
  return bridge(message.op, message.request, (done) => {
    if (performance.now() - last < PROGRESS_EVERY_MS) return;
    last = performance.now();
    send({ kind: "progress", done });
  });
}

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "piece") return unpacker.add(ascii.decode(data.bytes));
  try {
    const json = await answer(data);
    // Go returns nothing when it dies in the middle of a call, for want of memory say.
    send(json ? { kind: "reply", json } : { kind: "failure", reason: "it stopped in the middle of the run" });
  } catch (error) {
    send({ kind: "failure", reason: error instanceof Error ? error.message : String(error) });
  }
});
