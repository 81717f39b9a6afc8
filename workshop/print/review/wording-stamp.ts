import { type Described, inLanguage, type Text } from "../../../dsl/model.ts";
import { textOf } from "../../../dsl/source.ts";
import { stampOf } from "../../authoring/stamp/version-stamp.ts";
import type { Edition } from "../text/edition.ts";

const LENGTH = 3;

/**
 * Three characters for the words that people play by, in the edition's language: names, headings, descriptions and
 * every `about`, and the columns of text on cards that the layout designs. The number of players, the spacing and the order of the files do not count.
 */
export function wordingStamp({ game, language, reached }: Edition): string {
  const written = (text: Text | undefined): string =>
    ((text && inLanguage(text.message.texts, language)) ?? [])
      .map((piece) => (typeof piece === "string" ? piece : `{${text?.args[piece] && textOf(text.args[piece].span)}}`))
      .join("");
  const things: Described[] = [
    game,
    ...game.kinds.flatMap(({ members }) => members),
    ...game.zones,
    ...game.variables,
    ...game.outcomes,
    ...game.scoring,
    ...game.kit,
  ];
  const wordings = [
    ...things.map(({ id, name, about }) => [id, inLanguage(name, language), inLanguage(about, language)]),
    ...[...game.nouns].flatMap(([id, noun]) =>
      noun.has(language) || noun.has("en") ? [[id, inLanguage(noun, language)]] : [],
    ),
    ...game.textColumns.flatMap(({ kind, id, texts, isShown }) =>
      isShown && game.hints.cards.has(kind) ? kind.members.map((member, at) => [member.id, id, texts[at]]) : [],
    ),
    ...game.kit.map(({ id, title }) => [id, written(title)]),
    ...reached.flatMap(({ id, description }) => (description ? [[id, written(description)]] : [])),
  ];
  return stampOf(
    wordings.map((words) => words.map((text) => text?.trim().replace(/\s+/g, " ")).join("\n")).sort(),
    LENGTH,
  );
}
