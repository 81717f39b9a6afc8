import type { IToken } from "chevrotain";
import { LIMITS } from "../source/limits.ts";
import type { Problems } from "../source/problems.ts";
import { type Snippet, sliceOf, spanIn } from "../source/spans.ts";
import { nearest } from "../source/wording.ts";
import { endOf, type LineKind, withKeywords } from "./keywords.ts";
import { LineGrammar } from "./line-grammar.ts";
import { type Line, outline, singleLine, spanOfLine } from "./lines.ts";
import { explain, lacksColon } from "./syntax-errors.ts";
import { T, Word } from "./tokens.ts";
import type { Declaration, MenuOption, Parameter, Phrase, Sentence, SentenceOf, Template, TypeName } from "./tree.ts";

let grammar: LineGrammar | undefined;

function tooIntricate(tokens: IToken[]): boolean {
  let [depth, deepest, prefixes] = [0, 0, 0];
  for (const { image } of tokens) {
    if (image === "(" || image === "[") deepest = Math.max(deepest, ++depth);
    else if (image === ")" || image === "]") depth--;
    else if (["if", "not", "-", ":", "otherwise"].includes(image)) prefixes++;
  }
  return tokens.length > LIMITS.wordsInLine || deepest > LIMITS.nesting || prefixes > 4 * LIMITS.nesting;
}

/**
 * Text to tree. Each line is parsed alone, and indentation then makes the blocks, so recovery from an error is exact:
 * one line is lost, and the lines under and after it are still read.
 */
export class Parser {
  constructor(
    private readonly problems: Problems,
    /** Every word seen after a dot, which is how an unread column is told from a read one. */
    readonly columnsRead = new Set<string>(),
  ) {}

  declarations(snippet: Snippet): Declaration[] {
    return outline(snippet, "declarations", this.problems).flatMap((line) => this.declaration(line, snippet) ?? []);
  }

  sentences(snippet: Snippet): Sentence[] {
    return this.block(outline(snippet, "sentences", this.problems), snippet);
  }

  phrase(snippet: Snippet): Phrase {
    const line = singleLine(snippet);
    const span = spanIn(snippet, 0, snippet.text.length);
    if (line.tokens.length === 0)
      this.problems.error(span, "a value is missing here", "write a number, a name or a formula");
    return (
      (line.tokens.length > 0 ? this.line(line, snippet, "phrase", (rules) => rules.phrase()) : undefined) ?? {
        is: "broken",
        span,
      }
    );
  }

  typeName(snippet: Snippet): TypeName | undefined {
    return this.line(singleLine(snippet), snippet, "type", (rules) => rules.typeName());
  }

  parameter(snippet: Snippet): Parameter | undefined {
    return this.line(singleLine(snippet), snippet, "parameter", (rules) => rules.parameter());
  }

  /** Cuts a text at its holes. A backslash keeps the next character as it is. */
  /** Braces round what `isLiteral` are no hole, and stay in the text. */
  template(snippet: Snippet, isLiteral?: (inside: string) => boolean): Template {
    const template: Template = { pieces: [""], holes: [], span: spanIn(snippet, 0, snippet.text.length) };
    for (const match of snippet.text.matchAll(/\\(.)|\{([^{}]*)\}|[^\\{}]+|[\\{}]/gs)) {
      const [whole, escaped, hole] = match;
      if (hole !== undefined && !isLiteral?.(hole)) {
        template.holes.push(this.phrase(sliceOf(snippet, match.index + 1, match.index + whole.length - 1)));
        template.pieces.push("");
      } else if (whole === "{" || whole === "}") {
        const [message, other] = whole === "{" ? ["this `{` is never closed", "}"] : ["this `}` closes nothing", "{"];
        const hint = `add the \`${other}\`, or write \`\\${whole}\` for the brace itself`;
        this.problems.error(spanIn(snippet, match.index, match.index + 1), message, hint);
      } else {
        template.pieces.push(`${template.pieces.pop()}${escaped ?? whole}`);
      }
    }
    return template;
  }

  private line<Result>(
    line: Line,
    snippet: Snippet,
    kind: LineKind,
    rule: (rules: LineGrammar) => Result,
  ): Result | undefined {
    if (line.tokens.length === 0 || tooIntricate(line.tokens)) {
      const [message, hint] =
        line.tokens.length === 0
          ? ["something is missing here", "fill it in, or delete it"]
          : ["this line is too long, or too deeply nested", "break it up with `define`"];
      this.problems.error(spanOfLine(line, snippet), message, hint);
      return this.skip(line);
    }
    const tokens = withKeywords(line.tokens, kind, snippet.text);
    tokens.forEach(
      (token, index) =>
        token.tokenType === Word && tokens[index - 1]?.tokenType === T["."] && this.columnsRead.add(token.image),
    );
    const rules = (grammar ??= new LineGrammar());
    const attempt = (input: IToken[]): Result => {
      Object.assign(rules, { snippet, texts: [], input });
      return rule(rules);
    };
    let result = attempt(tokens);
    const [error] = rules.errors;
    if (error) {
      const { start, end, message, hint } = explain(error, tokens, kind);
      this.problems.error(spanIn(snippet, start, end), message, hint);
      if (!lacksColon(error)) return this.skip(line);
      const colon = { image: "", startOffset: start, tokenType: T[":"], tokenTypeIdx: T[":"].tokenTypeIdx ?? 0 };
      result = attempt([...tokens, colon]);
    }
    for (const { template, token } of rules.texts) {
      const { pieces, holes } = this.template(sliceOf(snippet, token.startOffset + 1, endOf(token) - 1));
      Object.assign(template, { pieces, holes });
    }
    return result;
  }

  private skip(line: Line): undefined {
    this.problems.skipped(line.tokens.map((token) => token.image).join(" "));
    return undefined;
  }

  private skipAll(lines: Line[]): void {
    for (const line of lines) {
      this.skip(line);
      this.skipAll(line.children);
    }
  }

  private declaration(line: Line, snippet: Snippet): Declaration | undefined {
    const errors = this.problems.errorCount;
    const declaration = this.line(line, snippet, "declaration", (rules) => rules.declaration());
    if (!declaration) {
      this.block(line.children, snippet);
      this.skipAll(line.children);
    } else if ("body" in declaration && declaration.body) {
      this.fill(declaration.body, line, snippet, errors < this.problems.errorCount);
    } else if (line.children[0]) {
      this.overIndented(line.children[0], snippet);
      this.skipAll(line.children);
    }
    return declaration;
  }

  private overIndented(line: Line, snippet: Snippet): void {
    this.problems.error(
      spanOfLine(line, snippet),
      "this line is indented, but the line above opens no block",
      "line it up with the line above, or end that line with a colon",
    );
  }

  /** Adds the block indented under a heading to its body. */
  private fill(body: Sentence[], line: Line, snippet: Snippet, reported: boolean): void {
    const [inline] = body;
    if (inline) {
      body.splice(0, 1, ...this.withBlock(inline, line, snippet, reported));
    } else if (line.children.length > 0) {
      body.push(...this.block(line.children, snippet));
    } else {
      const span = spanOfLine(line, snippet);
      if (!reported)
        this.problems.error(
          span,
          "nothing is indented under this line",
          "indent the steps that belong to it, or write `do nothing`",
        );
      body.push({ is: "broken", span, body: [] });
    }
  }

  private withBlock(sentence: Sentence, line: Line, snippet: Snippet, reported: boolean): Sentence[] {
    if ("body" in sentence) {
      this.fill(sentence.body, line, snippet, reported);
    } else if (sentence.is === "choose" && sentence.menu) {
      sentence.menu = line.children.flatMap((child) => this.menuOption(child, snippet) ?? []);
      if (line.children.length === 0)
        this.problems.error(
          sentence.span,
          "no options are indented under this choice",
          "list them under it, or delete the colon",
        );
    } else if (line.children[0]) {
      this.overIndented(line.children[0], snippet);
      if (sentence.is === "choose") {
        this.skip(line);
        this.skipAll(line.children);
        return [{ is: "broken", span: sentence.span, body: [] }];
      }
      return [sentence, ...this.block(line.children, snippet)];
    }
    return [sentence];
  }

  private menuOption(line: Line, snippet: Snippet): MenuOption | undefined {
    const option = this.line(line, snippet, "option", (rules) => rules.menuOption());
    if (!option) this.skipAll(line.children);
    else if (line.children.length > 0 || line.tokens.some((token) => token.image === ":"))
      this.fill(option.body, line, snippet, false);
    return option;
  }

  private block(lines: Line[], snippet: Snippet): Sentence[] {
    const sentences: Sentence[] = [];
    let open: SentenceOf<"if" | "broken"> | undefined;
    for (const line of lines) {
      const errors = this.problems.errorCount;
      const parsed = this.line(line, snippet, "sentence", (rules) => rules.sentence());
      const found: Sentence[] = parsed
        ? this.withBlock(parsed, line, snippet, errors < this.problems.errorCount)
        : [this.broken(line, snippet)];
      for (const sentence of found) {
        if (sentence.is === "else") {
          open = this.attach(sentence, open);
        } else {
          sentences.push(sentence);
          open = sentence.is === "if" || sentence.is === "broken" ? sentence : undefined;
        }
      }
    }
    return sentences;
  }

  private broken(line: Line, snippet: Snippet): Sentence {
    const span = spanOfLine(line, snippet);
    // A rule whose `return` is broken still gives a value, so its callers are not at fault.
    const first = line.tokens[0]?.image ?? "";
    if (line.tokens.length > 1 && line.children.length === 0 && (first === "return" || nearest(first, ["return"])))
      return { is: "return", value: { is: "broken", span }, span };
    // The lines under a broken choice are options, which would not read as sentences.
    const isMenu = line.tokens.some((token) => /^cho+ses?$/.test(token.image));
    if (isMenu) this.skipAll(line.children);
    return { is: "broken", span, body: isMenu ? [] : this.block(line.children, snippet) };
  }

  /** Joins an `else` to the `if` before it, and gives the `if` that a further `else` would join. */
  private attach(
    branch: SentenceOf<"else">,
    open: SentenceOf<"if" | "broken"> | undefined,
  ): SentenceOf<"if" | "broken"> | undefined {
    const { condition, body, span } = branch;
    const next: SentenceOf<"if"> | undefined = condition && { is: "if", span, condition, body, otherwise: [] };
    if (!open) this.problems.error(span, "this `else` has no `if`", "line it up under the `if` that it belongs to");
    else if (open.is === "if") open.otherwise = next ? [next] : body;
    else open.body.push({ is: "broken", span, body: next ? [next] : body });
    return next;
  }
}
