// Reads a query as a list of things asked for, each with the ways it may be written.

import type { GlossaryTerm, Index } from "./data";
import { names, oneSlipApart, parts } from "./words";

const QUALITY = { exact: 1, plural: 0.9, inflected: 0.75, prefix: 0.6, slip: 0.5 };
const MOST_COMPLETIONS = 40;
const MOST_WORDS = 12;
const LONGEST_PHRASE = 5;
/** Words of a question that a passage need not hold. */
const FILLER = new Set(
  `a an and are between can do does difference for get getting how i in is it keep keeps many my not of on or should
  the to use versus vs what when which why with`.split(/\s+/),
);

/** The terms of the index that one word may mean, by number, each with how well it fits. */
export type Word = Map<number, number>;

/** One word or one glossary term of a query. */
export interface Ask {
  /** The first is as it was typed. A section matches if it holds every word of any one of them. */
  spellings: Word[][];
  /** The section that the glossary gives as its explanation. */
  explainedIn?: number;
}

const singular = (term: string) => term.replace(/(?<=...)(ies|y|e?s|e)$/, "");
const root = (term: string) => term.replace(/(?<=....)(ing|ed|ion|ency|ent|ies|y|e?s|e)$/, "");

function meanings(index: Index, word: string, loosely: boolean): Word {
  const found: Word = new Map();
  const [wanted, wantedRoot] = [singular(word), root(word)];
  const start = wanted.length < wantedRoot.length ? wanted : wantedRoot;
  index.terms.forEach((term, number) => {
    if (!term.startsWith(start)) return;
    if (term === word) found.set(number, QUALITY.exact);
    else if (singular(term) === wanted) found.set(number, QUALITY.plural);
    else if (root(term) === wantedRoot) found.set(number, QUALITY.inflected);
    else if (loosely && word.length > 1 && term.startsWith(word) && found.size < MOST_COMPLETIONS) {
      found.set(number, QUALITY.prefix);
    }
  });
  if (found.size === 0 && loosely && word.length > 3) {
    index.terms.forEach((term, number) => {
      if (oneSlipApart(word, term)) found.set(number, QUALITY.slip);
    });
  }
  return found;
}

/** A name that the site lacks as a whole is looked for part by part. */
function wordsOf(index: Index, all: string[], loosely: boolean): Word[] {
  const telling = all.filter((name) => !FILLER.has(name.toLowerCase()));
  return (telling.length > 0 ? telling : all).flatMap((name) => {
    const whole = meanings(index, name.toLowerCase(), loosely);
    return whole.size > 0 ? [whole] : parts(name).map((part) => meanings(index, part, loosely));
  });
}

/** Makes "back pressure", "Backpressure" and "back-pressured" the same. */
const phraseKey = (words: string[]) => root(singular(words.join("").replace(/[._-]/g, "").toLowerCase()));

const glossaries = new WeakMap<Index, Map<string, GlossaryTerm>>();

function termNamed(index: Index, words: string[]): GlossaryTerm | undefined {
  let byKey = glossaries.get(index);
  if (!byKey) {
    byKey = new Map(index.glossary.flatMap((term) => term.names.map((name) => [phraseKey(names(name)), term])));
    glossaries.set(index, byKey);
  }
  return byKey.get(phraseKey(words));
}

/** The first sections of the pages whose title, or one of whose keywords, is the whole query. */
export function pagesNamed(index: Index, query: string): number[] {
  const asked = phraseKey(names(query));
  return index
    .openings()
    .filter((opening) => opening.names.some((name) => phraseKey(names(name)) === asked))
    .map(({ section }) => section);
}

export function readQuery(index: Index, query: string): Ask[] {
  const typed = names(query).slice(0, MOST_WORDS);
  const allFiller = typed.every((word) => FILLER.has(word.toLowerCase()));
  const asks: Ask[] = [];
  while (typed.length > 0) {
    let length = Math.min(typed.length, LONGEST_PHRASE);
    while (length > 1 && !termNamed(index, typed.slice(0, length))) length--;
    const phrase = typed.splice(0, length);
    const term = termNamed(index, phrase);
    if (term) {
      const others = term.names.map((name) => wordsOf(index, names(name), false));
      asks.push({ spellings: [wordsOf(index, phrase, false), ...others], explainedIn: term.section });
    } else if (allFiller || !FILLER.has(phrase.join().toLowerCase())) {
      asks.push(...wordsOf(index, phrase, true).map((word) => ({ spellings: [[word]] })));
    }
  }
  return asks;
}
