import { expect, test } from "vitest";
import { load } from "../../../dsl/load.ts";
import { check, marksIn, placesOf, sourcesOf, tiny } from "../mistakes-support.ts";

const card = (line) => tiny(`cards:\n  unit:\n    imp:\n      ${line}\n`);

test.each([
  ["a game's about", tiny("about: Guess the ‸# of coins")],
  ["a card's name", card("name: Pick a ‸#")],
  ["a hashtag", card("about: Post it with ‸#blessed")],
  ["a translation", card("about:\n        pt-BR: Conte o ‸# de cartas")],
  ["a text under `texts`", tiny("texts:\n  game: Guess the ‸# of coins")],
  ["the name of a word", tiny("sets:\n  prize:\n    first: The ‸# one")],
  ["a whole name", card("name: ‸#1 Fan")],
  ["the whole name of a word", tiny("sets:\n  prize:\n    first: ‸#1 prize")],
  ["a colour", tiny("sets: { suit: [cups] }\nlayout:\n  colours:\n    cups: ‸#3a7d5c")],
  ["a text in braces", tiny("cards:\n  unit:\n    imp: { about: Guess the ‸# of coins }\n    elf: {}")],
  ["a value after --set", { ...card("count: 1"), set: ["cards.unit.imp.about=Guess the ‸# of coins"] }],
])("a `#` that cuts %s gets one message, which offers quotes", (_, written) => {
  const found = check(written);
  expect(found).toMatchObject([
    { message: expect.stringContaining("start of a comment"), hint: expect.stringContaining("in quotes") },
  ]);
  expect(placesOf(found)).toEqual(marksIn(written));
});

test.each([
  ['about: "Guess the # of coins"', "Guess the # of coins"],
  ["about: “Guess the # of coins”", "Guess the # of coins"],
  ["about: Play in C#", "Play in C#"],
  ["about: Draw a card  # too strong?", "Draw a card"],
  ["about: Draw a card. # too strong?", "Draw a card."],
  ['about: "Draw a card" # too strong?', "Draw a card"],
])("`%s` is read as it was meant", (line, about) => {
  const { game, diagnostics } = load(sourcesOf(card(line)));
  expect(diagnostics).toEqual([]);
  expect(game.kinds[0].members[0].about.get("en")).toBe(about);
});

test("a comment may follow a number, whatever its key", () => {
  expect(check(tiny("params:\n  hp: 3 # was 4\n  by: 2 #1 was too few"))).toEqual([]);
});
