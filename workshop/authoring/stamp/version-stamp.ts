import { sort } from "d3-array";
import type { Loaded } from "../../../dsl/load.ts";
import { hashOfText } from "../../../dsl/source.ts";
import { type DataPart, dataPartsOf, isOrdered, partAt } from "../contents/parts.ts";
import { passagesOf } from "../contents/passages.ts";

/** The parts of the YAML that can change how a game goes. */
const SECTIONS = ["players", "params", "sets", "cards", "tables", "zones", "variables", "outcomes", "scoring"];
/** Without the letters that are taken for digits, or for each other, in handwriting. */
const DIGITS = "0123456789abcdefghjkmnpqrstvwxyz";
const LENGTH = 6;

function meaningOf({ path, parts, value, isText }: DataPart): unknown {
  if (value) return value.meaning;
  const isWord = (part: DataPart): boolean => part.path[0] === "sets" && part.path.length === 3;
  const inner = isText ? [] : [...parts].filter(([, part]) => !part.isText || isWord(part));
  return (isOrdered(path) ? inner : sort(inner, ([key]) => key)).map(([key, part]) => [key, meaningOf(part)]);
}

/** At most six characters that tell one piece of plain data from another. */
export function stampOf(data: unknown, length: number): string {
  const bits = hashOfText(JSON.stringify(data));
  const digitAt = (place: number): string => DIGITS.charAt((bits >>> (2 + 5 * (LENGTH - length + place))) & 31);
  return Array.from({ length }, (_, place) => digitAt(place)).join("");
}

/**
 * A column that `art` names is a look, unless a rule reads it. One that is only taken for art still counts, since
 * stamps that are in print were made with it.
 */
function leaveOutArt(root: DataPart, { game }: Loaded): void {
  for (const { id, kind } of game?.textColumns ?? []) {
    if (partAt(root, ["layout", "art", kind.id])?.value?.json !== id) continue;
    const rows = partAt(root, [kind.is === "cards" ? "cards" : "tables", kind.id])?.parts.values() ?? [];
    for (const row of rows) row.parts.delete(id);
  }
}

/**
 * Six characters that name a version of the rules, variants included. Comments, the files that things are in, names,
 * descriptions, translations, looks, bots and tests do not count. Throws a RulesError if the game has errors.
 */
export function versionStamp(loaded: Loaded): string {
  const root = dataPartsOf(loaded);
  // The stamp names what is written, so the audience that the checker works out for a variable does not count.
  for (const { id, isAudienceImplied } of loaded.game?.variables ?? []) {
    const audience = partAt(root, ["variables", id, "seen_by"]);
    if (audience && isAudienceImplied) audience.value = { json: "everyone", meaning: "everyone" };
  }
  leaveOutArt(root, loaded);
  const data = SECTIONS.map((section) => root.parts.get(section)).map((part) => (part ? meaningOf(part) : []));
  const passages = passagesOf(loaded.rules).filter(({ path }) => path.startsWith("rules."));
  // Hooks on one rule keep their order, since the sort is stable.
  const rules = sort(passages, ({ path }) => path).map(({ meaning }) => meaning);
  return stampOf([data, rules], LENGTH);
}
