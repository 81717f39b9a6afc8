import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { bundledGames, openGame, variantsOf } from "../../../cli/files/locate.ts";
import { RulesError } from "../../../dsl/source.ts";
import { atRandom, Engine } from "../../../interpreter/engine.ts";
import {
  absorb,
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
import { positionAfter } from "../../support/lockstep.ts";
import { randomCardGame } from "../../support/random-card-games.ts";
import { randomGame, withCopiesSettled } from "../../support/random-games.ts";

const FIXTURES = "test/fixtures/games";
const everyGame = [...bundledGames(), ...readdirSync(FIXTURES).map((name) => `${FIXTURES}/${name}`)].flatMap((game) => [
  [game],
  ...variantsOf(game).map((variant) => [game, variant]),
]);
/** `RANDOM_GAMES=1000..2000` tries other seeds. */
const [FIRST, END] = (process.env.RANDOM_GAMES ?? "0..6").split("..").map(Number);
const SEED = 5;

const knowing = (game) => lower(game.rules, game.players.default, [], { knowledge: true });
const seatsOf = ({ players }) => Array.from({ length: players }, (_, seat) => seat);
const placesOf = ({ layout }) => layout.places.flatMap((_, number) => number);
const masksOf = ({ program: { layout }, state }) => state.subarray(layout.knowledge.faces, layout.tableSize).join();

/** A digest of all that a formula can read of the piles, and whether any card is known only to be somewhere. */
function pilesIn({ layout }, view) {
  const rows = [layout.locations.at, ...layout.marks.map(({ slot }) => slot.at)];
  let [digest, bits] = [1, 0];
  layout.places.forEach(({ at }) => {
    for (let address = at; address < at + PILE.cards + view[at + PILE.size]; address++) {
      digest = absorb(digest, view[address]);
      bits |= view[address];
      if (address >= at + PILE.cards)
        for (const row of rows) digest = absorb(digest, view[row + copyOf(view[address])]);
    }
  });
  return `${digest}${bits & SOMEWHERE ? " with loose cards" : ""}`;
}

function viewsOf(exec) {
  const { program } = exec;
  const offset = 7;
  const [places, target] = [placesOf(program), new Int32Array(offset + program.layout.tableSize)];
  return seatsOf(program).map((seat) => {
    writeView(exec, seat, places, target.fill(-1), offset);
    return pilesIn(program, target.subarray(offset));
  });
}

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
        views.push(memories.map((memory) => pilesIn(program, memory.asState())));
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
function expectKnowledgeKept(program, { games, title = "", atRandomToo = true }) {
  const [fast, reference] = [new Engine(program, "fast"), new Engine(program, "reference")];
  const views = [];
  let givenUp = 0;
  /** Code that has made a wrong guess is made afresh, and has a second try. */
  const byFast = (play) => {
    const before = fast.givenUp;
    const result = play();
    if (fast.givenUp === before) return result;
    const again = play();
    givenUp += fast.givenUp - before - 1;
    return again;
  };
  for (let index = 0; index < games; index++) {
    const observed = observedViews(program, index);
    const [got, wanted] = [byFast(() => keptViews(fast, index, index % 2)), keptViews(reference, index, 0)];
    const firstWrong = (list, right) => right.findIndex((each, at) => String(each) !== String(list[at]));
    expect(firstWrong(wanted.views, observed), `${title} game ${index}, by the reference`).toBe(-1);
    expect(firstWrong(got.views, observed), `${title} game ${index}, by the fast engine`).toBe(-1);
    expect(firstWrong(got.masks, wanted.masks), `${title} game ${index}, between the engines`).toBe(-1);
    views.push(...observed.flat());
    if (!atRandomToo) continue;
    byFast(() => untilError(() => fast.playAtRandom(SEED, index)));
    untilError(() => reference.playAtRandom(SEED, index));
    expect(masksOf(fast), `${title} game ${index}, at random`).toBe(masksOf(reference));
  }
  return { views, givenUp };
}

describe("what the state says that a seat knows is what its observations say, in both engines", () => {
  it.each(everyGame.map(([game, ...variants]) => ({ title: [game, ...variants].join(" + "), game, variants })))(
    "in $title",
    ({ game, variants }) => {
      const program = knowing(openGame({ game, variants, set: [] }));
      const { givenUp } = expectKnowledgeKept(program, { games: 1, atRandomToo: variants.length === 0 });
      expect(givenUp).toBe(0);
    },
  );

  it("in random games", { timeout: 10_000 * (END - FIRST) }, () => {
    for (let seed = FIRST; seed < END; seed += 2)
      expectKnowledgeKept(knowing(gameFrom(withCopiesSettled(randomGame(seed), seed))), {
        games: 2,
        title: `seed ${seed}`,
      });
  });

  it("in random games of hiding and showing", { timeout: 10_000 * (END - FIRST) }, () => {
    let [withLooseCards, givenUp] = [0, 0];
    for (let seed = FIRST; seed < END; seed++) {
      const result = expectKnowledgeKept(knowing(gameFrom(randomCardGame(seed))), { games: 8, title: `seed ${seed}` });
      withLooseCards += Number(result.views.some((view) => view.includes("loose")));
      givenUp += result.givenUp;
    }
    // Agreement would mean little if nothing was half known, or the reference interpreter had played both sides.
    expect(withLooseCards / (END - FIRST)).toBeGreaterThan(0.5);
    expect(givenUp).toBe(0);
  });
});

it("knowledge is copied with a position, and either engine goes on with it", () => {
  const program = knowing(gameFrom(randomCardGame(1)));
  const [first, second, reference] = ["fast", "fast", "reference"].map((name) => new Engine(program, name));
  for (const picks of [5, 20, 45, 70, 110]) {
    const [position, wanted] = [first, reference].map((engine) => positionAfter(engine, SEED, 0, picks));
    const ends = [
      [second, position],
      [reference, position],
      [reference, wanted],
    ].map(([engine, from]) => {
      engine.state.set(from);
      engine.resumeAtRandom(picks, 30);
      return masksOf(engine);
    });
    expect(ends).toEqual([ends[2], ends[2], ends[2]]);
  }
  // One wrong guess may leave a game to the reference interpreter.
  expect(Math.max(first.givenUp, second.givenUp)).toBeLessThanOrEqual(1);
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
