import { describe, expect, it } from "vitest";
import { bundledGames, sourcesOf, variantsOf } from "../../../cli/files/locate.ts";
import { load } from "../../../dsl/load.ts";
import { formatDiagnostic } from "../../../dsl/source/diagnostic.ts";
import { languagesOf } from "../../../dsl/variants/translations.ts";
import { lostTexts, pageOf, printed, printedFrom, wordsOf } from "../../support/printing.ts";

/** The cards that rightly say less under a variant: it removes or rewords rows of the table that they follow. */
const LOSSES = {
  "two-factions": ["cards.character.incubator", "cards.action.special_cure", "cards.action.infect"],
  "last-stand": [
    "cards.character.unstable_nightmare",
    "cards.action.cure",
    "cards.action.special_cure",
    "cards.action.infect",
  ],
};

describe.each(bundledGames())("%s", (game) => {
  const claimed = languagesOf(load(sourcesOf({ game, variants: [], set: [] })).game!);
  // Printing in another language checks all that English does, and also lists each text that lacks a translation.
  const languages = claimed.length > 1 ? claimed.slice(1) : claimed;
  const cases = languages.flatMap((language) =>
    [[], ...variantsOf(game).map((id) => [id])].map((variants) => ({ language, variants })),
  );

  const plain = new Map(languages.map((language) => [language, printed(game, { language })]));

  it.each(cases)("prints in $language with $variants, with every text translated, fitting and described", (options) => {
    const printout = options.variants.length > 0 ? printed(game, options) : plain.get(options.language)!;
    expect(printout.warnings.map((warning) => formatDiagnostic(warning))).toEqual([]);
    for (const { html } of printout.documents) expect(wordsOf(html)).not.toMatch(/undefined|\{|\[object/);
    expect(pageOf(printout, "tonight") !== "").toBe(options.variants.length > 0);
    expect(lostTexts(plain.get(options.language), printout)).toEqual(LOSSES[options.variants.join()] ?? []);
  });
});

it.each(["infection2", "intrigue-city"])("%s has no English left on its Italian pages", (game) => {
  for (const { html } of printed(game, { language: "it" }).documents)
    expect(wordsOf(html).replace("Giannakoulas and", "")).not.toMatch(/\b(?:the|and|of|cards?|players?|when|track)\b/i);
});

it("lists each text that lacks a translation", () => {
  const printout = printedFrom(
    {
      yaml: "cards: { card: { ace: { about: High. } } }\ntexts: { card.ace: { it: Asso }, outcome.done: { it: Fine } }",
      rules:
        'rule play:\n  "Play."\n  players[1] chooses card, or passes, asking "Which?"\n  announce "{card}!"\n  end with done',
    },
    { language: "it" },
  );
  expect(printout.warnings.map(({ hint }) => hint)).toEqual([
    "translate `card.ace.about`, `heading.card`, `play`, `play.card` and `play.card.pass`",
  ]);
});
