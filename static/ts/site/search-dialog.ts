// The search dialog. It opens at once, so that typing works while the engine and the index load.

import { element, loadScript } from "./element";

declare global {
  /** Set by search/search.entry.ts. */
  var searchSite: ((query: string) => Promise<{ count: number; nodes: HTMLElement[] }>) | undefined;
}

const HINT = "Try a setting, a symptom, or one broker's word for something.";

/** Adds the dialog to the page, and returns the function that opens it. */
export function searchDialog(script: string): () => void {
  const input = element("input", {
    type: "search",
    "aria-label": "Search",
    placeholder: "Search",
    spellcheck: "false",
  });
  const close = element("button", { type: "button", class: "quiet" }, "Close");
  const status = element("p", { role: "status" }, "Loading the search index…");
  const found = element("div", { class: "search-found" });
  const form = element("form", { role: "search" }, input, close);
  const dialog = element("dialog", { id: "bl-search", "aria-label": "Search" }, form, found, status);
  document.body.append(dialog);

  let loading: Promise<void> | undefined;
  let searching = Promise.resolve();

  async function search(): Promise<void> {
    const query = input.value;
    try {
      if (!globalThis.searchSite) loading ??= loadScript(script);
      await loading;
      const { count, nodes } = (await globalThis.searchSite?.(query)) ?? { count: 0, nodes: [] };
      if (query !== input.value) return;
      found.replaceChildren(...nodes);
      found.scrollTop = 0;
      if (query.trim() === "") status.textContent = HINT;
      else if (count === 0) status.textContent = `Nothing found for “${query}”.`;
      else status.textContent = `${count === 1 ? "1 result" : `${count} results`}. Arrow keys move, Enter opens.`;
    } catch {
      loading = undefined;
      found.replaceChildren();
      status.textContent = "Search did not load. Check your connection, and type to try again.";
    }
  }

  const resultLinks = () => [...found.querySelectorAll<HTMLElement>(".search-results a")];

  input.addEventListener("input", () => {
    searching = search();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await searching;
    resultLinks()[0]?.click();
  });
  dialog.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Escape") {
      dialog.close(); // In a search field, the first Escape would only clear the text.
    } else if (key === "ArrowDown" || key === "ArrowUp") {
      event.preventDefault();
      const stops = [input, ...resultLinks()];
      const at = Math.max(0, stops.indexOf(document.activeElement as HTMLElement));
      stops.at((at + (key === "ArrowDown" ? 1 : -1)) % stops.length)?.focus();
    } else if ((key.length === 1 || key === "Backspace") && target instanceof HTMLAnchorElement) {
      input.focus(); // The key then goes to the field.
    }
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target === close || (target instanceof Element && target.closest("a"))) dialog.close();
  });

  return () => {
    if (!dialog.open) dialog.showModal();
    input.focus();
    input.select();
    searching = search();
  };
}
