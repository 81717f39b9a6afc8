import { RulesError } from "../../../dsl/source.ts";
import { type Director, type Engine, STOP } from "../../../interpreter/engine.ts";
import { absorb, HEAD, SEAT, seatAt } from "../../../interpreter/runtime.ts";
import type { InformationSet } from "./information-set.ts";
import type { Rewards } from "./rewards.ts";
import type { Rng } from "./rng.ts";
import type { World, WorldStep } from "./world.ts";

const EXPLORATION = 0.6;
/** An imagined game that is not over after this many more picks counts as drawn. */
const HORIZON = 3000;
/** The trees stop growing when their nodes have this many options in all. */
const ROOM = 2_000_000;
/** Rules that run away take long to be stopped, so the search ends after this many such games. */
const MOST_RUNAWAYS = 3;

/** A decision, as far as its chooser can tell it from others. */
interface Node {
  seat: number;
  visits: number;
  tries: number[];
  totals: number[];
}

function newNode(seat: number, options: number): Node {
  const tries: number[] = [];
  while (tries.length < options) tries.push(0);
  return { seat, visits: 0, tries, totals: tries.slice() };
}

/**
 * Information-set Monte Carlo tree search, with a tree for each seat. A node is known by the choices that its seat has
 * made or seen since the present, and by what it can see, so no seat's plan leans on a secret or on a choice made at once.
 */
export class Tree implements Director {
  private readonly root: Node;
  private readonly nodes: Map<number, Node>[];
  private readonly trails: Int32Array;
  private readonly earned: Float64Array;
  /** For each choice, whether the others see the answer before they next choose. */
  private readonly isOpen: boolean[];
  private readonly path: Node[] = [];
  private readonly taken: number[] = [];
  private past: readonly WorldStep[] = [];
  private room = ROOM;
  private runaways = 0;
  private made = 0;
  private hasPassedRoot = false;
  /** A bit for each seat that has left its tree in this game, and now plays at random. */
  private strayed = 0;

  constructor(
    private readonly engine: Engine,
    private readonly informationSets: readonly InformationSet[],
    private readonly rewards: Rewards,
    private readonly rng: Rng,
    seat: number,
    options: number,
  ) {
    const { program } = engine;
    this.root = newNode(seat, options);
    this.nodes = informationSets.map(() => new Map<number, Node>());
    this.trails = new Int32Array(program.players);
    this.earned = new Float64Array(program.players);
    this.isOpen = program.game.choices.map(
      (choice) =>
        !choice.secret &&
        !choice.words.some((word) => word.secret) &&
        !program.choiceSites.get(choice)?.statement.together,
    );
  }

  get isFutile(): boolean {
    return this.runaways >= MOST_RUNAWAYS;
  }

  /** Plays a world on to its end, and learns from the result. */
  explore(world: World): void {
    const { path, taken, earned } = this;
    this.past = world.steps;
    this.made = this.strayed = path.length = taken.length = 0;
    this.hasPassedRoot = false;
    this.trails.fill(0);
    this.rewards.fill(earned, this.playOn());
    for (let depth = 0; depth < path.length; depth++) {
      const node = path[depth]!;
      node.visits++;
      node.tries[taken[depth]!]!++;
      node.totals[taken[depth]!]! += earned[node.seat]!;
    }
  }

  /** The option that was tried most, and of those, the one that did best. */
  best(): number {
    const { tries, totals } = this.root;
    const merits = tries.map((count, option) => count + totals[option]! / (count + 1));
    return merits.indexOf(merits.reduce((most, merit) => Math.max(most, merit)));
  }

  decide(seat: number, options: number): number {
    const made = this.made++;
    if (made < this.past.length) return this.past[made]!.pick;
    if (made > this.past.length + HORIZON) return STOP;
    if (options === 1) return 0;
    const node = this.strayed & (1 << seat) ? undefined : this.nodeFor(seat, options);
    const pick = node ? this.select(node) : this.rng.below(options);
    if (node) {
      this.path.push(node);
      this.taken.push(pick);
    }
    const { trails } = this;
    if (this.strayed + 1 === 1 << trails.length) return pick;
    const isOpen = this.isOpen[this.engine.state[seatAt(seat) + SEAT.choice]! - 1];
    for (let other = 0; other < trails.length; other++)
      if (isOpen || other === seat) trails[other] = absorb(trails[other]!, 1 + seat + (pick << 5));
    return pick;
  }

  chance(size: number): number {
    const made = this.made++;
    if (made < this.past.length) return this.past[made]!.pick;
    return made > this.past.length + HORIZON ? STOP : this.rng.below(size);
  }

  private playOn(): boolean {
    try {
      return this.engine.play(this);
    } catch (error) {
      // The real game will report this fault if it ever gets there.
      if (!(error instanceof RulesError)) throw error;
      if (this.engine.state[HEAD.budget]! < 0) this.runaways++;
      return false;
    }
  }

  private nodeFor(seat: number, options: number): Node | undefined {
    if (seat === this.root.seat && !this.hasPassedRoot) {
      this.hasPassedRoot = true;
      return this.root;
    }
    const nodes = this.nodes[seat]!;
    const key = this.informationSets[seat]!.digest(this.engine.state, this.trails[seat]!) >> 1;
    let node = nodes.get(key);
    if (node?.tries.length === options) return node;
    this.strayed |= 1 << seat;
    if ((this.room -= options) < 0) return undefined;
    nodes.set(key, (node = newNode(seat, options)));
    return node;
  }

  /** Each option once, from a random one on, and then by its upper confidence bound. */
  private select({ visits, tries, totals }: Node): number {
    const first = this.rng.below(tries.length);
    const curiosity = EXPLORATION * Math.sqrt(Math.log(visits + 1));
    let [best, highest] = [first, -1];
    for (let offset = 0; offset < tries.length; offset++) {
      const option = (first + offset) % tries.length;
      const count = tries[option]!;
      if (count === 0) return option;
      const bound = totals[option]! / count + curiosity / Math.sqrt(count);
      if (bound <= highest) continue;
      highest = bound;
      best = option;
    }
    return best;
  }
}
