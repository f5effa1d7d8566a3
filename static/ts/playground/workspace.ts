// Holds the scenario being worked on, and its history. Every change goes through Go,
// so `source` is always a text that can run. Text that cannot is kept as `draft`.

import { call } from "../core/engine";
import type { Edited, EditRequest } from "../core/operations";
import { outdateJobs } from "./jobs";
import { say } from "./notices";

/** "opened" is another scenario altogether, "typed" comes from the YAML view, and "replayed" is a fault from the audit. */
export type Cause = "opened" | "edited" | "typed" | "restored" | "replayed";

/** One step of the history. Saved work from the first release has only the source, as a string. */
export type Version = string | { source: string; draft?: string | undefined; before: string };

export interface History {
  past: Version[];
  future: Version[];
  /** What a comparison takes as "before". */
  before: string;
}

const MOST_UNDOS = 100;

export class Workspace {
  source = "";
  /** What is typed in the YAML view, unless it has become the scenario. */
  draft: string | undefined;
  history: History = { past: [], future: [], before: "" };
  /** How many changes have been asked for and not yet made or refused. */
  pending = 0;
  onPending = () => {};
  readonly #listeners: ((edited: Edited, cause: Cause) => void)[] = [];
  #queue: Promise<unknown> = Promise.resolve();

  onChange(listener: (edited: Edited, cause: Cause) => void): void {
    this.#listeners.push(listener);
  }

  /** Resolves when every change asked for so far has been made or refused. */
  async settled(): Promise<void> {
    await this.#queue;
  }

  /** Starts from the scenario that the page was built with, which the reader can edit before the module arrives. */
  adopt(source: string): Promise<void> {
    this.source = this.history.before = source;
    const turn = call("edit", { source }).then((edited) => this.#setSource(edited, "opened"));
    this.#queue = turn.catch(() => {});
    return turn;
  }

  /** Rejects with an EngineError, and changes nothing, if the outcome could not run. */
  apply(edit: EditRequest, cause: Cause = "edited"): Promise<void> {
    return this.#inTurn(async () => {
      const edited = await call("edit", { source: this.source, ...edit });
      const setAside = cause === "typed" ? undefined : this.draft;
      if (this.source && (edited.source !== this.source || setAside !== undefined)) {
        this.history.past = [...this.history.past, this.#version(setAside)].slice(-MOST_UNDOS);
        this.history.future = [];
      }
      if (cause !== "typed" || this.draft === edit.source) this.draft = undefined;
      if (cause === "opened") this.history.before = edited.source;
      this.#setSource(edited, cause);
      if (edited.notice) say(edited.notice, true);
      if (setAside !== undefined) say("Your unfinished YAML was set aside. Undo brings it back.", true);
    });
  }

  /** A draft is undone first, which leaves the scenario as it is. */
  undo(): Promise<void> {
    return this.#inTurn(async () => {
      const { past, future } = this.history;
      const version = this.draft === undefined ? past.at(-1) : this.#version(undefined);
      if (version === undefined) return;
      await this.#restore(version, (left) => {
        if (version === past.at(-1)) past.pop();
        future.push(left);
      });
    });
  }

  redo(): Promise<void> {
    return this.#inTurn(async () => {
      const { past, future } = this.history;
      const version = future.at(-1);
      if (version === undefined) return;
      const onlyDraft = typeof version !== "string" && version.source === this.source && this.draft === undefined;
      await this.#restore(version, (left) => {
        future.pop();
        if (!onlyDraft) past.push(left);
      });
    });
  }

  #version(draft: string | undefined): Version {
    return { source: this.source, draft, before: this.history.before };
  }

  /** The history changes only once Go has answered, so a failed call loses nothing. */
  async #restore(version: Version, record: (left: Version) => void): Promise<void> {
    const { source, draft, before } =
      typeof version === "string" ? { source: version, draft: undefined, before: this.history.before } : version;
    const edited = await call("edit", { source });
    record(this.#version(this.draft));
    this.draft = draft;
    this.history.before = before;
    this.#setSource(edited, "restored");
  }

  #inTurn(task: () => Promise<void>): Promise<void> {
    outdateJobs();
    this.pending++;
    this.onPending();
    const turn = this.#queue.then(task).finally(() => {
      this.pending--;
      this.onPending();
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  #setSource(edited: Edited, cause: Cause): void {
    outdateJobs();
    this.source = edited.source;
    for (const listener of this.#listeners) listener(edited, cause);
  }
}
