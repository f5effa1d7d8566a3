// Lets the reader drag the points of a traffic curve. The fields under the curve do the same by keyboard.

import { find } from "./dom";
import { showError } from "./notices";
import type { Workspace } from "./workspace";

export function connectCurves(workspace: Workspace): void {
  find("[data-part=form]").addEventListener("pointerdown", (down) => {
    const handle = (down.target as Element).closest<SVGCircleElement>("[data-point]");
    const scale = handle?.closest<HTMLElement>(".pg-curve")?.dataset;
    const plot = handle?.ownerSVGElement;
    if (!handle || !scale || !plot) return;
    down.preventDefault();
    handle.setPointerCapture(down.pointerId);

    const from = { cx: handle.getAttribute("cx"), cy: handle.getAttribute("cy") };
    let position = "";
    handle.onpointermove = ({ clientX, clientY }) => {
      const box = plot.getBoundingClientRect();
      const x = clamp((clientX - box.left) / box.width);
      const y = clamp((clientY - box.top) / box.height);
      handle.setAttribute("cx", `${100 * x}%`);
      handle.setAttribute("cy", `${100 * y}%`);
      position = `${x * Number(scale.seconds)} ${(1 - y) * Number(scale.rate)}`;
    };
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
      if (!position) return;
      workspace.apply({ field: { path: handle.dataset.point ?? "", value: position } }).catch((error: unknown) => {
        for (const [name, value] of Object.entries(from)) handle.setAttribute(name, value ?? "");
        showError(error);
      });
    };
  });
}

const clamp = (share: number): number => Math.min(Math.max(share, 0), 1);
