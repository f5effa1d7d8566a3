// POST /api/run: a scenario in, its result out, through the module that the pages run.

import { type Bridge, startGo } from "../../static/ts/core/go";
import module from "./sim.wasm";

/** The broker data as JSON; deploy/dist fills it in. */
declare const BROKERS: string;

// docs/limits.md states these limits.
const MAX_BODY_BYTES = 64 * 1024;
const MAX_EVENTS = 200_000;
// A Worker has 128 MB in all. The rest is for the module, the collector's slack and the reply.
const MAX_MEMORY_BYTES = 40 * 1024 * 1024;

const VALUE = '{"value":';

let bridge: Bridge | undefined;

function json(status: number, body: string, headers: Record<string, string> = {}): Response {
  return new Response(`${body}\n`, {
    status,
    headers: { "Content-Type": "application/json", "X-Content-Type-Options": "nosniff", ...headers },
  });
}

function problem(status: number, what: string, remedy: string, headers: Record<string, string> = {}): Response {
  return json(status, JSON.stringify({ problems: [{ what, remedy }] }), headers);
}

/** Stops reading once the body is past the limit, whatever its Content-Length says. */
async function readBody(request: Request): Promise<Uint8Array | undefined> {
  const body = new Uint8Array(MAX_BODY_BYTES);
  const reader = request.body?.getReader();
  let length = 0;
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    if (length + part.value.length > MAX_BODY_BYTES) {
      await reader?.cancel();
      return undefined;
    }
    body.set(part.value, length);
    length += part.value.length;
  }
  return body.subarray(0, length);
}

function decode(body: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(body);
  } catch {
    return undefined;
  }
}

/** Go starts in the first request, because a Worker's global scope may not draw random numbers. */
function simulate(source: string, set: string[]): string | undefined {
  // Taken out while in use: if Go dies or is cut off in this call, the next one starts it afresh.
  let go = bridge;
  bridge = undefined;
  if (!go) {
    go = startGo(module);
    go("load", BROKERS);
  }
  const reply = go("run", JSON.stringify({ source, set, max_events: MAX_EVENTS, max_memory: MAX_MEMORY_BYTES }));
  if (reply) bridge = go;
  return reply;
}

export async function run(request: Request, query: URLSearchParams): Promise<Response> {
  if (request.method !== "POST") {
    return problem(405, `${request.method} is not allowed`, "POST a scenario", { Allow: "POST" });
  }
  const set = [];
  for (const [name, value] of query) {
    if (name === "set") set.push(value);
    else if (name === "broker" || name === "seed") set.push(`${name}=${value}`);
    else return problem(400, `unknown parameter ${JSON.stringify(name)}`, "use broker, seed or set");
  }
  const body = await readBody(request);
  if (!body) return problem(413, `the scenario is over ${MAX_BODY_BYTES / 1024} KiB`, "use `brokerlab run` for it");
  const source = decode(body);
  if (source === undefined) return problem(400, "the scenario is not UTF-8", "save it as UTF-8");

  const reply = simulate(source, set);
  if (!reply) return problem(500, "the simulator stopped in the middle of the run", "use `brokerlab run` for it");
  // Cut out as text: parsing would round a seed above 2^53.
  return reply.startsWith(VALUE) ? json(200, reply.slice(VALUE.length, -1)) : json(400, reply);
}
