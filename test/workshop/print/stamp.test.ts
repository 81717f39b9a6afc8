import { expect, test } from "vitest";
import { printed, printedFrom, wordsOf } from "../../support/printing.ts";

const YAML = "cards: { card: { study: { name: Study, about: Draw 2. } } }\nkit: { coin: { about: Worth 1. } }";
const RULES = 'rule play:\n  "Take 2 turns."\n  end with done';
const game = (parts = {}, options = {}) =>
  printedFrom({ yaml: YAML, rules: RULES, players: "{ min: 2, max: 3 }", ...parts }, options);

test.each([
  ["a card's about", { yaml: YAML.replace("Draw 2", "Draw 3") }],
  ["a card's name", { yaml: YAML.replace("Study", "Cram") }],
  ["a piece's about", { yaml: YAML.replace("Worth 1", "Worth 5") }],
  ["a description", { rules: RULES.replace("Take 2", "Take 3") }],
])("a change to %s changes the printed stamp, and not its part for the rules", (_, parts) => {
  expect(game(parts).stamp).not.toBe(game().stamp);
  expect(game(parts).rulesStamp).toBe(game().rulesStamp);
});

test("comments, spacing and the number of players leave the printed stamp alone", () => {
  const tidied = { yaml: `# Mine\n${YAML}`, rules: RULES.replace("2 turns", '2"\n  "turns') };
  expect(game(tidied, { players: 2 }).stamp).toBe(game().stamp);
});

test("a translation counts only on pages in its language", () => {
  const saying = (text) => ({ yaml: `${YAML}\ntexts: { card.study.about: { it: ${text} } }` });
  expect(game(saying("Pesca 2")).stamp).toBe(game().stamp);
  expect(game(saying("Pesca 2"), { language: "it" }).stamp).not.toBe(game(saying("Pesca 3"), { language: "it" }).stamp);
});

test("every document carries the stamp, which starts with that of the rules", () => {
  const { stamp, rulesStamp, documents } = printed("infection2", { variants: ["hunter"] });
  expect(stamp).toMatch(new RegExp(`^${rulesStamp}-[\\da-z]{3}$`));
  for (const { html } of documents) expect(wordsOf(html)).toContain(stamp);
});
