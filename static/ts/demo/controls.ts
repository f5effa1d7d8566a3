// Reads and sets a demo's controls. A slider's own value is only an index into its data-values.

import type { Demo } from "../core/operations";

export type Input = HTMLInputElement | HTMLSelectElement;

/** Returns a control's value, and writes it beside the control if that is a slider. */
export function readControl(input: Input): string {
  if (!(input instanceof HTMLInputElement) || input.dataset.values === undefined) return input.value;
  const value = input.dataset.values.split("|")[input.valueAsNumber - Number(input.min)] ?? "";
  input.ariaValueText = value || "default";
  input.nextElementSibling?.replaceChildren(input.ariaValueText);
  return value;
}

/** Returns false, and changes nothing, if the control does not offer the value. */
export function setControl(input: Input, value: string): boolean {
  if (input instanceof HTMLSelectElement) {
    if (![...input.options].some((option) => option.value === value)) return false;
  } else if (input.dataset.values !== undefined) {
    const at = input.dataset.values.split("|").indexOf(value);
    if (at >= 0) input.valueAsNumber = Number(input.min) + at;
    return at >= 0;
  }
  input.value = value;
  return true;
}

/** The changes that moving a control adds to the playground link, until Go has worked out the exact list. */
export function linkChanges(demo: Demo, input: Input, value: string): string {
  const text = value === "" ? "null" : input.type === "text" ? JSON.stringify(value) : value;
  const further = demo.controls?.find(({ path }) => path === input.name)?.with?.[value] ?? [];
  return [`${input.name}=${text}`, ...further].map((change) => `&set=${encodeURIComponent(change)}`).join("");
}
