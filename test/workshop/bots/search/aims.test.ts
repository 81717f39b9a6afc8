import { describe, expect, test } from "vitest";
import { simulate } from "../../../../workshop/simulation/simulate.ts";
import { gameFrom } from "../../../support/games.ts";
import { bundled, choiceOf, matchAfter } from "./games.ts";

const SEEDS = [0, 1, 2, 3, 4, 5, 6, 7];

describe("it prefers the sooner end", () => {
  const waiting = (yaml = "", won = "end with won") =>
    gameFrom({
      yaml: `
        limits: { decisions: 200 }
        variables:
          waits: { per: player, start: 0 }
        metrics: { waited: "players[1].waits" }
        outcomes:
          won: { winners: "players[1]" }
        ${yaml}`,
      rules: `
        rule play:
          let leader = players[1]
          repeat:
            leader chooses move:
              wait:
                leader.waits += 1
              win:
                ${won}
      `,
    });

  test.each(["search:2", "search:7", "search:50", "search"])("%s takes a win that it could put off", (bot) => {
    expect(simulate(waiting(), { games: 8, bots: [bot] }).metrics.waited.mean).toBe(0);
  });

  test("it takes a sure win, though waiting would add to its lead", () => {
    const game = waiting("scoring: { patience: { points: player.waits } }");
    expect(simulate(game, { games: 8, bots: ["search:100"] }).metrics.waited.mean).toBe(0);
  });

  test("it ends the game when waiting adds nothing to its aim", () => {
    expect(simulate(waiting("aim: 500"), { games: 8, bots: ["search:50"] }).metrics.waited.mean).toBe(0);
  });

  test.each([
    [1, 100],
    [2, 100],
    [1, 3],
  ])(
    "with a free move, both finish at once when player %i must win and %i decisions are allowed",
    (champion, limit) => {
      const game = gameFrom({
        yaml: `
        limits: { decisions: ${limit} }
        variables:
          fidgets: { start: 0, seen_by: nobody }
        metrics: { fidgeted: fidgets }
        outcomes:
          done: { winners: "players[${champion}]" }
      `,
        rules: `
        rule play:
          for each player:
            repeat:
              player chooses move:
                fidget:
                  fidgets += 1
                finish:
                  stop repeating
          end with done
      `,
      });
      expect(simulate(game, { games: 8, bots: ["search:200"] }).metrics.fidgeted.mean).toBe(0);
    },
  );

  test("a slow win is still better than a quick loss", () => {
    const game = gameFrom({
      yaml: `
        outcomes:
          won: { winners: "players[1]" }
          lost: { winners: "players[2]" }
      `,
      rules: `
        rule play:
          let leader = players[1]
          leader chooses move:
            resign:
              end with lost
            toil:
              repeat 200 times:
                leader chooses step from 1..2
          end with won
      `,
    });
    expect(choiceOf(game, game.start(), 0, "search:20")).toBe("toil");
  });
});

test("options that are alike are each chosen by chance, at any strength", () => {
  const game = gameFrom({
    yaml: "outcomes: { won: { winners: 'players[1]' } }",
    rules: `
      rule play:
        let leader = players[1]
        leader chooses door from 1..3
        end with won
    `,
  });
  for (const bot of ["search:1", "search:30", "search:31"]) {
    const doors = Array.from({ length: 30 }, (_, seed) => choiceOf(game, game.start({ seed }), 0, bot));
    expect(new Set(doors)).toEqual(new Set(["1", "2", "3"]));
  }
});

describe("it plays for the game's aim", () => {
  test("in poker it folds a hand that must lose, which saves a chip, and calls with one that must win", () => {
    const game = bundled("kuhn-poker");
    // Facing a bet, to pass is to fold and to bet is to call.
    const answers = (deal) => SEEDS.map((seed) => choiceOf(game, matchAfter(game, 2, `${deal} 0:bet`, seed), 1));
    expect(new Set(answers("queen jack"))).toEqual(new Set(["pass"]));
    expect(new Set(answers("queen king"))).toEqual(new Set(["bet"]));
  });

  /** A steady player wins 1 chip three times in four, and a bold one wins 20 one time in four. Either loses 1 otherwise. */
  const wager = (aim: string) =>
    gameFrom({
      yaml: `
        variables:
          chips: { per: player, start: 0 }
        outcomes:
          richest: { winners: highest(player by player.chips) }
        ${aim}`,
      rules: `
        rule play:
          let leader = players[1]
          leader chooses style:
            steady:
              leader.chips = if roll(4) > 1 then 1 else -1
            bold:
              leader.chips = if roll(4) > 3 then 20 else -1
          end with richest
      `,
    });

  test.each([
    ["", "steady"],
    ["aim: player.chips", "bold"],
    ["aim: player.chips * 100000", "bold"],
    ["aim: player.chips - 1000000", "bold"],
    ["aim: 0 - player.chips", "steady"],
  ])("with %j it is %s", (aim, style) => {
    const game = wager(aim);
    for (const seed of SEEDS) expect(choiceOf(game, game.start({ seed }), 0, "search:1000")).toBe(style);
  });

  test("in a co-operative game that everyone wins, it makes the team's score as high as it can be", () => {
    const game = gameFrom({
      players: "3",
      yaml: `
        variables:
          height: { start: 0 }
          width: { start: 6 }
        metrics: { built: height }
        aim: height
        outcomes:
          finished: { winners: every player }
      `,
      rules: `
        rule play:
          for each player:
            player chooses block from 1..6
            if block < width:
              height += block
              width = block
          end with finished
      `,
    });
    // Each block must be narrower than the last: 5 + 4 + 3.
    expect(simulate(game, { games: 6, bots: ["search"] }).metrics.built.mean).toBe(12);
  });
});
