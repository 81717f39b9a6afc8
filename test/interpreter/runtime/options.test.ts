import { expect, it } from "vitest";
import { atRandom, Engine } from "../../../interpreter/engine.ts";
import { optionNumbers } from "../../../interpreter/runtime.ts";
import { playOut } from "../../../workshop/bots/seating.ts";
import { gameAt, gameFrom } from "../../support/games.ts";
import { randomCardGame } from "../../support/random-card-games.ts";

const SEED = 3;

/** Each decision of a game between random players, with the numbers on the bot's turn, and the offer that it observed. */
function turnsOf(game, index) {
  const match = game.start({ seed: SEED, index });
  const turns = [];
  const choose = (turn) => {
    const { choice, options } = match.pending.find(({ seat }) => seat === turn.seat);
    const { id, args } = match.history.observations(turn.seat).findLast(({ event }) => event === "offer");
    turns.push({ choice: `${choice} ${id}`, options, numbers: turn.numbers(), offer: args.join() });
    return turn.below(turn.options);
  };
  playOut(match, Array(match.players).fill({ id: "noting", watches: false, choose }));
  return turns;
}

function numbersBy(engine, index) {
  const picks = atRandom(engine.program.players, SEED, index);
  const numbers = [];
  engine.play({
    chance: (size) => picks.chance(size),
    decide: (seat, options) => (numbers.push(optionNumbers(engine, seat)), picks.decide(seat, options)),
  });
  return numbers;
}

function expectOneEach(pairs) {
  const first = new Map(pairs.toReversed());
  expect(pairs.filter(([key, value]) => first.get(key) !== value)).toEqual([]);
}

it.each(["tic-tac-toe", "crazy-eights", "infection2", "test/fixtures/games/dudo"])(
  "an option of %s has one number, and no other option of its choice has it",
  (name) => {
    const game = gameAt(name);
    const games = [0, 1, 2].map((index) => turnsOf(game, index));
    const named = games
      .flat()
      .flatMap(({ choice, options, numbers }) =>
        options.map(({ id }, at) => [`${choice} ${id}`, `${choice} ${numbers[at]}`]),
      );
    expectOneEach(named);
    expectOneEach(named.map(([id, number]) => [number, id]));
    const engine = new Engine(game.program(), "fast");
    expect(games.map((_, index) => numbersBy(engine, index))).toEqual(
      games.map((turns) => turns.map(({ numbers }) => numbers)),
    );
    // One wrong guess may leave a game to the reference interpreter.
    expect(engine.givenUp).toBeLessThanOrEqual(1);
  },
);

it("words count from 0, values follow, and a number below 0 is itself", () => {
  const rules = "rule play:\n  for each player:\n    player chooses bid from -2..1, or passes\n  end with over";
  const [{ options, numbers }] = turnsOf(gameFrom({ yaml: "outcomes: { over: { winners: players } }", rules }), 0);
  expect(options.map(({ id }, at) => [id, numbers[at]])).toEqual([
    ["-2", -2],
    ["-1", -1],
    ["0", 1],
    ["1", 2],
    ["pass", 0],
  ]);
});

it("a copy keeps its number whichever other copies are on offer", () => {
  const yaml = `
    cards: { card: { bear: { count: 3 } } }
    zones: { field: { starts_with: every card, seen_by: everyone } }
    variables: { wounds: { per: card, type: number } }
    outcomes: { over: { winners: players } }
  `;
  const rules = `
    rule play:
      repeat 3 times:
        for each player:
          player chooses card from field, labelled "{card.wounds}"
          card.wounds += 1
      end with over
  `;
  const game = gameFrom({ yaml, rules });
  const turns = [0, 1, 2, 3].flatMap((index) => turnsOf(game, index));
  const byWounds = turns.flatMap(({ options, numbers }) =>
    options.map(({ label }, at) => [parseInt(label, 10), numbers[at]]),
  );
  expect(new Set(byWounds.map(([wounds]) => wounds)).size).toBeGreaterThan(2);
  expectOneEach(byWounds);
  expectOneEach(byWounds.map(([wounds, number]) => [number, wounds]));
});

it("among hidden and marked copies, the numbers differ, and follow from what the chooser is offered", () => {
  for (const seed of [0, 1]) {
    const game = gameFrom(randomCardGame(seed));
    const games = [0, 1, 2].map((index) => turnsOf(game, index));
    const turns = games.flat();
    expect(turns.filter(({ numbers, options }) => new Set(numbers).size !== options.length)).toEqual([]);
    expectOneEach(turns.map(({ choice, offer, numbers }) => [`${choice} ${offer}`, numbers.join()]));
    expect(numbersBy(new Engine(game.program(), "fast"), 0)).toEqual(games[0].map(({ numbers }) => numbers));
  }
});
