// Runs in a hidden frame beside Mermaid, and draws diagrams for the page around it.

import type { DiagramReply, DiagramRequest } from "./diagram-protocol";

declare const mermaid: {
  initialize(options: object): void;
  render(id: string, source: string): Promise<{ svg: string }>;
};

async function draw({ id, source, dark }: DiagramRequest): Promise<DiagramReply> {
  try {
    mermaid.initialize({ startOnLoad: false, securityLevel: "strict", theme: dark ? "dark" : "neutral" });
    const drawn = document.createElement("div");
    drawn.innerHTML = (await mermaid.render(id, source)).svg;
    const rules = [...drawn.querySelectorAll("style")];
    for (const rule of rules) rule.remove();
    for (const styled of drawn.querySelectorAll("[style]")) {
      styled.setAttribute("data-style", styled.getAttribute("style") ?? "");
      styled.removeAttribute("style");
    }
    return { id, svg: drawn.innerHTML, css: rules.map((rule) => rule.textContent).join("\n") };
  } catch (error) {
    return { id, error: error instanceof Error ? error.message : String(error) };
  }
}

// The theme is a global setting of Mermaid, so diagrams are drawn one at a time.
let queue = Promise.resolve();
addEventListener("message", (event: MessageEvent<DiagramRequest>) => {
  if (event.source !== parent) return;
  // A page opened from file:// has no origin to name.
  queue = queue.then(async () => parent.postMessage(await draw(event.data), "*"));
});
