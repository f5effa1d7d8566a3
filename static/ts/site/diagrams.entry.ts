// Replaces each mermaid listing by its drawing. Mermaid runs in a hidden frame,
// and its styles are applied here through the CSS object model, which the
// site's security policy allows where it forbids inline styles.

import type { DiagramReply, DiagramRequest } from "./diagram-protocol";
import { element } from "./element";

const diagrams = [...document.querySelectorAll<HTMLElement>(".mermaid-diagram")].map((holder, number) => ({
  id: `bl-mermaid-${number}`,
  listing: holder.querySelector<HTMLElement>("figure.code"),
  drawing: holder.appendChild(element("div", { class: "mermaid-drawing", tabindex: "0", hidden: "" })),
  sheet: new CSSStyleSheet(),
}));
document.adoptedStyleSheets = [...document.adoptedStyleSheets, ...diagrams.map(({ sheet }) => sheet)];

const src = document.querySelector<HTMLElement>(".mermaid-diagram")?.dataset.frame ?? "";
const frame = element("iframe", { src, class: "mermaid-frame", title: "Diagram renderer", inert: "" });
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function drawAll(): void {
  const dark = (document.documentElement.dataset.theme ?? (prefersDark.matches ? "dark" : "light")) === "dark";
  for (const { id, listing } of diagrams) {
    const request: DiagramRequest = { id, source: listing?.querySelector("pre")?.textContent ?? "", dark };
    frame.contentWindow?.postMessage(request, "*");
  }
}

addEventListener("message", ({ source, data }: MessageEvent<DiagramReply>) => {
  const diagram = source === frame.contentWindow && diagrams.find(({ id }) => id === data.id);
  if (!diagram) return;
  const { drawing, listing, sheet } = diagram;
  drawing.hidden = false;
  if ("error" in data) {
    drawing.replaceChildren(element("p", { role: "alert" }, `Mermaid could not draw this diagram. ${data.error}`));
    return;
  }
  sheet.replaceSync(data.css);
  // Mermaid has already removed any script from it, and the policy would block one.
  drawing.innerHTML = data.svg;
  for (const styled of drawing.querySelectorAll<SVGElement>("[data-style]")) {
    styled.style.cssText = styled.dataset.style ?? "";
  }
  if (listing) listing.hidden = true;
});

frame.addEventListener("load", drawAll);
prefersDark.addEventListener("change", drawAll);
new MutationObserver(drawAll).observe(document.documentElement, { attributeFilter: ["data-theme"] });
document.body.append(frame);
