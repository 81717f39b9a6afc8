import { describe, expect, test } from "vitest";
import { Engine } from "../../../../interpreter/engine.ts";
import { resultOf } from "../../../../interpreter/runtime/results.ts";
import { botIds, botNamed, botsFor } from "../../../../workshop/bots/registry.ts";
import { searchBot } from "../../../../workshop/bots/search/bot.ts";
import { Rng } from "../../../../workshop/bots/search/rng.ts";
import { Searcher } from "../../../../workshop/bots/search/searcher.ts";
import { playOut } from "../../../../workshop/bots/seating.ts";
import { strongBot } from "../../../../workshop/bots/strong.ts";
import { Playouts } from "../../../../workshop/simulation/runner/playouts.ts";
import { simulate, simulationOf } from "../../../../workshop/simulation/simulate.ts";
import { gameFrom } from "../../../support/games.ts";
import { figuresInBatches } from "../../../support/runs.ts";
import { readingEverything } from "../learned/support.ts";
import { bundled, choiceOf, matchAfter, spies } from "./games.ts";

const infection = bundled("infection2");

/** Player 1 wins by naming a number that was drawn before, and `shown` is the line that may give it away. */
const guessing = (shown: string, sides = 4) =>
  gameFrom({
    yaml: `
      variables:
        secret: { start: 0, seen_by: nobody }
      outcomes:
        right: { winners: "players[1]" }
        wrong: { winners: "players[2]" }
    `,
    rules: `
      rule play:
        secret = random(1..${sides})
        ${shown}
        let guesser = players[1]
        guesser chooses guess from 1..4
        if guess is secret:
          end with right
        end with wrong
    `,
  });

describe("fairness", () => {
  const ORDER = "seat-3 seat-1 seat-4 seat-0 seat-2";
  const TWINS = {
    "the others' characters and cards": {
      id: "infection2",
      players: 6,
      seat: 0,
      twins: [
        `seat-0 inseminator medic modified_soldier government_agent soldier occultist mad_cultist ${ORDER}
         3:protect 3:seat-4 1:kill 1:seat-4 1:stop 4:pass 0:infect`,
        `seat-0 inseminator medic government_agent modified_soldier soldier mad_cultist occultist ${ORDER}
         3:kill 3:seat-4 1:hide 1:seat-4 4:pass 0:infect`,
      ],
    },
    "who the mafioso is, and the votes already cast": {
      id: "mafia",
      players: 6,
      seat: 5,
      twins: [
        "seat-0 0:seat-1 0:seat-2 2:seat-0 3:seat-0 4:seat-2",
        "seat-3 3:seat-1 0:seat-4 2:seat-3 3:seat-4 4:seat-3",
      ],
    },
  };

  test.each(Object.entries(TWINS))("it chooses the same whatever %s", (_, { id, players, seat, twins }) => {
    // Each twin has rules of its own, so that nothing remembered from one can reach the other.
    const [first, second] = twins.map((steps) => {
      const game = id === "infection2" && steps === twins[0] ? infection : bundled(id);
      return [0, 1, 2, 3, 4, 5].map((seed) => choiceOf(game, matchAfter(game, players, steps, seed), seat));
    });
    expect(second).toEqual(first);
    expect(new Set(first).size).toBeGreaterThan(1);
  });

  test.each(Object.entries(TWINS))(
    "the strong level chooses the same whatever %s",
    (_, { id, players, seat, twins }) => {
      const [first, second] = twins.map((steps) => {
        const game = bundled(id);
        const bot = strongBot(game, readingEverything(game, players), 60, "reference");
        return [0, 1, 2, 3].map((seed) => choiceOf(game, matchAfter(game, players, steps, seed), seat, bot));
      });
      expect(second).toEqual(first);
      expect(new Set(first).size).toBeGreaterThan(1);
    },
  );

  test("it guesses an unseen number no better than chance, and a seen one every time", () => {
    const rightWith = (line) => simulate(guessing(line), { games: 200, bots: ["search:30"] }).outcomes.right;
    expect(rightWith('announce "Guess."').high).toBeLessThan(0.4);
    expect(rightWith('announce "It is {5 - secret} short of 5."').share).toBe(1);
  });
});

describe("its choice follows from its observations and its luck alone", () => {
  const bots = (game) => botsFor(game, ["search:20", "random", "random", "search:20"], 4);

  test("a match plays as a run does, and one resumed with nothing remembered goes on the same", () => {
    const whole = playOut(infection.start({ players: 4, seed: 4, index: 1 }), bots(infection));
    expect(whole.decisionsMade(0) + whole.decisionsMade(3)).toBeGreaterThan(6);
    expect(resultOf(new Playouts(infection, bots(infection), 4).play(1))).toEqual(whole.result);
    const fresh = bundled("infection2");
    const resumed = fresh.resume(whole.copy(Math.floor(whole.decisionsMade() * 0.6)).record);
    expect(playOut(resumed, bots(fresh)).record).toEqual(whole.record);
  });

  test("the reference interpreter imagines and chooses as generated code does", () => {
    const whole = playOut(infection.start({ players: 4, seed: 4 }));
    const match = whole.copy(Math.min(9, whole.decisionsMade() - 1));
    const [{ seat, options }] = match.pending;
    const [fast, reference] = ["fast", "reference"].map((name) => {
      const [searcher, rng] = [new Searcher(new Engine(match.program, name)), new Rng(1)];
      const worlds = searcher.imagine(seat, match.observations(seat), { size: 8, samples: 1, moves: 1 }, rng);
      return {
        worlds: worlds.map(({ steps }) => steps.map(({ pick }) => pick)),
        pick: searcher.search(seat, options.length, worlds, 40, rng),
        luck: rng.fraction(),
      };
    });
    expect(fast.worlds).toHaveLength(8);
    expect(reference).toEqual(fast);
  });

  test.each(["test/fixtures/games/petition", "mafia"])("it plays a whole game of %s alike on either engine", (id) => {
    const game = bundled(id);
    const [fast, reference] = ["fast", "reference"].map(
      (engine) => playOut(game.start({ seed: 5 }), [searchBot(game, 10, engine)]).record,
    );
    expect(reference).toEqual(fast);
  });
});

describe("its play", () => {
  test("it never loses tic-tac-toe to itself", () => {
    const { seats } = simulate(bundled("tic-tac-toe"), { games: 4, bots: ["search:3000"] });
    expect(seats.map(({ count }) => count)).toEqual([0, 0]);
  });

  test("it accuses the player who gave themself away, for its team", () => {
    const game = spies();
    const steps = "seat-2 1:nod 1:nod 2:wink 0:nod 1:pass 2:pass";
    for (const seed of [0, 1, 2]) expect(choiceOf(game, matchAfter(game, 3, steps, seed), 0)).toBe("seat-2");
  });

  const duel = (rules: string, yaml = "") =>
    gameFrom({
      yaml: `
      variables:
        number: { per: player, start: 0 }${yaml}
      outcomes:
        won: { winners: ${yaml ? "lowest(player by score(player))" : "highest(player by player.number)"} }`,
      rules,
    });

  test("where few points win, it goes for few", () => {
    const game = duel(
      `
      rule play:
        for each player:
          player chooses risk from 1..5
          player.number = risk + random(1..20)
        end with won
      `,
      "\n      scoring:\n        penalty: { points: player.number }",
    );
    expect(choiceOf(game, game.start(), 0, "search:3000")).toBe("1");
  });

  test("an option that leads to a fault in the rules does not stop it from weighing the others", () => {
    const game = duel(`
      rule play:
        let leader = players[1]
        leader chooses divisor from 0..2
        leader.number = 6 / divisor - 4
        end with won
    `);
    expect(choiceOf(game, game.start(), 0)).toBe("1");
  });

  test("an imagined game that never ends is cut short", () => {
    const game = duel(`
      rule play:
        repeat:
          for each player:
            player chooses step from 1..2
    `);
    expect(["1", "2"]).toContain(choiceOf(game, game.start(), 0, "search:4"));
  });

  test("a decision with one option is made without a look at anything", () => {
    const below = () => expect.unreachable();
    expect(botNamed(infection, "search").choose({ seat: 0, players: 99, options: 1, observations: [], below })).toBe(0);
  });
});

describe("a run", () => {
  test("counts the decisions for which no world was found, however it is split", () => {
    // The number is shown only in disguise, and is one of far more than can be tried.
    const game = guessing('announce "{secret * 2 + 1}"', 500_000_000);
    const options = { games: 4, bots: ["search:10"] };
    expect(figuresInBatches(simulationOf(game, options), 0, 2, 4).searches).toEqual({ decisions: 4, withoutWorld: 4 });
    expect(simulate(guessing('announce "{secret}"', 500_000_000), options).searches).toEqual({
      decisions: 4,
      withoutWorld: 0,
    });
    expect(simulate(game, { games: 4 }).searches).toBeUndefined();
  });

  test("offers it for every game, at any strength that is a count", () => {
    expect(botIds(infection)).toEqual(["random", "search"]);
    expect(botNamed(infection, "search:200").id).toBe("search:200");
    for (const id of ["search:", "search:0", "search:-5", "search:1.5", "search:2s", "search:1e3", "search:100001"])
      expect(() => botNamed(infection, id)).toThrow(/is not a strength: .* from 1 to 100000, as in `search:200`/);
  });
});
