import { group } from "d3-array";
import type { Observation, Sink } from "../../../interpreter/runtime.ts";

/** Where each seat's observations stand: a numbered history up to its last decision, and what it has observed since. */
export interface Trails {
  histories: number[];
  since: string[];
}

const STRETCHES = 2 ** 26;

/** Counts distinct (seat, observations) exactly, by numbering each history as the last one plus the stretch that followed. */
export class InformationStates {
  /** The trails of the game being played. Set it to go back to an earlier position. */
  trails: Trails;
  private readonly observations = new Map<string, number>();
  private readonly numbered: Observation[] = [];
  private readonly stretches = new Map<string, number>();
  private readonly histories = new Map<number, number>();

  constructor(private readonly players: number) {
    this.trails = {
      histories: Array.from({ length: players }, (_, seat) => seat),
      since: Array.from({ length: players }, () => ""),
    };
  }

  get count(): number {
    return this.histories.size;
  }

  readonly sink: Sink = (observation: Observation, audience) => {
    if ((audience & ((1 << this.players) - 1)) === 0) return;
    const number = numberFor(this.observations, `${observation.event} ${observation.id} ${observation.args.join()}`);
    this.numbered[number] ??= observation;
    const { histories, since } = this.trails;
    this.trails = {
      histories,
      since: since.map((stretch, seat) => (audience & (1 << seat) ? `${stretch} ${number}` : stretch)),
    };
  };

  /** Notes that a seat is to decide here, and gives the state's number. They count from 0, in the order first reached. */
  reach(seat: number): number {
    const { histories, since } = this.trails;
    const history =
      this.players + numberFor(this.histories, histories[seat]! * STRETCHES + numberFor(this.stretches, since[seat]!));
    this.trails = { histories: histories.with(seat, history), since: since.with(seat, "") };
    return history - this.players;
  }

  /** What a seat observes on the way to a state from the one before, or from the start. Each seat's first is that of its first state. */
  *distinctStretches(): Generator<{ seat: number; isOpening: boolean; observations: Observation[] }> {
    const stretches = [...this.stretches.keys()];
    const seats = Array.from({ length: this.players }, (_, seat) => seat);
    const given = new Set<number>();
    for (const key of this.histories.keys()) {
      const [before, stretch] = [Math.floor(key / STRETCHES), key % STRETCHES];
      const [seat, isOpening] = [seats[before]!, before < this.players];
      seats.push(seat);
      const kind = (isOpening ? seat : this.players + seat) * STRETCHES + stretch;
      if (given.has(kind)) continue;
      given.add(kind);
      yield { seat, isOpening, observations: numbersIn(stretches[stretch]!).map((number) => this.numbered[number]!) };
    }
  }

  /**
   * Gives a function that says of each observation in a state, in order, whether it tells the seat something: whether some
   * other state has the same observations up to there, and then another.
   */
  findTelling(): (state: number) => boolean[] {
    const [stretches, keys] = [[...this.stretches.keys()], [...this.histories.keys()]];
    const before = (state: number): number => Math.floor(keys[state]! / STRETCHES);
    const stretchOf = (state: number): number[] => numbersIn(stretches[keys[state]! % STRETCHES]!);
    const followers = group(keys.keys(), before);
    const found = new Map<number, boolean[]>();
    const inStretch = (state: number): boolean[] => {
      if (!found.has(state)) {
        const siblings = followers.get(before(state))!;
        partings(siblings.map(stretchOf)).forEach((flags, index) => found.set(siblings[index]!, flags));
      }
      return found.get(state)!;
    };
    const inState = (state: number): boolean[] =>
      state < 0 ? [] : [...inState(before(state) - this.players), ...inStretch(state)];
    return inState;
  }
}

function numbersIn(stretch: string): number[] {
  return stretch.split(" ").slice(1).map(Number);
}

/** For each item of each list, whether a list that is the same up to there has another item in its place. */
function partings(lists: readonly number[][]): boolean[][] {
  // A trie, whose root is 0.
  const [nodes, children] = [new Map<number, number>(), [0]];
  const paths = lists.map((items) => {
    let node = 0;
    return items.map((item) => {
      const parent = node;
      node = 1 + numberFor(nodes, parent * STRETCHES + item);
      if (node === children.length) children[parent] = children[parent]! + 1;
      children[node] ??= 0;
      return parent;
    });
  });
  return paths.map((path) => path.map((node) => children[node]! > 1));
}

function numberFor<Key>(numbers: Map<Key, number>, key: Key): number {
  const number = numbers.get(key) ?? numbers.size;
  if (number === numbers.size) numbers.set(key, number);
  return number;
}
