// Finds and fills the playground's elements.

import { showParts } from "../core/patch";

export function find<T extends Element = HTMLElement>(selector: string): T {
  const element = document.querySelector<T>(selector);
  if (!element) throw new Error(`the playground has no ${selector}`);
  return element;
}

/** Calls `act` with the value of a data attribute whenever something that has it is clicked. */
export function onClick(
  attribute: string,
  act: (value: string, element: HTMLElement, click: MouseEvent) => void,
): void {
  find("#pg").addEventListener("click", (click) => {
    const element = (click.target as Element).closest<HTMLElement>(`[data-${attribute}]`);
    if (element) act(element.getAttribute(`data-${attribute}`) ?? "", element, click);
  });
}

export const show = (parts: Record<string, string> | null): void => showParts(find("#pg"), parts);
