// Remembers the files that the scenario was imported from, and what the reader has done to it since. They may hold
// passwords, so they are kept in memory and nowhere else: only the scenario reaches a link or the browser's storage.

import type { Edit, OpenedFiles } from "../core/operations";
import type { Workspace } from "./workspace";

export class Origin {
  /** The reader's own changes. A fault that is replayed from the audit is not one of them. */
  edits: Edit[] = [];
  /** The latest text that was not made by a replay. */
  beforeReplays = "";
  #files: OpenedFiles | undefined;
  /** Every text that has come of the import, so that Undo can lead back to one from another scenario. */
  #descendants = new Set<string>();
  #current = "";

  constructor(workspace: Workspace) {
    workspace.onChange(({ source }, cause) => {
      const before = this.#current;
      this.#current = source;
      if (cause !== "replayed") this.beforeReplays = source;
      const leaves = cause === "opened" || (cause === "restored" && !this.#descendants.has(source));
      if (leaves || !this.#descendants.has(before)) return;
      this.#descendants.add(source);
      if (cause === "replayed") return;
      const latest = this.edits.at(-1);
      if (latest?.after === before) latest.after = source;
      else this.edits.push({ before, after: source });
    });
  }

  /** Call it just before the imported scenario is opened. */
  start(files: OpenedFiles, source: string): void {
    this.#files = files;
    this.#descendants = new Set([source]);
    this.edits = [];
  }

  /** The files, if the scenario on show came from them. */
  get files(): OpenedFiles | undefined {
    return this.#descendants.has(this.#current) ? this.#files : undefined;
  }
}
