// Go draws the forms and knows what each field means. This file passes on what the reader does.

import type { EditRequest } from "../core/operations";
import { element } from "../site/element";
import { find, onClick, show } from "./dom";
import { explain } from "./notices";
import type { Tabs } from "./tabs";
import type { Workspace } from "./workspace";

/** The values that were typed but refused, by the field's name. */
export type Refusals = Record<string, { value: string; reason: string }>;

export class Form {
  /** A refused value stays in its field, with the reason, until it is corrected. */
  refusals: Refusals = {};
  onRefusals = () => {};
  readonly #form = find("[data-part=form]");
  readonly #workspace: Workspace;
  readonly #editors: Tabs;
  #html = this.#form.innerHTML;

  constructor(workspace: Workspace, editors: Tabs) {
    this.#workspace = workspace;
    this.#editors = editors;
    workspace.onChange((edited, cause) => {
      if (cause === "opened") this.refusals = {};
      this.#html = edited.form;
      this.draw();
    });
    this.#form.addEventListener("change", ({ target }) => this.#enter(target as HTMLInputElement));
    this.#form.addEventListener("keydown", ({ key, target }) => {
      const field = target as HTMLInputElement;
      if (key !== "Escape" || !(field.name in this.refusals)) return;
      delete this.refusals[field.name];
      field.value = field.defaultValue;
      this.draw();
    });
    this.#form.addEventListener("focusin", ({ target }) => {
      const { title } = target as HTMLElement;
      if (title) find("#pg-help").textContent = title;
    });
    onClick("add", async (list, button) => {
      if (!(await this.#attempt({ add: list }, button))) return;
      this.#reveal([...(document.getElementById(`pg-${list}`)?.querySelectorAll(".pg-item") ?? [])].at(-1));
    });
    onClick("remove", (item, button) => this.#remove(item, button));
    onClick("edit", (item, box) => {
      // A click on a message in the box is about the message.
      if (!box.querySelector("[data-message]:hover")) this.#reveal(document.getElementById(`pg-${item}`));
    });
  }

  draw(): void {
    show({ form: this.#html });
    for (const [name, { value, reason }] of Object.entries(this.refusals)) {
      const field = this.#form.querySelector<HTMLInputElement>(`[name="${CSS.escape(name)}"]`);
      if (!field) {
        delete this.refusals[name];
        continue;
      }
      if (field !== document.activeElement) field.value = value;
      field.ariaInvalid = "true";
      field.setAttribute("aria-describedby", explainAt(field, `${reason}. Press Escape to go back.`));
    }
    this.onRefusals();
  }

  async #enter({ name, value }: HTMLInputElement): Promise<void> {
    try {
      delete this.refusals[name];
      await this.#workspace.apply({ field: { path: name, value } });
    } catch (error) {
      this.refusals[name] = { value, reason: explain(error) };
      this.draw();
    }
  }

  async #remove(item: string, button: HTMLElement): Promise<void> {
    const list = item.slice(0, item.lastIndexOf("."));
    const removed = Number(item.slice(list.length + 1));
    if (!(await this.#attempt({ remove: item }, button, () => this.#renumber(list, removed)))) return;
    this.#form.querySelector<HTMLElement>(`[data-add="${list}"]`)?.focus();
  }

  /** Fields are named by position, so the refusals after a removed item move up with their items. */
  #renumber(list: string, removed: number): Refusals {
    const entries = Object.entries(this.refusals).flatMap(([name, refusal]) => {
      const position = name.startsWith(`${list}.`) ? Number.parseInt(name.slice(list.length + 1), 10) : 0;
      if (position === removed) return [];
      return [[position > removed ? name.replace(`${list}.${position}`, `${list}.${position - 1}`) : name, refusal]];
    });
    return Object.fromEntries(entries);
  }

  /** Shows why an edit was refused under the button that asked for it. */
  async #attempt(edit: EditRequest, button: HTMLElement, refusalsAfter?: () => Refusals): Promise<boolean> {
    const refusals = refusalsAfter?.();
    try {
      await this.#workspace.apply(edit);
    } catch (error) {
      explainAt(button, explain(error));
      return false;
    }
    this.refusals = refusals ?? this.refusals;
    this.draw();
    return true;
  }

  #reveal(item: Element | null | undefined): void {
    if (!(item instanceof HTMLDetailsElement)) return;
    this.#editors.select("form");
    item.open = true;
    item.parentElement?.closest("details")?.setAttribute("open", "");
    item.querySelector<HTMLElement>("input, select")?.focus({ preventScroll: true });
    item.scrollIntoView({ block: "nearest" });
  }
}

/** Puts an error under a control, and returns the error's id. */
function explainAt(control: HTMLElement, text: string): string {
  const id = `${control.id || "pg"}-refusal`;
  document.getElementById(id)?.remove();
  const place = control.closest(".pg-field, .pg-list-head, .pg-point-row") ?? control;
  place.after(element("p", { class: "pg-error", role: "alert", id }, text));
  return id;
}
