// Opens and downloads files.

import { call, EngineError } from "../core/engine";
import type { OpenedFiles } from "../core/operations";
import { find, onClick, show } from "./dom";
import { download } from "./download";
import { job } from "./jobs";
import { isAbort, showError, warn } from "./notices";
import type { Origin } from "./origin";
import { fromDrop, fromPicker, type Picked, read } from "./picked";
import type { Workspace } from "./workspace";

export class Files {
  /** Called when a topology has been imported and opened. */
  onImport = () => {};
  readonly #origin: Origin;
  readonly #open: (source: string) => Promise<void>;

  /** `open` makes a text the scenario, or shows what is wrong with it. */
  constructor(workspace: Workspace, origin: Origin, open: (source: string) => Promise<void>) {
    this.#origin = origin;
    this.#open = open;
    this.#connectPicker("pg-open", "pg-file");
    this.#connectPicker("pg-open-folder", "pg-folder");
    this.#acceptDrops();
    find("#pg-imported").addEventListener("change", ({ target }) => {
      const files = { files: origin.files?.files ?? [], vhost: (target as HTMLSelectElement).value };
      this.#import(files).catch(showError);
    });
    workspace.onChange(() => {
      find("#pg-imported").hidden = !origin.files;
    });
    connectDownloads(workspace);
  }

  /** A team's copy of the released template has no button for a folder. */
  #connectPicker(buttonID: string, inputID: string): void {
    const picker = document.getElementById(inputID) as HTMLInputElement | null;
    document.getElementById(buttonID)?.addEventListener("click", () => picker?.click());
    picker?.addEventListener("change", async () => {
      await this.#load(fromPicker(picker.files ?? []));
      picker.value = "";
    });
  }

  #acceptDrops(): void {
    const invite = (on: boolean) => find("#pg").classList.toggle("pg-dropping", on);
    const hasFile = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
    addEventListener("dragover", (event) => {
      if (invite(hasFile(event))) event.preventDefault();
    });
    addEventListener("dragleave", () => invite(false));
    addEventListener("drop", (event) => {
      invite(false);
      if (!event.dataTransfer || !hasFile(event)) return;
      event.preventDefault();
      fromDrop(event.dataTransfer).then(
        (picked) => this.#load(picked),
        (error: unknown) => refuse("The folder", error),
      );
    });
  }

  async #load(picked: Picked[]): Promise<void> {
    const names = new Set(picked.map(({ name }) => name.split("/")[0]));
    try {
      const files = await read(picked);
      // A scenario needs none of the importers, so it does not wait for them.
      const scenario = files.length === 1 && files[0] && (await call("open", files[0])).source;
      await (scenario ? this.#open(scenario) : this.#import({ files, vhost: "" }));
    } catch (error) {
      refuse(names.size === 1 ? [...names].join() : "What you picked", error);
    }
  }

  async #import(files: OpenedFiles): Promise<void> {
    const imported = await job("import", files);
    if (imported.topology) this.#origin.start(files, imported.source);
    show(imported.parts);
    await this.#open(imported.source);
    if (imported.topology) this.onImport();
  }
}

function refuse(name: string, error: unknown): void {
  if (isAbort(error)) return;
  if (!(error instanceof EngineError || error instanceof DOMException)) throw error;
  const { file, line = 0 } = (error instanceof EngineError && error.problems[0]) || {};
  const place = [file !== name && file, line > 1 && `line ${line}`].filter(Boolean).join(", ");
  warn(`${name} was not opened${place && `, at ${place}`}: ${error.message}`);
}

function connectDownloads(workspace: Workspace): void {
  const menu = find<HTMLDetailsElement>("#pg-download");
  const close = () => {
    menu.open = false;
    menu.querySelector("summary")?.focus();
  };
  menu.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") close();
  });
  addEventListener("click", ({ target }) => {
    if (!menu.contains(target as Node)) menu.open = false;
  });
  onClick("download", async (file) => {
    close();
    await workspace.settled();
    const { source } = workspace;
    const text = file === "scenario.yaml" ? source : await job("export", { source, file }).catch(showError);
    if (text) download(file, text);
  });
}
