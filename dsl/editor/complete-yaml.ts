import { type Data, entriesOf, field, wordsOf } from "../data/yaml/data.ts";
import { SECTIONS, TABLE_SETTINGS } from "../data/yaml/shapes.ts";
import { beside, isRuleFile, isTableFile, isYaml } from "../source/files.ts";
import { languagesOf } from "../variants/translations.ts";
import { symbolAtPath } from "./cursor-target.ts";
import { type Cut, checkedWith, PROBE, type Probed } from "./probe.ts";
import { mergedPath, namesFile, schemaAt } from "./schema.ts";
import {
  literally,
  nameSuggestion,
  ofSort,
  PLAIN_TYPES,
  plainSuggestion,
  type Suggestion,
  typeSuggestions,
} from "./suggestions.ts";

const ONLY_IN_VARIANTS = ["add", "replace", "remove", "before", "after"];

function mergedAt({ loaded }: Probed, path: readonly string[]): Data | undefined {
  return mergedPath(path).reduce<Data | undefined>(field, loaded.data);
}

/** The names that the game already has under these keys. */
function namesAt(probed: Probed, path: readonly string[]): Suggestion[] {
  const { symbols } = probed;
  const data = mergedAt(probed, path);
  const ids = data?.is === "map" ? entriesOf(data).map(({ key }) => key.text) : wordsOf(data).map(({ text }) => text);
  const [section = "", kind, ...deeper] = mergedPath(path);
  // The rows that `one_per` makes are written nowhere.
  const rows = ["cards", "tables"].includes(section) && deeper.length === 0 ? ofSort(symbols, "member") : [];
  const made = rows.filter((row) => row.kind?.id === kind);
  const named = new Set(made.map(({ id }) => id));
  const others = ids.filter((id) => !named.has(id) && !id.includes(PROBE) && !TABLE_SETTINGS.has(id));
  return [
    ...made.map((row) => nameSuggestion(row)),
    ...others.map((id) => {
      const symbol = symbolAtPath(symbols, [...path, id]);
      return symbol ? nameSuggestion(symbol) : plainSuggestion(id, "member");
    }),
  ];
}

function designersKeys(probed: Probed, path: readonly string[], isVariant: boolean): Suggestion[] {
  const { symbols } = probed;
  const schema = schemaAt(path);
  const shared = schema?.within?.at(-1);
  if (path.join() === "texts") return ofSort(symbols, "text", "choice").map((symbol) => nameSuggestion(symbol));
  if (path.length === 2 && path[0] === "layout")
    return ofSort(symbols, "kind", "member", "zone", "variable").map((symbol) => nameSuggestion(symbol));
  if (shared === "text" || shared === "word")
    return languagesOf(probed.loaded.checker.game).map((code) => plainSuggestion(code, "key"));
  if (shared === "row")
    return ofSort(symbols, "column").flatMap((column) =>
      column.kind?.id === mergedPath(path)[1] ? nameSuggestion(column) : [],
    );
  const isPatch = isVariant && SECTIONS.has(path[0] ?? "") && !path.includes("add");
  return isPatch && schema?.additionalProperties ? namesAt(probed, path) : [];
}

/** The keys that can stand under `path`, other than those that the map has. */
export function completeKey(cut: Cut, path: string[], siblings: string[]): Suggestion[] {
  const hasColon = /^["']?\s*:/.test(cut.after);
  const probed = checkedWith(cut, hasColon ? cut.before + PROBE + cut.after : cut.before + cut.after);
  const isVariant = !probed.loaded.layers[0].paths.has(cut.path);
  const known = Object.keys(schemaAt(path)?.properties ?? {})
    .filter((key) => isVariant || !ONLY_IN_VARIANTS.includes(key))
    .map((key): Suggestion => {
      const { title, description } = schemaAt([...path, key]) ?? {};
      return { ...plainSuggestion(key, "key", 1), heading: title, about: description };
    });
  return [...designersKeys(probed, path, isVariant), ...known]
    .filter(({ label }) => !siblings.includes(label))
    .map((offer) => {
      if (hasColon) return offer;
      if (path.length === 0 && offer.label === "rules") return { ...offer, snippet: "rules: |\n\t$0", goesOn: true };
      const schema = schemaAt([...path, offer.label]);
      const opensBlock = schema?.type === "object" && cut.before.trim() === "" && cut.after.trim() === "";
      return { ...offer, snippet: `${literally(offer.label)}:${opensBlock ? "\n\t" : " "}$0`, goesOn: true };
    });
}

/** The words that can be the value under `path`, where that is no formula. */
export function completeWord(cut: Cut, path: string[]): Suggestion[] {
  const key = path.at(-1) ?? "";
  const choices = schemaAt(path)?.enum;
  if (choices) return choices.map((word) => plainSuggestion(String(word), "keyword"));
  const probed = checkedWith(cut, cut.before + PROBE + cut.after);
  if (path.join() === "extends") {
    const folder = beside(probed.loaded.layers[0].start.file.path, "variants");
    const others = (cut.sources.files.list?.(folder) ?? []).filter((name) => `${folder}/${name}` !== cut.path);
    return others.filter(isYaml).map((name) => plainSuggestion(name.replace(/\.\w+$/, ""), "file"));
  }
  if (namesFile(path)) {
    const { files } = cut.sources;
    const pathOf = (name: string): string => beside(cut.path, cut.before + name);
    const isNew = (name: string): boolean => !probed.loaded.layers.some(({ paths }) => paths.has(pathOf(name)));
    return (files.list?.(pathOf("")) ?? [])
      .filter((name) => isRuleFile(name) && isTableFile(name) !== (key === "include") && isNew(name))
      .map((name) => plainSuggestion(name, "file"));
  }
  if (key === "remove") return namesAt(probed, path.slice(0, -1));
  if (key === "before" || key === "after")
    return namesAt(probed, path.slice(0, -2)).filter(({ label }) => label !== path.at(-2));
  const { symbols, loaded } = probed;
  if (key === "holds")
    return ofSort(symbols, "kind").flatMap((kind) =>
      loaded.checker.kinds.get(kind.id)?.is === "cards" ? nameSuggestion(kind) : [],
    );
  if (key === "type") return typeSuggestions(symbols, ...PLAIN_TYPES);
  return ["per", "one_per", "given"].includes(key) ? typeSuggestions(symbols) : [];
}
