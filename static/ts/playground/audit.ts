import { find, show } from "./dom";
import { job } from "./jobs";
import type { Origin } from "./origin";
import { links, type View } from "./view";

/** Audits the imported files themselves where there are any, so that each fix names a file's own line. */
export class AuditView implements View {
  onChange = () => {};
  readonly #origin: Origin;
  #asEdited = false;

  constructor(origin: Origin) {
    this.#origin = origin;
    find("#pg-audit").addEventListener("change", ({ target }) => {
      this.#asEdited = (target as HTMLInputElement).checked;
      this.onChange();
    });
  }

  async draw(source: string): Promise<void> {
    const { files: origin, edits } = this.#origin;
    if (edits.length === 0) this.#asEdited = false;
    const audited = await job("audit", { source, links, origin, edits, as_edited: this.#asEdited });
    find("#pg-audited").textContent = audited.title;
    show(audited.parts);
  }
}
