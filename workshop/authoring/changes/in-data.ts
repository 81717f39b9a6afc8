import { SECTIONS, TABLE_SETTINGS } from "../../../dsl/data/yaml/shapes.ts";
import { capitalised } from "../../../dsl/source/wording.ts";
import { type DataPart, partValue, placeAt } from "../contents/parts.ts";
import type { Change } from "./change.ts";
import { swappedPair } from "./change.ts";
import { addedWords, nounOf, partName, removedWords, valueWords } from "./phrasing.ts";

const KINDS = ["cards", "tables", "sets"];
const TOPICS = new Map<string, Change["topic"]>(
  Object.entries({
    texts: "wording",
    layout: "wording",
    kit: "wording",
    metrics: "tests",
    labels: "tests",
    invariants: "tests",
    balance: "tests",
  } as const),
);

function topicOf([section = ""]: string[]): Change["topic"] {
  return TOPICS.get(section) ?? "rules";
}

function isKind(path: string[]): boolean {
  return path.length === 2 && KINDS.includes(path[0] ?? "");
}

/** Whether the path names something that is added and removed whole, such as a card or a zone. */
function isThing(path: string[]): boolean {
  const [section = "", , row = ""] = path;
  if (path.length === 2) return SECTIONS.get(section)?.is === "named";
  return path.length === 3 && KINDS.includes(section) && (section === "sets" || !TABLE_SETTINGS.has(row));
}

/** The first outcome or row that matches applies, words compare by their order, and cards start in theirs. */
function isOrdered(path: string[]): boolean {
  return isKind(path) || path.join(".") === "outcomes";
}

/** Whether a value only spells out what leaving it out would mean. */
function goesWithoutSaying({ path, value }: DataPart, table: DataPart | undefined): boolean {
  const [section, , , column = ""] = path;
  const meaning = value?.meaning ?? "";
  const rows = [...(table?.parts.values() ?? [])];
  if (section === "tables" && rows.some((row) => row.parts.has("then"))) {
    // In a table that is followed, a missing condition matches everything.
    if (column === "when") return meaning === "true";
    if (table?.parts.get("given")?.value?.meaning.split("\n").includes(column)) return false;
  }
  if (meaning === "") return true;
  const mayBeNone = rows.some((row) => row.parts.get(column)?.value?.json === "none");
  const isFilledIn = table !== undefined || (section === "variables" && path.at(-1) === "start");
  return isFilledIn && (meaning === "false" || (meaning === "0" && !mayBeNone));
}

class DataComparison {
  readonly changes: Change[] = [];
  /** The changes that rows only inherit, by the default that they come from. */
  private readonly inherited = new Map<string, Change[]>();

  constructor(private readonly roots: [DataPart, DataPart]) {}

  compare(before: DataPart | undefined, after: DataPart | undefined, isText = false): void {
    const part = after ?? before;
    if (!part) return;
    if (isThing(part.path) && !(before && after && Boolean(before.value) === Boolean(after.value))) {
      if (before) this.changes.push(this.change(before, undefined, removedWords(before)));
      if (after) this.changes.push(this.change(undefined, after, addedWords(after, this.nextOld(after))));
    } else if (before?.value || after?.value) {
      this.compareValues(part, before, after, isText);
    } else {
      for (const key of new Set([...(after?.parts.keys() ?? []), ...(before?.parts.keys() ?? [])]))
        if (!(isKind(part.path) && part.path[0] !== "sets" && key === "defaults"))
          this.compare(before?.parts.get(key), after?.parts.get(key), part.isText);
      if (before && after && isOrdered(part.path)) this.compareOrder(before, after);
    }
  }

  /** One line stands for all the rows that a change of `defaults` reaches. */
  gathered(): Change[] {
    const groups = [...this.inherited].filter(([, group]) => group.length > 1);
    const replaced = new Map<Change, Change[]>();
    for (const [key, [first, ...rest]] of groups) {
      if (!first) continue;
      const [path] = JSON.parse(key) as [string[]];
      const words = valueWords(this.roots[1], path, first.before, first.after, false);
      replaced.set(first, [{ ...first, path: path.join("."), words }]);
      for (const change of rest) replaced.set(change, []);
    }
    return this.changes.flatMap((change) => replaced.get(change) ?? change);
  }

  private at(side: 0 | 1, path: string[]): DataPart | undefined {
    return path.reduce<DataPart | undefined>((whole, key) => whole?.parts.get(key), this.roots[side]);
  }

  /** What a new row stands before, where that decides anything. */
  private nextOld({ path }: DataPart): DataPart | undefined {
    const whole = path.slice(0, -1);
    if (!isOrdered(whole) || path[0] === "cards") return undefined;
    const [old, rows] = [this.at(0, whole)?.parts, [...(this.at(1, whole)?.parts ?? [])]];
    return rows.slice(rows.findIndex(([key]) => key === path.at(-1))).find(([key]) => old?.has(key))?.[1];
  }

  private change(before: DataPart | undefined, after: DataPart | undefined, words: string): Change {
    const path = (after ?? before)?.path ?? [];
    return {
      path: path.join("."),
      before: before ? partValue(before) : null,
      after: after ? partValue(after) : null,
      words,
      topic: topicOf(path),
      ...(after && { place: placeAt(after.span) }),
    };
  }

  private compareValues(
    part: DataPart,
    before: DataPart | undefined,
    after: DataPart | undefined,
    isText: boolean,
  ): void {
    const { path } = part;
    if (before?.value?.meaning === after?.value?.meaning) return;
    const isCell = path.length === 4 && KINDS.includes(path[0] ?? "") && !isText;
    const table = isCell ? this.at(after ? 1 : 0, path.slice(0, 2)) : undefined;
    if (!isText && !(before && after) && goesWithoutSaying(part, table)) return;
    const change = this.change(before, after, "");
    change.words = valueWords(this.roots[isText ? 0 : 1], path, change.before, change.after, isText);
    if (isText) change.topic = "wording";
    this.changes.push(change);
    if (!isCell || [before, after].some((side) => side && !side.isImplied)) return;
    const key = JSON.stringify([path.with(2, "defaults"), change.before, change.after]);
    const group = this.inherited.get(key) ?? [];
    group.push(change);
    this.inherited.set(key, group);
  }

  private compareOrder(before: DataPart, after: DataPart): void {
    const [was = [], is = []] = [before, after].map(({ path, parts }) =>
      [...parts.keys()].filter((key) => isThing([...path, key])),
    );
    const [first, second] = (swappedPair(was, is) ?? []).map((key) => after.parts.get(key));
    if (!first || !second) return;
    const words = `${capitalised(nounOf(first.path))} order: ${partName(first)} now comes before ${partName(second)}`;
    this.changes.push({
      path: after.path.join("."),
      before: was,
      after: is,
      words,
      topic: "rules",
      place: placeAt(first.span),
    });
  }
}

export function changesInData(before: DataPart, after: DataPart): Change[] {
  const comparison = new DataComparison([before, after]);
  comparison.compare(before, after);
  return comparison.gathered();
}
