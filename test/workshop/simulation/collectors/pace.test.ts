import { expect, test } from "vitest";
import { Runner } from "../../../../workshop/simulation/runner/runner.ts";
import { gameFrom } from "../../../support/games.ts";

function paceOf(rules: string) {
  const yaml = "variables: { round: { start: 1 } }\noutcomes: { over: { when: true, winners: players } }";
  const plan = { players: 3, seed: 0, bots: ["random"], collect: { pace: true as const } };
  return new Runner(plan, { game: gameFrom({ yaml, rules, players: "3" }) }).play(0, 1).pace.games[0];
}

test("choices made at once are one beat, and keep nobody waiting", () => {
  const rules = `
    rule play:
      repeat 4 times:
        at once for each player:
          player chooses bid from 1..2
        round += 1
  `;
  expect(paceOf(rules)).toMatchObject({ beats: 4, units: 4, longestWait: 0, playersOut: 0 });
});

test("with no variable to say so, a player whom the others lap is out, and one who waits a turn is not", () => {
  const rules = `
    rule play:
      repeat 5 times:
        for each player where round is 1 or player is not last(players):
          player chooses bid from 1..2
        round += 1
  `;
  expect(paceOf(rules)).toMatchObject({ beats: 11, playersOut: 1, longestOut: 8, longestWait: 2 });
});

test("a number that is ever set back is no clock", () => {
  const rules = `
    rule play:
      for each player:
        round += 1
        player chooses bid from 1..2
      round = 0
  `;
  expect(paceOf(rules)).toMatchObject({ beats: 3, units: 0 });
});
