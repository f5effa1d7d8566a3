import { find, show } from "./dom";
import { job } from "./jobs";
import { pack, unpack } from "./link";
import { links, type View } from "./view";
import type { Workspace } from "./workspace";

/** Side by side: on several brokers, or before and after a change. */
export class CompareView implements View {
  onChange = () => {};
  readonly #workspace: Workspace;
  readonly #byChange = find<HTMLInputElement>("#pg-by-change");
  /** In the order picked. Until the reader picks, Go does. */
  #brokers: string[] | null = null;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    find("#pg-compare").addEventListener("change", ({ target }) => {
      const { name, value, checked } = target as HTMLInputElement;
      if (name === "brokers") {
        const others = (this.#brokers ?? []).filter((id) => id !== value);
        this.#brokers = checked ? [...others, value] : others;
      }
      this.onChange();
    });
    find("#pg-pin").addEventListener("click", () => {
      workspace.history.before = workspace.source;
      this.onChange();
    });
    workspace.onChange((_, cause) => {
      if (cause === "opened") this.#brokers = null;
    });
  }

  async draw(source: string): Promise<void> {
    const byChange = this.#byChange.checked;
    find("#pg-brokers").hidden = byChange;
    find("#pg-pin").hidden = !byChange;
    const brokers = this.#brokers;
    const before = byChange ? this.#workspace.history.before : "";
    const reply = await job("compare", { source, links, before, brokers });
    // A tick made meanwhile must not be taken back; it has a draw of its own coming.
    if (brokers !== this.#brokers) return;
    this.#brokers = reply.brokers;
    show(reply.parts);
  }

  async save(fields: URLSearchParams): Promise<void> {
    if (this.#byChange.checked) fields.set("before", await pack(this.#workspace.history.before));
    else if (this.#brokers) fields.set("brokers", this.#brokers.join(" "));
  }

  async restore(fields: URLSearchParams): Promise<void> {
    const before = fields.get("before");
    if (before) this.#workspace.history.before = await unpack(before);
    find<HTMLInputElement>(before ? "#pg-by-change" : "#pg-by-broker").checked = true;
    this.#brokers = fields.get("brokers")?.split(/[ ,]/) ?? null;
  }
}
