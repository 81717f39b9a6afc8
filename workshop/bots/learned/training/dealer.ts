import { RulesError } from "../../../../dsl/source.ts";
import type { Director, Engine } from "../../../../interpreter/engine.ts";
import type { Game } from "../../../../interpreter/game.ts";
import { Standpoint } from "../features/standpoint.ts";
import type { Actor } from "../play/actor.ts";
import { Syllabus } from "../play/syllabus.ts";
import { engineOf, Luck } from "../play/table.ts";
import { WORK } from "./settings.ts";
import type { Course } from "./training.ts";

const RUNS = ["practice", "trials"] as const;

/** The seed of one of a training's runs of games. None is a seed that a person would give. */
export function seedOf({ seed, index }: Course, run: (typeof RUNS)[number]): number {
  const high = 1 + RUNS.indexOf(run) + RUNS.length * index + 4096 * (Math.floor(Math.abs(seed) / 2 ** 32) % 256);
  return (seed % 2 ** 32) + 2 ** 32 * high;
}

/** Plays a training's games with an actor or a random player in each seat, and counts their work in its standpoint. */
export class Dealer implements Director {
  readonly engine: Engine;
  readonly at: Standpoint;
  readonly seats: (Actor | undefined)[];
  decisions = 0;
  protected readonly luck: Luck;
  private readonly positions: number[] = [];
  private picked = 0;

  constructor(
    private readonly game: Game,
    players: number,
    private readonly workPerDecision: number,
  ) {
    this.engine = engineOf(Syllabus.of(game, players));
    this.at = new Standpoint(this.engine);
    this.seats = Array.from({ length: players }, () => undefined);
    this.luck = new Luck(players);
  }

  /** Rules that go wrong throw a PlayError, whose record leads to the fault. */
  play(seed: number, index: number): void {
    this.luck.begin(seed, index);
    this.picked = 0;
    this.at.work += WORK.game + (this.engine.program.layout.tableSize >> 4);
    try {
      this.engine.play(this);
    } catch (error) {
      if (error instanceof RulesError) this.replay(seed, index);
      throw error;
    }
  }

  decide(seat: number, options: number): number {
    this.decisions++;
    this.at.work += this.workPerDecision + WORK.option * options;
    return (this.positions[this.picked++] = this.pick(seat, options));
  }

  chance(size: number): number {
    this.at.work += WORK.chance;
    return this.luck.ofChance(size);
  }

  protected pick(seat: number, options: number): number {
    return this.luck.pick(this.seats[seat], this.at, seat, options);
  }

  private replay(seed: number, index: number): void {
    const match = this.game.start({ players: this.seats.length, seed, index });
    for (const pick of this.positions.slice(0, this.picked)) {
      const [decision] = match.pending;
      if (decision) match.choose(decision.seat, decision.options[pick]?.id ?? "");
    }
  }
}
