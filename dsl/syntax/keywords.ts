import type { IToken, TokenType } from "chevrotain";
import { PATTERNS } from "../steps/steps.ts";
import { Digits, KEYWORDS, Quoted, T, tokenFor, Word } from "./tokens.ts";

/** What a line can be, as its place in the text decides. */
export type LineKind = "declaration" | "sentence" | "option" | "phrase" | "type" | "parameter";

const VALUE_ENDS = new Set([
  Word,
  Digits,
  Quoted,
  T[")"],
  T["]"],
  T.true,
  T.false,
  T.none,
  T.nobody,
  T.everyone,
  T["is empty"],
  T["is not empty"],
]);
const VALUE_STARTS = new Set([Word, Digits, T["("]]);
const AFTER_NAME = new Set([
  T["="],
  T["+="],
  T["-="],
  T["."],
  T[","],
  T[">"],
  T["<"],
  T[">="],
  T["<="],
  T["+"],
  T["*"],
  T["/"],
]);
/** A bare `repeat` or `return` is unfinished, but is not a name. */
const STANDS_ALONE = new Set([
  "repeat",
  "return",
  ...PATTERNS.filter(({ parts }) => parts.every(({ is }) => is === "optional")).map(({ keyword }) => keyword),
]);
/** After these comes a name, whatever it is spelt like. */
const BEFORE_NAME = new Set([
  T["."],
  T.chooses,
  ...PATTERNS.filter(({ parts: [first] }) => first?.is === "slot" && ["name", "binder"].includes(first.kind)).map(
    ({ keyword }) => tokenFor(keyword),
  ),
]);

const firstWord = (keyword: string): string | undefined => keyword.split(" ")[0];
const OPENING_WORDS = new Set(Object.values(KEYWORDS).flat().map(firstWord));
const OPERATOR_WORDS = new Set([...KEYWORDS.anywhere, ...KEYWORDS.afterValue].map(firstWord));

export function endOf(token: IToken): number {
  return token.startOffset + token.image.length;
}

export function endsValue(token: IToken): boolean {
  return VALUE_ENDS.has(token.tokenType);
}

function longestMatch(tokens: IToken[], at: number, candidates: readonly string[]): string | undefined {
  const first = tokens[at]?.image ?? "";
  let best: string | undefined;
  for (const keyword of candidates) {
    if (!keyword.startsWith(first) || keyword.length <= (best?.length ?? 0)) continue;
    if (keyword.split(" ").every((word, offset) => tokens[at + offset]?.image === word)) best = keyword;
  }
  return best;
}

/** `move card to pile` is a command, but `move = 3`, `move(piece)` and `move is fast` mention something called `move`. */
function isCommand(keyword: string, word: IToken, next: IToken | undefined): boolean {
  if (keyword.includes(" ")) return true;
  if (!next) return STANDS_ALONE.has(keyword);
  if (AFTER_NAME.has(next.tokenType) || ["is", "in", "chooses"].includes(next.image)) return false;
  const touching = next.startOffset === endOf(word) && ["(", "["].includes(next.image);
  return !touching || ["while", "return", "expect"].includes(keyword);
}

function candidatesAfter(done: IToken[], kind: LineKind, next: IToken | undefined): string[] {
  const previous = done.at(-1)?.tokenType;
  const has = (type: TokenType): boolean => done.some((token) => token.tokenType === type);
  const found: string[] = [...KEYWORDS.anywhere];
  if (
    previous &&
    (VALUE_ENDS.has(previous) || previous === T.secretly || previous === T.blindly) &&
    !(previous === T.secretly && has(T.chooses))
  ) {
    found.push(...KEYWORDS.afterValue);
    if (has(T.expect)) found.push(...KEYWORDS.inExpectation);
    if (has(T.allow) || has(T.forbid)) found.push(...KEYWORDS.inOptionRule);
    return found;
  }
  if ((previous === T[","] || previous === T.or) && has(T.chooses) && next) found.push(...KEYWORDS.inChoice);
  if (previous === T[","] && has(T.forbid)) found.push(...KEYWORDS.inOptionRule);
  const typeFollows = kind === "type" || previous === T.gives || (previous === T[":"] && !startsSentence(done));
  if (typeFollows && next) found.push(...KEYWORDS.inType);
  if (
    next &&
    (next.image === "from" ||
      next.image === "of" ||
      (VALUE_STARTS.has(next.tokenType) && !OPERATOR_WORDS.has(next.image)))
  ) {
    found.push(...KEYWORDS.beforeValue);
  }
  return found;
}

/** Whether the next word opens a sentence: one may follow the colon of a heading, but not the colon before a type. */
function startsSentence(done: IToken[]): boolean {
  if (done.at(-1)?.tokenType !== T[":"] || done.at(-3)?.tokenType === tokenFor("let")) return false;
  const count = (type: TokenType): number => done.filter((token) => token.tokenType === type).length;
  return count(T["("]) === count(T[")"]);
}

/** Turns the words of one line into keywords where they are meant as such, joining those of several words. */
export function withKeywords(tokens: IToken[], kind: LineKind, text: string): IToken[] {
  const done: IToken[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as IToken;
    const keyword =
      token.tokenType === Word && OPENING_WORDS.has(token.image) ? keywordAt(tokens, at, done, kind) : undefined;
    if (keyword === undefined) {
      done.push(token);
      continue;
    }
    at += keyword.split(" ").length - 1;
    const image = text.slice(token.startOffset, endOf(tokens[at] as IToken));
    const tokenType = tokenFor(keyword);
    done.push({ ...token, image, tokenType, tokenTypeIdx: tokenType.tokenTypeIdx ?? 0 });
  }
  return done;
}

function keywordAt(tokens: IToken[], at: number, done: IToken[], kind: LineKind): string | undefined {
  const [token, next] = [tokens[at] as IToken, tokens[at + 1]];
  const previous = done.at(-1)?.tokenType;
  if (previous === T["."] || (kind === "option" && at === 0)) return undefined;
  if (previous && BEFORE_NAME.has(previous)) return longestMatch(tokens, at, KEYWORDS.anywhere);
  if (kind === "parameter") return longestMatch(tokens, at, previous && next ? KEYWORDS.inType : []);
  if (kind === "declaration" && (at === 0 || (at === 1 && (previous === T.replace || previous === T.remove)))) {
    return longestMatch(tokens, at, KEYWORDS.declaration);
  }
  if ((kind === "sentence" && at === 0) || startsSentence(done)) {
    const command = longestMatch(tokens, at, KEYWORDS.command);
    if (command && isCommand(command, token, next)) return command;
  }
  const keyword = longestMatch(tokens, at, candidatesAfter(done, kind, next));
  // In `else if` inside a formula, the `if` starts a formula of its own.
  return keyword === "else if" && at > 0 ? "else" : keyword;
}
