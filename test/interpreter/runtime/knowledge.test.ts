import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { bundledGames, openGame, variantsOf } from "../../../cli/files/locate.ts";
import { RulesError } from "../../../dsl/source.ts";
import { atRandom, Engine } from "../../../interpreter/engine.ts";
import {
  chanceSize,
  copyOf,
  firstWaiting,
  lower,
  Machine,
  optionCount,
  PILE,
  SOMEWHERE,
  writeView,
} from "../../../interpreter/runtime.ts";
import { Memory } from "../../../interpreter/view.ts";
import { gameFrom } from "../../support/games.ts";
import { randomCardGame } from "../../support/random-card-games.ts";
import { randomGame, withCopiesSettled } from "../../support/random-games.ts";

const FIXTURES = "test/fixtures/games";
const everyGame = [...bundledGames(), ...readdirSync(FIXTURES).map((name) => `${FIXTURES}/${name}`)].flatMap((game) => [
  [game],
  ...variantsOf(game).map((variant) => [game, variant]),
]);
/** `RANDOM_GAMES=1000..2000` tries other seeds. */
const [FIRST, END] = (process.env.RANDOM_GAMES ?? "0..12").split("..").map(Number);
const SEED = 5;

const knowing = (game) => lower(game.rules, game.players.default, [], { knowledge: true });
const seatsOf = ({ players }) => Array.from({ length: players }, (_, seat) => seat);
const placesOf = ({ layout }) => layout.places.flatMap((_, number) => number);
const masksOf = ({ program: { layout }, state }) => state.subarray(layout.knowledge.faces, layout.tableSize).join();

/** All that a formula can read of some piles. */
function pilesIn({ layout }, view, places) {
  return places.flatMap((number) => {
    const { at } = layout.place(number);
    const cards = [...view.subarray(at + PILE.cards, at + PILE.cards + view[at + PILE.size])];
    const details = (card) =>
      [layout.locations, ...layout.marks.map(({ slot }) => slot)].map(({ at }) => view[at + copyOf(card)]);
    return [...view.subarray(at, at + PILE.cards), ...cards.flatMap((card) => [card, ...details(card)])];
  });
}

function viewOf(exec, seat, places = placesOf(exec.program)) {
  const offset = 7;
  const target = new Int32Array(offset + exec.program.layout.tableSize).fill(-1);
  writeView(exec, seat, places, target, offset);
  return pilesIn(exec.program, target.subarray(offset), places);
}

const viewsOf = (exec) => seatsOf(exec.program).map((seat) => viewOf(exec, seat).join());

function untilError(play) {
  try {
    play();
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
  }
}

/** Each seat's view at each decision of a game, from that seat's observations. */
function observedViews(program, index) {
  const memories = seatsOf(program).map((seat) => new Memory(program, seat));
  const machine = new Machine(program, (observation, audience) =>
    memories.forEach((memory, seat) => audience & (1 << seat) && memory.observe(observation)),
  );
  const picks = atRandom(program.players, SEED, index);
  const views = [];
  untilError(() => {
    for (machine.reset().start(); machine.status !== "over"; ) {
      const seat = firstWaiting(machine);
      if (seat < 0) machine.settle(picks.chance(chanceSize(machine)));
      else {
        views.push(memories.map((memory) => pilesIn(program, memory.asState(), placesOf(program)).join()));
        machine.choose(seat, picks.decide(seat, optionCount(machine, seat)));
      }
    }
  });
  return views;
}

function keptViews(engine, index, watched) {
  const picks = atRandom(engine.program.players, SEED, index);
  const kept = { views: [], masks: [] };
  const decide = (seat, options) => {
    kept.views.push(viewsOf(engine));
    kept.masks.push(masksOf(engine));
    return picks.decide(seat, options);
  };
  untilError(() => engine.play({ chance: (size) => picks.chance(size), decide }, watched));
  return kept;
}

/** Gives the views that were compared, and how many games the fast engine gave up. */
function expectKnowledgeKept(program, games, title = "") {
  const [fast, reference] = [new Engine(program, "fast"), new Engine(program, "reference")];
  const views = [];
  for (let index = 0; index < games; index++) {
    const observed = observedViews(program, index);
    const [got, wanted] = [keptViews(fast, index, index % 2), keptViews(reference, index, 0)];
    const firstWrong = (list, right) => right.findIndex((each, at) => String(each) !== String(list[at]));
    expect(firstWrong(wanted.views, observed), `${title} game ${index}, by the reference`).toBe(-1);
    expect(firstWrong(got.views, observed), `${title} game ${index}, by the fast engine`).toBe(-1);
    expect(firstWrong(got.masks, wanted.masks), `${title} game ${index}, between the engines`).toBe(-1);
    for (const engine of [fast, reference]) untilError(() => engine.playAtRandom(SEED, index));
    expect(masksOf(fast), `${title} game ${index}, at random`).toBe(masksOf(reference));
    views.push(...observed.flat());
  }
  return { views, givenUp: fast.givenUp };
}

describe("what the state says that a seat knows is what its observations say, in both engines", () => {
  it.each(everyGame.map(([game, ...variants]) => ({ title: [game, ...variants].join(" + "), game, variants })))(
    "in $title",
    ({ game, variants }) => {
      const program = knowing(openGame({ game, variants, set: [] }));
      if (program.layout.places.length > 0) expect(expectKnowledgeKept(program, 1).givenUp).toBeLessThanOrEqual(2);
    },
  );

  it("in random games", { timeout: 10_000 * (END - FIRST) }, () => {
    for (let seed = FIRST; seed < END; seed++)
      expectKnowledgeKept(knowing(gameFrom(withCopiesSettled(randomGame(seed), seed))), 2, `seed ${seed}`);
  });

  it("in random games of hiding and showing", { timeout: 10_000 * (END - FIRST) }, () => {
    let [withLooseCards, givenUp] = [0, 0];
    for (let seed = FIRST; seed < END; seed++) {
      const result = expectKnowledgeKept(knowing(gameFrom(randomCardGame(seed))), 4, `seed ${seed}`);
      withLooseCards += Number(result.views.some((view) => view.split(",").some((card) => card & SOMEWHERE)));
      givenUp += result.givenUp;
    }
    // Agreement would mean little if nothing was half known, or the reference interpreter had played both sides.
    expect(withLooseCards / (END - FIRST)).toBeGreaterThan(0.5);
    expect(givenUp / (END - FIRST)).toBeLessThanOrEqual(2);
  });
});

it("a program that does not ask has no room for knowledge", () => {
  const game = gameFrom(randomCardGame(0));
  expect(game.program().layout.knowledge).toBeUndefined();
  expect(game.program().layout.tableSize).toBe(knowing(game).layout.knowledge.faces);
});

it("a view of some piles leaves the others alone", () => {
  const program = knowing(gameFrom(randomCardGame(0)));
  const machine = new Machine(program).start();
  const { layout } = program;
  const [deck, hand] = ["deck", "hand"].map((id) => layout.places.findIndex((place) => place?.zone.id === id));
  const target = new Int32Array(layout.tableSize).fill(-1);
  writeView(machine, 0, [hand], target, 0);
  expect(target[layout.place(hand).at + PILE.size]).toBe(machine.state[layout.place(hand).at + PILE.size]);
  expect(target[layout.place(deck).at + PILE.size]).toBe(-1);
});
