// Finds the sections that answer a query, best first.

import { type Index, Occurs } from "./data";
import { type Ask, pagesNamed, readQuery, type Word } from "./query";
import { names } from "./words";

/** By Occurs: any title or heading outranks any running text. */
const WEIGHTS = [1, 1.6, 6, 10];
/** By Go's search.Kind: a page that explains, a tool, the glossary, the evidence. */
const PAGE_WEIGHTS = [1, 0.85, 0.6, 0.15];
/** A setting's row ranks below a section that explains the setting. */
const ENTRY_WEIGHT = 0.6;
/** The section that the glossary points to outranks even a title. */
const EXPLAINS = 18;
/** What a section earns for a word that is in its page's title, or elsewhere on a page that explains the query. */
const NEARBY = 0.8;
const OTHER_SPELLING = 0.7;
/** "google pubsub" asks for the page of that name, although the glossary explains pub/sub elsewhere. */
const NAMED = 3;

export interface Ranking {
  sections: number[];
  /** The terms of the index that the query was taken to mean. */
  terms: string[];
}

type Scores = Map<number, number>;

function raise(scores: Scores, section: number, score: number): void {
  if (score > (scores.get(section) ?? 0)) scores.set(section, score);
}

function wordScores(index: Index, word: Word): Scores {
  const found: Scores = new Map();
  const titled = new Set<number>();
  for (const [term, quality] of word) {
    for (const [section, occurs] of index.occurrences(term)) {
      raise(found, section, quality * (WEIGHTS[occurs] ?? 0));
      if (occurs === Occurs.inTitle) titled.add(section);
    }
  }
  // A word of the title holds for the whole page: "kafka retention" finds Retention on Kafka's.
  for (const first of titled) {
    const { page } = index.section(first);
    for (let next = first + 1; next < index.size && index.section(next).page === page; next++) {
      found.set(next, (found.get(next) ?? 0) + NEARBY);
    }
  }
  return found;
}

function askScores(index: Index, { spellings, explainedIn }: Ask): Scores {
  const found: Scores = new Map();
  spellings.forEach((words, number) => {
    const [first = new Map<number, number>(), ...others] = words.map((word) => wordScores(index, word));
    for (const [section, score] of first) {
      const weakest = Math.min(score, ...others.map((other) => other.get(section) ?? 0));
      raise(found, section, weakest * (number === 0 ? 1 : OTHER_SPELLING));
    }
  });
  if (explainedIn !== undefined) raise(found, explainedIn, EXPLAINS);
  // A glossary term is what a query is about, however often the site uses it.
  const rarity = Math.max(Math.log(2 + index.size / (1 + found.size)), explainedIn === undefined ? 0 : 2.5);
  for (const [section, score] of found) found.set(section, score * rarity);
  return found;
}

/** "sqs dlq" asks for the guide to dead letters, although its opening does not mention SQS. */
function lendToExplanations(index: Index, asks: Ask[], scores: Scores[]): void {
  for (const { explainedIn } of asks) {
    if (explainedIn === undefined) continue;
    const { page } = index.section(explainedIn);
    for (const found of scores) {
      if ([...found.keys()].some((section) => index.section(section).page === page)) raise(found, explainedIn, NEARBY);
    }
  }
}

export function rank(index: Index, query: string): Ranking {
  const asks = readQuery(index, query);
  const scores = asks.map((ask) => askScores(index, ask));
  lendToExplanations(index, asks, scores);
  const named = pagesNamed(index, query);
  const candidates = [...new Set(scores.flatMap((found) => [...found.keys()]))].map((section) => {
    const { heading, title, kind, isEntry } = index.section(section);
    const sum = scores.reduce((total, found) => total + (found.get(section) ?? 0), 0);
    // Of two headings with the same words, the shorter is more surely about them.
    const brevity = 1 + 0.2 / Math.max(names(heading || title).length, 1);
    return {
      section,
      missing: scores.filter((found) => !found.has(section)).length,
      score:
        sum * (named.includes(section) ? NAMED : brevity) * (PAGE_WEIGHTS[kind] ?? 1) * (isEntry ? ENTRY_WEIGHT : 1),
    };
  });
  // A long question may have one word that its answer lacks, which costs the answer half its score.
  // So may a short one, if no section has all its words.
  const mayLack = asks.length > 2 || candidates.every(({ missing }) => missing > 0) ? 1 : 0;
  const ranked = candidates
    .filter(({ missing }) => missing <= mayLack)
    .sort((a, b) => b.score / (1 + b.missing) - a.score / (1 + a.missing) || a.section - b.section);
  // A result marks the words as they were typed, and those of the glossary's heading.
  const shown = asks.flatMap(({ spellings }) => spellings.slice(0, 2).flat());
  return {
    sections: ranked.map(({ section }) => section),
    terms: shown.flatMap((word) => [...word.keys()].map((term) => index.terms[term] ?? "")),
  };
}
