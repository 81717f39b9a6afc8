import type { IToken } from "chevrotain";
import type { Hint } from "../source/diagnostic.ts";
import { endOf } from "./keywords.ts";
import { KEYWORDS } from "./tokens.ts";

/**
 * Plain English that the language does not take. Each pattern is matched against a line's words, joined by single
 * spaces; its first group is what the message points at.
 */
const PLAIN_ENGLISH: [pattern: RegExp, hint: string][] = [
  [/\p{L} (' s)\b/du, "write a dot, as in `player.hand`"],
  [/\p{L} ('s [^']*')/du, "write a dot, as in `player.hand`"],
  [/\b(may choose|can choose)/d, "write `chooses …, or passes`"],
  [/\bchooses (up to) /d, "choose one at a time: under `repeat 2 times:`, write `chooses …, or stops`"],
  [/\b(chooses) :$/d, "a menu has a name, for records and variants to call it by: `chooses response:`"],
  [/\bchooses (\d+ \p{L}+)/du, "a choice picks one thing: put it under `repeat 2 times:`"],
  [/\bchooses .*from (\d+ to \d+)/d, "write a range with two dots, like `1..6`"],
  [/^for each \S+ in .* (to) /d, "write a range with two dots, like `1..6`"],
  [/^(draw) .*from .* to /d, "write `deal 2 from deck to player.hand`"],
  [
    /^move (\d+) \p{L}/du,
    "for the top cards write `deal 2 from …`; for copies of one, move it under `repeat 2 times:`",
  ],
  [/^deal .+ (cards?) from/d, "leave it out: `deal 2 from deck to player.hand`"],
  [/^(?:deal|move) .* to ((?:each|every|all) players?)/d, "write `for each player: deal 2 from deck to player.hand`"],
  [/^shuffle .* (into) /d, "take two steps: `move discards to deck`, then `shuffle deck`"],
  [/^(?:move|deal|add) .* (into|onto|on) /d, "write `to`"],
  [/^(repeat until)/d, "write `while not …:`"],
  [/^(repeat while)/d, "write `while …:`"],
  [/^(discard|put|place|give) [\p{L}\d]/du, "write `move … to …`, as in `move top of deck to discards`"],
  [/^(reveal) \p{L}/du, "write `show`"],
  [/[\p{L})\]] (contains|has|includes) \p{L}/du, "turn it round: `card in deck`"],
  [/ ((?:is )?at least) /d, "write `>=`"],
  [/ ((?:is )?at most) /d, "write `<=`"],
  [/ ((?:is )?(?:more|greater|higher) than) /d, "write `>`"],
  [/ ((?:is )?(?:less|fewer|lower) than) /d, "write `<`"],
  [/[\p{L})\]] (except|other than|but not) \p{L}/du, "take it away with a minus: `players - dealer`"],
  [/(?:^\p{L}+|[=(]|from|in|of|is) (all) (?!\()\p{L}/du, "write `every` and what one is called, as in `every card`"],
  [
    /(?:[=(]|from|in|of|is|to) (first|last|random) (?!(?:is|in|and|or|to|from|where)\b)\p{L}/du,
    "write it like `first(players)`",
  ],
  [/^[\p{L}_]+ (passes)$/du, "in a rule, write `chooses …, or passes`; in a scenario, `picks pass`"],
  [/(?:^|if |while |and |or |where )(no) [\p{L}_]+ in /du, "write `not in`, as in `joker not in deck`"],
  [
    /(?<!else|then|return|and|or|not|otherwise)(?<=[\p{L}\d)\]"]) (if) (?!.* then )/du,
    "put the condition first: `if …:` and then the step",
  ],
  [/^(otherwise) :/d, "write `else:`"],
  [/ (equals|is equal to) /d, "write `is`"],
  [/^[\p{L}_]+ (wins)\b/du, "write `end with` and an outcome, as in `end with victory won by player`"],
  [/^[\p{L}_]+ (draws) /du, "write `deal 2 from deck to player.hand`"],
  [
    /^[\p{L}_]+ (gains|gets|scores|loses|pays) /du,
    "change a variable, as in `player.coins += 2` or `player.coins -= 2`",
  ],
  [/(?:^\p{L}+|chooses|from|to|of|in) (an?|the) (?!(?:is|in|and|or|to|from|where)\b)\p{L}/du, "leave it out"],
];

/** Only for a line that the grammar has refused, since a designer may call things `has` or `a`. */
export function explainPlainEnglish(tokens: IToken[]): SyntaxFault | undefined {
  // The words inside a text are the designer's own.
  const images = tokens.map(({ image }) => (/^["“]/.test(image) ? '"' : image));
  const line = images.join(" ");
  const tokenAt = (offset: number): IToken => {
    let left = offset;
    return tokens.find((_, index) => (left -= (images[index]?.length ?? 0) + 1) < 0) as IToken;
  };
  // The words inside a step's own keyword are the language's.
  const opening = KEYWORDS.command.find((keyword) => keyword === tokens[0]?.tokenType.LABEL)?.length ?? 0;
  for (const [pattern, hint] of PLAIN_ENGLISH) {
    const [start, end] = pattern.exec(line)?.indices?.[1] ?? [];
    if (start === undefined || end === undefined || end < opening) continue;
    const words = line.slice(start, end).replace(/^' ?s.*/, "'s");
    const message = `the language does not say \`${words}\` here`;
    return { start: tokenAt(start).startOffset, end: endOf(tokenAt(end - 1)), message, hint };
  }
  return undefined;
}

/** What is wrong with a line, at offsets into its snippet. */
export interface SyntaxFault {
  start: number;
  end: number;
  message: string;
  hint: Hint;
}
