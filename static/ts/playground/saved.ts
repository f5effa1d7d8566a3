// Keeps work from being lost. The address has the scenario. The tab's own storage has its history
// and whatever was typed but could not run. The browser's storage has the last scenario, for the next visit.

import { recall, recallInTab, remember, rememberInTab } from "../site/storage";
import type { Refusals } from "./form";
import type { History, Version } from "./workspace";

export interface SavedWork {
  source: string;
  draft?: string | undefined;
  history: History;
  refusals?: Refusals;
}

/** Storage holds a few megabytes, and a scenario may take two. */
const HISTORY_BYTES = 500_000;

function recent(versions: Version[]): Version[] {
  let bytes = 0;
  const tooOld = versions.findLastIndex((version) => {
    bytes += JSON.stringify(version).length;
    return bytes > HISTORY_BYTES;
  });
  return versions.slice(tooOld + 1);
}

export function saveWork(work: SavedWork): void {
  const { past, future, before } = work.history;
  rememberInTab("playground", { ...work, history: { past: recent(past), future: recent(future), before } });
}

export const savedWork = (): SavedWork | undefined => recallInTab("playground");

export const saveForNextVisit = (source: string): void => remember("scenario", source);

export const savedFromLastVisit = (): string | null => recall("scenario");
