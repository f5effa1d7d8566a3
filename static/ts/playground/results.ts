// Keeps the findings and the open tab in step with the scenario.

import { latest } from "../core/engine";
import type { Subject } from "../core/operations";
import { find, onClick, show } from "./dom";
import { job, onCancel, outdateJobs } from "./jobs";
import { explain, isAbort, say, showError } from "./notices";
import type { Origin } from "./origin";
import { Player } from "./player";
import { RunView } from "./run";
import { Tabs } from "./tabs";
import { links, type View } from "./view";
import type { Workspace } from "./workspace";

/** A second click this soon, and in the same place, was meant for the button that has just gone. */
const DOUBLE_CLICK_MS = 700;
const DOUBLE_CLICK_PX = 8;

export class Results {
  /** Called when something has changed that a link holds. */
  onChange = () => {};
  readonly #workspace: Workspace;
  readonly #origin: Origin;
  readonly #tabs = new Tabs(find("#pg-views"));
  readonly #player = new Player();
  readonly #run: RunView;
  readonly #views: Record<string, View>;
  readonly #charted = find<HTMLSelectElement>("#pg-charted");
  readonly #redraw = latest(() => this.#draw());
  /** The scenario that the page shows the run of, if it is up to date. */
  #reported: string | undefined;
  /** The scenario whose findings are on show, which at first is the one that the page was built with. */
  #shown = find("#pg-body").dataset.source;
  #verified = true;
  #group = "";
  #lastClick: MouseEvent | undefined;
  #fresh = true;
  #cancelled = false;
  #wanted = 0;

  constructor(workspace: Workspace, origin: Origin, views: Record<string, View>) {
    this.#workspace = workspace;
    this.#origin = origin;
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
    workspace.onPending = () => this.#markStale();
    this.#player.onRest = () => this.onChange();
    this.#charted.addEventListener("change", () => {
      this.#group = this.#charted.value;
      this.#rerun();
      this.onChange();
    });
    find("#pg-stopped button").addEventListener("click", () => this.#refresh());
    onCancel(() => {
      this.#cancelled = true;
      this.#player.pause();
      this.#stop("The run was cancelled.");
    });
    onClick("view", (name) => this.#tabs.select(name));
    onClick("changes", (changes, button, click) => {
      if (!this.#isRepeat(click)) this.#change(JSON.parse(changes), button).catch(showError);
    });
    onClick("show-results", () => find("#pg-verdict").focus());
  }

  select(view: string): void {
    this.#tabs.select(view);
  }

  async save(fields: URLSearchParams): Promise<void> {
    if (this.#tabs.current !== "run") fields.set("view", this.#tabs.current);
    if (this.#group) fields.set("group", this.#group);
    if (this.#tabs.current === "run") this.#player.save(fields);
    await this.#views[this.#tabs.current]?.save?.(fields);
  }

  async restore(fields: URLSearchParams): Promise<void> {
    this.#group = fields.get("group") ?? "";
    if (this.#group) this.#rerun();
    this.#player.restore(fields);
    for (const view of Object.values(this.#views)) await view.restore?.(fields);
    this.#tabs.select(fields.get("view"));
    this.#refresh();
  }

  /** A button on a result that is out of date does nothing, and neither does the second half of a double click. */
  #isRepeat(click: MouseEvent): boolean {
    const last = this.#lastClick;
    const byPointer = click.detail > 0;
    const again =
      byPointer &&
      last !== undefined &&
      click.timeStamp - last.timeStamp < DOUBLE_CLICK_MS &&
      Math.hypot(click.clientX - last.clientX, click.clientY - last.clientY) < DOUBLE_CLICK_PX;
    this.#lastClick = click;
    return again || (click.target as Element).closest(".pg-stale") !== null;
  }

  #markStale(): void {
    const { pending, source } = this.#workspace;
    const stale = pending > 0 || source !== this.#shown;
    for (const part of document.querySelectorAll("#pg-outcome, .pg-brief")) part.classList.toggle("pg-stale", stale);
  }

  /** Applies a fix, a sweep's value or an audit's fault. A fault is then played from the start. */
  async #change(changes: string[], button: HTMLElement): Promise<void> {
    const replay = button.closest("#pg-audit table") !== null;
    if (replay) this.#tabs.select("run");
    // The button may not outlast the change.
    if (!button.closest("#pg-sweep, #pg-editor")) find("#pg-verdict").focus({ preventScroll: !replay });
    // The audit of imported files knows nothing of an earlier replay, so its fault replaces that one.
    const source = (replay && this.#origin.files && this.#origin.beforeReplays) || this.#workspace.source;
    await this.#workspace.apply(replay ? { source, changes } : { changes }, replay ? "replayed" : "edited");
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
    this.#markStale();
    if (this.#tabs.current !== "run") find(`#pg-${this.#tabs.current}`).classList.add("pg-awaited");
    this.#redraw();
  }

  /** Says why what is on show is not the scenario's own outcome. An empty reason means that it is. */
  #stop(reason: string): void {
    find("#pg-stopped").hidden = !reason;
    find("#pg-stopped p").textContent = reason;
    find("#pg-outcome").hidden = reason !== "" && this.#reported === undefined;
    find("#pg-outcome").ariaBusy = null;
    for (const name of Object.keys(this.#views)) {
      const panel = document.getElementById(`pg-${name}`);
      panel?.classList.toggle("pg-void", reason !== "" && name !== "run");
      panel?.classList.remove("pg-awaited");
    }
  }

  async #draw(): Promise<void> {
    if (this.#cancelled) return;
    const { source } = this.#workspace;
    const turn = this.#wanted;
    try {
      if (this.#reported !== source) await this.#report(source);
      if (turn !== this.#wanted) return;
      if (!this.#verified) await this.#verify(source);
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

  #subject(source: string): Subject {
    return { source, links, imported: this.#origin.files !== undefined };
  }

  async #verify(source: string): Promise<void> {
    const parts = await job("verify", this.#subject(source));
    if (source !== this.#reported) return;
    this.#verified = true;
    show(parts);
  }

  async #report(source: string): Promise<void> {
    const group = this.#group;
    const report = await job("report", { ...this.#subject(source), group });
    if (source !== this.#workspace.source || group !== this.#group) return;
    // The findings on show may already have their verified fixes, and should not go back to waiting for them.
    if (source === this.#shown && !report.verified) delete report.parts?.findings;
    this.#reported = this.#shown = source;
    this.#verified = report.verified;
    show(report.parts);
    this.#markStale();
    this.#charted.hidden = this.#charted.length < 2;
    this.#run.suggest(report.message);
    this.#player.load(source, report.span_ms, this.#fresh);
    this.#fresh = false;
  }
}
