import { EOF, type IRecognitionException, type IToken, tokenMatcher } from "chevrotain";
import type { Hint } from "../source/diagnostic.ts";
import { didYouMean, nearest } from "../source/wording.ts";
import { endOf, type LineKind } from "./keywords.ts";
import { explainPlainEnglish, type SyntaxFault } from "./plain-english.ts";
import { isReserved, KEYWORDS, Quoted, Stray, T, tokenFor, Word } from "./tokens.ts";

const INSTEAD: Record<string, string> = {
  "==": "to compare, write `is`",
  "===": "to compare, write `is`",
  "!=": "write `is not`",
  "!==": "write `is not`",
  "<>": "write `is not`",
  "=>": "write `>=`",
  "=<": "write `<=`",
  "&&": "write `and`",
  "&": "write `and`",
  "||": "write `or`",
  "!": "write `not`",
  "%": "for a remainder write `mod`; for a share, multiply and then divide by 100",
  "++": "write `+= 1`",
  "*=": "write it out, as in `x = x * 2`",
  "//": "a comment starts with `#`",
  ";": "delete it, and give each step a line of its own",
  "?": "write `if … then … else …`",
  "{": "a block is marked by a colon and indentation; braces belong only inside a text",
  "}": "a block is marked by a colon and indentation; braces belong only inside a text",
};

/** How other languages spell our openings. */
const FOREIGN: Record<string, string> = {
  for: "for each",
  foreach: "for each",
  elif: "else if",
  elseif: "else if",
  otherwise: "else",
  def: "rule",
  function: "define",
  var: "let",
  set: "let",
  print: "announce",
  say: "announce",
  until: "while not",
  end: "end with",
};

const OPENINGS = [...KEYWORDS.declaration.map((keyword) => keyword.split(" ")[0] ?? ""), "def", "function"];

/** Whether a line that starts with this word could be a declaration, misspelt or not. */
export function mayMeanDeclaration(word: string): boolean {
  return word !== "remove" && (OPENINGS.includes(word) || nearest(word, OPENINGS) !== undefined);
}

function at(token: IToken, message: string, hint: Hint): SyntaxFault {
  return { start: token.startOffset, end: endOf(token), message, hint };
}

function stray(token: IToken): SyntaxFault {
  const { image } = token;
  if (/^["“]/.test(image)) return at(token, "this text is never closed", 'end it with `"` on the same line');
  if (image.startsWith("'")) return at(token, "a text takes double quotes", `write "${image.replaceAll("'", "")}"`);
  if (/^\d+\.\d/.test(image))
    return at(
      token,
      `\`${image}\` is not a whole number`,
      "numbers here are whole: count in halves or hundredths instead",
    );
  if (/^\d/.test(image))
    return at(
      token,
      `\`${image}\` is neither a number nor a name`,
      "a name starts with a letter; to multiply, write `*`",
    );
  return at(token, `\`${image}\` is not part of the language`, INSTEAD[image] ?? "delete it, or put it inside a text");
}

function unclosedBracket(tokens: IToken[]): IToken | undefined {
  const open: IToken[] = [];
  for (const token of tokens) {
    if (token.tokenType === T["("] || token.tokenType === T["["]) open.push(token);
    else if (token.tokenType === T[")"] || token.tokenType === T["]"]) open.pop();
  }
  return open.at(-1);
}

function misspeltKeyword(
  word: IToken | undefined,
  keywords: readonly string[],
  foreign: boolean,
): SyntaxFault | undefined {
  if (word?.tokenType !== Word || KEYWORDS.beforeValue.includes(word.image)) return undefined;
  const byFirstWord = new Map(keywords.toReversed().map((keyword) => [keyword.split(" ")[0] ?? "", keyword]));
  const translated = foreign && Object.hasOwn(FOREIGN, word.image) ? FOREIGN[word.image] : undefined;
  const meant = translated ?? byFirstWord.get(nearest(word.image, byFirstWord.keys()) ?? word.image);
  if (meant === undefined || meant === word.image) return undefined;
  const fault = meant.startsWith(`${word.image} `) ? "cannot stand alone here" : "is not a word of the language";
  return at(word, `\`${word.image}\` ${fault}`, didYouMean(meant));
}

const WANTED: Record<string, [what: string, hint: string]> = {
  Value: ["a value", "write a number, a name or a formula there"],
  Word: ["a name", "a name is made of letters, digits and `_`, and starts with a letter"],
  Quoted: ["a text", 'put the words in double quotes, "like this"'],
  Clause: ["`or`, `seen by` or `asking`", 'a choice reads `player chooses card from hand, or passes, asking "Which?"`'],
  to: ["`to`", "say where it goes, as in `move card to discards`"],
  from: ["`from`", "say where it comes from, as in `deal 5 from deck to player.hand`"],
  then: ["`then`", "a formula reads `if … then … else …`"],
  else: ["`else`", "a formula reads `if … then … else …`; to take a step only sometimes, write `if …:` with a colon"],
  times: ["`times`", "write `repeat 3 times:`, or `while …:` for a condition"],
  of: ["`of`", "write `top of deck` or `top 3 of deck`"],
  chooses: ["`chooses`", "write `player secretly chooses …`"],
  "=": ["`=`", "write `let name = value`"],
};

export function lacksColon(error: IRecognitionException): boolean {
  return error.message === ":" && error.token.tokenType === EOF;
}

/** Says in a designer's terms why the grammar stopped where it did. */
export function explain(error: IRecognitionException, tokens: IToken[], kind: LineKind): SyntaxFault {
  const { token, message: wanted } = error;
  const atEnd = token.tokenType === EOF;
  const position = atEnd ? tokens.length : tokens.indexOf(token);
  const [first, previous] = [tokens[0] as IToken, tokens[position - 1]];
  const last = previous ?? first;
  const plainEnglish = lacksColon(error) || wanted === "Declaration" ? undefined : explainPlainEnglish(tokens);
  if (plainEnglish) return plainEnglish;
  if (!atEnd && tokenMatcher(token, Stray)) return stray(token);
  if (wanted === "Declaration") {
    const hint =
      "a line at the left edge starts with `rule`, `define`, `before`, `after`, `instead of` or `scenario`; steps are indented under one";
    return (
      (mayMeanDeclaration(first.image) ? misspeltKeyword(first, KEYWORDS.declaration, true) : undefined) ??
      at(first, "this line stands outside any rule", hint)
    );
  }
  if (lacksColon(error)) {
    return {
      start: endOf(last),
      end: endOf(last),
      message: "a colon is missing at the end of this line",
      hint: `a line that starts with \`${first.image}\` ends with \`:\``,
    };
  }
  const isParameter = kind === "declaration" && ["(", ","].includes(last.image);
  if ((wanted === "Word" || isParameter) && isReserved(token.image))
    return at(token, `\`${token.image}\` is a word of the language, and cannot be a name`, "pick another name");
  const open = unclosedBracket(tokens);
  if (open && (wanted === ")" || wanted === "]")) {
    return at(open, `this \`${open.image}\` is never closed`, `add the missing \`${open.image === "(" ? ")" : "]"}\``);
  }
  if (token.tokenType === T["="] && wanted !== "Value" && wanted !== "Word")
    return at(token, "`=` gives something a new value, and cannot compare", "to compare, write `is`");
  if (first.tokenType === tokenFor("return") && tokens.length === 1)
    return at(first, "`return` needs a value", "to leave a rule early, write `stop`");
  if (kind === "sentence" && first.tokenType === T.if && wanted === "else") {
    const then = tokens.find((each) => each.tokenType === T.then) ?? first;
    return at(then, "this `if … then` has no `else`", WANTED.else?.[1] ?? "");
  }
  const misspelt =
    (position === 1 && kind === "sentence"
      ? (misspeltKeyword(first, ["for each"], false) ??
        misspeltKeyword(first, [...KEYWORDS.command, ...KEYWORDS.anywhere], true))
      : undefined) ??
    misspeltKeyword(token, [...KEYWORDS.anywhere, ...KEYWORDS.afterValue, ...KEYWORDS.inChoice], false);
  if (misspelt) return misspelt;
  if (kind === "sentence" && position === 1 && KEYWORDS.declaration.includes(first.image)) {
    return at(first, `\`${first.image}\` cannot stand inside a rule`, "start this line at the left edge");
  }
  if (kind === "sentence" && position === 1 && first.tokenType === Word && token.tokenType === Word) {
    const hint = `a step starts with a word such as \`let\`, \`if\`, \`move\`, \`deal\` or \`announce\`, sets a variable with \`=\`, or calls a rule, as in \`take_turn(player)\`; a name has no spaces (\`${first.image}_${token.image}\`)`;
    return at(token, `\`${first.image} ${token.image}\` is not a step`, hint);
  }
  if (wanted === "End" || wanted === ":" || wanted === ")" || wanted === "]") return unexpected(token, last);
  const [what, hint] = WANTED[wanted] ?? [`\`${wanted}\``, `add \`${wanted}\``];
  if (atEnd) return at(last, `${what} is missing after \`${last.image}\``, hint);
  return at(token, `${what} is needed here, not \`${token.image}\``, hint);
}

function unexpected(token: IToken, previous: IToken): SyntaxFault {
  if (token.image === ")" || token.image === "]")
    return at(token, `this \`${token.image}\` closes nothing`, "delete it, or add the bracket that opens it");
  if (token.image === "asking" || token.image === "seen")
    return at(token, `a comma is missing before \`${token.image}\``, "each part of a choice follows a comma");
  const message = `\`${token.image}\` cannot follow \`${previous.image}\``;
  if (token.tokenType === Word && previous.tokenType === Word) {
    return at(
      token,
      message,
      `a name has no spaces (\`${previous.image}_${token.image}\`); between two values goes a comma or a word such as \`and\``,
    );
  }
  if (["<", "<=", ">", ">=", "is"].includes(token.image))
    return at(token, message, "make one comparison at a time, and join them with `and`");
  if (token.image === ",")
    return at(token, message, "a list goes in square brackets, like `[a, b]`; conditions are joined by `and` or `or`");
  if (token.tokenType === Quoted)
    return at(token, message, "a text goes after `announce`, `tell someone` or `, asking`");
  return at(token, message, "something is missing before it, or it should go");
}
