// Opens search on a click, / or Ctrl-K.

import { searchDialog } from "./search-dialog";

export function searchButton(button: HTMLElement): void {
  let openDialog: (() => void) | undefined;
  const open = () => {
    openDialog ??= searchDialog(button.dataset.script ?? "");
    openDialog();
  };
  button.addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const editing = event.target instanceof Element && event.target.matches(":read-write, select");
    if (event.ctrlKey || event.metaKey ? event.key.toLowerCase() === "k" : event.key === "/" && !editing) {
      event.preventDefault();
      open();
    }
  });
}
