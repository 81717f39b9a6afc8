import { createToken, Lexer, type TokenType } from "chevrotain";
import { keywordsIn } from "../steps/pattern.ts";
import { PATTERNS } from "../steps/steps.ts";

/**
 * Few words are reserved, because designers call their cards `draw`, `move` and `check`. The rest are keywords only
 * where no name could stand: at the start of a line, or straight after a value.
 */
const GRAMMAR_KEYWORDS = {
  anywhere: [
    "if",
    "else if",
    "else",
    "then",
    "for each",
    "where",
    "and",
    "or",
    "not",
    "of",
    "from",
    "to",
    "in",
    "is",
    "every",
    "true",
    "false",
    "none",
    "nobody",
    "everyone",
  ],
  afterValue: [
    "is not",
    "is in",
    "is not in",
    "not in",
    "is empty",
    "is not empty",
    "mod",
    "otherwise",
    "starting with",
    "starting after",
    "by",
    "when",
    "gives",
    "chooses",
    "secretly",
    "blindly",
    "picks",
  ],
  beforeValue: ["top", "bottom", "draw from"],
  inChoice: ["seen by", "asking", "labelled", "openly", "secretly"],
  inType: ["list of", "optional"],
  inExpectation: ["is offered", "is asked", "is not asked", "is told", "is not told", "knows", "does not know"],
  inOptionRule: ["to be", "if possible"],
  command: ["expect"],
  declaration: [
    "rule",
    "define",
    "scenario",
    "bot",
    "before",
    "after",
    "instead of",
    "allow",
    "forbid",
    "replace",
    "remove",
  ],
} as const;

const MARKS = [
  "..",
  "+=",
  "-=",
  "<=",
  ">=",
  "<",
  ">",
  "=",
  "+",
  "-",
  "*",
  "/",
  "(",
  ")",
  "[",
  "]",
  ",",
  ":",
  ".",
] as const;

/** What the grammar itself spells out, as against the steps' patterns. */
export type Fixed = (typeof GRAMMAR_KEYWORDS)[keyof typeof GRAMMAR_KEYWORDS][number] | (typeof MARKS)[number];

/** A word inside a pattern follows a slot, and so is a keyword only after a value. */
const INNER_WORDS = PATTERNS.flatMap(({ parts }) => keywordsIn(parts)).filter((word) => /^\p{L}/u.test(word));

function unreserved(words: readonly string[]): string[] {
  return [...new Set(words)].filter((word) => !isReserved(word));
}

export const KEYWORDS: Record<keyof typeof GRAMMAR_KEYWORDS, readonly string[]> = {
  ...GRAMMAR_KEYWORDS,
  afterValue: unreserved([...GRAMMAR_KEYWORDS.afterValue, ...INNER_WORDS]),
  command: unreserved([...GRAMMAR_KEYWORDS.command, ...PATTERNS.map(({ keyword }) => keyword)]),
};

const NAME_PATTERN = /\p{L}[\p{L}\p{N}_]*/uy;

export function isName(text: string): boolean {
  NAME_PATTERN.lastIndex = 0;
  return NAME_PATTERN.exec(text)?.[0] === text;
}

export function isReserved(word: string): boolean {
  return GRAMMAR_KEYWORDS.anywhere.some((reserved) => reserved === word);
}

export const Word = createToken({
  name: "Word",
  line_breaks: false,
  pattern: (text, offset) => {
    NAME_PATTERN.lastIndex = offset;
    return NAME_PATTERN.exec(text);
  },
});
export const Digits = createToken({ name: "Digits", pattern: /\d+/ });
export const Quoted = createToken({ name: "Quoted", pattern: /"(?:[^"\\\n]|\\.)*"|“[^”\n]*”/ });
export const LineBreak = createToken({ name: "LineBreak", pattern: /\n/ });
/** Anything that the language has no use for. The parser stops at it, and the message says what to write instead. */
export const Stray = createToken({
  name: "Stray",
  pattern: /\d+\.\d+|\d+[A-Za-z_]\w*|===?|!==?|<>|=>|=<|&&|\|\||\+\+|\/\/|\*=|'[^'\n]*'/,
});
const OtherStray = createToken({ name: "OtherStray", pattern: /[^\n]/, categories: [Stray] });
/** The `#2` of an option's id is not taken for a comment, which would silently pick the first. */
const Ignored = createToken({
  name: "Ignored",
  pattern: /[ \t]+|(?:(?<!\w)#|#(?!\d))[^\n]*/,
  line_breaks: false,
  group: Lexer.SKIPPED,
});

const marks = MARKS.map((mark, index) => createToken({ name: `Mark${index}`, label: mark, pattern: mark }));
const keywords = [...new Set(Object.values(KEYWORDS).flat())].map((keyword, index) =>
  createToken({ name: `Keyword${index}`, label: keyword, pattern: Lexer.NA }),
);

export const ALL_TOKENS = [Ignored, LineBreak, Word, Stray, Digits, Quoted, ...marks, OtherStray, ...keywords];

/** The token for each keyword and mark, by its spelling. */
export const T = Object.fromEntries([...marks, ...keywords].map((type) => [type.LABEL, type])) as Record<
  Fixed,
  TokenType
>;

/** The token for a keyword or mark that a pattern or a line spells. */
export function tokenFor(spelling: string): TokenType {
  return T[spelling as Fixed];
}

export const lexer = new Lexer(ALL_TOKENS, { positionTracking: "onlyOffset", skipValidations: true, safeMode: true });
