import { distance } from "fastest-levenshtein";
import type { Hint, Respelling } from "./diagnostic.ts";

function sortedLetters(word: string): string {
  return word.split("").sort().join("");
}

function gap(typed: string, candidate: string): number {
  const [a, b] = [typed.toLowerCase(), candidate.toLowerCase()];
  const edits = distance(a, b);
  // Two swapped letters are one slip of the fingers.
  return edits === 2 && sortedLetters(a) === sortedLetters(b) ? 1 : edits;
}

export function isOneSlipFrom(typed: string, candidate: string): boolean {
  return nearest(typed, [candidate]) !== undefined && gap(typed, candidate) <= 1;
}

/** The candidate that `typed` is most likely a misspelling of. */
export function nearest(typed: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  let allowed = typed.length < 3 ? 0 : typed.length < 6 ? 1 : typed.length < 10 ? 2 : 3;
  for (const candidate of candidates) {
    if (candidate === typed || Math.abs(candidate.length - typed.length) > allowed) continue;
    const edits = gap(typed, candidate);
    if (edits <= allowed) [best, allowed] = [candidate, edits - 1];
  }
  return best;
}

/** A hint that an editor can carry out, by putting one of `words` in place of the text at fault. */
export function didYouMean(...words: string[]): Respelling {
  return { text: `did you mean ${quotedList(words, "or")}?`, replacements: words };
}

/** A hint for an unknown word: the likely one if there is one, else `otherwise`, else what there is to pick from. */
export function spellingHint(typed: string, candidates: Iterable<string>, otherwise?: string): Hint {
  const all = [...new Set(candidates)];
  const likely = nearest(typed, all);
  if (likely) return didYouMean(likely);
  return otherwise ?? (all.length > 0 ? `use ${quotedList(all, "or")}` : "declare it first");
}

/** The words of `spellingHint`, for a mistake that stands in no file. */
export function suggestion(typed: string, candidates: Iterable<string>, otherwise?: string): string {
  const hint = spellingHint(typed, candidates, otherwise);
  return typeof hint === "string" ? hint : hint.text;
}

const LONGEST_LIST = 12;

export function inWords(items: readonly string[], conjunction: string): string {
  if (items.length <= 1) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

export function quotedList(items: readonly string[], conjunction: "and" | "or"): string {
  const quoted = items.slice(0, LONGEST_LIST).map((item) => `\`${item}\``);
  if (items.length > LONGEST_LIST) quoted.push(`${items.length - LONGEST_LIST} more`);
  return inWords(quoted, conjunction);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

export function withArticle(noun: string): string {
  return `${/^(?!uni[^nmd]|use|eu)[aeiou]/i.test(noun) ? "an" : "a"} ${noun}`;
}

export function spaced(id: string): string {
  return id.replaceAll("_", " ");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** For a sentence that comes to stand after other words. */
export function uncapitalised(text: string): string {
  return text.charAt(0).toLowerCase() + text.slice(1);
}
