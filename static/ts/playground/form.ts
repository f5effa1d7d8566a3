// Go draws the forms and knows what each field means. This file passes on what the reader does.

import type { EditRequest } from "../core/operations";
import { element } from "../site/element";
import { find, onClick, show } from "./dom";
import { explain } from "./notices";
import type { Tabs } from "./tabs";
import type { Workspace } from "./workspace";

export function connectForm(workspace: Workspace, editors: Tabs): void {
  const form = find("[data-part=form]");

  /** Shows why an edit was refused under the thing that asked for it. */
  async function attempt(edit: EditRequest, control: HTMLElement): Promise<boolean> {
    try {
      await workspace.apply(edit);
      return true;
    } catch (error) {
      const place = control.closest(".pg-field, .pg-list-head") ?? control;
      const id = `${control.id || "pg"}-refusal`;
      document.getElementById(id)?.remove();
      place.after(element("p", { class: "pg-error", role: "alert", id }, explain(error)));
      if (edit.field) {
        control.ariaInvalid = "true";
        control.setAttribute("aria-describedby", id);
      }
      return false;
    }
  }

  function reveal(item: Element | null | undefined): void {
    if (!(item instanceof HTMLDetailsElement)) return;
    editors.select("form");
    item.open = true;
    item.parentElement?.closest("details")?.setAttribute("open", "");
    item.querySelector<HTMLElement>("input, select")?.focus({ preventScroll: true });
    item.scrollIntoView({ block: "nearest" });
  }

  workspace.onChange((edited) => show({ form: edited.form }));
  form.addEventListener("change", ({ target }) => {
    const field = target as HTMLInputElement;
    void attempt({ field: { path: field.name, value: field.value } }, field);
  });
  form.addEventListener("focusin", ({ target }) => {
    const { title } = target as HTMLElement;
    if (title) find("#pg-help").textContent = title;
  });
  onClick("add", async (list, button) => {
    if (!(await attempt({ add: list }, button))) return;
    reveal([...(document.getElementById(`pg-${list}`)?.querySelectorAll(".pg-item") ?? [])].at(-1));
  });
  onClick("remove", async (item, button) => {
    const add = form.querySelector<HTMLElement>(`[data-add="${item.slice(0, item.lastIndexOf("."))}"]`);
    if (await attempt({ remove: item }, button)) add?.focus();
  });
  onClick("edit", (item, box) => {
    // A click on a message in the box is about the message.
    if (!box.querySelector("[data-message]:hover")) reveal(document.getElementById(`pg-${item}`));
  });
}
