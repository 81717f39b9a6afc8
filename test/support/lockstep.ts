import { itemsAt } from "../../dsl/model/lists.ts";
import { RulesError } from "../../dsl/source/diagnostic.ts";
import { atRandom, Engine, STOP } from "../../interpreter/engine.ts";
import { HEAD, PILE, seatAt } from "../../interpreter/ir/layout.ts";
import { chanceResults, chanceSite } from "../../interpreter/runtime/chance.ts";
import { openChoice, optionCount } from "../../interpreter/runtime/decisions.ts";
import { Stream } from "../../interpreter/runtime/random.ts";

/** Everything on the table, without the spare room in lists and piles. */
export function tableOf({ program: { layout }, state }) {
  const slice = ({ at, size }) => state.subarray(at, at + size).join();
  const variables = [...layout.variables.values()].map(({ variable, slot, stride }) =>
    stride === 1
      ? `${variable.id}: ${slice(slot)}`
      : `${variable.id}: ${Array.from({ length: slot.size / stride }, (_, index) => itemsAt(state, slot.at + index * stride).join()).join(";")}`,
  );
  const piles = layout.places.flatMap(({ zone, at }) => `${zone.id}: ${slice({ at, size: PILE.cards + state[at] })}`);
  return [...variables, ...piles, slice(layout.locations), `decisions: ${state[HEAD.decisions]}`].join("\n");
}

function endingOf(engine) {
  const { layout } = engine.program;
  const results = [layout.metrics, layout.labels, layout.scores, layout.aims].map(({ at, size }) =>
    engine.state.subarray(at, at + size).join(),
  );
  return [HEAD.status, HEAD.outcome, HEAD.winners]
    .map((at) => engine.state[at])
    .concat(results, tableOf(engine))
    .join("\n");
}

function orError(play) {
  try {
    return play();
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return JSON.stringify(
      error.diagnostics.map(({ message, hint, file, line, column }) => [message, hint, file, line, column]),
    );
  }
}

/**
 * What an engine shows at every pause of a game, with every seat's hash, and then its ending or its error. Before each
 * pick, `relief` may give an engine to take over: the game is then stopped, copied and resumed there.
 */
export function moveByMove(first, seed, index, watched, relief = () => undefined) {
  const { program } = first;
  const picks = atRandom(program.players, seed, index);
  const moves = [];
  let [engine, next, asked] = [first, undefined, -1];
  const hashes = () => [
    engine.draws,
    ...Array.from(
      { length: program.players },
      (_, seat) =>
        `${engine.decisionsMade(seat)}:${watched & (1 << seat) ? `${engine.observed(seat)}:${engine.hash(seat)}` : "-"}`,
    ),
  ];
  const note = (what) => moves.push(`${what}\n${hashes().join(" ")}\n${tableOf(engine)}`);
  const isRelieved = () => {
    if (next) throw new Error("the director was asked again after it had said to stop");
    next = asked < moves.length ? relief(moves.length) : undefined;
    asked = moves.length;
    return next !== undefined;
  };
  const director = {
    decide(seat, count) {
      if (isRelieved()) return STOP;
      const { state } = engine;
      const options = itemsAt(state, program.options.at + seat * program.options.stride).join();
      note(
        `${seat} ${openChoice(engine, seat).id} ${options} ${state[seatAt(seat) + 1]} ${count} ${optionCount(engine, seat)}`,
      );
      return picks.decide(seat, count);
    },
    chance(size) {
      if (isRelieved()) return STOP;
      note(`${chanceSite(engine).name} ${size} ${size > 200 ? "" : JSON.stringify(chanceResults(engine))}`);
      return picks.chance(size);
    },
  };
  const ending = orError(() => {
    for (engine.play(director, watched); next; engine.resume(director, watched)) {
      const position = engine.state.slice();
      [engine, next] = [next, undefined];
      engine.state.set(position);
    }
    return `${hashes().join(" ")}\n${endingOf(engine)}`;
  });
  return [...moves, ending];
}

export function playedAtRandom(engine, seed, index) {
  return orError(() => (engine.playAtRandom(seed, index), endingOf(engine)));
}

/**
 * The first difference between the engines in some games of a program, if there is one; how many of the games ended in
 * an error; and how many others the fast engine gave up, in which it could hardly differ.
 */
export function compareEngines(program, { seed = 1, directed = 2, random = 10 } = {}) {
  const [fast, reference] = [new Engine(program, "fast"), new Engine(program, "reference")];
  const everyone = (1 << program.players) - 1;
  const ways = [
    ...Array.from(
      { length: directed },
      (_, index) => (engine) => moveByMove(engine, seed, index, [everyone, 0, 1][index % 3]),
    ),
    ...Array.from({ length: random }, (_, index) => (engine) => [playedAtRandom(engine, seed, index)]),
  ];
  let errors = 0;
  for (const [game, play] of ways.entries()) {
    const [got, wanted] = [play(fast), play(reference)];
    const move = wanted.findIndex((each, place) => each !== got[place]);
    if (move >= 0) return { difference: { game, move, fast: got[move], reference: wanted[move] } };
    if (wanted.at(-1).startsWith("[")) errors++;
  }
  return { errors, givenUp: fast.givenUp - errors, notice: fast.notice };
}

/** How a rollout from a position ends, or the table where it is cut off. */
function rolledOut(engine, position, key, mostPicks) {
  engine.state.set(position);
  return orError(() => (engine.resumeAtRandom(key, mostPicks) ? endingOf(engine) : tableOf(engine)));
}

/** The position after so many picks of a game, if it gets that far. */
export function positionAfter(engine, seed, index, count, watched = 0) {
  const picks = atRandom(engine.program.players, seed, index);
  let made = 0;
  const director = {
    decide: (seat, options) => (made++ < count ? picks.decide(seat, options) : STOP),
    chance: (size) => (made++ < count ? picks.chance(size) : STOP),
  };
  return orError(() => engine.play(director, watched)) === false ? engine.state.slice() : undefined;
}

/** How often a game changes hands, and the engines that take it: two fast ones, so that each meets the other's leftovers. */
const RELAYS = [
  { oneIn: 3, takers: ["fast", "reference"] },
  { oneIn: 1, takers: ["fast", "other"] },
  { oneIn: 30, takers: ["fast", "other", "reference"] },
  { oneIn: 1, takers: ["fast", "reference"] },
];

/**
 * As `compareEngines`, but between unbroken games of the reference interpreter and games that are stopped at random points,
 * copied, and resumed by either engine; and between the engines' rollouts from each other's positions.
 */
export function compareResumed(program, { seed = 1, games = RELAYS.length, rollouts = 2 } = {}) {
  const engines = {
    fast: new Engine(program),
    other: new Engine(program),
    reference: new Engine(program, "reference"),
  };
  const { fast, other, reference } = engines;
  let [errors, stops, givenUp, counted] = [0, 0, 0, 0];
  const count = (ending) => {
    const all = fast.givenUp + other.givenUp;
    if (ending.startsWith("[")) errors++;
    else givenUp += all - counted;
    counted = all;
  };
  for (let game = 0; game < games; game++) {
    const { oneIn, takers } = RELAYS[game % RELAYS.length];
    const [luck, watched] = [new Stream(seed, game, 99), [(1 << program.players) - 1, 0, 1][game % 3]];
    const relief = (move) =>
      luck.below(oneIn, move) === 0 ? (stops++, engines[takers[luck.below(takers.length, move, 1)]]) : undefined;
    const wanted = moveByMove(reference, seed, game, watched);
    const got = moveByMove(fast, seed, game, watched, relief);
    const move = wanted.findIndex((each, place) => each !== got[place]);
    if (move >= 0) return { difference: { game, move, resumed: got[move], unbroken: wanted[move] } };
    count(wanted.at(-1));
    for (let key = 0; key < rollouts; key++) {
      const [made, mostPicks] = [luck.below(wanted.length, key, 2), key % 2 ? luck.below(20, key, 3) : Infinity];
      const positions = [fast, reference].map((engine) => positionAfter(engine, seed, game, made));
      if (!positions[1]) continue;
      const ends = [fast, reference].flatMap((engine) =>
        positions.map((from) => rolledOut(engine, from, key, mostPicks)),
      );
      if (new Set(ends).size > 1) return { difference: { game, made, key, ends } };
      count(ends[0]);
    }
  }
  return { errors, stops, givenUp, notice: fast.notice };
}
