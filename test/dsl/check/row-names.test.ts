import { expect, test } from "vitest";
import { load } from "../../../dsl/load.ts";
import { check, marksIn, placesOf, sourcesOf, tiny } from "../mistakes-support.ts";

function namesIn(written, language = "en") {
  const { game, diagnostics } = load(sourcesOf(written));
  expect(diagnostics).toEqual([]);
  return game.kinds.find(({ is }) => is !== "set").members.map(({ name }) => name.get(language));
}

test("a template names each written row, but not one that has a name or lacks a column", () => {
  const written = tiny(`
    tables:
      ferry:
        defaults: { name: "{port}, {row.days} days", days: 2 }
        first: { port: new_haven }
        second: { port: [oslo, kiel], days: 5 }
        third: { port: oslo, name: The night boat }
        spare: {}
  `);
  expect(namesIn(written)).toEqual(["new haven, 2 days", "oslo, kiel, 5 days", "The night boat", "spare"]);
});

test("a row's own name may quote its columns, and other braces stay", () => {
  const written = tiny(`cards: { coin: { big: { worth: 5, name: "{worth} {gold}" } } }`);
  expect(namesIn(written)).toEqual(["5 {gold}"]);
});

test("a plain name in `defaults` is a default like any other", () => {
  expect(namesIn(tiny("cards: { coin: { defaults: { name: Coin }, small: {}, big: {} } }"))).toEqual(["Coin", "Coin"]);
});

test("a template is translated, with its words", () => {
  const written = tiny(`
    sets: { metal: { gold: { en: gold, it: oro } } }
    cards: { coin: { defaults: { name: "{metal} coin" }, big: { metal: gold } } }
    texts: { coin.name: { it: "moneta di {metal}" } }
  `);
  expect([namesIn(written), namesIn(written, "it")]).toEqual([["gold coin"], ["moneta di oro"]]);
});

test("made rows may quote any column, and an extra card keeps its own name", () => {
  const written = tiny(`
    sets: { suit: [cups, swords] }
    cards:
      card: { one_per: [suit], defaults: { name: "{worth} of {suit}", worth: 1 }, swords: { worth: 7 }, joker: {} }
  `);
  expect(namesIn(written)).toEqual(["1 of cups", "7 of swords", "Joker"]);
});

test("a sheet's rows are named by the YAML's template", () => {
  const { texts } = tiny(`cards: { coin: { from: coins.csv, defaults: { name: "{worth} ducats", count: 1 } } }`);
  expect(namesIn({ texts: { ...texts, "coins.csv": "id,worth\nsmall,2\nbig,9" } })).toEqual(["2 ducats", "9 ducats"]);
});

test.each([
  [`defaults: { name: "{‸wroth} {worth}" }, big: { worth: 5 }`, "did you mean `worth`"],
  [`defaults: { name: "{‸params.goal} {worth}" }, big: { worth: 5 }`, "only a column"],
  [`defaults: { name: "{worth}" }, big: { worth: ‸2 + 3 }`, "a `name` of its own"],
  [`defaults: { name: "{worth}", about: "Pay {‸worth}" }, big: { worth: 5 }`, "`{card.worth}`"],
])("a hole that cannot be filled is pointed out in %s", (rows, hint) => {
  const written = tiny(`cards: { coin: { ${rows} } }`);
  expect(check(written)).toMatchObject([{ hint: expect.stringContaining(hint) }]);
  expect(placesOf(check(written))).toEqual(marksIn(written));
});
