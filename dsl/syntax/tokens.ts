import { createToken, Lexer, type TokenType } from "chevrotain";

/**
 * Few words are reserved, because designers call their cards `draw`, `move` and `check`. The rest are keywords only
 * where no name could stand: at the start of a line, or straight after a value.
 */
export const KEYWORDS = {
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
    "times",
    "chooses",
    "secretly",
    "blindly",
    "picks",
    "as",
    "won by",
    "with",
    "at depth",
  ],
  beforeValue: ["top", "bottom", "draw from"],
  inChoice: ["seen by", "asking", "labelled", "openly", "secretly"],
  inType: ["list of", "optional"],
  inExpectation: ["is offered", "is asked", "is not asked", "is told", "is not told", "knows", "does not know"],
  inOptionRule: ["to be", "if possible"],
  command: [
    "let",
    "while",
    "repeat",
    "at once for each",
    "stop",
    "stop repeating",
    "do nothing",
    "return",
    "check outcomes",
    "end with",
    "move",
    "deal",
    "add",
    "remove",
    "swap",
    "shuffle",
    "show",
    "announce",
    "tell",
    "follow",
    "at",
    "pick",
    "prefer",
    "weigh",
    "clear logs",
    "chance gives",
    "expect",
    "expect outcome",
    "expect no outcome",
    "expect chance of",
  ],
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

export type Keyword = (typeof KEYWORDS)[keyof typeof KEYWORDS][number];
export type Fixed = Keyword | (typeof MARKS)[number];

const NAME_PATTERN = /\p{L}[\p{L}\p{N}_]*/uy;

export function isName(text: string): boolean {
  NAME_PATTERN.lastIndex = 0;
  return NAME_PATTERN.exec(text)?.[0] === text;
}

export function isReserved(word: string): boolean {
  return (KEYWORDS.anywhere as readonly string[]).includes(word);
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

export const lexer = new Lexer(ALL_TOKENS, { positionTracking: "onlyOffset", skipValidations: true, safeMode: true });
