// Shows the reader that the simulator is on its way, and how much of it has arrived.

import { element } from "../site/element";

let received = 0;
let expected = 0;

function update(label: Element): void {
  const bar = label.querySelector("progress");
  const downloading = received > 0 && received < expected;
  if (downloading) bar?.setAttribute("value", String(received / expected));
  else bar?.removeAttribute("value");
  label.querySelector("small")?.replaceChildren(downloading ? `${Math.floor((100 * received) / expected)}%` : "");
}

export function countDownload(moreReceived: number, moreExpected: number): void {
  // A later module starts from nothing.
  if (received === expected) received = expected = 0;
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
