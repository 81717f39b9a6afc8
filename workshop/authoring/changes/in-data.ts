import { groups, union } from "d3-array";
import { SECTIONS, TABLE_SETTINGS } from "../../../dsl/data.ts";
import { capitalised } from "../../../dsl/source.ts";
import { type DataPart, isOfKind, isOrdered, partAt, partValue, placeAt } from "../contents/parts.ts";
import type { Change } from "./change.ts";
import { addedWords, nounOf, partName, removedWords, valueWords } from "./phrasing.ts";

function topicOf([section = ""]: string[]): Change["topic"] {
  if (["texts", "layout", "kit"].includes(section)) return "wording";
  return ["metrics", "labels", "invariants", "balance"].includes(section) ? "tests" : "rules";
}

/** Whether the path names something that is added and removed whole, such as a card or a zone. */
function isThing(path: string[]): boolean {
  const [section = "", , row = ""] = path;
  if (path.length === 2) return SECTIONS.get(section)?.is === "named";
  return path.length === 3 && isOfKind(path) && (section === "sets" || !TABLE_SETTINGS.has(row));
}

/** Whether a value only spells out what leaving it out would mean. */
function isSameAsOmitted({ path, value }: DataPart, table: DataPart | undefined): boolean {
  const [section, , , column = ""] = path;
  const meaning = value?.meaning ?? "";
  const rows = [...(table?.parts.values() ?? [])];
  if (section === "tables" && rows.some((row) => row.parts.has("then"))) {
    // In a table that is followed, a missing condition matches everything.
    if (column === "when") return meaning === "true";
    if (table?.parts.get("given")?.value?.meaning.split("\n").includes(column)) return false;
  }
  if (meaning === "" || (section === "aim" && meaning === "none")) return true;
  const mayBeNone = rows.some((row) => row.parts.get(column)?.value?.json === "none");
  const isFilledIn = table !== undefined || (section === "variables" && path.at(-1) === "start");
  return isFilledIn && (meaning === "false" || (meaning === "0" && !mayBeNone));
}

/** What is only printed differs if its letters do: `+1` is not `1`. */
function asTyped(part: DataPart | undefined): DataPart | undefined {
  if (!part?.typed) return undefined;
  return {
    ...part,
    typed: undefined,
    value: { json: /^(?:0|-?[1-9]\d{0,8})$/.test(part.typed) ? Number(part.typed) : part.typed, meaning: part.typed },
  };
}

function changeOf(path: string[], before: DataPart | undefined, after: DataPart | undefined, words: string): Change {
  return {
    path: path.join("."),
    before: before ? partValue(before) : null,
    after: after ? partValue(after) : null,
    words,
    topic: topicOf(path),
    ...(after && { place: placeAt(after.span) }),
  };
}

/** Tells of the first two things that have changed places. Those on one side only are overlooked. */
function changeOfOrder(before: DataPart, after: DataPart): Change[] {
  const [was = [], is = []] = [before, after].map(({ path, parts }) =>
    [...parts.keys()].filter((key) => isThing([...path, key])),
  );
  const [oldOrder, newOrder] = [was.filter((key) => after.parts.has(key)), is.filter((key) => before.parts.has(key))];
  const index = newOrder.findIndex((key, place) => key !== oldOrder[place]);
  const [first, second] = [newOrder[index], oldOrder[index]].map((key) => key && after.parts.get(key));
  if (!first || !second) return [];
  const words = `${capitalised(nounOf(first.path))} order: ${partName(first)} now comes before ${partName(second)}`;
  return [{ path: after.path.join("."), before: was, after: is, words, topic: "rules", place: placeAt(first.span) }];
}

export function changesInData(oldRoot: DataPart, newRoot: DataPart): Change[] {
  /** The changes that rows only inherit, each with the path of the default that it comes from. */
  const inherited = new Map<Change, string[]>();

  /** What a new row stands before, where that decides anything. */
  function nextOld({ path }: DataPart): DataPart | undefined {
    const whole = path.slice(0, -1);
    if (!isOrdered(whole) || path[0] === "cards") return undefined;
    const [old, rows] = [partAt(oldRoot, whole)?.parts, [...(partAt(newRoot, whole)?.parts ?? [])]];
    return rows.slice(rows.findIndex(([key]) => key === path.at(-1))).find(([key]) => old?.has(key))?.[1];
  }

  function compare(before: DataPart | undefined, after: DataPart | undefined, isText = false): Change[] {
    const part = after ?? before;
    if (!part) return [];
    const { path } = part;
    if (isThing(path) && !(before && after && Boolean(before.value) === Boolean(after.value)))
      return [
        ...(before ? [changeOf(path, before, undefined, removedWords(before))] : []),
        ...(after ? [changeOf(path, undefined, after, addedWords(after, nextOld(after)))] : []),
      ];
    if (!before?.value && !after?.value) {
      const keys = union(after?.parts.keys() ?? [], before?.parts.keys() ?? []);
      if (path.length === 2 && isOfKind(path) && path[0] !== "sets") keys.delete("defaults");
      const inside = [...keys].flatMap((key) => compare(before?.parts.get(key), after?.parts.get(key), part.isText));
      return before && after && isOrdered(path) ? [...inside, ...changeOfOrder(before, after)] : inside;
    }
    if ([before, after].every((side) => !side || side.typed !== undefined))
      return compare(asTyped(before), asTyped(after));
    if (before?.value?.meaning === after?.value?.meaning) return [];
    const isCell = path.length === 4 && isOfKind(path) && !isText;
    const table = isCell ? partAt(after ? newRoot : oldRoot, path.slice(0, 2)) : undefined;
    if (!isText && !(before && after) && isSameAsOmitted(part, table)) return [];
    const change = changeOf(path, before, after, "");
    change.words = valueWords(isText ? oldRoot : newRoot, path, change.before, change.after, isText);
    if (isText) change.topic = "wording";
    if (isCell && [before, after].every((side) => !side || side.isImplied))
      inherited.set(change, path.with(2, "defaults"));
    return [change];
  }

  const changes = new Set(compare(oldRoot, newRoot));
  // One line stands for all the rows that a change of `defaults` reaches.
  const byDefault = groups(inherited, ([{ before, after }, path]) => JSON.stringify([path, before, after]));
  for (const [, [first, ...rest]] of byDefault) {
    if (!first || rest.length === 0) continue;
    const [change, path] = first;
    change.path = path.join(".");
    change.words = valueWords(newRoot, path, change.before, change.after, false);
    for (const [other] of rest) changes.delete(other);
  }
  return [...changes];
}
