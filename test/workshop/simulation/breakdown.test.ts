import { describe, expect, it } from "vitest";
import { openGame } from "../../../cli/files/locate.ts";
import { simulate, simulationOf } from "../../../workshop/simulation/simulate.ts";
import { expectNear, gameFrom } from "../../support/games.ts";
import { figuresInBatches } from "../../support/runs.ts";

function brokenDown(game, options) {
  return figuresInBatches(simulationOf(game, options), 0, options.games >> 1, options.games);
}

/** Each plays a card for its points, twice. Ann's second counts tenfold. */
const DUEL = gameFrom({
  yaml: `
    cards:
      move:
        jab: { worth: 0 }
        blow: { worth: 1 }
    variables:
      hits: { per: player, start: 0 }
    scoring:
      blows: { points: player.hits }
    outcomes:
      over: { when: true, winners: highest(player by score(player)) }
    labels:
      knockout: players[1].hits >= 10
  `,
  rules: `
    rule play:
      for each player:
        strike(player, 1)
      strike(players[1], 10)
      strike(players[2], 0)
    rule strike(player, times):
      player chooses chosen from [jab, blow]
      player.hits += times * chosen.worth
  `,
});

describe("a simulation that is broken down", () => {
  it.each([["random"], ["hold_at_20"]])("plays the games of a plain one, with %s bots", (bot) => {
    const pig = openGame({ game: "pig", variants: [], set: [] });
    const options = { games: 20, seed: 3, bots: [bot, "random"] };
    expect(brokenDown(pig, { ...options, cards: true, halfway: "banked" })).toMatchObject(simulate(pig, options));
  });

  it("splits the results by a label", () => {
    const { values } = brokenDown(DUEL, { games: 4_000, by: "knockout" }).by!;
    expect(values.true.seats.map(({ share }) => share)).toEqual([1, 0]);
    expectNear(values.false.seats[0], 3 / 4, "wins and ties without a knockout");
    expect(values.true.games + values.false.games).toBe(4_000);
  });

  it("gives the win rate by the card dealt", () => {
    // Each seat folds the other out in 3/16 of games on average. The jack wins only those, and the king loses only those.
    const { hand } = brokenDown(openGame({ game: "kuhn-poker", variants: [], set: [] }), { games: 6_000, cards: true })
      .cards!.dealt;
    expectNear(hand.jack, 3 / 16, "jack");
    expectNear(hand.king, 13 / 16, "king");
  });

  it("gives the win rate by the card played", () => {
    // Each plays a blow in 12 of the 16 equally likely games. Ann wins all of hers, and Bob 5 of his.
    expectNear(brokenDown(DUEL, { games: 4_000, cards: true }).cards!.played.move.blow, (12 + 5) / 24, "blow");
  });

  it("says how often the halfway leader wins", () => {
    // Half of the games have a leader. Ann always keeps hers, and Bob half the time.
    const { halfway } = brokenDown(DUEL, { games: 4_000, halfway: true });
    expectNear(halfway, 3 / 4, "the leader");
    expect(halfway!.of / 4_000).toBeCloseTo(0.5, 1);
  });

  it("names the labels and the points that there are", () => {
    expect(() => simulate(DUEL, { games: 1, by: "knockot" })).toThrow("did you mean `knockout`?");
    expect(() => simulate(DUEL, { games: 1, halfway: "x" })).toThrow("`hits`");
  });
});
