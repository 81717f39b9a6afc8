import { type Document, isMap, isNode, isScalar, type Pair, type YAMLMap } from "yaml";
import { UsageError } from "../../source/diagnostic.ts";
import { type Edit, withEdits } from "../../source/edits.ts";
import { YamlLayout } from "./layout.ts";
import { isBlank, parseYaml } from "./parse.ts";
import { flowText, scalarText, type Written } from "./writing.ts";

export interface YamlChange {
  path: readonly string[];
  /** Without one the entry is taken out, and so is each entry round it that this leaves empty. */
  value?: Written;
  /** How many steps of the path stay even when empty. */
  keeps?: number;
}

/** The changes at and below one entry. With none below, it is set to `value`, or taken out. */
interface Patch {
  below: Map<string, Patch>;
  value?: Written;
  stays?: boolean;
}

/** A row of a table goes on one line: `cards`, its kind and its id are the three levels above its columns. */
const BLOCK_LEVELS = 3;

function patchOf(changes: readonly YamlChange[]): Patch {
  const root: Patch = { below: new Map(), stays: true };
  for (const { path, value, keeps = 0 } of changes) {
    let patch = root;
    for (const [depth, key] of path.entries()) {
      const next: Patch = patch.below.get(key) ?? { below: new Map() };
      patch.below.set(key, next);
      next.stays ||= depth < keeps;
      patch = next;
    }
    patch.value = value;
  }
  return root;
}

function writes(patch: Patch): boolean {
  return patch.value !== undefined || [...patch.below.values()].some(writes);
}

function entriesToWrite(patch: Patch): [string, Patch][] {
  return [...patch.below].filter(([, below]) => writes(below));
}

function writtenOf(patch: Patch): Written {
  return patch.value ?? Object.fromEntries(entriesToWrite(patch).map(([key, below]) => [key, writtenOf(below)]));
}

function keyOf({ key }: Pair): string {
  return isScalar(key) ? String(key.value) : "";
}

class Editor extends YamlLayout {
  /** Undefined if nothing is left of the map. */
  map(map: YAMLMap, patch: Patch, depth: number): Edit[] | undefined {
    const edits: Edit[] = [];
    const kept = map.items.filter((pair) => {
      const below = patch.below.get(keyOf(pair));
      const changed = below ? this.entry(pair, below, depth + 1, map.flow === true) : [];
      edits.push(...(changed ?? []));
      return changed !== undefined;
    });
    const present = new Set(map.items.map(keyOf));
    const added = entriesToWrite(patch).filter(([key]) => !present.has(key));
    if (kept.length + added.length === 0 && map.items.length > 0 && depth > 0) return undefined;
    return [...edits, ...(map.flow ? this.inFlow(map, kept, added) : this.inBlock(map, kept, added, depth))];
  }

  lines(entries: [string, Patch][], indent: string, depth: number): string {
    const line = (patch: Patch): string =>
      patch.value === undefined && depth + 1 < BLOCK_LEVELS
        ? this.lineEnd + this.lines(entriesToWrite(patch), indent + this.step, depth + 1)
        : ` ${flowText(writtenOf(patch))}${this.lineEnd}`;
    return entries.map(([key, patch]) => `${indent}${scalarText(key)}:${line(patch)}`).join("");
  }

  /** Undefined if the entry is to go. */
  private entry(pair: Pair, patch: Patch, depth: number, isInFlow: boolean): Edit[] | undefined {
    if (patch.below.size === 0) return patch.value === undefined ? undefined : this.replaced(pair, patch.value);
    if (isMap(pair.value))
      return this.map(pair.value, patch, depth) ?? (patch.stays ? this.replaced(pair, {}) : undefined);
    if (!writes(patch)) return [];
    if (!isBlank(pair.value))
      throw new UsageError(`\`${keyOf(pair)}\` is not written out as a set of entries, so nothing can be put in it`);
    const end = this.endOf(pair);
    if (isInFlow || depth >= BLOCK_LEVELS || end > this.afterColon(pair)) return this.replaced(pair, writtenOf(patch));
    const text = this.lines(entriesToWrite(patch), this.indentAt(this.startOf(pair)) + this.step, depth);
    return [{ start: this.nextLine(end), end: this.nextLine(end), text }];
  }

  /** The comments in a stretch that is to go, each followed by a new line that is indented to `column`'s place. */
  private rescued(start: number, end: number, column: number): string {
    const gap = start === 0 || /\s/.test(this.text.charAt(start - 1)) ? "" : " ";
    const lines = this.commentsIn(start, end).map(({ text }) => text + this.lineEnd + this.indentAt(column));
    return lines.length > 0 ? gap + lines.join("") : "";
  }

  private replaced(pair: Pair, value: Written): Edit[] {
    const [key, colon, end] = [this.startOf(pair), this.afterColon(pair), this.endOf(pair)];
    const from = isNode(pair.value) ? (pair.value.range?.[0] ?? colon) : colon;
    const start = from < end && from < this.nextLine(colon) ? from : colon;
    const comments = this.rescued(key, end, key);
    return [
      { start: key, end: key, text: comments },
      { start, end, text: (start === colon ? " " : "") + flowText(value) },
    ];
  }

  private inBlock(map: YAMLMap, kept: Pair[], added: [string, Patch][], depth: number): Edit[] {
    const indent = this.indentAt(this.startOf(map.items[0] as Pair));
    const stays = new Set(kept);
    const removals = map.items.flatMap((pair) => {
      if (stays.has(pair)) return [];
      const [start, end] = [this.lineStart(this.startOf(pair)), this.nextLine(this.endOf(pair))];
      const comments = this.commentsIn(start, end).map(({ text }) => indent + text + this.lineEnd);
      return [{ start, end, text: comments.join("") }];
    });
    // Tables read best above the rules and their translations.
    const last = map.items.findLast((pair) => depth > 0 || !["rules", "texts"].includes(keyOf(pair)));
    let at = this.nextLine(this.endOf(last ?? map.items.at(-1)));
    while (/^ +#/.test(this.text.slice(at + indent.length, this.nextLine(at))) && this.text.startsWith(indent, at))
      at = this.nextLine(at);
    return [{ start: at, end: at, text: this.lines(added, indent, depth) }, ...removals];
  }

  private inFlow(map: YAMLMap, kept: Pair[], added: [string, Patch][]): Edit[] {
    const entries = added.map(([key, patch]) => `${scalarText(key)}: ${flowText(writtenOf(patch))}`).join(", ");
    const [first, last, lastKept] = [map.items[0], map.items.at(-1), kept.at(-1)];
    if (!first || !last) {
      const at = (map.range?.[0] ?? 0) + 1;
      return entries ? [{ start: at, end: at, text: ` ${entries}${this.text[at] === "}" ? " " : ""}` }] : [];
    }
    const cut = (start: number, end: number): Edit => ({
      start,
      end,
      text: this.rescued(start, end, this.startOf(first)),
    });
    const stays = new Set(kept);
    const inner = map.items
      .slice(0, lastKept ? map.items.indexOf(lastKept) : 0)
      .flatMap((pair, index) =>
        stays.has(pair) ? [] : [cut(this.startOf(pair), this.startOf(map.items[index + 1] as Pair))],
      );
    const tail = cut(lastKept ? this.endOf(lastKept) : this.startOf(first), this.endOf(last));
    const text = lastKept ? (entries && `, ${entries}`) + tail.text : tail.text + entries;
    return [...inner, { ...tail, text }];
  }
}

function soundDocument(text: string): Document | undefined {
  const parsed = parseYaml(text, true);
  return "document" in parsed && parsed.stuckAt === undefined ? parsed.document : undefined;
}

/** Every value that a text holds, by its path, apart from those that `patch` is about. */
function valuesBeside(value: unknown, patch: Patch | undefined, path = ""): string[] {
  if (patch && patch.below.size === 0) return [];
  if (!(value instanceof Map))
    return patch
      ? []
      : [`${path}=${JSON.stringify(value, (_, each: unknown) => (each instanceof Map ? [...each] : each))}`];
  return [...(value as Map<string, unknown>)].flatMap(([key, each]) =>
    valuesBeside(each, patch?.below.get(key), `${path}.${JSON.stringify(key)}`),
  );
}

function otherValues(document: Document | undefined, patch: Patch): string | undefined {
  try {
    return document && valuesBeside(document.toJS({ mapAsMap: true }), patch).join("\n");
  } catch {
    // An alias with no anchor, or one that repeats too much.
    return undefined;
  }
}

/**
 * Makes all the changes or none. Outside them the text stays byte for byte, and no comment is lost.
 * Throws a UsageError if the text is not YAML, or cannot be changed without changing something else.
 */
export function withChanges(text: string, changes: readonly YamlChange[]): string {
  if (changes.length === 0) return text;
  if (text.startsWith("\uFEFF")) return `\uFEFF${withChanges(text.slice(1), changes)}`;
  if (text !== "" && !text.endsWith("\n"))
    return withChanges(text + (text.includes("\r\n") ? "\r\n" : "\n"), changes).replace(/\r?\n$/, "");
  const [document, patch, editor] = [soundDocument(text), patchOf(changes), new Editor(text)];
  const before = otherValues(document, patch);
  const root = document?.contents;
  if (before === undefined || !(isMap(root) || isBlank(root)))
    throw new UsageError("its YAML has a mistake, which must be mended first");
  const result = isMap(root)
    ? withEdits(text, editor.map(root, patch, 0) ?? [])
    : text + editor.lines(entriesToWrite(patch), "", 0);
  if (otherValues(soundDocument(result), patch) !== before)
    throw new UsageError("this would change something else too, as when a `*name` repeats it: type it in instead");
  return result;
}
