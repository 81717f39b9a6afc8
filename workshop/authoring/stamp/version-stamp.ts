import type { Loaded } from "../../../dsl/load.ts";
import { type DataPart, dataPartsOf } from "../contents/parts.ts";
import { passagesOf } from "../contents/passages.ts";
import { hashOfText } from "./text-hash.ts";

/** The parts of the YAML that can change how a game goes. */
const SECTIONS = ["players", "params", "sets", "cards", "tables", "zones", "variables", "outcomes", "scoring"];
/** Without the letters that are taken for digits, or for each other, in handwriting. */
const DIGITS = "0123456789abcdefghjkmnpqrstvwxyz";
const LENGTH = 6;

function meaningOf({ path, parts, value, isText }: DataPart): unknown {
  if (value) return value.meaning;
  const isWord = (part: DataPart): boolean => part.path[0] === "sets" && part.path.length === 3;
  const inner = isText ? [] : [...parts].filter(([, part]) => !part.isText || isWord(part));
  const isOrdered =
    path.length === (path[0] === "outcomes" ? 1 : 2) && ["outcomes", "sets", "cards", "tables"].includes(path[0] ?? "");
  const entries = isOrdered ? inner : inner.toSorted(([a], [b]) => (a < b ? -1 : 1));
  return entries.map(([key, part]) => [key, meaningOf(part)]);
}

/** At most six characters that tell one piece of plain data from another. */
export function stampOf(data: unknown, length: number): string {
  const bits = hashOfText(JSON.stringify(data));
  return Array.from({ length }, (_, place) => DIGITS.charAt((bits >>> (2 + 5 * (LENGTH - length + place))) & 31)).join(
    "",
  );
}

/**
 * Six characters that name a version of the rules, variants included. Comments, the files that things are in, names,
 * descriptions, translations, looks, bots and tests do not count. Throws a RulesError if the game has errors.
 */
export function versionStamp(loaded: Loaded): string {
  const { parts } = dataPartsOf(loaded);
  // The stamp names what is written, so the audience that the checker works out for a variable does not count.
  for (const { id, isAudienceImplied } of loaded.game?.variables ?? []) {
    const audience = parts.get("variables")?.parts.get(id)?.parts.get("seen_by");
    if (audience && isAudienceImplied) audience.value = { json: "everyone", meaning: "everyone" };
  }
  const data = SECTIONS.map((section) => parts.get(section)).map((part) => (part ? meaningOf(part) : []));
  // Hooks on one rule keep their order, since the sort is stable.
  const rules = passagesOf(loaded.rules)
    .filter(({ path }) => path.startsWith("rules."))
    .sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path))
    .map(({ meaning }) => meaning);
  return stampOf([data, rules], LENGTH);
}
