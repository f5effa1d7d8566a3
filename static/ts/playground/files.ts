// Opens and downloads files. A topology may hold passwords, so it is kept in memory and
// nowhere else: only the scenario made from it reaches a link or the browser's storage.

import { call, EngineError } from "../core/engine";
import type { OpenedFile, OpenedFiles } from "../core/operations";
import { find, onClick, show } from "./dom";
import { download } from "./download";
import { job } from "./jobs";
import { showError, warn } from "./notices";
import type { Workspace } from "./workspace";

/** Go refuses less than this, with the exact limit. A larger file is not even read. */
const MAX_BYTES = 32 << 20;

function base64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () =>
      reject(new EngineError([{ what: "it could not be read", remedy: "pick a file, not a folder" }]));
    reader.readAsDataURL(file);
  });
}

export class Files {
  readonly #open: (source: string) => Promise<void>;
  #imported: { files: OpenedFiles; source: string } | undefined;

  /** `open` makes a text the scenario, or shows what is wrong with it. */
  constructor(workspace: Workspace, open: (source: string) => Promise<void>) {
    this.#open = open;
    const picker = find<HTMLInputElement>("#pg-file");
    find("#pg-open").addEventListener("click", () => picker.click());
    picker.addEventListener("change", async () => {
      await this.#read(picker.files?.[0]);
      picker.value = "";
    });
    this.#acceptDrops();
    find("#pg-imported").addEventListener("change", ({ target }) => {
      if (this.#imported) void this.#import({ ...this.#imported.files, vhost: (target as HTMLSelectElement).value });
    });
    workspace.onChange(({ source }, cause) => {
      if (source === this.#imported?.source) find("#pg-imported").hidden = false;
      else if (cause === "opened") find("#pg-imported").hidden = true;
    });
    connectDownloads(workspace);
  }

  /** The topology that a scenario was made from, as long as it has not been changed since. */
  originOf(source: string): OpenedFiles | undefined {
    return this.#imported?.source === source ? this.#imported.files : undefined;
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
      if (!hasFile(event)) return;
      event.preventDefault();
      void this.#read(event.dataTransfer?.files[0]);
    });
  }

  async #read(file: File | undefined): Promise<void> {
    if (!file) return;
    if (file.size > MAX_BYTES) return warn(`${file.name} is too large to be a scenario or a topology.`);
    const content = await base64(file).catch((error: unknown) => refuse(file.name, error));
    if (content !== undefined) await this.#load({ name: file.name, content });
  }

  async #load(file: OpenedFile): Promise<void> {
    const opened = await call("open", file).catch((error: unknown) => refuse(file.name, error));
    if (opened) await (opened.source ? this.#open(opened.source) : this.#import({ files: [file], vhost: "" }));
  }

  async #import(files: OpenedFiles): Promise<void> {
    try {
      const imported = await job("import", files);
      if (imported.topology) this.#imported = { files, source: imported.source };
      show(imported.parts ?? {});
      await this.#open(imported.source);
    } catch (error) {
      refuse(files.files?.[0]?.name ?? "", error);
    }
  }
}

function refuse(name: string, error: unknown): undefined {
  if (!(error instanceof EngineError)) throw error;
  const line = error.problems[0]?.line;
  warn(`${name} was not opened${line && line > 1 ? `, at line ${line}` : ""}: ${error.message}`);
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
