// A BullMQ worker, or with "publish" a producer of that many jobs. The other settings are the
// worker's or the jobs' options. The Go package's comment describes the calls to the harness.
import { Queue, Worker } from "bullmq";

const { BROKER = "", QUEUE = "", HARNESS = "" } = process.env;
const [host, port] = BROKER.split(":");
const connection = { host, port: Number(port) };

const settings: Record<string, unknown> = {};
for (const argument of process.argv.slice(2)) {
  const equals = argument.indexOf("=");
  settings[argument.slice(0, equals)] = JSON.parse(argument.slice(equals + 1));
}
const { publish, ...options } = settings;

async function call(path: string, query: Record<string, unknown>): Promise<void> {
  const pairs = Object.entries(query).map(([name, value]) => [name, String(value)] satisfies [string, string]);
  const response = await fetch(`${HARNESS}/${path}?${new URLSearchParams(pairs)}`);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
}

if (typeof publish === "number") {
  const queue = new Queue<number>(QUEUE, { connection, prefix: QUEUE });
  await queue.addBulk(Array.from({ length: publish }, (_, i) => ({ name: "handle", data: i + 1, opts: options })));
  await call("sent", {});
} else {
  const worker = new Worker<number>(QUEUE, (job) => call("run", { message: job.data }), {
    ...options,
    connection,
    prefix: QUEUE,
  });
  // A worker that has lost its lock reports that here, and goes on.
  worker.on("error", console.error);
  await worker.waitUntilReady();
  const { lockDuration, stalledInterval, maxStalledCount } = worker.opts;
  await call("ready", {
    pid: process.pid,
    concurrency: worker.concurrency,
    lockDuration,
    stalledInterval,
    maxStalledCount,
  });
}
