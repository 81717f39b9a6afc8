import { aimOf, HEAD, maskOf, optionCount, SEAT, seatAt } from "../../../interpreter/runtime.ts";
import { Syllabus } from "../../bots/learned/play/syllabus.ts";
import { engineOf } from "../../bots/learned/play/table.ts";
import { MOST_OPTIONS, optionsOf } from "../decisions/moves.ts";
import { rolesIn, vocabularyOf } from "../decisions/vocabulary.ts";
import type { Collection, Collector, Setup } from "./collector.ts";

/** A decision is these numbers, then the value of each of its choice's traits, then the options of each of its moves. */
export const DECISION = { game: 0, seat: 1, role: 2, options: 3, position: 4, number: 5, size: 6 } as const;

/** Of a longer game, only the beginning is noted. */
const MOST_NOTED = 2000;

export interface NotedGame {
  outcome: number;
  /** A bit for each seat. */
  winners: number;
  decisions: number;
  /** Each of these three is by seat. */
  aims: number[];
  firstRoles: number[];
  lastRoles: number[];
  /** The seat that bears each of the vocabulary's titles, or -1. */
  titled: number[];
}

export interface Decisions {
  games: NotedGame[];
  /** For each choice, its decisions that had several options, one after another. */
  byChoice: number[][];
}

function start(setup: Setup): Collection<Decisions> {
  const { players } = setup.program;
  const vocabulary = vocabularyOf(setup.game, players);
  const { choices, role, titles, program } = vocabulary;
  const engine = engineOf(Syllabus.of(setup.game, players), setup.engine);
  const { state } = engine;
  const found: Decisions = { games: [], byChoice: choices.map(() => []) };

  function note(game: number, seat: number, position: number, number: number): void {
    const options = optionCount(engine, seat);
    if (options < 2 || options > MOST_OPTIONS) return;
    const at = state[seatAt(seat) + SEAT.choice]! - 1;
    const [{ choice, traits, moves }, cells] = [choices[at]!, found.byChoice[at]!];
    cells.push(game, seat, role?.read(state, seat) ?? 0, options, position, number);
    for (const trait of traits) cells.push(trait.read(state, seat));
    for (const move of moves) cells.push(optionsOf(move, choice, engine, seat));
  }

  return {
    add(_, index) {
      let [decisions, firstRoles, dealt] = [0, [] as number[], [] as number[][]];
      setup.replay(engine, index, (seat, position) => {
        if (decisions === 0) {
          firstRoles = rolesIn(vocabulary, state);
          dealt = titles.map(({ trait }) => firstRoles.map((_, each) => trait.read(state, each)));
        }
        if (decisions++ < MOST_NOTED) note(index, seat, position, decisions);
        return position;
      });
      const lastRoles = rolesIn(vocabulary, state);
      found.games.push({
        outcome: state[HEAD.outcome]!,
        winners: state[HEAD.winners]!,
        decisions,
        aims: lastRoles.map((_, seat) => aimOf(engine, seat)),
        firstRoles,
        lastRoles,
        titled: titles.map(({ label, trait }, at) => {
          const value = state[program.layout.labels.at + program.game.labels.indexOf(label)]! & maskOf(trait.type);
          const held = dealt[at] ?? [];
          return held.indexOf(value) === held.lastIndexOf(value) ? held.indexOf(value) : -1;
        }),
      });
    },
    result: () => found,
  };
}

/** Who chose what, among which options, knowing what. */
export const decisions: Collector<true, Decisions> = {
  start,
  merge(found, later) {
    found.games = found.games.concat(later.games);
    found.byChoice = found.byChoice.map((cells, at) => cells.concat(later.byChoice[at]!));
  },
};
