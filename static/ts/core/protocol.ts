// These are the messages between the page and its worker.

import type { Problem } from "./operations";

/** JSON text, or a script that assigns it to a global. */
export type Payload = string | Blob;

/** The module's payload is one string: its bytes, gzipped, in base64. */
export type ToWorker =
  { kind: "start"; module: Payload; brokers: Payload } | { kind: "call"; op: string; request: string };

export type FromWorker =
  { kind: "progress"; done: number } | { kind: "reply"; json: string } | { kind: "failure"; reason: string };

export interface Reply<T> {
  value: T;
  problems?: Problem[];
}
