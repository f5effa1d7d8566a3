// The gallery arranges its cases by symptom, each with a switch between broken and fixed.
// Teams have copies of the released template, so its names "shelf" and "mended" stay in the markup.

import { find, onClick } from "./dom";
import { showError } from "./notices";
import type { Workspace } from "./workspace";

interface Case {
  id: string;
  broken: string;
  mended: string;
}

const categories: { id: string; cases: Case[] }[] = JSON.parse(find("#pg-shelves").textContent ?? "") ?? [];
const cases = categories.flatMap((category) => category.cases);

const caseOf = (source: string) => cases.find(({ broken, mended }) => source === broken || source === mended);

export const isFromGallery = (source: string): boolean => caseOf(source) !== undefined;

/** The first case of a symptom, or of the whole gallery. Without a gallery it is "", the blank scenario. */
export function firstCase(symptom?: string | null): string {
  return (categories.find((category) => category.id === symptom)?.cases ?? cases)[0]?.broken ?? "";
}

/** Opens one category and closes the rest. */
export function openCategory(symptom: string | null): void {
  for (const button of document.querySelectorAll<HTMLElement>("[data-shelf]")) {
    const open = button.dataset.shelf === symptom;
    button.ariaExpanded = String(open);
    const category = document.getElementById(button.getAttribute("aria-controls") ?? "");
    if (category) category.hidden = !open;
  }
}

export function connectGallery(workspace: Workspace, open: (source: string) => Promise<void>): void {
  let current: Case | undefined;
  workspace.onChange(({ source }, cause) => {
    current = caseOf(source) ?? (cause === "opened" ? undefined : current);
    find("#pg-switch").hidden = !current;
    for (const variant of ["broken", "mended"] as const) {
      find(`[data-variant=${variant}]`).ariaPressed = String(source === current?.[variant]);
    }
    for (const button of document.querySelectorAll<HTMLElement>("[data-case]")) {
      button.ariaCurrent = button.dataset.case === current?.id ? "true" : null;
    }
  });
  onClick("shelf", (symptom, button) => openCategory(button.ariaExpanded === "true" ? null : symptom));
  onClick("case", async (id) => {
    await open(cases.find((one) => one.id === id)?.broken ?? "");
    openCategory(null);
    find("#pg-verdict").focus({ preventScroll: true });
  });
  onClick("variant", (variant) => {
    if (current) workspace.apply({ source: current[variant as "broken" | "mended"] }).catch(showError);
  });
}
