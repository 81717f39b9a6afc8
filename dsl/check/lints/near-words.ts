import { wordsFrom } from "../../data/spreadsheet/plain-words.ts";
import type { Name } from "../../source/spans.ts";
import { didYouMean, nearest } from "../../source/wording.ts";
import type { Checker } from "../context/checker.ts";

/** `tier_a` and `level2` are one of a series, whose words are meant to be alike. */
const IN_A_SERIES = /\d|_.$|\p{Ll}\p{Lu}$/u;
/** Shorter words are often one letter from another that is meant, as `word` is from `sword`. */
const SHORTEST_TO_MISTYPE = 5;
const LONGEST_TO_MISTYPE = 30;

function folded(word: string): string {
  return wordsFrom(word).join("");
}

/** What a word may be another spelling of: its singular, or itself with a letter less or two letters swapped. */
function respellingsOf(word: string): string[] {
  const singulars = [
    word.replace(/s$/, ""),
    word.replace(/es$/, ""),
    word.replace(/ies$/, "y"),
    word.replace(/ves$/, "f"),
    word.replace(/men$/, "man"),
    word.replace(/(?<=.{3})en$/, ""),
    word.replace(/(?<=.{4})i$/, "o"),
    word.replace(/(?<=.{4})i$/, "e"),
    word.replace(/(?<=.{4})e$/, "a"),
  ].filter((singular) => singular.length > 2);
  const slips = Array.from({ length: word.length > LONGEST_TO_MISTYPE ? 0 : word.length }, (_, at) => [
    word.slice(0, at) + word.slice(at + 1),
    word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2),
  ]);
  return [...singulars, ...slips.flat().filter((slip) => slip.length >= SHORTEST_TO_MISTYPE)];
}

/**
 * Words that mean nothing yet become a set, so `humans` beside `human`, or a lone `bgi` among several `big`, would
 * quietly be a word of its own. `earlier` are the words that the set has from other kinds of card.
 */
export function reportNearWords(checker: Checker, words: readonly Name[], earlier: readonly string[]): void {
  const uses = new Map(earlier.map((text) => [text, words.length + 1]));
  for (const { text } of words) uses.set(text, (uses.get(text) ?? 0) + 1);
  // Of two that are alike, the slip is the rarer, or else the one with capitals, or else the later.
  const weight = (text: string): number => (uses.get(text) ?? 0) - (/\p{Lu}/u.test(text) ? 0.5 : 0);
  const ranked = [...uses.keys()].sort((a, b) => weight(b) - weight(a));
  const usual = ranked.filter((text) => uses.get(text) !== 1);
  const firsts = new Map(words.toReversed().map((word) => [word.text, word]));
  const [spelt, respelt] = [new Map<string, string>(), new Map<string, string>()];
  for (const text of ranked) {
    const plain = folded(text);
    const others = IN_A_SERIES.test(text) ? [] : respellingsOf(plain);
    const alike = (plain.length > 1 ? spelt.get(plain) : undefined) ?? respelt.get(plain);
    const isLone = uses.get(text) === 1 && !IN_A_SERIES.test(text);
    const meant =
      alike ?? others.flatMap((other) => spelt.get(other) ?? [])[0] ?? (isLone ? nearest(text, usual) : undefined);
    const span = firsts.get(text)?.span;
    if (meant && span && !earlier.includes(text)) {
      const hint = didYouMean(meant);
      hint.text += " If not, list the column's words under `sets`";
      const message = isLone ? `no other row says \`${text}\`` : `\`${text}\` and \`${meant}\` are two different words`;
      checker.problems.warning(span, message, hint);
    } else {
      spelt.set(plain, text);
      for (const other of others) respelt.set(other, text);
    }
  }
}
