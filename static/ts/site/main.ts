// What every page runs. All of it adds to a page that reads without it.

import { copyButton } from "./copy";
import { siteRoot } from "./element";
import { followReading } from "./outline";
import { remoteImage } from "./remote-image";
import { searchButton } from "./search-button";
import { tabGroup } from "./tabs";
import { themeSwitch } from "./theme-switch";

const STORE_AFTER_MS = 1000;

function each(selector: string, enhance: (found: HTMLElement) => void): void {
  for (const found of document.querySelectorAll<HTMLElement>(selector)) enhance(found);
}

each("#bl-theme", themeSwitch);
each("#bl-search-open", searchButton);
each("figure.code", copyButton);
each(".tabs", tabGroup);
each('main img[src*="://"]', remoteImage);
each(".outline", followReading);
each(".sidebar [aria-current=page]", (link) => {
  const sidebar = link.closest(".sidebar");
  if (sidebar && link.offsetTop > sidebar.clientHeight - 60) sidebar.scrollTop = link.offsetTop - innerHeight / 2;
});

// `brokerlab serve` marks its pages, which must never come from a cache.
if (location.protocol !== "file:" && !document.querySelector("script[data-edition]")) {
  addEventListener("load", () => setTimeout(storeOffline, STORE_AFTER_MS));
}

/** A demo in view is about to ask for the simulator, unless that has failed. */
function awaitsSimulator(): boolean {
  const demos = [...document.querySelectorAll("broker-sim[data-state=static]:has(.sim-error[hidden])")];
  const inView = demos
    .map((demo) => demo.getBoundingClientRect())
    .some(({ top, bottom }) => top < innerHeight && bottom > 0);
  return inView || document.querySelector(":not([hidden]) > .loading") !== null;
}

/** Storing the site downloads all of it, so it waits while the reader is waiting for the simulator. */
function storeOffline(): void {
  if (awaitsSimulator()) setTimeout(storeOffline, STORE_AFTER_MS);
  // Without a worker the site still works, only not offline.
  else navigator.serviceWorker?.register(`${siteRoot()}sw.js`).catch(() => {});
}
