import { itemsAt } from "../../dsl/model/lists.ts";
import { RulesError } from "../../dsl/source/diagnostic.ts";
import { atRandom, Engine } from "../../interpreter/engine.ts";
import { HEAD, PILE, seatAt } from "../../interpreter/ir/layout.ts";
import { chanceResults, chanceSite } from "../../interpreter/runtime/chance.ts";
import { openChoice, optionCount } from "../../interpreter/runtime/decisions.ts";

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

/** What an engine shows at every pause of a game, with every seat's hash, and then its ending or its error. */
export function moveByMove(engine, seed, index, watched) {
  const { program, state } = engine;
  const picks = atRandom(program.players, seed, index);
  const moves = [];
  const hashes = () =>
    Array.from({ length: program.players }, (_, seat) =>
      watched & (1 << seat) ? `${engine.observed(seat)}:${engine.hash(seat)}` : "-",
    );
  const note = (what) => moves.push(`${what}\n${hashes().join(" ")}\n${tableOf(engine)}`);
  const director = {
    decide(seat, count) {
      const options = itemsAt(state, program.options.at + seat * program.options.stride).join();
      note(
        `${seat} ${openChoice(engine, seat).id} ${options} ${state[seatAt(seat) + 1]} ${count} ${optionCount(engine, seat)}`,
      );
      return picks.decide(seat, count);
    },
    chance(size) {
      note(`${chanceSite(engine).name} ${size} ${size > 200 ? "" : JSON.stringify(chanceResults(engine))}`);
      return picks.chance(size);
    },
  };
  const ending = orError(() => (engine.play(director, watched), `${hashes().join(" ")}\n${endingOf(engine)}`));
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
