import { find, show } from "./dom";
import { job } from "./jobs";
import { Picks } from "./picks";
import type { View } from "./view";
import type { Workspace } from "./workspace";

/** Searches for the cheapest set-up that meets a goal. */
export class SizeView implements View {
  onChange = () => {};
  readonly #picks = new Picks();
  #latency = "";

  constructor(workspace: Workspace) {
    const form = find("#pg-size form");
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("change", ({ target }) => {
      const input = target as HTMLInputElement;
      if (input.name === "latency") this.#latency = input.value;
      else this.#picks.toggle(input);
      this.onChange();
    });
    workspace.onChange((_, cause) => {
      if (cause === "opened") this.#picks.ids = null;
    });
  }

  async draw(source: string): Promise<void> {
    const request = { source, brokers: this.#picks.ids, latency: this.#latency };
    const isCurrent = () => request.brokers === this.#picks.ids && request.latency === this.#latency;
    // The form comes first, so that the reader can change it during a long search.
    const form = await job("size_form", request);
    if (!isCurrent()) return;
    request.brokers = this.#picks.ids = form.brokers;
    show(form.parts);
    const parts = await job("size", request);
    if (isCurrent()) show(parts);
  }

  save(fields: URLSearchParams): void {
    this.#picks.save(fields, "brokers");
    if (this.#latency) fields.set("latency", this.#latency);
  }

  restore(fields: URLSearchParams): void {
    if (fields.get("view") === "size") this.#picks.restore(fields, "brokers");
    this.#latency = fields.get("latency") ?? "";
  }
}
