import { type DataMap, type Entry, emptyMap, entriesOf, field, wordOf } from "../data/yaml/data.ts";
import type { CheckedGame } from "../model/game.ts";

/** Gives a layer's document new `texts`. The old ones are left as they were, because the next load may start from them. */
export function reviseTexts(document: DataMap, revise: (entry: Entry) => Entry): void {
  const texts = document.entries.get("texts");
  if (texts?.value.is !== "map") return;
  const revised = entriesOf(texts.value).map(revise);
  const entries = new Map(revised.map((entry) => [entry.key.text, entry]));
  document.entries.set("texts", { ...texts, value: { ...texts.value, entries } });
}

/** In a file that says `language: it`, each plain entry of `texts` is read as `{ it: … }`. */
export function fileTextsByLanguage(document: DataMap): void {
  const language = wordOf(field(document, "language"));
  if (!language) return;
  reviseTexts(document, ({ key, value }) => {
    const entries = new Map([[language.text, { key: language, value }]]);
    return { key, value: value.is === "text" ? { ...emptyMap(value.span), entries } : value };
  });
}

/** The codes of the languages in which a game has any text, with English first. */
export function languagesOf(game: CheckedGame): string[] {
  const { kinds, variables, zones, outcomes, scoring, kit, messages } = game;
  const named = [
    game,
    ...kinds.flatMap(({ members }) => members),
    ...variables,
    ...zones,
    ...outcomes,
    ...scoring,
    ...kit,
  ];
  const texts = [...named.flatMap(({ name, about }) => [name, about]), ...messages.map(({ texts }) => texts)];
  return [...new Set(["en", ...texts.flatMap((text) => [...text.keys()])])];
}
