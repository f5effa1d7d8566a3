// Shows the reader that the simulator is on its way, and how much of it has arrived.

import { element } from "../site/element";

let received = 0;
/** This is NaN if any response did not state its length. */
let expected = 0;

function update(label: Element): void {
  const bar = label.querySelector("progress");
  const downloading = received > 0 && received !== expected;
  if (downloading && expected > 0) bar?.setAttribute("value", String(received / expected));
  else bar?.removeAttribute("value");
  label.querySelector("small")?.replaceChildren(downloading ? `${(received / 1e6).toFixed(1)} MB` : "");
}

export function countDownload(moreReceived: number, moreExpected: number): void {
  received += moreReceived;
  expected += moreExpected;
  for (const label of document.querySelectorAll(".loading")) update(label);
}

/** Makes a progress bar that follows the download for as long as it is in the page. */
export function loadingBar(text: string): HTMLElement {
  const label = element("label", { class: "loading" }, text, element("progress", {}), element("small", {}));
  update(label);
  return label;
}
