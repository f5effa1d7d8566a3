import { find, show } from "./dom";
import { job } from "./jobs";
import { pack, unpack } from "./link";
import { Picks } from "./picks";
import { links, type View } from "./view";
import type { Workspace } from "./workspace";

/** Side by side: on several brokers, with several clients, or before and after a change. */
export class CompareView implements View {
  onChange = () => {};
  readonly #workspace: Workspace;
  readonly #byChange = find<HTMLInputElement>("#pg-by-change");
  /** A team's copy of the released template has no such choice. */
  readonly #byClient = document.querySelector<HTMLInputElement>("#pg-by-client");
  readonly #brokers = new Picks();
  readonly #clients = new Picks();

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    find("#pg-compare").addEventListener("change", ({ target }) => {
      const input = target as HTMLInputElement;
      if (input.name === "brokers") this.#brokers.toggle(input);
      if (input.name === "clients") this.#clients.toggle(input);
      this.onChange();
    });
    find("#pg-pin").addEventListener("click", () => {
      workspace.history.before = workspace.source;
      this.onChange();
    });
    workspace.onChange((_, cause) => {
      if (cause === "opened") this.#brokers.ids = this.#clients.ids = null;
    });
  }

  async draw(source: string): Promise<void> {
    const byChange = this.#byChange.checked;
    const byClient = this.#byClient?.checked ?? false;
    find("#pg-brokers").hidden = byChange;
    find("#pg-pin").hidden = !byChange;
    const [brokers, clients] = [this.#brokers.ids, this.#clients.ids];
    const before = byChange ? this.#workspace.history.before : "";
    const reply = await job("compare", { source, links, before, brokers, clients, by_client: byClient });
    // A tick made meanwhile must not be taken back; it has a draw of its own coming.
    if (brokers !== this.#brokers.ids || clients !== this.#clients.ids) return;
    this.#brokers.ids = reply.brokers;
    if (byClient) this.#clients.ids = reply.clients;
    show(reply.parts);
  }

  async save(fields: URLSearchParams): Promise<void> {
    if (this.#byChange.checked) fields.set("before", await pack(this.#workspace.history.before));
    else if (this.#byClient?.checked) fields.set("clients", this.#clients.ids?.join(" ") ?? "");
    else this.#brokers.save(fields, "brokers");
  }

  async restore(fields: URLSearchParams): Promise<void> {
    const before = fields.get("before");
    if (before) this.#workspace.history.before = await unpack(before);
    find<HTMLInputElement>(before ? "#pg-by-change" : "#pg-by-broker").checked = true;
    if (this.#byClient && fields.has("clients")) this.#byClient.checked = true;
    if (fields.get("view") !== "size") this.#brokers.restore(fields, "brokers");
    this.#clients.restore(fields, "clients");
  }
}
