// A job is a call that may take long. It shows its progress, and can be cancelled.

import { call, needsLoading, type Operation, type ReplyOf, type RequestOf } from "../core/engine";
import { moduleOf } from "../core/operations";
import { loadingBar } from "../core/progress";
import { find } from "./dom";

/** A job that ends sooner shows no progress, and is cheaper to wait for than to stop. */
const SHORT_JOB_MS = 300;

const panel = find("#pg-progress");
const bar = find<HTMLProgressElement>("#pg-progress progress");
const jobs = new Set<AbortController>();
const outdated = new WeakSet<AbortController>();

export function onCancel(listener: () => void): void {
  find("#pg-progress button").addEventListener("click", () => {
    for (const job of jobs) job.abort();
    listener();
  });
}

/** Gives up on the jobs under way if they turn out long, as nobody wants their answers any more. */
export function outdateJobs(): void {
  for (const job of jobs) outdated.add(job);
}

export async function job<Op extends Operation>(op: Op, request: RequestOf<Op>): Promise<ReplyOf<Op>> {
  const self = new AbortController();
  let since: number | undefined;
  const onProgress = (done: number) => {
    since ??= performance.now();
    if (performance.now() - since < SHORT_JOB_MS) return;
    bar.value = done;
    panel.hidden = false;
    if (outdated.has(self)) for (const other of jobs) if (outdated.has(other)) other.abort();
  };
  jobs.add(self);
  const loading = moduleOf[op] === "importer" && needsLoading(op) ? loadingBar("Loading the importers") : "";
  find(".pg-toasts").prepend(loading);
  try {
    return await call(op, request, { signal: self.signal, onProgress });
  } finally {
    jobs.delete(self);
    if (loading) loading.remove();
    panel.hidden = true;
  }
}
