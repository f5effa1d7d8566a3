// Sends dots along the wires of a picture, wherever the style sheet has put them.

import type { Hop } from "../core/operations";
import { element } from "../site/element";

type Point = [x: number, y: number];

export function sendDots(stage: HTMLElement, hops: Hop[], duration: number): void {
  // Measuring every route before adding any dot costs only one layout.
  const routes = hops.map(({ from, to }) => keyframes(corners(stage, from, to)));
  hops.forEach(({ back }, i) => {
    const dot = stage.appendChild(element("span", { class: back ? "flow-dot flow-back" : "flow-dot" }));
    dot.animate(routes[i] ?? [], { duration, direction: back ? "reverse" : "normal" }).onfinish = () => dot.remove();
  });
}

/** A dot leaves from under one box, runs along the trunk, and follows the wire that ends under the other. */
function corners(stage: HTMLElement, from: string, to: string): Point[] {
  const box = (name: string) => stage.querySelector(`[data-box="${CSS.escape(name)}"]`);
  const source = box(from)?.getBoundingClientRect();
  const wire = box(to)?.previousElementSibling?.getBoundingClientRect();
  if (!source || !wire) return [];
  const hidden = 6;
  const sideways = wire.left >= source.right - 1;
  const y = sideways ? source.top + source.height / 2 : source.bottom - hidden;
  const points: Point[] = [
    [sideways ? source.right - hidden : wire.left, y],
    [wire.left, y],
    [wire.left, wire.top],
    [wire.right + hidden, wire.top],
  ];
  const origin = stage.getBoundingClientRect();
  return points.map(([left, top]) => [left - origin.left, top - origin.top]);
}

/** Spaces the corners by distance, so that a dot keeps one speed. */
function keyframes(points: Point[]): Keyframe[] {
  let length = 0;
  const frames = points.map(([x, y], i) => {
    const [lastX, lastY] = points[i - 1] ?? [x, y];
    length += Math.hypot(x - lastX, y - lastY);
    return { transform: `translate(${x}px, ${y}px)`, opacity: 1, offset: length };
  });
  return frames.map((frame) => ({ ...frame, offset: frame.offset / (length || 1) }));
}
