import { SECTIONS, TABLE_SETTINGS } from "../../../dsl/data.ts";
import { capitalised, inWords, spaced } from "../../../dsl/source.ts";
import type { Json } from "../../../interpreter/view.ts";
import { type DataPart, isOfKind, partAt, partValue } from "../contents/parts.ts";

const LONGEST_VALUE = 90;
const ABILITIES = ["can", "may"];
const PLAYERS: Record<string, string> = {
  min: "Fewest players",
  max: "Most players",
  default: "Usual number of players",
};

/** How many steps of a path name the thing that the rest are details of. */
function depthOfThing(path: string[]): number {
  return Math.min(path.length, isOfKind(path) ? 3 : SECTIONS.has(path[0] ?? "") ? 2 : 0);
}

function jsonInWords(value: Json): string {
  if (value === null || (Array.isArray(value) && value.length === 0)) return "none";
  if (Array.isArray(value)) return value.map(jsonInWords).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "object")
    return Object.entries(value)
      .map(([key, each]) => `${spaced(key)}: ${jsonInWords(each)}`)
      .join("; ");
  const text = String(value).replace(/\s*\n\s*/g, "; ");
  return /^[\p{L}\p{N}_]+$/u.test(text) ? spaced(text) : text;
}

function shortened(text: string): string {
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE - 1)}…` : text;
}

/** Two long values are each cut to where they start to differ. */
function arrow(before: string, after: string): string {
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  const from = Math.max(before.length, after.length) > LONGEST_VALUE ? before.lastIndexOf(" ", shared - 15) + 1 : 0;
  const cut = (text: string): string => shortened(from > 0 ? `…${text.slice(from)}` : text);
  return `${cut(before)} → ${cut(after)}`;
}

export function partName(thing: DataPart): string {
  const name = (thing.isText ? thing : thing.parts.get("name"))?.parts.get("en")?.value?.json;
  return typeof name === "string" && thing.path.at(-1) !== "defaults" ? name : spaced(thing.path.at(-1) ?? "");
}

/** Such as `character`, `transition` or `score line`. */
export function nounOf(path: string[]): string {
  const [section = "", kind = ""] = path;
  const shape = SECTIONS.get(section);
  if (isOfKind(path) && path.length > 2) return spaced(kind);
  return (shape?.is === "named" ? shape.noun : undefined) ?? section.replace(/s$/, "");
}

function subjectOf(root: DataPart, path: string[]): string {
  const steps = path.slice(0, depthOfThing(path));
  const thing = partAt(root, steps);
  const [section, id = "", row = ""] = steps;
  if (section === undefined) return "The game";
  if (section === "players") return PLAYERS[id] ?? id;
  if (section === "texts") return `Text ${id}`;
  if (row === "defaults") return `Every ${spaced(id)} by default`;
  if (TABLE_SETTINGS.has(row)) return `${capitalised(spaced(id))}, ${spaced(row)}`;
  const name = thing && section !== "outcomes" ? partName(thing) : spaced(steps.at(-1) ?? "");
  return capitalised(section === "params" || (section === "cards" && row) ? name : `${nounOf(steps)} ${name}`);
}

function itemsOf(value: Json): string[] {
  return value === null || value === "none" ? [] : [value].flat().map(jsonInWords);
}

/** Undefined if the same items are there. */
function listWords(subject: string, column: string, before: Json, after: Json): string | undefined {
  const [was, is] = [itemsOf(before), itemsOf(after)];
  const [gained, lost] = [is.filter((item) => !was.includes(item)), was.filter((item) => !is.includes(item))];
  const isAbility = ABILITIES.includes(column);
  const clauses: string[] = [];
  if (gained.length > 0) clauses.push(`${isAbility ? `${column} now` : "gains"} ${inWords(gained, "and")}`);
  if (lost.length > 0)
    clauses.push(isAbility ? `${column} no longer ${inWords(lost, "or")}` : `loses ${inWords(lost, "and")}`);
  if (clauses.length === 0) return undefined;
  return `${subject}${isAbility || column === "" ? "" : `: ${column}`} ${clauses.join(", and ")}`;
}

/** What an empty cell holds, judging by a full one. */
function blankLike(value: Json): Json {
  return typeof value === "boolean" ? false : typeof value === "number" ? 0 : null;
}

function aimInWords(aim: Json): string {
  return aim === null || aim === "none" ? "winning" : jsonInWords(aim);
}

export function valueWords(root: DataPart, path: string[], before: Json, after: Json, isText: boolean): string {
  if (path[0] === "aim") return `What bots play for: ${arrow(aimInWords(before), aimInWords(after))}`;
  const subject = subjectOf(root, path);
  const details = path.slice(depthOfThing(path));
  const column = (isText ? details.slice(0, -1) : details).map(spaced).join(" ");
  if (isText) {
    const label = `${subject}${column && `, ${column}`}${path.at(-1) === "en" ? "" : ` (${path.at(-1)})`}`;
    const [was, is] = [before, after].map((text) => (typeof text === "string" ? `“${text}”` : undefined));
    return `${label}: ${was && is ? arrow(was, is) : is ? `now ${shortened(is)}` : "removed"}`;
  }
  const isList = [before, after].some(Array.isArray) || ABILITIES.includes(column);
  const asList = isList && ![before, after].flat().some((item) => typeof item === "number");
  const listed = asList ? listWords(subject, column, before, after) : undefined;
  const isCondition = path[0] === "tables" && column === "when";
  const [was, is] = [before, after].map((value) => jsonInWords(value ?? (isCondition || blankLike(before ?? after))));
  const change = arrow(was ?? "", is ?? "");
  if (path[0] === "cards" && column === "count") return `${subject}: ${change} copies`;
  return listed ?? `${subject}: ${column && `${column} `}${change}`;
}

export function addedWords(thing: DataPart, next: DataPart | undefined): string {
  const written = [...thing.parts].filter(([, part]) => !part.isImplied && !part.isText && !thing.isText);
  const details = thing.value
    ? jsonInWords(thing.value.json)
    : thing.path.length === 2 && isOfKind(thing.path)
      ? [...thing.parts].flatMap(([key, row]) => (TABLE_SETTINGS.has(key) ? [] : partName(row))).join(", ")
      : jsonInWords(Object.fromEntries(written.map(([key, part]) => [key, partValue(part)])));
  const place = next ? `, before ${partName(next)}` : "";
  return `New ${nounOf(thing.path)}: ${partName(thing)}${details && ` (${shortened(details)})`}${place}`;
}

export function removedWords(thing: DataPart): string {
  return `Removed ${nounOf(thing.path)}: ${partName(thing)}`;
}
