import {
  type Document,
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type Node,
  parseDocument,
  type Scalar,
  type YAMLMap,
} from "yaml";
import { LIMITS } from "../limits.ts";
import type { Problems } from "../problems.ts";
import { placeOf, type SourceFile, type Span, textOf } from "../source.ts";
import { type Data, type DataMap, emptyMap, reportedBlank } from "./data.ts";
import { explain } from "./mistakes.ts";
import { scalarSnippet } from "./scalar-positions.ts";

const MOST_MISTAKES = 10;

/**
 * Reads a YAML file, from offset `shift` on. Each mistake is reported and its lines blanked,
 * so that the rest of the file is still read and checked.
 */
export function readYaml(file: SourceFile, problems: Problems, shift = 0): Data {
  let source = file.text.slice(shift);
  let damaged = false;
  for (let round = 0; round < MOST_MISTAKES; round++) {
    const document = parseDocument(source, { schema: "failsafe", uniqueKeys: false, prettyErrors: false });
    const [error] = document.errors.toSorted((a, b) => a.pos[0] - b.pos[0]);
    if (!error) return new Converter(document, source, file, shift, problems, damaged).convertAll();
    const { start, end, message, hint, lost } = explain(error, source);
    problems.error({ file, start: shift + start, end: shift + end }, message, hint);
    const blanked = source.slice(lost.start, lost.end);
    if (blanked.trim() === "") break;
    problems.skipped(blanked);
    source = source.slice(0, lost.start) + blanked.replace(/[^\n]/g, " ") + source.slice(lost.end);
    damaged = true;
  }
  problems.skipped(source);
  return reportedBlank({ file, start: shift, end: shift });
}

function openParentheses(text: string): number {
  return text.split("(").length - text.split(")").length;
}

class Converter {
  private values = 0;

  constructor(
    private readonly document: Document,
    private readonly source: string,
    private readonly file: SourceFile,
    private readonly shift: number,
    private readonly problems: Problems,
    private readonly damaged: boolean,
  ) {}

  convertAll(): Data {
    const start = { file: this.file, start: this.shift, end: this.shift };
    const data = this.convert(this.document.contents, start, 0);
    if (this.values <= LIMITS.yamlValues) return data;
    this.problems.lostFile();
    return reportedBlank(start);
  }

  private spanOf(node: Node): Span {
    const [start, end] = node.range ?? [0, 0];
    return { file: this.file, start: this.shift + start, end: this.shift + end };
  }

  private refuse(span: Span, message: string, hint: string): Data {
    this.problems.error(span, message, hint);
    this.problems.skipped(textOf(span));
    return reportedBlank(span);
  }

  private convert(node: unknown, owner: Span, depth: number): Data {
    if (this.values > LIMITS.yamlValues) return reportedBlank(owner);
    if (++this.values > LIMITS.yamlValues || depth > LIMITS.yamlNesting) {
      this.values = Number.POSITIVE_INFINITY;
      const limits = `${LIMITS.yamlValues.toLocaleString("en-US")} values, nested ${LIMITS.yamlNesting} deep`;
      return this.refuse(
        owner,
        `this file holds too much: the limit is ${limits}`,
        "look for a `*name` that repeats itself or a great deal else",
      );
    }
    if (isAlias(node)) {
      const target = node.resolve(this.document);
      if (target) return this.convert(target, this.spanOf(node), depth + 1);
      return this.refuse(
        this.spanOf(node),
        `\`*${node.source}\` repeats a value marked \`&${node.source}\`, and there is none`,
        "if the `*` is part of the value, put the value in quotes",
      );
    }
    if (isScalar(node)) return this.scalar(node, owner);
    if (isMap(node)) return this.map(node, depth);
    if (!isSeq(node)) return { is: "blank", reported: this.damaged, span: owner };
    const span = this.spanOf(node);
    const split = node.flow ? node.items.find((item) => this.isSplitCall(item)) : undefined;
    if (isScalar(split)) return this.refuseSplit(split, span);
    return { is: "list", items: node.items.map((item) => this.convert(item, span, depth + 1)), span };
  }

  private scalar(node: Scalar, owner: Span): Data {
    const span = this.spanOf(node);
    if (node.tag !== undefined && node.tag.startsWith("!")) {
      const start = this.file.text.lastIndexOf(node.tag, span.start);
      return this.refuse(
        { ...span, start },
        "YAML drops a word that starts with `!`",
        `write \`not ${node.tag.slice(1)}\``.replace("not `", "not …`"),
      );
    }
    if (node.type === "PLAIN" && /^(?:|~|null)$/.test(String(node.value))) {
      return { is: "blank", reported: this.damaged, span: owner };
    }
    return { is: "text", snippet: scalarSnippet(node, this.source, this.file, this.shift), span };
  }

  private isSplitCall(node: unknown): boolean {
    if (!isScalar(node) || node.type !== "PLAIN" || openParentheses(String(node.value)) <= 0) return false;
    return /^\s*,[^\n]*\)/.test(this.source.slice(node.range?.[1] ?? 0, (node.range?.[1] ?? 0) + 500));
  }

  private refuseSplit(node: Scalar, whole: Span): Data {
    const span = this.spanOf(node);
    const rest = this.file.text.slice(span.start, whole.end);
    let end = String(node.value).length;
    while (end < rest.length && openParentheses(rest.slice(0, end)) > 0) end++;
    this.problems.skipped(textOf(whole));
    return this.refuse(
      { ...span, end: span.start + end },
      "inside YAML's brackets, the comma cuts this in two",
      `put it in quotes: '${rest.slice(0, end)}'`,
    );
  }

  private map(node: YAMLMap, depth: number): DataMap {
    const map = emptyMap(this.spanOf(node));
    let tail = 0;
    for (const { key, value } of node.items) {
      if (!isScalar(key)) {
        const span = isMap(key) || isSeq(key) ? this.spanOf(key) : map.span;
        this.refuse(span, "a name is missing before this colon", "write each entry as `name: value`");
        continue;
      }
      const name = { text: String(key.value), span: this.spanOf(key) };
      if (tail > 0) {
        tail += openParentheses(name.text);
        continue;
      }
      const earlier = map.entries.get(name.text);
      if (earlier) {
        this.problems.error(
          name.span,
          `\`${name.text}\` is written twice`,
          `the first is at ${placeOf(earlier.key.span)}; rename one, or join the two`,
        );
        if (isMap(value) || isSeq(value)) this.problems.skipped(textOf(this.spanOf(value)));
      } else if (node.flow && value === null) {
        this.bareWord(name.text, name.span, map);
      } else if (node.flow && isScalar(value) && this.isSplitCall(value)) {
        tail = openParentheses(String(value.value));
        map.entries.set(name.text, { key: name, value: this.refuseSplit(value, map.span) });
      } else {
        map.entries.set(name.text, { key: name, value: this.convert(value, name.span, depth + 1) });
      }
    }
    return map;
  }

  /** `{ count 3 }`, `{ count:3 }` and the `b` of `{ can: a, b }` are all keys without values to YAML. */
  private bareWord(text: string, span: Span, map: DataMap): void {
    const [, word = text, mark = "", rest = ""] = /^([\p{L}\p{N}_]+)(:|\s*=\s*|\s+)(.+)$/u.exec(text) ?? [];
    const previous = [...map.entries.values()].at(-1);
    const isText = previous && ["name", "about", "en"].includes(previous.key.text);
    if (previous && (isText || mark === "")) {
      const joined = `${textOf(previous.value.span)}, ${text}`;
      this.refuse(
        span,
        `the comma before \`${text}\` ends \`${previous.key.text}\`, so this stands alone`,
        isText
          ? `put the text in quotes: "${joined}"`
          : `for a list write \`${previous.key.text}: [${joined}]\`; for a column of its own, \`${text}: true\``,
      );
    } else if (mark === "") {
      this.refuse(
        span,
        `\`${text}\` has no value`,
        `write \`${text}: …\`; a list takes square brackets, and a text that starts with \`{\` takes quotes`,
      );
    } else {
      const key = { text: word, span: { ...span, end: span.start + word.length } };
      const value = this.refuse(
        key.span,
        `a ${mark === ":" ? `space is missing after \`${word}:\`` : `colon is missing after \`${word}\``}`,
        `write \`${word}: ${rest}\``,
      );
      if (!map.entries.has(word)) map.entries.set(word, { key, value });
    }
  }
}
