import { Engine, STOP } from "../../../interpreter/engine.ts";
import {
  chanceResults,
  chanceSize,
  checkInvariants,
  type Execution,
  firstWaiting,
  Machine,
  optionCount,
  type Program,
} from "../../../interpreter/runtime.ts";
import { InformationStates, type Trails } from "./information-states.ts";

/** How a position was reached. */
export interface Arrival<Note> {
  /** What the visitor noted at the position before. */
  from: Note;
  /** The option's position, or chance's entry. */
  pick: number;
  /** The probability of that pick, and of all the picks, under random play. */
  share: number;
  probability: number;
  /** How many decisions lead here, and how many picks. */
  depth: number;
  picks: number;
}

/** Meets each position before any that follows it. What it notes at one is handed back at the next. */
export interface Visitor<Note> {
  decision(arrival: Arrival<Note>, seat: number, options: number, informationState: number): Note;
  chance(arrival: Arrival<Note>): Note;
  end(arrival: Arrival<Note>, ended: Execution): void;
  /** At a decision that is too deep to go on from. */
  cut?(arrival: Arrival<Note>): void;
}

/** A position with branches still to visit. `seat` is -1 for chance. */
interface Fork<Note> {
  note: Note;
  state: Int32Array;
  trails: Trails;
  picks: number;
  seat: number;
  branches: { entry: number; weight: number }[];
  /** The total weight of its branches. */
  size: number;
  next: number;
  /** The probability of reaching it, over `size`. */
  unit: number;
  depth: number;
}

/** Invariants are tested at every end, and at the decisions among this many positions. */
const TESTED_POSITIONS = 100_000;
/** The fast engine is worth starting after this many positions, and is the quicker way to one that is this near the start. */
const BY_ENGINE = { positions: 20_000, picks: 40 };

/**
 * Goes through every history, depth first. Choices made at once are taken in seat order, unrevealed.
 * Throws a RulesError where the rules go wrong, or break an invariant.
 */
export class TreeWalk<Note> {
  /** How many have been visited, the first aside. */
  positions = 0;
  readonly states: InformationStates;
  private readonly forks: Fork<Note>[] = [];
  /** Two machines on one state: the last decision of a history needs no observations. */
  private readonly watched: Machine;
  private readonly unwatched: Machine;
  /** Those that lead to the position being visited. */
  private readonly picks: number[] = [];
  private readonly engine: Engine;
  /** A machine on the engine's state. */
  private readonly atCut: Machine;

  /** Visits the first position. `deepest` is a number of decisions. */
  constructor(
    program: Program,
    private readonly visitor: Visitor<Note>,
    opening: Note,
    private readonly deepest = Number.POSITIVE_INFINITY,
  ) {
    this.states = new InformationStates(program.players);
    this.watched = new Machine(program, this.states.sink);
    this.unwatched = new Machine(program, undefined, this.watched.state);
    this.engine = new Engine(program);
    this.atCut = new Machine(program, undefined, this.engine.state);
    this.watched.reset().start();
    this.arrive({ from: opening, pick: 0, share: 1, probability: 1, depth: 0, picks: 0 });
  }

  get isDone(): boolean {
    return this.forks.length === 0;
  }

  private end(arrival: Arrival<Note>, machine: Machine): void {
    checkInvariants(machine);
    this.visitor.end(arrival, machine);
  }

  /** Most histories of a tree that is cut short are at the cut. False if chance has yet to finish this one. */
  private arriveAtCut(arrival: Arrival<Note>): boolean {
    const { engine, picks } = this;
    if (this.positions < BY_ENGINE.positions || arrival.picks > BY_ENGINE.picks) return false;
    let made = 0;
    const next = (): number => (made < arrival.picks ? picks[made++]! : STOP);
    if (engine.play({ decide: next, chance: next })) this.end(arrival, this.atCut);
    else if (firstWaiting(engine) >= 0) this.visitor.cut?.(arrival);
    else return false;
    return true;
  }

  private arrive(arrival: Arrival<Note>): void {
    const { watched: machine, visitor, states } = this;
    const { state, status } = machine;
    const { probability, depth, picks } = arrival;
    if (status === "deciding" && this.positions < TESTED_POSITIONS) checkInvariants(machine);
    if (status === "over") return this.end(arrival, machine);
    if (status === "deciding" && depth >= this.deepest) return visitor.cut?.(arrival);
    const seat = firstWaiting(machine);
    const size = seat < 0 ? chanceSize(machine) : optionCount(machine, seat);
    const note = seat < 0 ? visitor.chance(arrival) : visitor.decision(arrival, seat, size, states.reach(seat));
    this.forks.push({
      note,
      state: state.slice(),
      trails: states.trails,
      picks,
      seat,
      branches: seat < 0 ? chanceResults(machine) : Array.from({ length: size }, (_, entry) => ({ entry, weight: 1 })),
      size,
      next: 0,
      unit: probability / size,
      depth,
    });
  }

  /** Goes on until `positions` has come to this, or the tree is done. */
  visitUpTo(positions: number): void {
    for (let fork = this.forks.at(-1); fork && this.positions < positions; fork = this.forks.at(-1)) {
      this.positions++;
      const { entry, weight } = fork.branches[fork.next++]!;
      if (fork.next === fork.branches.length) this.forks.pop();
      const depth = fork.seat < 0 ? fork.depth : fork.depth + 1;
      const arrival = {
        from: fork.note,
        pick: entry,
        share: weight / fork.size,
        probability: fork.unit * weight,
        depth,
        picks: fork.picks + 1,
      };
      this.picks[fork.picks] = entry;
      if (depth >= this.deepest && this.arriveAtCut(arrival)) continue;
      const machine = depth >= this.deepest ? this.unwatched : this.watched;
      machine.state.set(fork.state);
      this.states.trails = fork.trails;
      if (fork.seat < 0) machine.settle(entry);
      else machine.choose(fork.seat, entry);
      this.arrive(arrival);
    }
  }
}
