// Keeps the scenario in the page's address, and copies that address on request.

import { latest } from "../core/engine";
import { find } from "./dom";
import { pack } from "./link";
import { say } from "./notices";
import type { Results } from "./results";
import type { Workspace } from "./workspace";

/** Mail and chat programs tend to cut a link above this length. */
const LONG_LINK = 8000;

/** Returns a function that brings the address up to date. `leftOut` says what a link would not hold, if anything. */
export function connectAddress(workspace: Workspace, results: Results, leftOut: () => string): () => void {
  async function write(): Promise<void> {
    if (!workspace.source) return;
    const fields = new URLSearchParams({ v1: await pack(workspace.source) });
    await results.save(fields);
    history.replaceState(null, "", `#${fields}`);
  }

  find("#pg-share").addEventListener("click", async () => {
    await workspace.settled();
    await write();
    try {
      await navigator.clipboard.writeText(location.href);
    } catch {
      return say(
        `The browser blocked the clipboard, so copy the address. It holds ${leftOut() || "the whole scenario."}`,
      );
    }
    if (leftOut()) say(`Link copied. It holds ${leftOut()}`);
    else if (location.href.length > LONG_LINK)
      say("Link copied. It is long, so the downloaded file may travel better.");
    else if (location.protocol === "file:")
      say("Link copied. On another machine, put what follows # after its own copy of this page.");
    else say("Link copied. It holds the whole scenario.");
  });
  return latest(write);
}
