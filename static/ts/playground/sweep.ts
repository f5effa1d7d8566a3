import { find, show } from "./dom";
import { download } from "./download";
import { job } from "./jobs";
import type { View } from "./view";

const UNCHOSEN = { figure: "", setting: "", values: "", seeds: "" };

/** Charts one metric against one setting. Go chooses whatever the reader has not. */
export class SweepView implements View {
  onChange = () => {};
  #chosen: Record<string, string> = UNCHOSEN;
  #csv = "";

  constructor() {
    const form = find<HTMLFormElement>("#pg-sweep form");
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("change", ({ target }) => {
      this.#chosen = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
      if ((target as HTMLInputElement).name === "setting") this.#chosen.values = "";
      this.onChange();
    });
    find("#pg-sweep-csv").addEventListener("click", () => download("sweep.csv", this.#csv));
  }

  async draw(source: string): Promise<void> {
    const chosen = this.#chosen;
    const seedsField = find<HTMLInputElement>("#pg-sweep [name=seeds]");
    const seeds = Math.min(Math.max(Math.trunc(Number(chosen.seeds)) || 1, 1), Number(seedsField.max));
    const sweep = await job("sweep", { ...UNCHOSEN, ...chosen, source, seeds });
    if (chosen !== this.#chosen) return;
    show(sweep.parts);
    const valuesField = find<HTMLInputElement>("#pg-sweep [name=values]");
    if (valuesField !== document.activeElement) valuesField.value = sweep.values;
    if (seedsField !== document.activeElement) seedsField.valueAsNumber = seeds;
    this.#csv = sweep.csv;
    find("#pg-sweep-csv").hidden = !sweep.csv;
  }

  save(fields: URLSearchParams): void {
    for (const [name, value] of Object.entries(this.#chosen)) if (value) fields.set(name, value);
  }

  restore(fields: URLSearchParams): void {
    this.#chosen = Object.fromEntries(Object.keys(UNCHOSEN).map((name) => [name, fields.get(name) ?? ""]));
  }
}
