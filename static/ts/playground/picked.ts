// Reads the files that the reader picks or drops, folders included.

import { EngineError } from "../core/engine";
import type { OpenedFile } from "../core/operations";
import { job } from "./jobs";

/** A file whose name has a slash was found in a folder. */
export interface Picked {
  name: string;
  file(): Promise<File>;
}

// docs/playground.md states these limits.
const MAX_BYTES = 32 << 20;
const MAX_FILES = 2000;
const MAX_ENTRIES = 100_000;

/** The importers skip these and more, but walking them here would take minutes. */
const HUGE_FOLDER = /(^|\/)(node_modules|\.git|\.terraform|\.venv)\//;

function tooMuch(limit: string): EngineError {
  return new EngineError([
    { what: `that is more than the page's limit of ${limit}`, remedy: "open less, or use brokerlab audit" },
  ]);
}

export function fromPicker(files: Iterable<File>): Picked[] {
  return [...files]
    .map((file) => ({ name: file.webkitRelativePath || file.name, file: async () => file }))
    .filter(({ name }) => !HUGE_FOLDER.test(name));
}

/** It has to be called during the event, after which the browser takes the items away. */
export async function fromDrop(transfer: DataTransfer): Promise<Picked[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return fromPicker(transfer.files);
  const picked: Picked[] = [];
  // The list grows as the loop runs.
  for (const entry of entries) {
    if (entries.length > MAX_ENTRIES) throw tooMuch(`${MAX_ENTRIES.toLocaleString("en")} files and folders`);
    const name = entry.fullPath.slice(1);
    if (entry.isFile) {
      picked.push({ name, file: () => new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)) });
    } else if (!HUGE_FOLDER.test(`${name}/`)) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = () => new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
      for (let batch = await next(); batch.length > 0; batch = await next()) entries.push(...batch);
    }
  }
  return picked;
}

/** Reads every file that was named, and those in a folder that may be configuration. */
export async function read(picked: Picked[]): Promise<OpenedFile[]> {
  const found = picked.map(({ name }) => name).filter((name) => name.includes("/"));
  const wanted = new Set(found.length > 0 ? await job("candidates", found) : []);
  const chosen = picked.filter(({ name }) => !name.includes("/") || wanted.has(name));
  if (chosen.length === 0) {
    throw new EngineError([{ what: "there is no YAML, JSON, properties or Terraform file in it" }]);
  }
  if (chosen.length > MAX_FILES) throw tooMuch(`${MAX_FILES.toLocaleString("en")} configuration files`);
  const files = await Promise.all(chosen.map(async ({ name, file }) => ({ name, file: await file() })));
  if (files.reduce((bytes, { file }) => bytes + file.size, 0) > MAX_BYTES) throw tooMuch(`${MAX_BYTES >> 20} MiB`);
  return Promise.all(files.map(async ({ name, file }) => ({ name, content: await base64(file) })));
}

function base64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
