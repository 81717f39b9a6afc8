import {
  type Alias,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  type Scalar,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { LIMITS } from "../../source/limits.ts";
import type { Problems } from "../../source/problems.ts";
import { type Name, placeOf, type Span, sliceOf, textOf, wholeFile } from "../../source/spans.ts";
import { aliasTargets, sizeWrittenOut } from "./aliases.ts";
import { type Data, type DataMap, emptyMap, entriesOf, itemsOf, reportedBlank, wordOf } from "./data.ts";
import { isBlank, TOO_MUCH } from "./parse.ts";
import { holdsProse, mayGoOn } from "./prose.ts";
import { scalarSnippet } from "./scalar-positions.ts";
import { CUT_AT_HASH, inQuotes } from "./syntax-errors.ts";
import type { TextPatch } from "./text-patch.ts";

/** Keys whose values are words for people, not formulas: names, notes and languages. */
const PROSE_KEY = /^(?:name|about|by|[a-z]{2})$/;
const ENDS_MID_FORMULA = / (?:[-+*/<>=]|[-+<>]=|and|or|not|is|then|else|where)$/;
const LOOK_AHEAD = 500;

function isUnfinished(text: string): boolean {
  if (!/[("“]/.test(text)) return false;
  const times = (mark: string): number => text.split(mark).length - 1;
  return times("(") > times(")") || times('"') % 2 === 1 || times("“") > times("”");
}

function isPlain(node: unknown): node is Scalar {
  return isScalar(node) && node.type === "PLAIN";
}

/** Turns YAML's tree into Data, and reports what is valid YAML but cannot be what the designer meant. */
class Converter {
  private values = 0;
  private targets?: Map<Alias, Node | undefined>;

  constructor(
    private readonly document: Document,
    private readonly draft: TextPatch,
    private readonly problems: Problems,
    private readonly damaged: boolean,
    /** Those that lead to the value being read. */
    private readonly keys: string[],
  ) {}

  all(): Data {
    const start = this.draft.span(0, 0);
    const data = this.value(this.document.contents, start, 0);
    if (this.values <= LIMITS.yamlValues) return data;
    this.problems.lostFile();
    return reportedBlank(start);
  }

  private spanOf(node: Node): Span {
    const [start, end] = node.range ?? [0, 0];
    return this.draft.span(start, end);
  }

  private refuse(span: Span, message: string, hint: string): Data {
    this.problems.error(span, message, hint);
    this.problems.skipped(textOf(span));
    return reportedBlank(span);
  }

  /** `owner` is the key or the list that the value belongs to, which is all there is to point at if it is empty. */
  private value(node: unknown, owner: Span, depth: number): Data {
    if (this.values > LIMITS.yamlValues) return reportedBlank(owner);
    if (++this.values > LIMITS.yamlValues || depth > LIMITS.yamlNesting) return this.tooMuch(owner);
    if (isAlias(node)) return this.alias(node, depth);
    if (isNode(node) && node.tag?.startsWith("!")) return this.tagged(node, node.tag);
    if (isMap(node)) return this.map(node, depth);
    if (isSeq(node)) return this.list(node, owner, depth);
    if (!isScalar(node) || isBlank(node)) return this.blank(owner);
    return this.text(node);
  }

  /** To YAML, nothing is written after the colon of `name: #1 fan` or `red: #aa3311`. */
  private blank(owner: Span): Data {
    const { file, end } = owner;
    const [, gap = "", comment = ""] = /^(:[ \t]+)(#.*)/.exec(file.text.slice(end, end + LOOK_AHEAD)) ?? [];
    // A set's words need no names, so a comment may well follow one.
    const isText = holdsProse(this.keys) && (this.keys[0] === "sets" ? /^#\d/ : /^#/).test(comment);
    if (!isText && !(this.keys.length > 2 && /^#[\da-f]{6}\s*$/i.test(comment)))
      return { is: "blank", reported: this.damaged, span: owner };
    const span = { file, start: end + gap.length, end: end + gap.length + comment.length };
    return this.refuse(span, CUT_AT_HASH, `put the value in quotes: ${inQuotes(comment.trimEnd())}`);
  }

  private tooMuch(span: Span): Data {
    this.values = Number.POSITIVE_INFINITY;

    const hint = "look for a `*name` that repeats itself or a great deal else";
    return this.refuse(span, TOO_MUCH, hint);
  }

  private alias(node: Alias, depth: number): Data {
    if (!this.targets) {
      this.targets = aliasTargets(this.document);
      if (sizeWrittenOut(this.document, this.targets) > LIMITS.yamlValues) return this.tooMuch(this.spanOf(node));
    }
    const target = this.targets.get(node);
    if (target) return this.value(target, this.spanOf(node), depth + 1);
    return this.refuse(
      this.spanOf(node),
      `\`*${node.source}\` repeats a value marked \`&${node.source}\`, and there is none above it`,
      "check the spelling; if the `*` is part of the value, put the value in quotes",
    );
  }

  private tagged(node: Node, tag: string): Data {
    const [start, end] = node.range ?? [0, 0];
    const span = this.draft.span(Math.max(0, this.draft.text.lastIndexOf(tag, start)), end);
    const rest = textOf(span).slice(1).trim();
    return this.refuse(
      span,
      "`!` is not part of the language",
      `write \`not ${rest}\`; a text that starts with \`!\` takes quotes`,
    );
  }

  /** What follows a value on its line. */
  private restOfLine(node: Node): string {
    const end = node.range?.[1] ?? 0;
    return this.draft.text.slice(end, end + LOOK_AHEAD).split("\n", 1)[0] ?? "";
  }

  private text(node: Scalar): Data {
    const span = this.spanOf(node);
    const snippet = scalarSnippet(node, this.draft);
    if (!isPlain(node)) return { is: "text", snippet, span };
    const rest = this.restOfLine(node);
    // A word processor curls the quotes that were typed round a value.
    const isCurled = /^(?:“[^“”]*”|‘[^‘]*’)$/.test(snippet.text);
    if (/^\s+#/.test(rest) && !isCurled) {
      const hash = { ...span, start: span.end + rest.indexOf("#"), end: span.end + rest.length };
      const hint = `put the whole value in quotes: ${inQuotes(snippet.text + rest.trimEnd())}`;
      const isProse = holdsProse(this.keys);
      if (isUnfinished(snippet.text) && !isUnfinished(snippet.text + rest)) return this.refuse(hash, CUT_AT_HASH, hint);
      if (ENDS_MID_FORMULA.test(snippet.text) && !isProse)
        return this.refuse(hash, CUT_AT_HASH, "finish the formula before the `#`; a text with `#` in it takes quotes");
      const orComment = /#\d/.test(rest) ? "" : "; if it is a comment, put two spaces before the `#`";
      if (isProse && mayGoOn(snippet.text, rest)) this.problems.warning(hash, CUT_AT_HASH, hint + orComment);
    }
    return { is: "text", snippet: isCurled ? sliceOf(snippet, 1, snippet.text.length - 1) : snippet, span };
  }

  /** Inside `{ }` and `[ ]`, YAML cuts `become(player, card)` at its comma. Gives the whole of it, if that happened. */
  private cutAtComma(node: unknown): Span | undefined {
    if (!isPlain(node) || !isUnfinished(String(node.value))) return undefined;
    const [head, rest] = [String(node.value), this.restOfLine(node)];
    if (!/^\s*,/.test(rest)) return undefined;
    const end = [...rest.matchAll(/\s*(?:[,\]}]|$)/g)].find(({ index }) => !isUnfinished(head + rest.slice(0, index)));
    const span = this.spanOf(node);
    return end && { ...span, end: span.end + end.index };
  }

  private refuseCut(span: Span): Data {
    const hint = `put it in quotes: ${inQuotes(textOf(span))}`;
    return this.refuse(span, "inside YAML's brackets, the comma cuts this in two", hint);
  }

  private list(node: YAMLSeq, owner: Span, depth: number): Data {
    const span = this.spanOf(node);
    for (const item of node.items) {
      const whole = node.flow ? this.cutAtComma(item) : undefined;
      if (whole) this.problems.skipped(textOf(span));
      if (whole) return this.refuseCut(whole);
      if (!node.flow && isPlain(item)) this.reportSwallowedItem(item);
    }
    const isTypedName = (item: unknown): item is YAMLMap => isMap(item) && textOf(owner) === "given";
    const items = node.items.map((item) =>
      isTypedName(item) ? this.asWritten(item) : this.value(item, span, depth + 1),
    );
    return { is: "list", items, span };
  }

  /** To YAML, the `victim: player` of `given: [card, victim: player]` is an entry. To us it is a name and its type. */
  private asWritten(node: Node): Data {
    const span = this.spanOf(node);
    return { is: "text", snippet: sliceOf(wholeFile(span.file), span.start, span.end), span };
  }

  /** An item that is indented too far is read as more of the item above. */
  private reportSwallowedItem(item: Scalar): void {
    const [start, end] = item.range ?? [0, 0];
    const [, dash] = /\n\s*- /d.exec(this.draft.text.slice(start, end))?.indices?.[0] ?? [];
    if (dash === undefined) return;
    const span = this.draft.span(start + dash - 2, start + dash - 1);
    this.problems.error(span, "this line is read as more of the item above", "line its dash up with the others");
  }

  private map(node: YAMLMap, depth: number): DataMap {
    const map = emptyMap(this.spanOf(node));
    const inherited: Data[] = [];
    let cutUntil = 0;
    for (const { key, value } of node.items) {
      const span = isNode(key) ? this.spanOf(key) : map.span;
      if (span.start < cutUntil) continue;
      const name = { text: isScalar(key) ? String(key.value) : "", span };
      const whole = node.flow ? this.cutAtComma(value) : undefined;
      if (name.text === "")
        this.refuse(span, "a name is missing before the colon", "write each entry as `name: value`");
      else if (name.text === "<<") inherited.push(...itemsOf(this.value(value, span, depth + 1)));
      else if (node.flow && value === null) this.bareWord(map, name);
      else this.addEntry(map, name, whole ? this.refuseCut(whole) : this.valueUnder(name, value, depth));
      cutUntil = whole?.end ?? cutUntil;
    }
    for (const base of inherited) this.inherit(map, base);
    return map;
  }

  private valueUnder(key: Name, node: unknown, depth: number): Data {
    this.keys.push(key.text);
    const value = this.value(node, key.span, depth + 1);
    this.keys.pop();
    return value;
  }

  private addEntry(map: DataMap, key: Name, value: Data): void {
    const earlier = map.entries.get(key.text);
    if (earlier) {
      const hint = `the first is at ${placeOf(earlier.key.span)}; rename one, or join the two`;
      this.problems.error(key.span, `\`${key.text}\` is written twice`, hint);
    }
    if (!earlier || earlier.value.is === "blank" || wordOf(earlier.value)?.text === "")
      map.entries.set(key.text, { key, value });
    else if (earlier.value.is === "map" && value.is === "map") this.inherit(earlier.value, value);
    else if (value.is !== "text") this.problems.skipped(textOf(value.span));
  }

  /** Gives a map the entries of `base` that it lacks, as `<<: *base` does. */
  private inherit(map: DataMap, base: Data): void {
    if (base.is === "text" || base.is === "list")
      this.refuse(
        base.span,
        "`<<` copies the entries of something else",
        "write `<<: *name`, for entries marked `&name`",
      );
    for (const entry of entriesOf(base)) if (!map.entries.has(entry.key.text)) map.entries.set(entry.key.text, entry);
  }

  /** `{ count 3 }`, `{ count:3 }` and the `b` of `{ can: a, b }` are all keys without values to YAML. */
  private bareWord(map: DataMap, { text, span }: Name): void {
    const [, word, gap, rest] = /^([\p{L}\p{N}_]+)(:|\s*=\s*|\s+)(.+)$/u.exec(text) ?? [];
    const previous = [...map.entries.values()].at(-1);
    const isMoreProse =
      previous &&
      PROSE_KEY.test(previous.key.text) &&
      !/^\d+$/.test(rest ?? "") &&
      gap !== ":" &&
      !/^[a-z]{2} \p{Lu}/u.test(text);
    if (previous && (isMoreProse || word === undefined)) {
      const joined = `${textOf(previous.value.span)}, ${text}`;
      const hint = isMoreProse
        ? `put the text in quotes: ${inQuotes(joined)}`
        : `for a list write \`${previous.key.text}: [${joined}]\`; for a column of its own, \`${text}: true\``;
      if (previous.value.is !== "blank" || !previous.value.reported)
        this.refuse(span, `the comma before \`${text}\` ends \`${previous.key.text}\`, so this stands alone`, hint);
      this.problems.skipped(joined);
      previous.value = reportedBlank(previous.value.span);
    } else if (word === undefined) {
      const hint = `write \`${text}: …\`; a list takes square brackets, and a text that starts with \`{\` takes quotes`;
      map.entries.set(text, { key: { text, span }, value: this.refuse(span, `\`${text}\` has no value`, hint) });
    } else {
      const key = { text: word, span: { ...span, end: span.start + word.length } };
      const message = gap === ":" ? `a space is missing after \`${word}:\`` : `a colon is missing after \`${word}\``;
      this.addEntry(map, key, this.refuse(key.span, message, `write \`${word}: ${rest}\``));
    }
  }
}

/** In a `damaged` draft some text was blanked after an error, so an empty value is not reported again. */
export function convert(
  document: Document,
  draft: TextPatch,
  problems: Problems,
  damaged: boolean,
  keys: readonly string[],
): Data {
  return new Converter(document, draft, problems, damaged, [...keys]).all();
}
