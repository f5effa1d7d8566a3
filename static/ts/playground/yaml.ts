// In the YAML view, what is typed stays a draft until it can run.

import { EngineError } from "../core/engine";
import type { Problem } from "../core/operations";
import { element } from "../site/element";
import { find } from "./dom";
import type { Workspace } from "./workspace";

const PAUSE_MS = 400;

export class YamlView {
  /** Called whenever the draft may have changed. */
  onDraft = () => {};
  readonly #workspace: Workspace;
  readonly #text = find<HTMLTextAreaElement>("#pg-source");
  readonly #lines = find("#pg-lines");
  #problems: Problem[] = [];
  #timer: number | undefined;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    workspace.onChange((_, cause) => {
      if (cause === "typed") return;
      if (workspace.draft === undefined) this.showSource();
      else void this.type(workspace.draft);
    });
    this.#text.addEventListener("input", () => {
      this.#keepDraft();
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.#submit(), PAUSE_MS);
      this.#number();
      this.onDraft();
    });
    this.#text.addEventListener("blur", () => {
      if (this.#timer !== undefined) void this.#submit();
    });
    this.#text.addEventListener("scroll", () => this.#lines.scrollTo(0, this.#text.scrollTop));
  }

  get hasProblems(): boolean {
    return this.#problems.length > 0;
  }

  /** Takes a text as if it had been typed. */
  type(text: string): Promise<void> {
    if (this.#text.value !== text) this.#text.value = text;
    this.#keepDraft();
    return this.#submit();
  }

  showSource(): void {
    this.#stopWaiting();
    this.#text.value = this.#workspace.source;
    this.#report([]);
  }

  #keepDraft(): void {
    this.#workspace.draft = this.#text.value === this.#workspace.source ? undefined : this.#text.value;
  }

  #stopWaiting(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  async #submit(): Promise<void> {
    this.#stopWaiting();
    const source = this.#text.value;
    let problems: Problem[] = [];
    if (source === "") {
      problems = [{ line: 1, what: "the scenario is empty", remedy: "start with a line such as broker: NAME" }];
    } else {
      await this.#workspace.apply({ source }, "typed").catch((error: unknown) => {
        if (!(error instanceof EngineError)) throw error;
        problems = error.problems;
      });
    }
    if (this.#text.value === source) this.#report(problems);
  }

  #report(problems: Problem[]): void {
    this.#problems = problems;
    this.#text.ariaInvalid = String(problems.length > 0);
    find("#pg-tab-yaml").classList.toggle("pg-faulty", problems.length > 0);
    const items = problems.map(({ line = 1, column = 1, what, remedy }) => {
      const place = element("button", { type: "button", class: "quiet" }, `Line ${line}`);
      place.addEventListener("click", () => this.#goTo(line, column));
      return element("li", {}, place, remedy ? `${what}; ${remedy}` : what);
    });
    const note = element("p", {}, "The run is still that of the last scenario that worked. Undo goes back to it.");
    find("#pg-problems").replaceChildren(...(items.length ? [element("ul", {}, ...items), note] : []));
    this.#number();
    this.onDraft();
  }

  /** Numbers the lines, and marks those with a problem. */
  #number(): void {
    const faulty = new Set(this.#problems.map((problem) => problem.line));
    const pieces: (Node | string)[] = [];
    let plain = "";
    for (let line = 1, count = this.#text.value.split("\n").length; line <= count; line++) {
      if (faulty.has(line)) {
        pieces.push(plain, element("mark", {}, String(line)));
        plain = "\n";
      } else {
        plain += `${line}\n`;
      }
    }
    this.#lines.replaceChildren(...pieces, plain);
  }

  #goTo(line: number, column: number): void {
    const lines = this.#text.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.#text.focus();
    this.#text.setSelectionRange(start + column - 1, start + (lines[line - 1]?.length ?? 0));
    this.#text.scrollTop = (this.#text.scrollHeight * (line - 4)) / lines.length;
  }
}
