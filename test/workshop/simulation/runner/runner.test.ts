import { describe, expect, test } from "vitest";
import { botsFor } from "../../../../workshop/bots/registry.ts";
import { audit } from "../../../../workshop/lab/audit/audit.ts";
import { Playouts } from "../../../../workshop/simulation/runner/playouts.ts";
import { Runner } from "../../../../workshop/simulation/runner/runner.ts";
import { gameFrom } from "../../../support/games.ts";
import { labFrom } from "../../../support/lab.ts";
import { collectInBatches } from "../../../support/runs.ts";

/** Each of two players takes a coin twice, so a game has four decisions. A roll of `trap` breaks the rules. */
const PURSE = {
  yaml: `
    params: { trap: 0 }
    cards: { coin: { penny: { worth: 1 }, pound: { worth: 5 } } }
    variables: { purse: { per: player, start: 0 }, die: { start: 0 } }
    scoring: { money: { points: player.purse } }
    outcomes: { over: { when: true, winners: highest(player by score(player)) } }
    metrics: { pips: die }
    invariants: { honest: die <= 6 }
    labels: { six: die is 6 }
  `,
  rules: `
    rule play:
      for each player: take(player)
      for each player: take(player)
      die = roll(6)
      let share = 6 / (die - params.trap)
    rule take(player):
      player chooses chosen from [penny, pound]
      player.purse += chosen.worth * roll(3)
  `,
};

const EVERYTHING = {
  byLabel: "six",
  cardUse: true,
  cardWins: true,
  coverage: true,
  distributions: true,
  endings: true,
  halfwayLeader: true,
  legend: true,
  pairedTally: true,
  picks: 1_000,
  sequence: true,
  tally: true,
} as const;

function runnerOf(plan, set: string[] = []) {
  const reload = () => gameFrom({ ...PURSE, set });
  const rules = { game: reload(), baseline: gameFrom(PURSE), reload };
  return new Runner({ players: 2, seed: 1, bots: ["random"], collect: EVERYTHING, ...plan }, rules);
}

describe("a runner", () => {
  test("collects the same wherever the batches are cut, though some games fail", () => {
    const runner = runnerOf({ onFailure: "count" }, ["params.trap=3"]);
    const whole = runner.play(0, 300);
    expect(whole.failures[0].count + whole.endings.length).toBe(300);
    expect(collectInBatches(runner, 0, 1, 2, 50, 299, 300)).toEqual(whole);
  });

  test("plays on past five failures only if it is to count them all", () => {
    const failed = (onFailure) => runnerOf({ onFailure }, ["params.trap=3"]).play(0, 300).failures[0].count;
    expect([failed("stop"), failed("count a few")]).toEqual([1, 5]);
    expect(failed("count")).toBeGreaterThan(25);
  });

  test("plays one game, however short of time it is", () => {
    expect(runnerOf({}).play(7, 300, () => true).endings).toMatchObject([{ index: 7 }]);
  });
});

describe("a bot that thinks decides each game once", () => {
  test.each(["usual", "at the end", "always"])("under every collector, with invariants tested: %s", (invariants) => {
    const { searches } = runnerOf({ bots: ["search:5"], invariants }).play(0, 10);
    expect(searches.decisions).toBe(10 * 4);
  });

  test("when the rules go wrong, and the game is wanted as a record", () => {
    const game = gameFrom({ ...PURSE, rules: PURSE.rules.replace("params.trap", "die") });
    let decisions = 0;
    const bots = botsFor(game, ["random"], 2).map((bot) => ({ ...bot, choose: () => decisions++ % 2 }));
    expect(() => new Playouts(game, bots, 0).play(0)).toThrow("by zero");
    expect(decisions).toBe(4);
  });

  test("in an audit that tests invariants in play, and compares it with a rival", async () => {
    const lab = labFrom(PURSE);
    const runs = new Set();
    const play = (wanted, options) => {
      for (const run of wanted) if (run.job.bots[0] === "search:5") runs.add(run);
      return lab.scheduler.play(wanted, options);
    };
    await audit({ ...lab, scheduler: { play } }, { bots: ["search:5"], games: 30, rival: "random", rivalGames: 30 });
    expect([...runs].map(({ collected }) => collected.searches.decisions)).toEqual([30 * 4, 0]);
  });
});
