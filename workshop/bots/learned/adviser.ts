import type { EngineName } from "../../../interpreter/engine.ts";
import type { Game } from "../../../interpreter/game.ts";
import type { Execution } from "../../../interpreter/runtime.ts";
import { optionCount, type Program } from "../../../interpreter/runtime.ts";
import { Standpoint } from "./features/standpoint.ts";
import { Actor } from "./play/actor.ts";
import { Critic } from "./play/critic.ts";
import { type Policy, weightsOf } from "./play/policy.ts";
import { Syllabus } from "./play/syllabus.ts";

/** The game lowered with the knowledge and the journal that a policy reads. Its picks and observations are the plain program's. */
export function learningProgram(game: Game, players: number): Program {
  return Syllabus.of(game, players).program;
}

/** Says what a policy makes of whatever position lies in an engine or machine of `learningProgram`. */
export class Adviser {
  private readonly at: Standpoint;
  private readonly actor: Actor;
  private readonly critic: Critic;

  constructor(game: Game, policy: Policy, exec: Execution, engine?: EngineName) {
    const syllabus = Syllabus.of(game, exec.program.players);
    this.at = new Standpoint(exec);
    this.actor = new Actor(syllabus, policy, weightsOf(policy), engine);
    this.critic = new Critic(syllabus, policy, weightsOf(policy), engine);
  }

  /** A waiting seat's odds of each position, from what that seat knows: its `tickets` out of `total`. They last until the next call. */
  weigh(seat: number): Pick<Actor, "tickets" | "total" | "holderOf" | "odds"> {
    this.actor.weigh(this.at, seat, optionCount(this.at.exec, seat));
    return this.actor;
  }

  /** The aim that any seat can expect from here. It is all-seeing, and best where that seat's turn begins. */
  estimate(seat: number): number {
    return this.critic.aim(this.at, seat);
  }
}
