// Keeps work from being lost. The address has the scenario; the tab's own storage has
// its history and any half-typed YAML; the browser's has the last one, for the next visit.

import { recall, remember } from "../site/storage";
import type { History } from "./workspace";

export interface SavedWork {
  source: string;
  draft?: string | undefined;
  history: History;
}

const KEY = "brokerlab.playground";
/** Storage holds a few megabytes, and a scenario may have two. */
const HISTORY_BYTES = 500_000;

function recent(texts: string[]): string[] {
  let bytes = 0;
  const tooOld = texts.findLastIndex((text) => {
    bytes += text.length;
    return bytes > HISTORY_BYTES;
  });
  return texts.slice(tooOld + 1);
}

export function saveWork({ source, draft, history }: SavedWork): void {
  try {
    const trimmed = { ...history, past: recent(history.past), future: recent(history.future) };
    sessionStorage.setItem(KEY, JSON.stringify({ source, draft, history: trimmed }));
  } catch {
    // Storage may be full or forbidden. The address still has the scenario.
  }
}

export function savedWork(): SavedWork | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "");
  } catch {
    return undefined;
  }
}

export const saveForNextVisit = (source: string): void => remember("scenario", source);

export const savedFromLastVisit = (): string | null => recall("scenario");
