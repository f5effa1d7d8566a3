// Keeps the findings and the open tab in step with the scenario.

import { latest } from "../core/engine";
import { find, onClick, show } from "./dom";
import { job, onCancel, outdateJobs } from "./jobs";
import { explain, isAbort, say, showError } from "./notices";
import { Player } from "./player";
import { RunView } from "./run";
import { Tabs } from "./tabs";
import { links, type View } from "./view";
import type { Workspace } from "./workspace";

export class Results {
  /** Called when something has changed that a link holds. */
  onChange = () => {};
  readonly #workspace: Workspace;
  readonly #tabs = new Tabs(find("#pg-views"));
  readonly #player = new Player();
  readonly #run: RunView;
  readonly #views: Record<string, View>;
  readonly #charted = find<HTMLSelectElement>("#pg-charted");
  readonly #redraw = latest(() => this.#draw());
  /** The scenario that the page shows the run of, if it is up to date. */
  #reported: string | undefined;
  #fresh = true;
  #cancelled = false;
  #wanted = 0;

  constructor(workspace: Workspace, views: Record<string, View>) {
    this.#workspace = workspace;
    this.#run = new RunView(workspace, this.#player);
    this.#views = { run: this.#run, ...views };
    const changed = () => {
      outdateJobs();
      this.#refresh();
      this.onChange();
    };
    for (const part of [this.#tabs, ...Object.values(this.#views)]) part.onChange = changed;
    workspace.onChange((_, cause) => {
      this.#fresh ||= cause === "opened";
      this.#rerun();
    });
    this.#charted.addEventListener("change", () => this.#rerun());
    find("#pg-stopped button").addEventListener("click", () => this.#refresh());
    onCancel(() => {
      this.#cancelled = true;
      this.#player.pause();
      this.#stop("The run was cancelled.");
    });
    onClick("view", (name) => this.#tabs.select(name));
    onClick("changes", (changes, button) => this.#change(JSON.parse(changes), button).catch(showError));
  }

  async save(fields: URLSearchParams): Promise<void> {
    if (this.#tabs.current !== "run") fields.set("view", this.#tabs.current);
    await this.#views[this.#tabs.current]?.save?.(fields);
  }

  async restore(fields: URLSearchParams): Promise<void> {
    for (const view of Object.values(this.#views)) await view.restore?.(fields);
    this.#tabs.select(fields.get("view"));
    this.#refresh();
  }

  /** Applies a fix, a sweep's value or an audit's fault. A fault is then played from the start. */
  async #change(changes: string[], button: HTMLElement): Promise<void> {
    const replay = button.closest("#pg-audit table") !== null;
    if (replay) this.#tabs.select("run");
    // The button may not outlast the change.
    if (!button.closest("#pg-sweep")) find("#pg-verdict").focus({ preventScroll: !replay });
    await this.#workspace.apply({ changes });
    this.#fresh ||= replay;
    say("Changed in the scenario. Undo takes it back.");
  }

  #rerun(): void {
    this.#reported = undefined;
    this.#player.unload();
    this.#refresh();
  }

  #refresh(): void {
    if (!this.#workspace.source) return;
    this.#cancelled = false;
    this.#wanted++;
    find("#pg-outcome").ariaBusy = "true";
    this.#redraw();
  }

  /** Says why what is on show is not the scenario's own outcome. An empty reason means that it is. */
  #stop(reason: string): void {
    find("#pg-stopped").hidden = !reason;
    find("#pg-stopped p").textContent = reason;
    find("#pg-outcome").hidden = reason !== "" && this.#reported === undefined;
    find("#pg-outcome").ariaBusy = null;
    for (const name of Object.keys(this.#views)) {
      find(`#pg-${name}`).classList.toggle("pg-void", reason !== "" && name !== "run");
    }
  }

  async #draw(): Promise<void> {
    if (this.#cancelled) return;
    const { source } = this.#workspace;
    const turn = this.#wanted;
    try {
      if (this.#reported !== source) await this.#report(source);
      if (turn !== this.#wanted) return;
      await this.#views[this.#tabs.current]?.draw(source);
      if (turn === this.#wanted) this.#stop("");
    } catch (error) {
      if (!isAbort(error)) return this.#stop(explain(error));
      // An edit that stopped the run may have been refused, and then nothing else starts it again.
      await this.#workspace.settled();
      this.#redraw();
    }
  }

  async #report(source: string): Promise<void> {
    const group = this.#charted.value;
    const report = await job("report", { source, links, group });
    if (source !== this.#workspace.source || group !== this.#charted.value) return;
    this.#reported = source;
    show(report.parts);
    this.#charted.hidden = this.#charted.length < 2;
    this.#run.suggest(report.message);
    this.#player.load(source, report.span_ms, this.#fresh);
    this.#fresh = false;
  }
}
