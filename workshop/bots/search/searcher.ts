import { Engine, type EngineName } from "../../../interpreter/engine.ts";
import type { Observation, Program } from "../../../interpreter/runtime.ts";
import { Beliefs, metropolisMove } from "./beliefs.ts";
import { Evidence } from "./evidence.ts";
import { InformationSet } from "./information-set.ts";
import { Tree } from "./mcts.ts";
import { Rewards } from "./rewards.ts";
import type { Rng } from "./rng.ts";
import type { World } from "./world.ts";
import { WorldReplay } from "./world-replay.ts";

export interface Effort {
  /** How many worlds are kept from one turn to the next. */
  size: number;
  /** How many are made from each of those, each so many Metropolis moves on from the last. */
  samples: number;
  moves: number;
}

const searchers: Record<EngineName, WeakMap<Program, Searcher>> = { fast: new WeakMap(), reference: new WeakMap() };

/** Imagines and searches the games of one program. It is given only observations, and what it keeps only saves time. */
export class Searcher {
  private readonly beliefs = new Map<number, Beliefs>();
  private informationSets?: InformationSet[];
  private rewards?: Rewards;

  constructor(readonly engine: Engine) {}

  /** One for each program, because generated code takes a while to get fast. */
  static of(program: Program, engine: EngineName = "fast"): Searcher {
    const made = searchers[engine];
    if (!made.has(program)) made.set(program, new Searcher(new Engine(program, engine)));
    return made.get(program)!;
  }

  /** Equally likely worlds that agree with the observations. There are few if nothing is hidden, and none if none was found. */
  imagine(seat: number, observations: readonly Observation[], { size, samples, moves }: Effort, rng: Rng): World[] {
    const { engine, beliefs } = this;
    const evidence = new Evidence(engine.program, seat, observations);
    if (!beliefs.has(size)) beliefs.set(size, new Beliefs(engine, size));
    const { worlds, sightings } = beliefs.get(size)!.of(evidence);
    const replay = new WorldReplay(engine, evidence, observations.length, rng, sightings);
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
    const { engine } = this;
    const { program } = engine;
    this.informationSets ??= Array.from({ length: program.players }, (_, each) => new InformationSet(program, each));
    this.rewards ??= new Rewards(engine);
    const tree = new Tree(engine, this.informationSets, this.rewards, rng, seat, options);
    for (let left = games; left > 0 && !tree.isFutile && !tree.isSettled(left); left--) tree.explore(rng.oneOf(worlds));
    return tree.best();
  }
}
