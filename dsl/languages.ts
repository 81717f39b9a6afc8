import type { CheckedGame } from "./game.ts";
import { type DataMap, emptyMap, entriesOf, field, wordOf } from "./yaml/data.ts";

/** In a file that says `language: it`, each plain entry of `texts` is read as `{ it: … }`. */
export function fileTextsByLanguage(document: DataMap): void {
  const language = wordOf(field(document, "language"));
  if (!language) return;
  for (const entry of entriesOf(field(document, "texts"))) {
    const { value } = entry;
    if (value.is !== "text") continue;
    entry.value = { ...emptyMap(value.span), entries: new Map([[language.text, { key: language, value }]]) };
  }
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
