// Turns a group of listings into tabs. Groups follow the reader's choices, on this
// page and the next. A group opens on the most recent choice that it offers, so
// choosing a broker in one group leaves the language of the others alone.

import { element } from "./element";
import { recall, remember } from "./storage";

const KEY_STEPS: Record<string, (at: number, count: number) => number> = {
  ArrowRight: (at, count) => (at + 1) % count,
  ArrowLeft: (at, count) => (at + count - 1) % count,
  Home: () => 0,
  End: (_, count) => count - 1,
};

interface Tab {
  name: string;
  button: HTMLButtonElement;
  panel: HTMLElement;
}

const groups: Tab[][] = [];

const MOST_REMEMBERED = 30;

/** The names of the tabs that the reader chose, latest first. Earlier releases stored only one, as the language. */
function choices(): string[] {
  return (recall("tabs") ?? recall("language") ?? "").split("\n");
}

function show(tabs: Tab[], name: string | null | undefined): void {
  if (!tabs.some((tab) => tab.name === name)) return;
  for (const tab of tabs) {
    const chosen = tab.name === name;
    tab.button.ariaSelected = String(chosen);
    tab.button.tabIndex = chosen ? 0 : -1;
    tab.panel.hidden = !chosen;
  }
}

function choose({ name, button }: Tab): void {
  // Groups further up change height too, which would move this one from under the pointer.
  const before = button.getBoundingClientRect().top;
  for (const tabs of groups) show(tabs, name);
  scrollBy({ top: button.getBoundingClientRect().top - before, behavior: "instant" });
  button.focus({ preventScroll: true });
  const others = choices().filter((other) => other !== name);
  remember("tabs", [name, ...others].slice(0, MOST_REMEMBERED).join("\n"));
}

export function tabGroup(group: Element): void {
  const tabs: Tab[] = [];
  for (const listing of group.querySelectorAll<HTMLElement>(":scope > [data-tab]")) {
    const name = listing.dataset.tab ?? "";
    let tab = tabs.find((other) => other.name === name);
    if (!tab) {
      const id = `bl-tab-${groups.length}-${tabs.length}`;
      tab = {
        name,
        button: element("button", { type: "button", role: "tab", id, "aria-controls": `${id}-panel` }, name),
        panel: element("div", { role: "tabpanel", id: `${id}-panel`, "aria-labelledby": id }),
      };
      tabs.push(tab);
    }
    tab.panel.append(listing);
  }
  tabs.forEach((tab, at) => {
    tab.button.addEventListener("click", () => choose(tab));
    tab.button.addEventListener("keydown", (event) => {
      const next = tabs[KEY_STEPS[event.key]?.(at, tabs.length) ?? -1];
      if (!next) return;
      event.preventDefault();
      choose(next);
    });
  });
  const list = element(
    "div",
    { role: "tablist", "aria-label": "Versions of this example" },
    ...tabs.map((tab) => tab.button),
  );
  group.replaceChildren(list, ...tabs.map((tab) => tab.panel));
  groups.push(tabs);
  show(tabs, choices().find((name) => tabs.some((tab) => tab.name === name)) ?? tabs[0]?.name);
}
