// <broker-tool>: a calculator that was answered at build time, and is answered
// again by the same Go code (package tools) whenever a field changes. The fields
// that the reader has changed live in the URL's fragment, which no server sees,
// and in the tab's storage, because a link to a heading replaces the fragment.

import { call, EngineError, latest } from "../core/engine";
import type { Answer, Tool } from "../core/operations";
import { loadingBar } from "../core/progress";
import { recallInTab, rememberInTab } from "../site/storage";

type Input = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export class BrokerTool extends HTMLElement {
  #given = new URLSearchParams();
  readonly #update = latest(() => this.#answer());
  readonly #onLink = () => this.#readLink();

  connectedCallback(): void {
    const form = this.#find("form");
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", (event) => {
      const { name, value } = event.target as Input;
      this.#given.set(name, value);
      this.#update();
    });
    form.addEventListener("reset", () => {
      this.#given = new URLSearchParams();
      this.#update();
    });
    // Someone who only reads the first answer never needs the module.
    for (const approach of ["focusin", "pointerenter"]) form.addEventListener(approach, this.#update, { once: true });
    addEventListener("hashchange", this.#onLink);
    const saved = recallInTab<string>(this.#storageKey);
    if (saved && !this.#linked()) this.#restore(new URLSearchParams(saved));
    this.#readLink();
  }

  get #storageKey(): string {
    return `tool.${this.dataset.tool}:${location.pathname}`;
  }

  disconnectedCallback(): void {
    removeEventListener("hashchange", this.#onLink);
  }

  #find(selector: string): HTMLElement {
    const element = this.querySelector<HTMLElement>(selector);
    if (!element) throw new Error(`<broker-tool> has no ${selector}`);
    return element;
  }

  /** The fields in the fragment, if it is this tool's and not a heading's or another tool's. */
  #linked(): URLSearchParams | undefined {
    const fields = new URLSearchParams(location.hash.slice(1));
    if (fields.get("tool") !== this.dataset.tool) return undefined;
    fields.delete("tool");
    return fields;
  }

  #readLink(): void {
    const fields = this.#linked();
    if (fields) this.#restore(fields);
  }

  #restore(fields: URLSearchParams): void {
    this.#given = fields;
    for (const [name, value] of fields) {
      this.#fill(name, value);
      this.#field(name)?.closest("details")?.setAttribute("open", "");
    }
    this.#update();
  }

  #writeLink(): void {
    const fields = this.#given.toString();
    if (fields === recallInTab(this.#storageKey) && location.hash && !this.#linked()) return; // Keep the heading's link.
    rememberInTab(this.#storageKey, fields);
    if (fields === (this.#linked()?.toString() ?? "")) return;
    const url = new URL(location.href);
    url.hash = fields && `tool=${this.dataset.tool}&${fields}`;
    history.replaceState(history.state, "", url);
  }

  #field(name: string): HTMLElement | null {
    return this.querySelector(`[data-field="${CSS.escape(name)}"]`);
  }

  #inputs(name: string): Input[] {
    return [...(this.#field(name)?.querySelectorAll<Input>("[name]") ?? [])];
  }

  #fill(name: string, value: string): void {
    for (const input of this.#inputs(name)) {
      if (input instanceof HTMLInputElement && input.type === "radio") input.checked = input.value === value;
      else if (input.value !== value) input.value = value;
    }
  }

  async #answer(): Promise<void> {
    // Approaching the form loads the module, and until something is typed the answer as built is still right.
    const changed = this.dataset.state !== "static" || this.#given.toString() !== "";
    const bar = loadingBar(this.dataset.state === "static" ? "Loading the calculator" : "Calculating");
    if (changed) this.#find(".tool-verdict").before(bar);
    this.ariaBusy = changed ? "true" : null;
    this.#writeLink();
    try {
      const tool: Tool = JSON.parse(this.#find("script").textContent ?? "");
      this.#show(await call("tool", { tool, given: Object.fromEntries(this.#given) }));
      this.dataset.state = "live";
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      this.#alert(error.message);
    } finally {
      bar.remove();
      this.ariaBusy = null;
    }
  }

  #show({ fields, verdict, detail }: Answer): void {
    for (const { name, value, error } of fields ?? []) {
      // A field's first value can follow another field, as the example filter follows the broker.
      if (!this.#given.has(name)) this.#fill(name, value);
      this.#field(name)
        ?.querySelector("small")
        ?.replaceChildren(error ?? "");
      for (const input of this.#inputs(name)) input.ariaInvalid = error ? "true" : null;
    }
    this.#find("[type=reset]").hidden = this.#given.toString() === "";
    this.#alert(verdict ? "" : "There is no answer until you correct the marked field.");
    // The answer as built stands until something changes, so that nothing is announced twice.
    if (!verdict || (this.dataset.state === "static" && this.#given.toString() === "")) return;
    this.#find(".tool-verdict").innerHTML = verdict;
    this.#find(".tool-detail").innerHTML = detail;
  }

  #alert(text: string): void {
    const alert = this.#find("[role=alert]");
    alert.textContent = text;
    alert.hidden = !text;
    // The last answer may be for half of what was typed, so it must not stay in view.
    for (const part of [".tool-verdict", ".tool-detail"]) this.#find(part).hidden = Boolean(text);
  }
}
