import { describe, expect, it } from "vitest";
import { DISK } from "../../cli/files/disk.ts";
import { gameFile, openGame } from "../../cli/files/locate.ts";
import { Game } from "../../interpreter/game.ts";
import { runScenarios } from "../../workshop/authoring/testing/scenarios.ts";
import { playOut } from "../../workshop/bots/seating.ts";
import { simulate } from "../../workshop/simulation/simulate.ts";
import { dedent, expectNear } from "../support/games.ts";

const open = (variants: string[] = []) => openGame({ game: "intrigue-city", variants, set: [] });

/** Means under random play, as reported from a separately written simulator of the same rules: 400,000 games a row. */
const REFERENCE = [
  {
    players: 2,
    variants: [],
    games: 400,
    means: { equilibria: 6.08, favors_played: 10.643, intrigue: 63.99, points: 27.99 },
  },
  {
    players: 4,
    variants: [],
    games: 250,
    means: { equilibria: 11.66, favors_played: 18.829, intrigue: 156.45, points: 69.97 },
  },
  {
    players: 4,
    variants: ["no-favors"],
    games: 250,
    means: { equilibria: 11.44, favors_played: 0, intrigue: 156.43, points: 68.43 },
  },
];

describe("Intrigue City", () => {
  it.each(REFERENCE)(
    "agrees with the reference figures for $players players and variants $variants",
    ({ players, variants, games, means }) => {
      const { metrics } = simulate(open(variants), { games, players, seed: 1 });
      for (const [id, mean] of Object.entries(means)) expectNear(metrics[id], mean, id);
    },
  );

  it("lists each player's points line by line, and the highest total wins", () => {
    const { outcome, scores, metrics, winners } = playOut(open().start({ seed: 1 })).result;
    const lines = ["spider_tile", "major_favors", "variety", "exact_total", "equilibrium_cards"];
    const sum = (numbers) => numbers.reduce((a, b) => a + b);
    const totals = scores.map((score) => sum(Object.values(score)));

    expect(outcome).toBe("points");
    expect(scores.map(Object.keys)).toEqual([lines, lines, lines, lines]);
    expect(scores.map((score) => score.spider_tile).sort()).toEqual([0, 0, 0, 3]);
    expect(sum(totals)).toBe(metrics.points);
    expect(totals[winners[0]]).toBe(Math.max(...totals));
  });

  it("counts no points in a game won by perfect balance", () => {
    const set = ['rules="instead of perfectly_balanced when round is 3: return [players[2]]"'];
    const { result } = playOut(openGame({ game: "intrigue-city", variants: [], set }).start());
    expect(result).toMatchObject({ outcome: "perfect_balance", winners: [1], metrics: { points: 0 } });
  });

  it("lets a variant give a card an effect, or add a card that is only an effect, without touching a rule", () => {
    const variant = dedent(`
      cards:
        action:
          bribe: { effect: "gain_intrigue(board, 2)" }
          add:
            scandal:
              steps: 0
              effect: |
                for each guild in board.major_favors:
                  board.favors[guild] = minor
      rules: |
        scenario effect_follows_the_steps(ann, bob):
          act(ann, bribe, bob)
          expect bob.intrigue is 0
          ann picks steel, white
          expect bob.intrigue is 2

        scenario effect_alone_needs_no_step_and_earns_no_favor(ann, bob):
          ann.favors[steel] = major
          begin_round_with(scandal)
          take_turn(ann)
          ann picks ann, space_2
          expect ann is not asked
          expect ann.favors[steel] is minor and ann.intrigue is 2
    `);
    const game = Game.from({
      files: { read: (path) => (path === "effects.yaml" ? variant : DISK.read(path)) },
      game: gameFile("intrigue-city"),
      variants: ["effects.yaml"],
    });
    const results = runScenarios(game, { only: ({ id }) => id.startsWith("effect_") });
    expect(results.map(({ status, diagnostic }) => diagnostic?.message ?? status)).toEqual(["passed", "passed"]);
  });
});
