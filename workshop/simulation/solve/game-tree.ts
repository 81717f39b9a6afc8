import { counted } from "../../../dsl/source.ts";
import {
  aimOf,
  type Execution,
  firstWaiting,
  HEAD,
  Machine,
  type Observation,
  type Program,
  Runaway,
} from "../../../interpreter/runtime.ts";
import { History } from "../../../interpreter/view.ts";
import type { InformationStates } from "../explore/information-states.ts";
import { isHopeless, TreeTooLargeError } from "../explore/tree-size.ts";
import { type Arrival, TreeWalk, type Visitor } from "../explore/tree-walk.ts";
import type { Work } from "./work.ts";

/**
 * A whole game in sequence form. A *sequence* is one option in one information state, which stands for all the seat's own
 * choices up to it, since a seat forgets nothing. The first sequences are the seats' empty ones, numbered as the seats are.
 * A state or a sequence has a higher number than those that its seat came through.
 */
export interface GameTree {
  program: Program;
  /** Positions at which a player decides. */
  decisions: number;
  sequences: number;
  states: {
    count: number;
    seat: Int32Array;
    /** Its options are the sequences from this up to the next state's first. One more closes the last. */
    first: Int32Array;
    /** The seat's own sequence that leads here. */
    previous: Int32Array;
    /** The next three are of the first position found in it: the latest sequence of any seat, chance's odds, and its fork. */
    latest: Int32Array;
    chance: Float64Array;
    fork: Int32Array;
  };
  ends: {
    count: number;
    /** The odds that chance does its part. */
    chance: Float64Array;
    outcome: Int32Array;
    /** These two go end by end, seat by seat. */
    sequence: Int32Array;
    aim: Float64Array;
  };
  /** For each position that is no end: the one before, and the pick made there. Number 0 is the first. */
  forks: { parent: Int32Array; pick: Int32Array };
  informationStates: InformationStates;
}

/** What is known of a position from the way to it. `seat` is -1 for chance. */
interface Way {
  fork: number;
  seat: number;
  firstSequence: number;
  sequences: readonly number[];
  chance: number;
}

/** A history longer than this is taken for one that never ends. */
const MOST_PICKS = 1000;
const POSITIONS_AT_A_TIME = 512;

function tooLong(length: string): TreeTooLargeError {
  return new TreeTooLargeError(
    `this game can go on for more than ${length}, and perhaps for ever: give it a last round to solve it, or use \`simulate\` for estimates`,
  );
}

class TreeBuilder implements Visitor<Way> {
  /** The probability under random play of the histories that have ended. */
  done = 0;
  private decisions = 0;
  private sequences: number;
  private readonly states: Record<Exclude<keyof GameTree["states"], "count">, number[]> = {
    seat: [],
    first: [],
    previous: [],
    latest: [],
    chance: [],
    fork: [],
  };
  private readonly ends: Record<Exclude<keyof GameTree["ends"], "count">, number[]> = {
    chance: [],
    outcome: [],
    sequence: [],
    aim: [],
  };
  private readonly forks: Record<keyof GameTree["forks"], number[]> = { parent: [], pick: [] };

  constructor(private readonly program: Program) {
    this.sequences = program.players;
  }

  private wayOf({ from, pick, share, picks }: Arrival<Way>): Way {
    if (picks > MOST_PICKS) throw tooLong(`${MOST_PICKS.toLocaleString("en-US")} choices and results of chance`);
    const { seat, firstSequence, sequences, chance } = from;
    return {
      fork: this.forks.parent.length,
      seat: -1,
      firstSequence: 0,
      sequences: seat < 0 ? sequences : sequences.with(seat, firstSequence + pick),
      chance: seat < 0 ? chance * share : chance,
    };
  }

  chance(arrival: Arrival<Way>): Way {
    const way = this.wayOf(arrival);
    this.forks.parent.push(arrival.from.fork);
    this.forks.pick.push(arrival.pick);
    return way;
  }

  decision(arrival: Arrival<Way>, seat: number, options: number, state: number): Way {
    const [way, { states }] = [this.chance(arrival), this];
    this.decisions++;
    if (state === states.seat.length) {
      states.seat.push(seat);
      states.first.push(this.sequences);
      states.previous.push(way.sequences[seat]!);
      states.latest.push(Math.max(...way.sequences));
      states.chance.push(way.chance);
      states.fork.push(way.fork);
      this.sequences += options;
    }
    return Object.assign(way, { seat, firstSequence: states.first[state]! });
  }

  end(arrival: Arrival<Way>, ended: Execution): void {
    const [{ sequences, chance }, { ends }] = [this.wayOf(arrival), this];
    this.done += arrival.probability;
    ends.chance.push(chance);
    ends.outcome.push(ended.state[HEAD.outcome]!);
    sequences.forEach((sequence, seat) => {
      ends.sequence.push(sequence);
      ends.aim.push(aimOf(ended, seat));
    });
  }

  tree(informationStates: InformationStates): GameTree {
    const { program, decisions, sequences, states, ends, forks } = this;
    return {
      program,
      decisions,
      sequences,
      states: {
        count: states.seat.length,
        seat: new Int32Array(states.seat),
        first: new Int32Array([...states.first, sequences]),
        previous: new Int32Array(states.previous),
        latest: new Int32Array(states.latest),
        chance: new Float64Array(states.chance),
        fork: new Int32Array(states.fork),
      },
      ends: {
        count: ends.chance.length,
        chance: new Float64Array(ends.chance),
        outcome: new Int32Array(ends.outcome),
        sequence: new Int32Array(ends.sequence),
        aim: new Float64Array(ends.aim),
      },
      forks: { parent: new Int32Array(forks.parent), pick: new Int32Array(forks.pick) },
      informationStates,
    };
  }
}

function* walkTree(program: Program, limit: number, signal?: AbortSignal): Work<GameTree> {
  const tooLarge = new TreeTooLargeError(
    `this game is too large to solve, with more than ${limit.toLocaleString("en-US")} positions: solve a smaller version of it, or use \`simulate\` for estimates`,
  );
  if (isHopeless(program, Number.POSITIVE_INFINITY, limit)) throw tooLarge;
  const builder = new TreeBuilder(program);
  const sequences = Array.from({ length: program.players }, (_, seat) => seat);
  const walk = new TreeWalk(program, builder, { fork: -1, seat: -1, firstSequence: 0, sequences, chance: 1 });
  while (!walk.isDone) {
    if (walk.positions >= limit) throw tooLarge;
    yield { done: builder.done, doing: "Going through every way to play" };
    signal?.throwIfAborted();
    walk.visitUpTo(Math.min(limit, walk.positions + POSITIONS_AT_A_TIME));
  }
  return builder.tree(walk.states);
}

/** Throws a TreeTooLargeError for an endless game or past `limit` positions, and the signal's reason if it is aborted. */
export function* buildTree(program: Program, limit: number, signal?: AbortSignal): Work<GameTree> {
  try {
    return yield* walkTree(program, limit, signal);
  } catch (error) {
    // That players could keep a game going is no fault in its rules.
    if (error instanceof Runaway && error.budget === "decisions")
      throw tooLong(counted(program.game.limits.decisions, "decision"));
    throw error;
  }
}

/** Plays to one of a state's positions. Gives that, which is all-seeing, and what the state's seat has observed on the way. */
export function playTo(
  { program, states, forks }: GameTree,
  state: number,
): { position: Execution; observations: Observation[] } {
  const picks: number[] = [];
  for (let fork = states.fork[state]!; fork > 0; fork = forks.parent[fork]!) picks.push(forks.pick[fork]!);
  const history = new History(program, {});
  const machine = new Machine(program, history.sink).reset().start();
  for (const pick of picks.reverse()) {
    if (machine.status === "chance") machine.settle(pick);
    else machine.choose(firstWaiting(machine), pick);
  }
  return { position: machine, observations: history.observations(states.seat[state]!) };
}
