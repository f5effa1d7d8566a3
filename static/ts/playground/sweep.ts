import { find, show } from "./dom";
import { download } from "./download";
import { job } from "./jobs";
import { say } from "./notices";
import type { View } from "./view";
import type { Workspace } from "./workspace";

const UNCHOSEN = { figure: "", setting: "", values: "", seeds: "" };

/** Charts one metric against one setting. Go chooses whatever the reader has not. */
export class SweepView implements View {
  onChange = () => {};
  readonly #workspace: Workspace;
  #chosen: Record<string, string> = UNCHOSEN;
  #csv = "";
  /** The scenario of the last sweep, from which Go tells that a group was renamed. */
  #previous = "";
  #wantsCSV = false;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    const form = find<HTMLFormElement>("#pg-sweep form");
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("change", ({ target }) => {
      this.#chosen = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
      if ((target as HTMLInputElement).name === "setting") this.#chosen.values = "";
      this.onChange();
    });
    find("#pg-sweep-csv").addEventListener("click", () => {
      // While a sweep is awaited, the file at hand is that of the one before.
      this.#wantsCSV = find("#pg-sweep").matches(".pg-awaited, .pg-stale *");
      if (this.#wantsCSV) say("The download will start when the sweep has finished.");
      else download("sweep.csv", this.#csv);
    });
  }

  async draw(source: string): Promise<void> {
    const chosen = this.#chosen;
    const seedsField = find<HTMLInputElement>("#pg-sweep [name=seeds]");
    const seeds = Math.min(Math.max(Math.trunc(Number(chosen.seeds)) || 1, 1), Number(seedsField.max));
    const sweep = await job("sweep", { ...UNCHOSEN, ...chosen, source, previous: this.#previous, seeds });
    if (chosen !== this.#chosen) return;
    show(sweep.parts);
    this.#previous = source;
    for (const name of ["setting", "figure"] as const) if (chosen[name]) chosen[name] = sweep[name];
    const valuesField = find<HTMLInputElement>("#pg-sweep [name=values]");
    if (valuesField !== document.activeElement) valuesField.value = sweep.values;
    if (seedsField !== document.activeElement) seedsField.valueAsNumber = seeds;
    this.#csv = sweep.csv;
    find("#pg-sweep-csv").hidden = !sweep.csv;
    if (this.#wantsCSV && sweep.csv && source === this.#workspace.source) {
      this.#wantsCSV = false;
      download("sweep.csv", sweep.csv);
    }
  }

  save(fields: URLSearchParams): void {
    for (const [name, value] of Object.entries(this.#chosen)) if (value) fields.set(name, value);
  }

  restore(fields: URLSearchParams): void {
    this.#chosen = Object.fromEntries(Object.keys(UNCHOSEN).map((name) => [name, fields.get(name) ?? ""]));
  }
}
