// Shows status messages and errors.

import { EngineError } from "../core/engine";
import { find } from "./dom";
import { LinkError } from "./link";

const STATUS_MS = 5000;

const notice = find("#pg-notice");
const status = find("#pg-status");
let timer: number | undefined;
let importantUntil = 0;

find("#pg-notice button").addEventListener("click", () => warn(""));

/** Says what was just done, for a few seconds. An important text is not replaced by an ordinary one that follows at once. */
export function say(text: string, important = false): void {
  if (important) importantUntil = performance.now() + 100;
  else if (performance.now() < importantUntil) return;
  status.textContent = text;
  clearTimeout(timer);
  timer = window.setTimeout(() => status.replaceChildren(), STATUS_MS);
}

/** Says what went wrong, until it is dismissed. An empty text takes it away. */
export function warn(text: string): void {
  notice.hidden = !text;
  find("#pg-notice p").textContent = text;
  if (text) notice.scrollIntoView({ block: "nearest" });
}

export const isAbort = (error: unknown): boolean => error instanceof DOMException && error.name === "AbortError";

/** Puts an error in words for the reader, or throws it again if it is a bug of the page's. */
export function explain(error: unknown): string {
  if (!(error instanceof EngineError || error instanceof LinkError)) throw error;
  return error.message;
}

/** For the `catch` of an action that has no better place for its errors. */
export function showError(error: unknown): void {
  if (!isAbort(error)) warn(explain(error));
}
