import MiniSearch from "minisearch";
import type { ManualPage } from "../../build/manual-model.ts";

export interface Found {
  address: string;
  page: string;
  heading: string;
  /** The words before the first match in the text, the match, and the words after it. */
  excerpt: [string, string, string];
}

const MOST_FOUND = 20;
const [LETTERS_BEFORE, LETTERS_AFTER] = [40, 90];

function excerptOf(text: string, terms: readonly string[]): Found["excerpt"] {
  const match = [...text.matchAll(/[\p{L}\p{N}]+/gu)].find(([word]) => terms.includes(word.toLowerCase()));
  const [start, word] = [match?.index ?? 0, match?.[0] ?? ""];
  const before = text.slice(Math.max(0, start - LETTERS_BEFORE), start);
  const after = text.slice(start + word.length, start + word.length + LETTERS_AFTER);
  return [start > LETTERS_BEFORE ? before.replace(/^\S*/, "…") : before, word, after.replace(/\s\S+$/, " …")];
}

/** Finds the sections that have every word, or a word that starts with it or is one slip from it. The best come first. */
export function searcherOf(pages: readonly ManualPage[]): (query: string) => Found[] {
  const sections = pages.flatMap(({ title, sections }) => sections.map((section) => ({ ...section, page: title })));
  const index = new MiniSearch({
    fields: ["page", "heading", "text"],
    searchOptions: {
      boost: { heading: 3 },
      prefix: true,
      fuzzy: (term) => Number(term.length > 4),
      combineWith: "AND",
    },
  });
  index.addAll(sections.map((section, id) => ({ ...section, id })));
  return (query) =>
    index
      .search(query)
      .slice(0, MOST_FOUND)
      .flatMap(({ id, terms }) => {
        const section = sections[id as number];
        return section ? [{ ...section, excerpt: excerptOf(section.text, terms) }] : [];
      });
}
