// Drives the Run tab apart from its playhead: it adds events at the playhead, and shows the life of a message.

import type { EditRequest } from "../core/operations";
import { connectNodes } from "../demo/nodes";
import { find, onClick, show } from "./dom";
import { job } from "./jobs";
import { say, showError } from "./notices";
import type { Player } from "./player";
import type { View } from "./view";
import type { Workspace } from "./workspace";

export class RunView implements View {
  onChange = () => {};
  readonly #message = find<HTMLInputElement>("#pg-message");
  /** The reader picked the message, so it stays from one run to the next. */
  #picked = false;
  #drawn = "";
  readonly #player: Player;

  constructor(workspace: Workspace, player: Player) {
    this.#player = player;
    const addAtPlayhead = (edit: EditRequest) => {
      player.stay();
      workspace.apply(edit).then(() => say("Changed in the scenario's events. Undo takes it back."), showError);
    };
    connectNodes(
      find("#pg-stage"),
      () => player.atMS,
      (node) => addAtPlayhead({ node }),
    );
    workspace.onChange((_, cause) => {
      if (cause === "opened") this.#picked = false;
    });
    this.#message.addEventListener("change", () => this.#pick(this.#message.value));
    onClick("message", (message) => {
      player.pause();
      this.#pick(message);
      this.#message.scrollIntoView({ block: "center" });
    });
    onClick("seek", (atMS) => {
      player.seek(Number(atMS));
      find("#pg-scrub").focus();
    });
    const form = find<HTMLFormElement>("#pg-incident");
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const fields = new FormData(form);
      const added = {
        kind: (event.submitter as HTMLButtonElement).value,
        at_ms: player.atMS,
        target: String(fields.get("target") ?? ""),
        for: String(fields.get("for")),
      };
      addAtPlayhead({ event: added });
    });
  }

  #pick(message: string): void {
    this.#picked = message !== "";
    this.#message.value = message;
    this.onChange();
  }

  /** Offers the message that is most worth a look; 0 is none. */
  suggest(message: number): void {
    if (!this.#picked) this.#message.value = message ? String(message) : "";
  }

  async draw(source: string): Promise<void> {
    const message = Math.min(Math.max(Math.trunc(Number(this.#message.value)), 0), Number(this.#message.max));
    if (this.#drawn === `${message} ${source}`) return;
    show(await job("life", { source, message }));
    this.#drawn = `${message} ${source}`;
    this.#player.redraw(); // The nodes mark the message's record.
  }

  save(fields: URLSearchParams): void {
    if (this.#picked) fields.set("message", this.#message.value);
  }

  restore(fields: URLSearchParams): void {
    this.#pick(fields.get("message") ?? "");
  }
}
