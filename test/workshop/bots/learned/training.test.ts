import { mean } from "d3-array";
import { describe, expect, it } from "vitest";
import { PlayError } from "../../../../interpreter/match.ts";
import { aimOf, HEAD, Machine } from "../../../../interpreter/runtime.ts";
import { decay } from "../../../../workshop/bots/learned/play/decay.ts";
import {
  Adviser,
  beginTraining,
  LearntTable,
  learningProgram,
  learntFrom,
  shareDone,
  train,
} from "../../../../workshop/bots.ts";
import { gameAt, gameFrom } from "../../../support/games.ts";
import { randomGame, withCopiesSettled } from "../../../support/random-games.ts";
import { faultIn, learnt } from "./support.ts";

/** The share of games that the first seat wins. */
function firstWins(game, seats, games = 1000): number {
  const table = new LearntTable(game, seats);
  let won = 0;
  for (let index = 0; index < games; index++) won += table.play(9, index).state[HEAD.winners] & 1;
  return won / games;
}

/** The first player's odds at the first decision of a game with no chance before it, and the estimate of their aim. */
function opening(game, policy) {
  const adviser = new Adviser(game, policy, new Machine(learningProgram(game, game.players.default)).reset().start());
  return { odds: adviser.weigh(0).odds(), estimate: adviser.estimate(0) };
}

const HANDS = gameFrom({
  yaml: `
    sets: { hand: [rock, paper, scissors] }
    variables: { shown: { per: player, type: hand, seen_by: owner } }
    outcomes: { done: { winners: every player where player.shown is next(next(player).shown) } }`,
  rules: `
    rule play:
      at once for each player:
        player secretly chooses hand
        player.shown = hand
      end with done`,
});

function doors(prizes: string, players = "1") {
  return gameFrom({
    players,
    yaml: `
      tables: { door: ${prizes} }
      variables: { coins: { per: player, start: 0 } }
      outcomes: { done: { winners: players } }
      aim: player.coins`,
    rules: `
      rule play:
        for each player:
          player chooses door
          player.coins = door.prize
        end with done`,
  });
}

const DOORS = "{ red: { prize: 100 }, green: { prize: 700 }, blue: { prize: 400 } }";
const RANDOM_GAMES = 2;

describe("a training", () => {
  it("gives the same bot however it is sliced, copied and mixed with others", () => {
    const game = gameAt("leduc-poker");
    const course = { players: 2, seed: 1, index: 0, strength: 2 };
    let [sliced, other, slices] = [beginTraining(game, course), beginTraining(game, { ...course, index: 1 }), 0];
    for (; shareDone(sliced) < 1; slices++)
      [sliced, other] = [structuredClone(train(game, sliced, 3e6)), train(game, other, 1e6)];
    const [first, whole] = [learntFrom(sliced), learnt(game, 2)];
    expect(slices).toBeGreaterThan(10);
    expect(Buffer.from(first.policy.weights.buffer).equals(Buffer.from(whole.policy.weights.buffer))).toBe(true);
    expect([first.curve, first.policy.features]).toEqual([whole.curve, whole.policy.features]);
    expect(learntFrom(train(game, other, Infinity)).curve).not.toEqual(whole.curve);
  });

  it("maximises a declared aim, and estimates it in its own units", () => {
    const game = doors(DOORS);
    const { policy, beatsRandom, isImproving } = learnt(game, 3);
    expect(opening(game, policy).odds[1]).toBeGreaterThan(0.95);
    expect(Math.abs(opening(game, policy).estimate - 700)).toBeLessThan(50);
    expect({ beatsRandom, isImproving }).toEqual({ beatsRandom: true, isImproving: false });
  });

  it("mixes evenly at rock, paper, scissors, and says that this is no better than random", () => {
    const { policy, beatsRandom } = learnt(HANDS, 25);
    for (const odds of opening(HANDS, policy).odds) expect(Math.abs(odds - 1 / 3)).toBeLessThan(0.06);
    expect(beatsRandom).toBe(false);
  });

  it("remembers what it was told in secret", () => {
    const game = gameFrom({
      players: "1",
      yaml: `
        sets: { box: [left, middle, right] }
        outcomes: { found: { winners: players }, missed: { name: Missed } }`,
      rules: `
        rule play:
          let hiding = random(every box)
          for each player:
            tell player "It is in the {hiding}."
            player chooses box
            if box is hiding:
              end with found
          end with missed`,
    });
    expect(firstWins(game, [learnt(game, 3).policy])).toBeGreaterThan(0.9);
  });

  it("goes on from a bot of other rules, by names", () => {
    const from = learnt(doors(DOORS), 3).policy;
    const game = doors(DOORS.replace("{ red", "{ black: { prize: 0 }, red"), "2");
    const begun = learntFrom(beginTraining(game, { players: 2, seed: 1, index: 0, strength: 1 }, from));
    expect(opening(game, begun.policy).odds[2]).toBeGreaterThan(0.5);
    expect(begun.isImproving).toBe(true);
  });

  it("adapts to a ban, and finds the best reply to a bot that is bound by it", () => {
    const bans = [{ seat: 1, option: "rock" }];
    const bound = learnt(HANDS, 5, { conditions: { bans } }).policy;
    // Against paper and scissors, paper never wins.
    expect(opening(HANDS, bound).odds[1]).toBeLessThan(0.1);
    const onlyScissors = { ...bound, bans: [...bans, { seat: 1, option: "paper", choice: "play.hand" }] };
    const reply = learnt(HANDS, 3, { conditions: { partners: ["learner", onlyScissors] } }).policy;
    expect(opening(HANDS, reply).odds[0]).toBeGreaterThan(0.9);
    expect(firstWins(HANDS, [reply, onlyScissors])).toBeGreaterThan(0.9);
  });

  it("leaves a seat its last option, banned or not", () => {
    const game = doors(DOORS);
    const bans = ["red", "green", "blue"].map((option) => ({ seat: 0, option }));
    expect(opening(game, learnt(game, 2, { conditions: { bans } }).policy).odds[1]).toBeGreaterThan(0.9);
  });

  it("ends games in which whoever moves first loses", () => {
    const game = gameFrom({
      yaml: `
        variables: { blinked: { type: player } }
        outcomes: { done: { winners: next(blinked) } }
        limits: { decisions: 200 }`,
      rules: `
        rule play:
          repeat:
            for each player:
              player chooses move:
                stare
                blink:
                  blinked = player
                  end with done`,
    });
    const { policy } = learnt(game, 3);
    expect(opening(game, policy).odds[0]).toBeGreaterThan(0.9);
    expect(firstWins(game, [policy, policy], 200)).toBeGreaterThan(0.2);
  });

  it("copes with thousands of options, and with no decision at all", () => {
    const yaml =
      "variables: { bid: { start: 0 } }\noutcomes: { done: { winners: players } }\naim: bid\nlimits: { list: 3000 }";
    const rules = (line: string): string =>
      `rule play:\n  for each player:\n    ${line}\n    bid = amount\n  end with done`;
    const wide = gameFrom({ players: "1", yaml, rules: rules("player chooses amount from 1..2000") });
    const table = new LearntTable(wide, [learnt(wide, 10).policy]);
    expect(mean(Array.from({ length: 200 }, (_, index) => aimOf(table.play(1, index), 0)))).toBeGreaterThan(1200);
    expect(learnt(gameFrom({ players: "1", yaml, rules: rules("let amount = roll(6)") }), 100).beatsRandom).toBe(false);
  });

  it("comes to an end on random rules, or at a fault with a record", () => {
    const ends = Array.from({ length: RANDOM_GAMES }, (_, seed) => {
      const game = gameFrom(withCopiesSettled(randomGame(seed), seed));
      const fault = faultIn(() => learnt(game, 1));
      expect(fault instanceof PlayError ? game.resume(fault.record).failure?.message : undefined).toBe(fault?.message);
      return fault;
    });
    expect(ends).toContain(undefined);
  });
});

it("decays as e to the minus x does, to within one per cent", () => {
  for (const gap of [0, 0.01, 0.5, 1, 7.3]) expect(Math.abs(decay(gap) / Math.exp(-gap) - 1)).toBeLessThan(0.01);
});
