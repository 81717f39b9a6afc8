import type { Director, Engine } from "../../../../interpreter/engine.ts";
import { aimOf } from "../../../../interpreter/runtime.ts";
import { Standpoint } from "../features/standpoint.ts";
import type { Actor } from "../play/actor.ts";
import type { Syllabus } from "../play/syllabus.ts";
import { engineOf, Luck } from "../play/table.ts";
import { playThrough } from "./practice.ts";
import { WORK } from "./settings.ts";

/** Plays games that nothing is learnt from: at random, or with an actor in one seat. */
export class Trials implements Director {
  readonly at: Standpoint;
  decisions = 0;
  private readonly engine: Engine;
  private readonly luck: Luck;
  private seat = -1;

  constructor(
    syllabus: Syllabus,
    private readonly actor?: Actor,
  ) {
    this.engine = engineOf(syllabus);
    this.at = new Standpoint(this.engine);
    this.luck = new Luck(syllabus.program.players);
  }

  /** Gives a seat's aim. */
  play(seed: number, index: number, seat: number, isActor: boolean): number {
    this.luck.begin(seed, index);
    this.seat = isActor ? seat : -1;
    playThrough(this.engine, this, this.at, this.luck);
    return aimOf(this.engine, seat);
  }

  decide(seat: number, options: number): number {
    this.decisions++;
    this.at.work += WORK.decision + 4 * options;
    return this.luck.pick(seat === this.seat ? this.actor : undefined, this.at, seat, options);
  }

  chance(size: number): number {
    this.at.work += WORK.chance;
    return this.luck.ofChance(size);
  }
}

/** The mean of some numbers, and their standard deviation. */
export function spreadOf(numbers: readonly number[]): { mean: number; deviation: number } {
  const mean = numbers.reduce((sum, each) => sum + each, 0) / Math.max(1, numbers.length);
  const squares = numbers.reduce((sum, each) => sum + (each - mean) * (each - mean), 0);
  return { mean, deviation: Math.sqrt(squares / Math.max(1, numbers.length - 1)) };
}
