// These are the messages between the page and its worker.

import type { Problem } from "./operations";

/**
 * A module is its bytes, gzipped, in base64 between quotes. It comes either in pieces
 * of its script, which get no reply, or whole in "start". The broker data is JSON.
 */
export type ToWorker =
  | { kind: "piece"; bytes: Uint8Array }
  | { kind: "start"; module: string; brokers: string }
  | { kind: "call"; op: string; request: string };

export type FromWorker =
  { kind: "progress"; done: number } | { kind: "reply"; json: string } | { kind: "failure"; reason: string };

export interface Reply<T> {
  value: T;
  problems?: Problem[];
}
