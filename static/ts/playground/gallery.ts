// The gallery arranges its cases by symptom, each with a switch between broken and fixed.
// Teams have copies of the released template, so its names "shelf" and "mended" stay in the markup.

import { find, onClick } from "./dom";
import { say, showError, warn } from "./notices";
import type { Workspace } from "./workspace";

interface Case {
  id: string;
  broken: string;
  mended: string;
  descriptions: string[];
}

const categories: { id: string; cases: Case[] }[] = JSON.parse(find("#pg-shelves").textContent ?? "") ?? [];
const cases = categories.flatMap((category) => category.cases);

const caseOf = (source: string) => cases.find(({ broken, mended }) => source === broken || source === mended);

export const isFromGallery = (source: string): boolean => caseOf(source) !== undefined;

export const describesACase = (text: string): boolean => cases.some(({ descriptions }) => descriptions.includes(text));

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
  let current = caseOf(find("#pg-body").dataset.source ?? "");
  workspace.onChange(({ source }, cause) => {
    current = caseOf(source) ?? (cause === "opened" ? undefined : caseOf(workspace.history.before));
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
  onClick("variant", async (variant) => {
    await workspace.settled();
    const edited = !isFromGallery(workspace.source);
    if (edited && variant === "mended") return fixOwnScenario();
    if (!current) return;
    await workspace.apply({ source: current[variant as "broken" | "mended"] }).catch(showError);
    if (edited) say("This is the case as it was written. Undo brings back your changes.");
  });
}

/** The case's fixed version would drop the reader's own numbers, so this applies the fix found for them. */
function fixOwnScenario(): void {
  const fix = document.querySelector<HTMLElement>("#pg-outcome:not(.pg-stale) [data-part=findings] [data-fix]");
  if (fix) fix.click();
  else
    warn(
      "You have changed this case, and no fix is on offer for your version. Press Broken to go back to the original.",
    );
}
