import { Problems } from "../../source/problems.ts";
import { Parser } from "../../syntax/parser.ts";
import { isName } from "../../syntax/tokens.ts";
import type { Phrase } from "../../syntax/tree.ts";
import { type Data, entriesOf, wordOf } from "./data.ts";

const TRUTHS = new Map(Object.entries({ true: true, yes: true, false: false, no: false }));

/** A text that two pieces of parsed rules share if they differ only in layout, comments, brackets and where they stand. */
export function canonicalTree(tree: unknown, alsoOverlooked: readonly string[] = []): string {
  const overlooked = new Set(["span", "replaces", ...alsoOverlooked]);
  return JSON.stringify(tree, (key, value: unknown) => (overlooked.has(key) ? undefined : value));
}

/** The number or truth that a text spells, or else the text. */
export function plainValue(text: string): string | number | boolean {
  return /^-?\d{1,15}$/.test(text) ? Number(text) : (TRUTHS.get(text.toLowerCase()) ?? text);
}

export function isTruthWord(word: string): boolean {
  return TRUTHS.has(word.toLowerCase());
}

/** Words for people, in which only the spacing is free. */
export function proseOf(data: Data): string {
  return wordOf(data)?.text.replace(/\s+/g, " ") ?? "";
}

function canonicalPhrase(phrase: Phrase): string {
  if (phrase.is === "number" || phrase.is === "truth") return String(phrase.value);
  if (phrase.is === "name") return String(plainValue(phrase.name.text));
  return phrase.is === "list" ? phrase.items.map(canonicalPhrase).join("\n") : canonicalTree(phrase);
}

/** A text that two YAML values share if they spell the same thing, as `3` and `"3"` do, or `kill` and `[kill]`. */
export function canonicalValue(data: Data): string {
  switch (data.is) {
    case "blank":
      return "";
    case "map":
      return JSON.stringify(
        entriesOf(data)
          .map(({ key, value }) => `${key.text}: ${canonicalValue(value)}`)
          .sort(),
      );
    case "list":
      return data.items.map(canonicalValue).join("\n");
    case "text": {
      const plain = plainValue(data.snippet.text.trim());
      if (plain === "none" || plain === "do nothing") return "";
      if (typeof plain !== "string" || isName(plain)) return String(plain);
      const asFormula = new Problems();
      const phrase = new Parser(asFormula).phrase(data.snippet);
      if (!asFormula.hasErrors) return canonicalPhrase(phrase);
      const asSteps = new Problems();
      const steps = new Parser(asSteps).sentences(data.snippet);
      return asSteps.hasErrors ? proseOf(data) : canonicalTree(steps);
    }
  }
}
