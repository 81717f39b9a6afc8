import { describe, expect, test } from "vitest";
import { gameFrom } from "../../../support/games.ts";
import { compareEngines } from "../../../support/lockstep.ts";
import { announcements } from "../../../support/stories.ts";
import { messagesOf, playing } from "./support.ts";

const YAML = `
  cards:
    card: { pawn: { count: 2 } }
  zones:
    hand: { starts_with: every card, seen_by: everyone }
    table: { seen_by: everyone }
  variables:
    level: { per: card, start: 0 }
    flag: { start: true }
  outcomes: { done: {} }
`;
const READ = 'announce "{sum(laid.level for each laid in table)}"\nend with done';
const parts = (steps, more = "") => ({ yaml: YAML, rules: playing(`let card = top of hand\n${steps}\n${READ}`, more) });

function levelOnTheTable(written) {
  const game = gameFrom(written);
  expect(compareEngines(game.program(), { directed: 1, random: 1 })).toMatchObject({ errors: 0, givenUp: 0 });
  const match = game.start();
  if (match.pending[0]) match.choose(0, "1");
  return Number(announcements(match).at(-1));
}

describe("a mark that is set just before a move goes with its card", () => {
  test.each([
    ["on the next line", "card.level = 7\nmove card to table"],
    ["past other steps and a choice", "card.level += 7\nplayers[1] chooses n from 1..2\nmove card to table"],
    ["on either branch", "card.level = 7\nif flag: move card to table\nelse: move card to bottom of table"],
    ["out of a branch", "if flag: card.level = 7\nmove card to table"],
    ["from the top of a pile", "(top of hand).level = 7\nmove top of hand to table"],
    ["into a deal", "(top of hand).level = 7\ndeal from hand to table"],
    ["into a rule that moves it", "card.level = 7\nlay(card)", "rule lay(card):\n  move card to table"],
  ])("%s", (_, steps, more = "") => {
    expect(levelOnTheTable(parts(steps, more))).toBe(7);
  });
});

describe("a mark is still wiped", () => {
  const ELSEWHERE = "for each laid in table where not flag: laid.level = 1";
  test.each([
    ["once it has been read", "card.level += 7\nif card.level > 5: move card to table"],
    [
      "if the branch that would set it afresh is not taken",
      'card.level = 7\nannounce "{card.level}"\nif not flag: card.level = 1\nmove card to table',
    ],
    ["by a second move", "card.level = 7\nmove card to table\nmove card to hand\nmove card to table"],
  ])("%s", (_, steps) => {
    expect(levelOnTheTable(parts(`${steps}\n${ELSEWHERE}`))).toBe(0);
  });
});

test.each([
  ["a whole zone", "for each held in hand: held.level = 7\nmove hand to table"],
  ["a hook", "lay(card)", "rule lay(card):\n  move card to table\nbefore lay(card):\n  card.level = 7"],
  ["a deal", "card.level = 7\ndeal from hand to table"],
])("a mark that would always be wiped before it is read is refused: %s", (_, steps, more = "") => {
  expect(messagesOf(parts(steps, more))).toEqual([
    expect.stringMatching(/^error: `level` is set on a card in `hand` and read only in `table`/),
  ]);
});

test("a mark that is set after another step has moved its card is no mistake", () => {
  expect(levelOnTheTable(parts("deal from hand to table\ncard.level = 7"))).toBe(7);
});
