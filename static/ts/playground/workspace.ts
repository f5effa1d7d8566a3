// Holds the scenario being worked on, and its history. Every change goes through Go,
// so `source` is always a text that can run.

import { call } from "../core/engine";
import type { Edited, EditRequest } from "../core/operations";
import { outdateJobs } from "./jobs";

/** "opened" is another scenario altogether, and "typed" comes from the YAML view. */
export type Cause = "opened" | "edited" | "typed";

export interface History {
  past: string[];
  future: string[];
  /** What a comparison takes as "before". */
  before: string;
}

const MOST_UNDOS = 100;

export class Workspace {
  source = "";
  history: History = { past: [], future: [], before: "" };
  readonly #listeners: ((edited: Edited, cause: Cause) => void)[] = [];
  #queue: Promise<unknown> = Promise.resolve();

  onChange(listener: (edited: Edited, cause: Cause) => void): void {
    this.#listeners.push(listener);
  }

  /** Resolves when every change asked for so far has been made or refused. */
  async settled(): Promise<void> {
    await this.#queue;
  }

  /** Rejects with an EngineError, and changes nothing, if the outcome could not run. */
  apply(edit: EditRequest, cause: Cause = "edited"): Promise<void> {
    return this.#inTurn(async () => {
      const edited = await call("edit", { source: this.source, ...edit });
      if (this.source && edited.source !== this.source) {
        this.history.past = [...this.history.past, this.source].slice(-MOST_UNDOS);
        this.history.future = [];
      }
      if (cause === "opened") this.history.before = edited.source;
      this.#setSource(edited, cause);
    });
  }

  undo = () => this.#moveInHistory("past", "future");
  redo = () => this.#moveInHistory("future", "past");

  #moveInHistory(from: "past" | "future", to: "past" | "future"): Promise<void> {
    return this.#inTurn(async () => {
      const source = this.history[from].pop();
      if (source === undefined) return;
      const edited = await call("edit", { source });
      this.history[to].push(this.source);
      this.#setSource(edited, "edited");
    });
  }

  #inTurn(task: () => Promise<void>): Promise<void> {
    outdateJobs();
    const turn = this.#queue.then(task);
    this.#queue = turn.catch(() => {});
    return turn;
  }

  #setSource(edited: Edited, cause: Cause): void {
    outdateJobs();
    this.source = edited.source;
    for (const listener of this.#listeners) listener(edited, cause);
  }
}
