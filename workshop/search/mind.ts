import { Engine } from "../../interpreter/engine.ts";
import type { Program } from "../../interpreter/lowered.ts";
import type { Observation } from "../../interpreter/observations.ts";
import { Beliefs, stir } from "./beliefs.ts";
import { Evidence } from "./evidence.ts";
import type { Luck } from "./luck.ts";
import { Retelling } from "./retelling.ts";
import { Rewards } from "./rewards.ts";
import { Sight } from "./sight.ts";
import { Tree } from "./tree.ts";
import type { World } from "./world.ts";

const minds = new WeakMap<Program, Mind>();

/** Imagines and searches the games of one program. It is given only observations, and what it keeps only saves time. */
export class Mind {
  readonly engine: Engine;
  private readonly beliefs = new Map<number, Beliefs>();
  private sights?: Sight[];
  private rewards?: Rewards;

  constructor(program: Program, engine = new Engine(program)) {
    this.engine = engine;
  }

  /** One for each program, because generated code takes a while to get fast. */
  static of(program: Program): Mind {
    if (!minds.has(program)) minds.set(program, new Mind(program));
    return minds.get(program)!;
  }

  /**
   * Up to `size` equally likely worlds that agree with the observations, each then stirred so many times.
   * There is just one if nothing is hidden, and none if none was found.
   */
  imagine(seat: number, observations: readonly Observation[], size: number, luck: Luck, stirs = 1): World[] {
    const { engine, beliefs } = this;
    const evidence = new Evidence(engine.program, seat, observations);
    if (!beliefs.has(size)) beliefs.set(size, new Beliefs(engine, size));
    const { worlds, sightings } = beliefs.get(size)!.of(evidence);
    const retelling = new Retelling(evidence, observations.length, luck, sightings);
    return worlds.map((first) => {
      let world = first;
      for (let move = 0; move < stirs; move++) world = stir(engine, retelling, world);
      return world;
    });
  }

  /** The best of a seat's options, after playing the worlds on for so many games. */
  search(seat: number, options: number, worlds: readonly World[], games: number, luck: Luck): number {
    const { engine } = this;
    const { program } = engine;
    this.sights ??= Array.from({ length: program.players }, (_, each) => new Sight(program, each));
    this.rewards ??= new Rewards(engine);
    const tree = new Tree(engine, this.sights, this.rewards, luck, seat, options);
    for (let game = 0; game < games; game++) tree.explore(luck.oneOf(worlds));
    return tree.best();
  }
}
