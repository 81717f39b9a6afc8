import { sidesShown } from "../../../dsl/model.ts";
import { UsageError } from "../../../dsl/source.ts";
import { Engine, STOP } from "../../../interpreter/engine.ts";
import type { Game } from "../../../interpreter/game.ts";
import {
  chanceResults,
  chanceSize,
  checkInvariants,
  firstWaiting,
  HEAD,
  Machine,
  optionCount,
  type Program,
  Stream,
} from "../../../interpreter/runtime.ts";
import { InformationStates, type Trails } from "./information-states.ts";

export interface ExploreOptions {
  players?: number;
  /** How many decisions deep; the whole tree by default. */
  depth?: number;
  /** The most positions to visit. */
  limit?: number;
  /** Called now and then with the share of the tree that is done, by probability. */
  onProgress?: (done: number) => void;
}

export interface Exploration {
  players: number;
  /** Histories that have ended. */
  terminals: number;
  /** Positions at which a player decides, short of the depth. */
  decisions: number;
  /** Distinct pairs of a seat and its observations, at those positions. */
  informationStates: number;
  /** Histories of exactly 1, 2, … decisions. */
  perft: number[];
  /** Probabilities under random play. With a depth, they and `unfinished` add up to 1. */
  outcomes: Record<string, number>;
  /** The same for each side, if one can win by more than one outcome. */
  sides?: Record<string, number>;
  unfinished: number;
  /** Expected values under random play. With a depth, a game that has not ended counts as 0. */
  metrics: Record<string, number>;
}

export const POSITION_LIMIT = 10_000_000;
/** Keeps the count of information states within what a Map can hold. */
const HIGHEST_LIMIT = 16_000_000;

export class TreeTooLargeError extends Error {
  override name = "TreeTooLargeError";

  constructor(limit: number, depth: number | undefined) {
    const smaller = depth === undefined ? "--depth to look a few decisions ahead" : "a smaller --depth";
    super(
      `this game's tree has more than ${limit.toLocaleString("en-US")} positions: use ${smaller}, or \`simulate\` for estimates`,
    );
  }
}

/** Neumaier's sum, so that millions of tiny probabilities still add up to the last digit or so. */
class Sum {
  private total = 0;
  private lost = 0;

  add(term: number): void {
    const next = this.total + term;
    this.lost += Math.abs(this.total) >= Math.abs(term) ? this.total - next + term : term - next + this.total;
    this.total = next;
  }

  get value(): number {
    return this.total + this.lost;
  }
}

/** A position with branches still to visit. `seat` is -1 for chance. */
interface Fork {
  state: Int32Array;
  trails: Trails;
  /** How many picks lead here. */
  picks: number;
  seat: number;
  branches: { entry: number; weight: number }[];
  next: number;
  /** The probability of reaching it, over the total weight of its branches. */
  unit: number;
  depth: number;
}

const PROBES = 15;
const HOPELESS = 1000;
const PROGRESS_EVERY = 4096;
/** Invariants are tested at every end, and at the decisions among this many positions. */
const TESTED_POSITIONS = 100_000;
/** The fast engine is worth starting after this many positions, and is the quicker way to one that is this near the start. */
const BY_ENGINE = { positions: 20_000, picks: 40 };

/** Knuth's estimate of a tree's size from one random path, stopping once it passes `enough`. */
function probe(program: Program, depth: number, luck: Stream, enough: number): number {
  const machine = new Machine(program).start();
  let [size, made, turn] = [1, 0, 0];
  while (machine.status !== "over" && made < depth && size <= enough) {
    const seat = firstWaiting(machine);
    if (seat < 0 && chanceSize(machine) > POSITION_LIMIT) return Number.POSITIVE_INFINITY;
    const entries = seat < 0 ? chanceResults(machine).map(({ entry }) => entry) : undefined;
    const count = entries?.length ?? optionCount(machine, seat);
    const branch = luck.below(count, turn++);
    size *= count;
    if (entries) machine.settle(entries[branch]!);
    else machine.choose(seat, branch);
    if (!entries) made++;
  }
  return size;
}

/**
 * Refuses at once a tree that is far past the limit. A probe's mean is the number of leaves, so by Markov's inequality
 * a tree within the limit makes one overshoot this far less than once in a thousand times, and it takes two.
 */
function isHopeless(program: Program, depth: number, limit: number): boolean {
  const enough = limit * HOPELESS;
  const sizes = Array.from({ length: PROBES }, (_, index) => probe(program, depth, new Stream(0, index, 0), enough));
  return sizes.filter((size) => size > enough).length >= 2;
}

class Explorer {
  private positions = 0;
  private terminals = 0;
  private decisions = 0;
  private readonly perft: number[] = [];
  private readonly outcomes: Sum[];
  private readonly metrics: Sum[];
  private readonly unfinished = new Sum();
  private readonly states: InformationStates;
  private readonly forks: Fork[] = [];
  /** Two machines on one state: the last decision of a history needs no observations. */
  private readonly watched: Machine;
  private readonly unwatched: Machine;
  /** Those that lead to the position being visited. */
  private readonly picks: number[] = [];
  private readonly engine: Engine;
  /** A machine on the engine's state. */
  private readonly atCut: Machine;

  constructor(
    private readonly program: Program,
    private readonly deepest: number,
  ) {
    this.outcomes = program.game.outcomes.map(() => new Sum());
    this.metrics = program.game.metrics.map(() => new Sum());
    this.states = new InformationStates(program.players);
    this.watched = new Machine(program, this.states.sink);
    this.unwatched = new Machine(program, undefined, this.watched.state);
    this.engine = new Engine(program);
    this.atCut = new Machine(program, undefined, this.engine.state);
  }

  private end(machine: Machine, probability: number): void {
    const { state } = machine;
    checkInvariants(machine);
    this.terminals++;
    this.outcomes[state[HEAD.outcome]!]?.add(probability);
    this.metrics.forEach((sum, index) => sum.add(probability * state[this.program.layout.metrics.at + index]!));
  }

  /** Most histories of a tree that is cut short are at the cut. False if chance has yet to finish this one. */
  private arriveAtCut(length: number, probability: number): boolean {
    const { engine, picks } = this;
    if (this.positions < BY_ENGINE.positions || length > BY_ENGINE.picks) return false;
    let made = 0;
    const next = (): number => (made < length ? picks[made++]! : STOP);
    if (engine.play({ decide: next, chance: next })) this.end(this.atCut, probability);
    else if (firstWaiting(engine) >= 0) this.unfinished.add(probability);
    else return false;
    return true;
  }

  private arrive(probability: number, depth: number, picks: number): void {
    const machine = this.watched;
    const { state, status } = machine;
    if (status === "deciding" && this.positions < TESTED_POSITIONS) checkInvariants(machine);
    if (status === "over") {
      this.end(machine, probability);
    } else if (status === "deciding" && depth >= this.deepest) {
      this.unfinished.add(probability);
    } else {
      const seat = firstWaiting(machine);
      const size = seat < 0 ? chanceSize(machine) : optionCount(machine, seat);
      if (seat >= 0) {
        this.decisions++;
        this.perft[depth] = (this.perft[depth] ?? 0) + size;
        this.states.reach(seat);
      }
      const branches =
        seat < 0 ? chanceResults(machine) : Array.from({ length: size }, (_, entry) => ({ entry, weight: 1 }));
      this.forks.push({
        state: state.slice(),
        trails: this.states.trails,
        picks,
        seat,
        branches,
        next: 0,
        unit: probability / size,
        depth,
      });
    }
  }

  /** Says whether the whole tree fitted in the limit. */
  run(limit: number, onProgress?: (done: number) => void): boolean {
    this.watched.reset().start();
    this.arrive(1, 0, 0);
    for (let fork = this.forks.at(-1); fork; fork = this.forks.at(-1)) {
      if (++this.positions > limit) return false;
      if (this.positions % PROGRESS_EVERY === 0)
        onProgress?.(this.outcomes.reduce((sum, each) => sum + each.value, this.unfinished.value));
      const { entry, weight } = fork.branches[fork.next++]!;
      if (fork.next === fork.branches.length) this.forks.pop();
      const depth = fork.seat < 0 ? fork.depth : fork.depth + 1;
      this.picks[fork.picks] = entry;
      if (depth >= this.deepest && this.arriveAtCut(fork.picks + 1, fork.unit * weight)) continue;
      const machine = depth >= this.deepest ? this.unwatched : this.watched;
      machine.state.set(fork.state);
      this.states.trails = fork.trails;
      if (fork.seat < 0) machine.settle(entry);
      else machine.choose(fork.seat, entry);
      this.arrive(fork.unit * weight, depth, fork.picks + 1);
    }
    return true;
  }

  findings(): Exploration {
    const { game, players } = this.program;
    const byId = (named: readonly { id: string }[], sums: Sum[]): Record<string, number> =>
      Object.fromEntries(named.map(({ id }, index) => [id, sums[index]!.value]));
    const { terminals, decisions, perft } = this;
    const sides = sidesShown(game).map(
      ({ id, outcomes }) => [id, outcomes.reduce((sum, at) => sum + this.outcomes[at]!.value, 0)] as const,
    );
    return {
      players,
      terminals,
      decisions,
      informationStates: this.states.count,
      perft,
      outcomes: byId(game.outcomes, this.outcomes),
      ...(sides.length > 0 && { sides: Object.fromEntries(sides) }),
      unfinished: this.unfinished.value,
      metrics: byId(game.metrics, this.metrics),
    };
  }
}

/** Visits every history. Throws TreeTooLargeError past the limit, and a RulesError if the rules go wrong in any, or break an invariant. */
export function explore(
  game: Game,
  { players, depth, limit = POSITION_LIMIT, onProgress }: ExploreOptions = {},
): Exploration {
  if (depth !== undefined && !(Number.isInteger(depth) && depth >= 0))
    throw new UsageError(`a depth is a whole number from 0, not ${depth}`);
  if (!(limit >= 1 && limit <= HIGHEST_LIMIT))
    throw new UsageError(`the limit is from 1 to ${HIGHEST_LIMIT.toLocaleString("en-US")} positions, not ${limit}`);
  const program = game.program(players);
  const deepest = depth ?? Number.POSITIVE_INFINITY;
  const explorer = new Explorer(program, deepest);
  if (isHopeless(program, deepest, limit) || !explorer.run(limit, onProgress))
    throw new TreeTooLargeError(limit, depth);
  return explorer.findings();
}
