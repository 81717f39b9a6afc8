import { CST, isCollection, isNode, isPair, Lexer, type Pair } from "yaml";

import type { Edit } from "../../source/edits.ts";

const LEXER_SIGNALS: readonly string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];

function commentsOf(text: string): Edit[] {
  const comments: Edit[] = [];
  let [start, previous] = [0, ""];
  for (const token of new Lexer().lex(text)) {
    const end = start + (LEXER_SIGNALS.includes(token) ? 0 : token.length);
    if (token.startsWith("#") && previous !== CST.SCALAR) comments.push({ start, end, text: token.trimEnd() });
    [start, previous] = [end, token];
  }
  return comments;
}

/** Where things stand in a YAML text that ends with a line end, and how it is laid out. */
export class YamlLayout {
  readonly lineEnd: string;
  /** One level of indentation. */
  readonly step: string;
  private readonly comments: Edit[];

  constructor(readonly text: string) {
    this.lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
    this.step = /^\w+:[ \r]*\n( +)[^\s#-]/m.exec(text)?.[1] ?? "  ";
    this.comments = commentsOf(text);
  }

  startOf(pair: Pair): number {
    return isNode(pair.key) ? (pair.key.range?.[0] ?? 0) : 0;
  }

  afterColon({ key }: Pair): number {
    return this.text.indexOf(":", this.endOf(key)) + 1;
  }

  /** Just past the last character that belongs to it, before any comment or line end. */
  endOf(node: unknown): number {
    if (isPair(node)) {
      if (node.value === null) return this.endOf(node.key);
      const [start, end] = isNode(node.value) ? (node.value.range ?? []) : [];
      return start === end ? this.afterColon(node) : this.endOf(node.value);
    }
    if (isCollection(node) && !node.flow) return this.endOf(node.items.at(-1));
    let end = isNode(node) ? (node.range?.[1] ?? 0) : 0;
    while (/\s/.test(this.text.charAt(end - 1))) end--;
    return end;
  }

  lineStart(offset: number): number {
    return offset === 0 ? 0 : this.text.lastIndexOf("\n", offset - 1) + 1;
  }

  nextLine(offset: number): number {
    return this.text.indexOf("\n", offset) + 1 || this.text.length;
  }

  /** As many spaces as there are characters before this on its line. */
  indentAt(offset: number): string {
    return " ".repeat(offset - this.lineStart(offset));
  }

  commentsIn(start: number, end: number): Edit[] {
    return this.comments.filter((comment) => comment.start >= start && comment.start < end);
  }
}
