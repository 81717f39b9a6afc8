import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { bundledGames } from "../../../../cli/files/locate.ts";

import type { EngineName } from "../../../../interpreter/engine.ts";
import { Machine } from "../../../../interpreter/runtime.ts";
import { Adviser, botNamed, LearntTable, learnedBot, learningProgram } from "../../../../workshop/bots.ts";
import { refereed } from "../../../support/compiled-bots.ts";
import { gameAt, gameFrom } from "../../../support/games.ts";
import { randomCardGame } from "../../../support/random-card-games.ts";
import { randomGame, withCopiesSettled } from "../../../support/random-games.ts";
import { twinPositions } from "../../../support/twins.ts";
import { faultIn, readingEverything } from "./support.ts";

const FIXTURES = "test/fixtures/games";
const GAMES = [...bundledGames(), ...readdirSync(FIXTURES).map((name) => `${FIXTURES}/${name}`)];
const OPEN_GAMES = ["tic-tac-toe", "connect-four", "pig"];
const MOST_COMPARED = 120;
const RANDOM_GAMES = 2;

const AT_ONCE = {
  yaml: "variables: { total: { per: player, start: 0 } }\noutcomes: { done: { winners: highest(player by player.total) } }",
  rules: `
    rule play:
      repeat 8 times:
        at once for each player:
          player chooses amount from 1..5, or passes
          player.total += amount otherwise 0
      end with done

    bot sly:
      at play.amount:
        weigh amount by amount * amount`,
};

/** The bot has only its seat's observations. Gives how many picks were compared. */
function expectPicksOfBot(game, engine: EngineName, games: number): number {
  const players = game.players.default;
  const policy = { ...readingEverything(game), patience: Math.ceil(MOST_COMPARED / players) };
  const bot = learnedBot(game, policy);
  let compared = 0;

  const table = new LearntTable(game, Array(players).fill(policy), engine);
  for (let index = 0; index < games; index++) {
    const { picks, error } = refereed(game.program(), 3, index, (turn) => bot.choose(turn));
    expect(faultIn(() => table.play(3, index))?.message).toBe(error?.message);
    expect(table.picks).toEqual(picks);
    compared += picks.length;
  }
  return compared;
}

describe("a learnt seat in the engine makes the picks of a bot that has only its observations", () => {
  it.each(GAMES)("in %s", (name) => {
    expect(expectPicksOfBot(gameAt(name), "fast", 1)).toBeGreaterThan(0);
  });

  it("on the reference interpreter too", () => {
    for (const name of ["mafia", "infection2", `${FIXTURES}/draft-whist`])
      expect(expectPicksOfBot(gameAt(name), "reference", 1)).toBeGreaterThan(0);
  });

  it.each([
    ["pig", "hold-at-20"],
    ["test/bench/games/market-town", "counter"],
    [AT_ONCE, "sly"],
  ])("beside a written bot (%#)", (rules, id) => {
    const game = typeof rules === "string" ? gameAt(rules) : gameFrom(rules);
    const policy = { ...readingEverything(game), patience: MOST_COMPARED / 2 };
    const bots = [botNamed(game, id), learnedBot(game, policy)];
    const otherwise = (): never => expect.unreachable("generated code gave the game up");
    const table = new LearntTable(game, [undefined, policy], "fast", {
      scripts: [bots[0].script, undefined],
      otherwise,
    });
    for (let index = 0; index < 3; index++) {
      table.play(3, index);
      expect(table.picks).toEqual(refereed(game.program(), 3, index, (turn) => bots[turn.seat].choose(turn)).picks);
    }
  });

  it("in random games that hide, show and mark cards", () => {
    for (let seed = 0; seed < RANDOM_GAMES; seed++) expectPicksOfBot(gameFrom(randomCardGame(seed)), "fast", 1);
  });

  it("in random games of every kind of rule", () => {
    let compared = 0;
    for (let seed = 0; seed < RANDOM_GAMES; seed++)
      compared += expectPicksOfBot(gameFrom(withCopiesSettled(randomGame(seed), seed)), "fast", 1);
    expect(compared).toBeGreaterThan(0);
  });
});

/** A waiting seat's odds in each pair of histories that differ only in a secret, read from the whole state. */
function twinOdds(game, policy): number[][][] {
  const program = learningProgram(game, game.players.default);
  return [4, 5].flatMap((seed) =>
    [...twinPositions(program, seed, 6)].map(({ seat, states }) =>
      states.map((state) =>
        new Adviser(game, policy, new Machine(program, undefined, state), "reference").weigh(seat).odds(),
      ),
    ),
  );
}

describe("a secret that a seat does not know changes none of a learnt bot's odds", () => {
  it.each(GAMES.filter((name) => !OPEN_GAMES.includes(name)))("in %s", (name) => {
    const game = gameAt(name);
    const pairs = twinOdds(game, readingEverything(game));
    expect(pairs.length, "decisions in histories that differ only in a secret").toBeGreaterThan(0);
    for (const [first, second] of pairs) expect(second).toEqual(first);
  });

  it("and a bot that could see the other hand would be caught", () => {
    const game = gameAt("kuhn-poker");
    const program = learningProgram(game, 2);
    const histories = [4, 5].flatMap((seed) => [...twinPositions(program, seed, 6)]);
    for (const place of program.layout.places.filter(Boolean)) place.seen = -1;
    const policy = readingEverything(game);
    const pairs = histories.map(({ seat, states }) =>
      states.map((state) => new Adviser(game, policy, { program, state }, "reference").weigh(seat).odds().join()),
    );
    expect(pairs.some(([first, second]) => first !== second)).toBe(true);
  });
});
