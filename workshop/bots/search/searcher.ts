import { Engine, type EngineName } from "../../../interpreter/engine.ts";
import type { Observation, Program } from "../../../interpreter/runtime.ts";
import { Beliefs, metropolisMove } from "./beliefs.ts";
import { Evidence } from "./evidence.ts";
import type { Guide } from "./guide.ts";
import { allowsSecrets, InformationSet } from "./information-set.ts";
import { Tree } from "./mcts.ts";
import { type Preference, winnerOf, worldOf } from "./race.ts";
import { Rewards } from "./rewards.ts";
import { type Rng, SEEDS } from "./rng.ts";
import { GuidedRollout } from "./rollout.ts";
import { hiddenIn, type World } from "./world.ts";
import { WorldReplay } from "./world-replay.ts";

export interface Effort {
  /** How many worlds are kept from one turn to the next. */
  size: number;
  /** How many are made from each of those, each so many Metropolis moves on from the last. */
  samples: number;
  moves: number;
}

/** An imagined game that takes more of a rollout's work than this counts as more than one. */
const WORK_PER_GAME = 600;

const searchers: Record<EngineName, WeakMap<Program, Searcher>> = { fast: new WeakMap(), reference: new WeakMap() };

/** Imagines and searches the games of one program. It is given only observations, and what it keeps only saves time. */
export class Searcher {
  private readonly beliefs = new Map<number, Beliefs>();
  private informationSets?: InformationSet[];
  private rewards?: Rewards;

  constructor(
    readonly engine: Engine,
    /** It reads that engine. Without one, everyone is taken to play at random, in the past and beyond the trees. */
    private readonly guide?: Guide,
  ) {}

  /** One for each program, because generated code takes a while to get fast. */
  static of(program: Program, engine: EngineName = "fast"): Searcher {
    const made = searchers[engine];
    if (!made.has(program)) made.set(program, new Searcher(new Engine(program, engine)));
    return made.get(program)!;
  }

  /** Equally likely worlds that agree with the observations. There are few if nothing is hidden, and none if none was found. */
  imagine(seat: number, observations: readonly Observation[], { size, samples, moves }: Effort, rng: Rng): World[] {
    const { engine, beliefs, guide } = this;
    const evidence = new Evidence(engine.program, seat, observations);
    if (!beliefs.has(size)) beliefs.set(size, new Beliefs(engine, size, guide));
    const { worlds, sightings } = beliefs.get(size)!.of(evidence);
    const replay = new WorldReplay(engine, evidence, observations.length, rng, sightings, guide);
    return worlds.flatMap((first) => {
      let world = first;
      return Array.from({ length: samples }, () => {
        for (let move = 0; move < moves; move++) world = metropolisMove(replay, world);
        return world;
      });
    });
  }

  /** The best of a seat's options, after playing the worlds on for so many games. */
  search(seat: number, options: number, worlds: readonly World[], games: number, rng: Rng): number {
    const tree = this.treeFor(seat, options, rng);
    for (let left = games; left > 0 && !tree.isFutile && !tree.isSettled(left); left--) tree.explore(rng.oneOf(worlds));
    return tree.best();
  }

  /** For a searcher with a guide: a seat's favourite option, unless so many games show that another is better. */
  improve(seat: number, { favourite, odds }: Preference, worlds: readonly World[], games: number, rng: Rng): number {
    const { players } = this.engine.program;
    const rollout = new GuidedRollout(this.guide!, players, seat);
    const tree = this.treeFor(seat, odds.length, rng, rollout);
    // This seat's secrets are the same in every world, so the others' trees would learn them.
    const hasSecrets = allowsSecrets(this.engine.program) || worlds.some((world) => hiddenIn(world, 0).length > 0);
    const treeless = hasSecrets ? (1 << players) - 1 - (1 << seat) : 0;
    const key = rng.below(SEEDS);
    let spent = 0;
    const play = (option: number, game: number): number => {
      const worth = tree.tryOption(option, worldOf(worlds, game), key ^ game, treeless);
      spent += Math.max(1, rollout.work / WORK_PER_GAME);
      return worth;
    };
    // A result is worth more than an estimate. But if the end is out of reach, many short games tell more than a few long ones.
    play(favourite, games);
    rollout.isShort = rollout.wasOutOfReach;
    spent = 0;
    play(favourite, games);
    return winnerOf({ favourite, odds, games: games / spent, play, spent: () => (tree.isFutile ? 1 : spent / games) });
  }

  private treeFor(seat: number, options: number, rng: Rng, rollout?: GuidedRollout): Tree {
    const { engine } = this;
    const { program } = engine;
    this.informationSets ??= Array.from({ length: program.players }, (_, each) => new InformationSet(program, each));
    this.rewards ??= new Rewards(engine);
    return new Tree(engine, this.informationSets, this.rewards, rng, seat, options, rollout);
  }
}
