import { RulesError } from "../../../dsl/source.ts";
import { type Director, type Engine, STOP } from "../../../interpreter/engine.ts";
import { absorb, aimOf, HEAD, SEAT, seatAt } from "../../../interpreter/runtime.ts";
import { DecisionNode, Scale } from "./decision-node.ts";
import { type InformationSet, isOpenChoice } from "./information-set.ts";
import type { Rewards } from "./rewards.ts";
import { type Rng, SEEDS } from "./rng.ts";
import type { GuidedRollout } from "./rollout.ts";
import { positionOf, type World } from "./world.ts";

/** An imagined game that is not over after this many more picks counts as drawn. */
const HORIZON = 3000;
/** The trees stop growing when their nodes have this many options in all. */
const ROOM = 1_000_000;
/** Rules that run away take long to be stopped, so the search ends after this many such games. */
const MOST_RUNAWAYS = 3;

/** A game is finished at random once there have been this many decisions for each seat since the last one in a tree. */
const PATIENCE = 1;
/** Every seat would give up to `most` of its scale for a sooner end, and half of that to save `half` decisions. */
const HASTE = { most: 0.02, half: 10 } as const;
/** An option is a sure win if it wins at once in this many games out of as many, or in as many as any option was tried. */
const SURE = 24;

/**
 * Information-set Monte Carlo tree search, with a tree for each seat. A node is known by the choices that its seat has
 * made or seen since the present, and by what it can see, so no seat's plan leans on a secret or on a choice made at once.
 */
export class Tree implements Director {
  private readonly root: DecisionNode;
  /** For each of the root's options, how often the seat won with no more decisions. */
  private readonly winsAtOnce: Int32Array;
  private readonly nodes: Map<number, DecisionNode>[];
  private readonly scales: Scale[];
  private readonly trails: Int32Array;
  private readonly earned: Float64Array;
  /** For each choice, whether the others see the answer before they next choose. */
  private readonly isOpen: boolean[];
  private readonly path: DecisionNode[] = [];
  private readonly taken: number[] = [];
  private room = ROOM;
  private runaways = 0;
  private made = 0;
  private hasPassedRoot = false;
  /** A bit for each seat that has left its tree in this game. */
  private strayed = 0;
  /** How many decisions have been made since the last one in a tree. */
  private idle = 0;
  /** In a guided search, the option that this game tries at the root. */
  private tried = 0;
  /** A bit for each seat that has no tree. */
  private treeless = 0;

  constructor(
    private readonly engine: Engine,
    private readonly informationSets: readonly InformationSet[],
    private readonly rewards: Rewards,
    private readonly rng: Rng,
    seat: number,
    options: number,
    /** Without one, whoever is outside the trees plays at random. */
    private readonly rollout?: GuidedRollout,
  ) {
    const { program } = engine;
    this.root = new DecisionNode(seat, options);
    this.winsAtOnce = new Int32Array(options);
    this.nodes = informationSets.map(() => new Map<number, DecisionNode>());
    this.scales = informationSets.map(() => new Scale(rewards.isUnbounded));
    this.trails = new Int32Array(program.players);
    this.earned = new Float64Array(program.players);
    this.isOpen = program.game.choices.map((choice) => isOpenChoice(program, choice));
  }

  get isFutile(): boolean {
    return this.runaways >= MOST_RUNAWAYS;
  }

  /** Whether no other option can become the most tried in so many more games. */
  isSettled(gamesLeft: number): boolean {
    const { root } = this;
    let most = 0;
    let next = 0;
    for (let option = 0; option < root.options; option++) {
      next = Math.max(next, Math.min(most, root.tries(option)));
      most = Math.max(most, root.tries(option));
    }
    return most - next > gamesLeft;
  }

  /** For a guided search: explores a world from one of the root's options, with the luck that follows from a key. */
  tryOption(option: number, world: World, key: number, treeless: number): number {
    this.tried = option;
    this.treeless = treeless;
    this.rollout!.begin(key);
    return this.explore(world);
  }

  /** Plays a world on, and learns from the result. Gives its worth to the root's seat. */
  explore(world: World): number {
    const { path, taken, earned, scales, root } = this;
    const { state, program } = this.engine;
    state.set(positionOf(world));
    const start = state[HEAD.decisions]!;
    this.made = this.idle = path.length = taken.length = 0;
    this.strayed = this.treeless;
    this.hasPassedRoot = false;
    this.trails.fill(0);
    const isJudged = this.playOn();
    const { low, span } = scales[root.seat]!;
    const length = state[HEAD.decisions]! - start;
    const delay = (HASTE.most * length) / (length + HASTE.half);
    if (!isJudged) {
      // Were stalling up to the limit a draw, whoever is losing would stall.
      const isStalled = state[HEAD.decisions]! > program.game.limits.decisions;
      const worth = isStalled ? 0 : 1 / Math.max(2, program.players);
      for (let depth = 0; depth < path.length; depth++) path[depth]!.addUnfinished(taken[depth]!, worth - HASTE.most);
      return low + span * (worth - HASTE.most);
    }
    for (let seat = 0; seat < scales.length; seat++) scales[seat]!.widen(earned[seat]!);
    for (let depth = 0; depth < path.length; depth++)
      path[depth]!.add(taken[depth]!, earned[path[depth]!.seat]!, delay);
    if (length === 0 && state[HEAD.winners]! & (1 << root.seat)) this.winsAtOnce[taken[path.indexOf(root)]!]!++;
    return earned[root.seat]! - span * delay;
  }

  /** The option that was tried most, and of those, the one that did best. A lead in points is no reason to put off a sure win. */
  best(): number {
    const { root, winsAtOnce, rng } = this;
    const scale = this.scales[root.seat]!;
    const all = Array.from(winsAtOnce.keys());
    const most = root.tries(rng.oneOf(highest(all, (option) => root.tries(option))));
    const sure = all.filter((option) => winsAtOnce[option]! >= Math.max(root.tries(option), Math.min(SURE, most)));
    const mostTried = highest(this.rewards.countsLead && sure.length > 0 ? sure : all, (option) => root.tries(option));
    return rng.oneOf(highest(mostTried, (option) => (most > 0 ? root.mean(option, scale) : 0)));
  }

  decide(seat: number, options: number): number {
    if (this.isDone()) return STOP;
    if (options === 1) return 0;
    const node = this.strayed & (1 << seat) ? undefined : this.nodeFor(seat, options);
    const pick = node ? this.select(node) : (this.rollout?.pick(seat, options) ?? this.rng.below(options));
    if (node) {
      this.path.push(node);
      this.taken.push(pick);
    }
    this.idle = node ? 0 : this.idle + 1;
    const { trails } = this;
    const isOpen = this.isOpen[this.engine.state[seatAt(seat) + SEAT.choice]! - 1];
    for (let other = 0; other < trails.length; other++)
      if (isOpen || other === seat) trails[other] = absorb(trails[other]!, 1 + seat + (pick << 5));
    return pick;
  }

  chance(size: number): number {
    return this.isDone() ? STOP : (this.rollout?.roll(size) ?? this.rng.below(size));
  }

  private select(node: DecisionNode): number {
    const { rewards, winsAtOnce, rng, rollout } = this;
    if (rollout) return node === this.root ? this.tried : this.selectWith(rollout, node);
    if (node === this.root && (rewards.countsLead || rewards.isUnbounded)) {
      // Until a rare prize has been seen, the scale makes an option that gambles on it look hopeless.
      const fewest = rewards.isUnbounded ? Math.sqrt((2 * node.visits) / node.options) : 0;
      for (let option = 0; option < node.options; option++) {
        const tries = node.tries(option);
        const maySurelyWin = rewards.countsLead && tries < SURE && winsAtOnce[option] === tries;
        if (tries > 0 && (maySurelyWin || (node.visits >= node.options && tries < fewest))) return option;
      }
    }
    return node.select(this.scales[node.seat]!, rng);
  }

  /** Counts a pick, and says whether the trees have had their say in this game. */
  private isDone(): boolean {
    const seats = this.trails.length;
    return ++this.made > HORIZON || this.strayed + 1 === 1 << seats || this.idle >= PATIENCE * seats;
  }

  private selectWith(rollout: GuidedRollout, node: DecisionNode): number {
    const { seat, options, visits } = node;
    return visits === 0 ? rollout.pick(seat, options) : node.selectBy(rollout.weigh(seat, options), this.scales[seat]!);
  }

  private finishAtRandom(): boolean {
    const { engine } = this;
    const isOver =
      engine.resume(this) || (this.made <= HORIZON && engine.resumeAtRandom(this.rng.below(SEEDS), HORIZON));
    if (isOver) this.rewards.fill(this.earned);
    return isOver;
  }

  private finishWith(rollout: GuidedRollout): boolean {
    const { engine, earned, treeless } = this;
    const isOver = engine.resume(this) || engine.resume(rollout);
    for (let seat = 0; seat < earned.length; seat++)
      if (!(treeless & (1 << seat))) earned[seat] = isOver ? aimOf(engine, seat) : rollout.guide.estimate(seat);
    return true;
  }

  /** Says whether it could tell what the seats have `earned`. */
  private playOn(): boolean {
    const { engine, rollout } = this;
    try {
      return rollout ? this.finishWith(rollout) : this.finishAtRandom();
    } catch (error) {
      // The real game will report this fault if it ever gets there.
      if (!(error instanceof RulesError)) throw error;
      if (engine.state[HEAD.budget]! < 0) this.runaways++;
      return false;
    }
  }

  private nodeFor(seat: number, options: number): DecisionNode | undefined {
    if (seat === this.root.seat && !this.hasPassedRoot) {
      this.hasPassedRoot = true;
      return this.root;
    }
    const nodes = this.nodes[seat]!;
    const key = this.informationSets[seat]!.digest(this.engine.state, this.trails[seat]!) >> 1;
    let node = nodes.get(key);
    if (node?.options === options) return node;
    this.strayed |= 1 << seat;
    if ((this.room -= options) < 0) return undefined;
    nodes.set(key, (node = new DecisionNode(seat, options)));
    return node;
  }
}

/** All those that tie for the highest merit. */
function highest(options: readonly number[], meritOf: (option: number) => number): number[] {
  const most = options.reduce((high, option) => Math.max(high, meritOf(option)), -Infinity);
  return options.filter((option) => meritOf(option) === most);
}
