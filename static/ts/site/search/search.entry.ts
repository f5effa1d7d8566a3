// The search engine, which the dialog loads on first use.

import { Index } from "./data";
import { results } from "./results";

let index: Index | undefined;

globalThis.searchSite = async (query) => {
  index ??= await Index.load();
  return results(index, query);
};
