import { expect, test } from "vitest";
import { playerCountMatters } from "../../../../workshop/authoring/changes/player-count.ts";
import { gameAt, gameFrom } from "../../../support/games.ts";

const GAME = {
  players: "{ min: 2, max: 8, default: 3 }",
  yaml: `
    params: { bonus: 1 }
    cards: { gem: { ruby: { count: 4, worth: 1 } } }
    zones: { bag: { holds: gem, starts_with: every gem, seen_by: everyone } }
    variables:
      pot: { start: 0 }
      coins: { per: player, start: 0 }
      alive: { per: player, start: true }
    outcomes: { rich: { when: pot > 3 }, poor: { when: true } }
    metrics: { seats: count(players) }
    invariants: { company: count(players) > 1 }`,
  rules: `
    define living = every player where player.alive
    define prize = params.bonus + ruby.worth
    rule play:
      for each player in living:
        player.coins += prize
      if living is not empty:
        pot = players[2].coins
      announce "{count(living)} are left."`,
};
const under = (...variants) => gameFrom({ ...GAME, variants }).rules;
const hook = (...lines) => `rules: |\n${lines.map((line) => `  ${line}\n`).join("")}`;

test.each([
  ["a card's count", "cards: { gem: { ruby: { count: count(players) } } }"],
  ["another column", "cards: { gem: { ruby: { worth: count(players) } } }"],
  ["a parameter", "params: { bonus: count(players) - 1 }"],
  ["a variable's start", "variables: { pot: { start: count(players) } }"],
  ["a zone's start", "zones: { bag: { starts_with: every gem where count(players) > 4 } }"],
  ["an outcome", "outcomes: { rich: { when: pot > count(players) } }"],
  ["a score line", "scoring: { add: { share: { points: 12 / count(players) } } }"],
  ["the range of players", "players: { max: 9 }"],
  ["a definition", hook("replace define prize = count(players)")],
  ["a hook's condition", hook("after play when count(players) >= 7: pot += 1")],
  ["those who are left", hook("after play when count(living) >= 7: pot += 1")],
  ["a sum", hook("after play: pot = sum(1 for each player)")],
  ["a list from a definition", hook("define purses = player.coins for each player", "after play: pot = count(purses)")],
  ["a seat's number", hook("after play:", "  for each player where position(player) > 6: player.coins = 0")],
  ["a tally", hook("after play:", "  for each player: pot += 1")],
])("the number of players matters through %s, whether that is added or taken away", (_, variant) => {
  expect([playerCountMatters(under(), under(variant)), playerCountMatters(under(variant), under())]).toEqual([
    true,
    true,
  ]);
});

test("it matters to a plain number that the unchanged rules compare with it", () => {
  const crowd = hook("after play when count(players) > params.bonus: pot += 1");
  expect(playerCountMatters(under(crowd), under(crowd, "params: { bonus: 6 }"))).toBe(true);
});

test("it does not matter where players are only gone through, announced, measured or tested for none", () => {
  expect(playerCountMatters(under(), under("params: { bonus: 2 }"))).toBe(false);
  expect(playerCountMatters(gameAt("infection2").rules, gameAt("infection2", { variants: ["hunter"] }).rules)).toBe(
    false,
  );
});
