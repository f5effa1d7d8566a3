// The menus on a cluster's nodes, in a demo or in the playground.

import type { Action } from "../core/operations";

const OPEN = ".node-menu[open]";

/** Time stands still while a menu is open, so that the fault comes at the moment on show. */
export const isChoosing = (stage: Element): boolean => stage.querySelector(OPEN) !== null;

/** `atMS` gives the playhead's time, if there is a playhead yet. */
export function connectNodes(stage: HTMLElement, atMS: () => number | undefined, act: (action: Action) => void): void {
  const close = (menu: Element | null) => {
    menu?.removeAttribute("open");
    menu?.querySelector("summary")?.focus({ preventScroll: true });
  };
  addEventListener("click", ({ target }) => {
    for (const menu of stage.querySelectorAll(OPEN)) if (!menu.contains(target as Node)) menu.removeAttribute("open");
  });
  stage.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") close(stage.querySelector(OPEN));
  });
  stage.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLElement>("[data-node-action]");
    if (!button) return;
    const drawnMS = Number(button.closest<HTMLElement>(".cluster")?.dataset.at);
    close(button.closest("details"));
    act({ kind: button.dataset.nodeAction ?? "", node: Number(button.dataset.node), at_ms: atMS() ?? drawnMS });
  });
}
