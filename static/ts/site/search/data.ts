// Reads the index that generator/internal/search writes.

import { loadScript, siteRoot } from "../element";

export interface Concept {
  phrases: string[];
  names: { broker: string; name: string; url: string }[];
}

/** A term's names, and the number of the section that explains it. */
export interface GlossaryTerm {
  names: string[];
  section: number;
}

interface Written {
  pages: [url: string, title: string, kind: number, keywords: string[]][];
  sections: [page: number, id: string, heading: string, isEntry: number][];
  passages: [firstSection: number, file: string][];
  concepts: Concept[];
  glossary: GlossaryTerm[];
  terms: string;
  postings: string;
}

/** How a term occurs in a section. */
export const Occurs = { once: 0, often: 1, inHeading: 2, inTitle: 3 } as const;

export interface Section {
  page: number;
  url: string;
  title: string;
  heading: string;
  /** Go's search.Kind of its page. */
  kind: number;
  /** Whether it is a row of reference data, such as a setting. */
  isEntry: boolean;
}

const loaded: Record<string, unknown> = {};
const loading = new Map<string, Promise<void>>();
Object.assign(self, { searchData: loaded });

async function load<T>(key: string, file: string): Promise<T> {
  if (!loading.has(key)) loading.set(key, loadScript(siteRoot() + file));
  try {
    await loading.get(key);
  } catch (error) {
    loading.delete(key);
    throw error;
  }
  return loaded[key] as T;
}

export class Index {
  readonly terms: string[];
  readonly concepts: Concept[];
  readonly glossary: GlossaryTerm[];
  readonly size: number;
  readonly #postings: string[];
  readonly #written: Written;

  static async load(): Promise<Index> {
    return new Index(await load<Written>("index", "search/index.js"));
  }

  private constructor(written: Written) {
    this.#written = written;
    this.terms = written.terms.split(" ");
    this.#postings = written.postings.split(" ");
    this.concepts = written.concepts;
    this.glossary = written.glossary;
    this.size = written.sections.length;
  }

  /** The sections that hold the term with this number. */
  occurrences(term: number): [section: number, occurs: number][] {
    const found: [number, number][] = [];
    let [previous, value, shift] = [0, 0, 0];
    for (const character of this.#postings[term] ?? "") {
      const last = character >= "]";
      value |= (character.charCodeAt(0) - (last ? "]" : "#").charCodeAt(0)) << shift;
      shift += 5;
      if (!last) continue;
      const posting = previous + value;
      found.push([posting >> 2, posting & 3]);
      [previous, value, shift] = [posting & ~3, 0, 0];
    }
    return found;
  }

  section(number: number): Section {
    const [page = 0, id = "", heading = "", entry = 0] = this.#written.sections[number] ?? [];
    const [url = "", title = "", kind = 0] = this.#written.pages[page] ?? [];
    const address = siteRoot() + url + (id && `#${encodeURIComponent(id)}`);
    return { page, url: address, title, heading, kind, isEntry: entry === 1 };
  }

  /** Each page's first section, with the page's title and keywords. */
  openings(): { section: number; names: string[] }[] {
    const { pages, sections } = this.#written;
    return sections.flatMap(([page], section) => {
      const [, title = "", , keywords = []] = pages[page] ?? [];
      return page === sections[section - 1]?.[0] ? [] : [{ section, names: [title, ...keywords] }];
    });
  }

  async text(section: number): Promise<string> {
    const [first = 0, file = ""] = this.#written.passages.findLast(([from]) => from <= section) ?? [];
    return (await load<string[]>(String(first), file))[section - first] ?? "";
  }
}
