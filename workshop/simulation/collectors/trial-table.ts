import { RulesError } from "../../../dsl/source.ts";
import { type Director, type Engine, STOP } from "../../../interpreter/engine.ts";
import { aimOf } from "../../../interpreter/runtime.ts";
import { Standpoint } from "../../bots/learned/features/standpoint.ts";
import { Actor } from "../../bots/learned/play/actor.ts";
import type { NarrowBan } from "../../bots/learned/play/bans.ts";
import { type Policy, weightsOf } from "../../bots/learned/play/policy.ts";
import { Syllabus } from "../../bots/learned/play/syllabus.ts";
import { engineOf, Luck } from "../../bots/learned/play/table.ts";
import type { Setup } from "./collector.ts";
import { type Thing, Things } from "./things.ts";

/** Is shown what each player and chance would pick, and gives what they do pick. */
export interface Meddler {
  decide?(seat: number, options: number, pick: number): number;
  chance?(size: number, entry: number): number;
  /** Someone else for a seat, for this decision. */
  actorFor?(seat: number): Actor | undefined;
}

export function banOf({ choice, kind, value, through, role }: Thing, seat: number): NarrowBan {
  const played = role?.variable.variable.type;
  return {
    seat,
    choice: choice.id,
    option: (kind?.members ?? choice.words)[value - 1]!.id,
    ...(through && { through: through.variable.id }),
    ...(played?.is === "item" && {
      role: { variable: role!.variable.variable.id, is: played.kind.members[role!.value - 1]!.id },
    }),
  };
}

/** Plays a learnt table's games again and again with the same luck. Left alone, each is the very game that the run has. */
export class TrialTable implements Director {
  readonly engine: Engine;
  readonly things: Things;
  readonly players: number;
  readonly at: Standpoint;
  decisions = 0;
  private readonly syllabus: Syllabus;
  private readonly luck: Luck;
  private readonly actors = new Map<Policy, Map<Thing | undefined, Actor>>();
  private actor?: Actor;
  private meddler: Meddler = {};
  private longest = Infinity;

  constructor(private readonly setup: Setup) {
    this.players = setup.program.players;
    this.syllabus = Syllabus.of(setup.game, this.players);
    this.engine = engineOf(this.syllabus, setup.engine);
    this.things = new Things(this.engine.program);
    this.at = new Standpoint(this.engine);
    this.luck = new Luck(this.players);
  }

  /** Someone who plays by a policy in any seat, and takes the thing only when there is nothing else. */
  actorOf(policy: Policy, without?: Thing): Actor {
    const known = this.actors.get(policy) ?? new Map<Thing | undefined, Actor>();
    this.actors.set(policy, known);
    if (!known.has(without)) {
      const bans = without ? Array.from({ length: this.players }, (_, seat) => banOf(without, seat)) : [];
      known.set(without, new Actor(this.syllabus, { ...policy, bans }, weightsOf(policy), this.setup.engine));
    }
    return known.get(without)!;
  }

  /** Says whether the game ended, within so many decisions and with no fault in the rules. */
  play(policy: Policy, seed: number, index: number, meddler: Meddler, longest = Infinity): boolean {
    [this.actor, this.meddler, this.longest, this.decisions] = [this.actorOf(policy), meddler, longest, 0];
    this.luck.begin(seed, index);
    try {
      return this.engine.play(this);
    } catch (error) {
      if (error instanceof RulesError) return false;
      throw error;
    }
  }

  /** A seat's aim times the number of players, which is a whole number, so that sums of it are exact. */
  payoff(seat: number): number {
    return Math.round(aimOf(this.engine, seat) * this.players);
  }

  decide(seat: number, options: number): number {
    const { meddler } = this;
    if (++this.decisions > this.longest) return STOP;
    const pick = this.luck.pick(meddler.actorFor?.(seat) ?? this.actor, this.at, seat, options);
    return meddler.decide?.(seat, options, pick) ?? pick;
  }

  chance(size: number): number {
    const entry = this.luck.ofChance(size);
    return this.meddler.chance?.(size, entry) ?? entry;
  }
}
