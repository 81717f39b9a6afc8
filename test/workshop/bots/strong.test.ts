import { describe, expect, test } from "vitest";
import { Engine } from "../../../interpreter/engine.ts";
import { aimOf } from "../../../interpreter/runtime.ts";
import { Rng } from "../../../workshop/bots/search/rng.ts";
import { Searcher } from "../../../workshop/bots/search/searcher.ts";
import { strongBot } from "../../../workshop/bots/strong.ts";
import { learnedBot, playOut, RANDOM, tableBot, tableBotIds } from "../../../workshop/bots.ts";
import { Playouts } from "../../../workshop/simulation/runner/playouts.ts";
import { gameFrom } from "../../support/games.ts";
import { policyOf } from "../../support/policies.ts";
import { readingEverything } from "./learned/support.ts";
import { bundled, choiceOf, matchAfter } from "./search/games.ts";

const TWO_SIDES = `
  outcomes:
    first: { winners: "players[1]" }
    second: { winners: "players[2]" }
`;

/** The policy of a bot that has learnt nothing, and so plays at random. */
const blank = (game) => ({ ...readingEverything(game), features: {} });

describe("reading the others", () => {
  /** Player 2 sees a number and names one. Both win if player 1 then guesses it. */
  const hinting = gameFrom({
    yaml: `
      variables:
        number: { per: player, start: 0, seen_by: owner }
      outcomes:
        right: { winners: players }
        wrong: {}
      aim: if outcome is right then 1 else 0
    `,
    rules: `
      rule play:
        let teller = players[2]
        teller.number = random(1..2)
        teller chooses hint from 1..2
        players[1] chooses guess from 1..2
        if guess is teller.number:
          end with right
        end with wrong
    `,
  });

  test("a world counts for as much as the guide, softened, makes what was seen likely", () => {
    const program = hinting.program(2);
    const engine = new Engine(program);
    const { slot } = [...program.layout.variables.values()].find(({ variable }) => variable.id === "number");
    const truthful = () => {
      const position = engine.state[slot.at + 1] - 1;
      return { tickets: Int32Array.of(1 - position, position), total: 1, holderOf: () => position };
    };
    const observations = matchAfter(hinting, 2, "1 1:2").observations(0);
    const shareTold = (searcher) => {
      const worlds = searcher.imagine(0, observations, { size: 256, samples: 8, moves: 2 }, new Rng(1));
      return worlds.filter(({ steps }) => steps[0].meaning === 2).length / worlds.length;
    };
    // One hint in five is made at random, so one in ten is false.
    expect(shareTold(new Searcher(engine, { weigh: truthful, estimate: () => 0 }))).toBeCloseTo(0.9, 1);
    expect(shareTold(new Searcher(engine))).toBeCloseTo(0.5, 1);
  });

  test("it follows the hint of a practised partner", () => {
    const policy = policyOf(hinting);
    const games = new Playouts(hinting, [strongBot(hinting, policy, 200), learnedBot(hinting, policy)], 1);
    expect(
      Array.from({ length: 40 }, (_, index) => aimOf(games.play(index), 0)).filter(Boolean).length,
    ).toBeGreaterThan(35);
  });
});

describe("its own play", () => {
  test("tables offer it, and it finds the only defence where its policy knows nothing", () => {
    const game = bundled("tic-tac-toe");
    expect(tableBotIds(game).slice(0, 4)).toEqual(["random", "easy", "practised", "strong"]);
    const bot = tableBot(game, "strong", blank(game));
    const squares = game.start({}).pending[0].options.map(({ id }) => id);
    // Only the centre holds against an opening in a corner.
    for (const seed of [0, 1, 2])
      expect(choiceOf(game, matchAfter(game, 2, `0:${squares[0]}`, seed), 1, bot)).toBe(squares[4]);
  });

  test("between options that are as good as each other, it mostly mixes as its policy does", () => {
    const game = gameFrom({
      yaml: TWO_SIDES,
      rules: `
        rule play:
          players[1] chooses call from 1..2
          if call is random(1..2):
            end with first
          end with second
      `,
    });
    const policy = readingEverything(game);
    const [strong, practised] = [strongBot(game, policy, 200), learnedBot(game, policy)].map((bot) =>
      Array.from({ length: 60 }, (_, seed) => choiceOf(game, game.start({ seed }), 0, bot)),
    );
    expect(new Set(practised).size).toBe(2);
    expect(strong.filter((call, seed) => call === practised[seed]).length).toBeGreaterThan(50);
  });

  test("it expects the others to play as they have learnt to, and not to see through its secret choice", () => {
    const game = gameFrom({
      yaml: `${TWO_SIDES}\n  aim: if player is players[1] then gain else -gain\n  variables:\n    gain: { start: 0 }`,
      rules: `
        rule play:
          players[1] secretly chooses risk from 1..2
          players[2] chooses guard from 1..2
          gain = if risk is 1 then 3 else if guard is 1 then 10 else 0
          end with first
      `,
    });
    const bot = strongBot(game, blank(game), 600);
    for (const seed of [0, 1, 2]) expect(choiceOf(game, game.start({ seed }), 0, bot)).toBe("2");
  });

  test("where the end is out of reach, it goes by the learnt estimate", () => {
    const game = gameFrom({
      yaml: `${TWO_SIDES}\n  variables:\n    ahead: { start: false }`,
      rules: `
        rule play:
          players[1] chooses door from 1..4
          ahead = door is 3
          repeat 80 times:
            for each player:
              player chooses wait from 1..2
          if ahead:
            end with first
          end with second
      `,
    });
    const learnt = policyOf(game);
    const ofEstimate = Object.entries(learnt.features).filter(([id]) => !id.startsWith("play."));
    const bot = strongBot(game, { ...learnt, features: Object.fromEntries(ofEstimate) }, 100);
    expect([0, 1, 2, 3].map((seed) => choiceOf(game, game.start({ seed }), 0, bot))).toEqual(["3", "3", "3", "3"]);
  });

  test("once its policy's patience has run out, it too plays at random, so that no game goes on for ever", () => {
    const game = bundled("tic-tac-toe");
    const policy = { ...blank(game), patience: 0 };
    const [strong, practised] = [strongBot(game, policy, 200), learnedBot(game, policy)].map(
      (bot) => playOut(game.start({ seed: 1 }), [bot, bot]).record,
    );
    expect(strong).toEqual(practised);
  });

  test("a fault that lies only in imagined games stops nothing", () => {
    const game = gameFrom({
      yaml: TWO_SIDES,
      rules: `
        rule play:
          players[1] chooses door from 1..3
          if 6 / (door - 1) is 3:
            end with first
          end with second
      `,
    });
    for (const seed of [0, 1, 2])
      expect(choiceOf(game, game.start({ seed }), 0, strongBot(game, blank(game), 60))).toBe("3");
  });
});

describe("its choice follows from its observations and its luck alone", () => {
  const table = (game, engine?: "reference") => {
    const bot = strongBot(game, readingEverything(game, 5), 12, engine);
    return [bot, RANDOM, RANDOM, bot, RANDOM];
  };

  test("a game of Mafia goes the same on the other engine, and when resumed with nothing remembered", () => {
    const [game, fresh] = [bundled("mafia"), bundled("mafia")];
    const whole = playOut(game.start({ players: 5, seed: 5 }), table(game));
    expect(whole.decisionsMade(0) + whole.decisionsMade(3)).toBeGreaterThan(2);
    const resumed = fresh.resume(whole.copy(Math.floor(whole.decisionsMade() / 3)).record);
    expect(playOut(resumed, table(fresh, "reference")).record).toEqual(whole.record);
  });
});
