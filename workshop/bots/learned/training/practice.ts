import type { Game } from "../../../../interpreter/game.ts";
import { absorb, aimOf, HEAD } from "../../../../interpreter/runtime.ts";
import { type Model, Trail } from "../features/model.ts";
import { Actor } from "../play/actor.ts";
import { Critic } from "../play/critic.ts";
import { weightsOf } from "../play/policy.ts";
import { Syllabus } from "../play/syllabus.ts";
import { Dealer, seedOf } from "./dealer.ts";
import { Gradients } from "./gradients.ts";
import type { Sample, Sampler } from "./sampler.ts";
import { SETTINGS, WORK } from "./settings.ts";
import type { Training } from "./training.ts";

/** Of a game that is longer or wider than this, only the beginning is learnt from. */
const MOST_CELLS_KEPT = 2_000_000;

/** A run of one seat's decisions, with no chance, no other seat and no repeat of its first choice between. They share their credit. */
class Turn {
  seat = 0;
  /** The critic's estimate at its start, and the stretch of the trail that made it. */
  value = 0.5;
  from = 0;
  to = 0;
  /** What came of it, less `value`. */
  advantage = 0.5;
  /** Likewise, as a survey judges it. */
  surprise = 0.5;
  hasSampledPick = false;
  /** How the estimate had changed when the next turn began, if a survey goes by that. */
  change = Number.NaN;
  samples: Sample[] | undefined;
}

class Pick {
  /** Where its options start in the trail, and among the odds. */
  from = 0;
  first = 0;
  width = 0;
  options = 0;
  position = 0;
  turn = 0;
  sample: Sample | undefined;
}

/** Plays a training's games, and learns from each by policy gradient. It must be made afresh when the features change. */
export class Practice extends Dealer {
  readonly critic: Critic;
  sampler: Sampler | undefined;
  /** How much mixed play is worth. */
  entropy = 0.5;
  private readonly actor: Actor;
  private readonly partners: (Actor | undefined)[];
  private readonly gradients = Gradients.emptied();
  private readonly trail = new Trail();
  /** Both are used again from game to game. */
  private readonly turns: Turn[] = [];
  private readonly picks: Pick[] = [];
  private turnCount = 0;
  private pickCount = 0;
  /** For each option that was weighed, its odds, and those times how far its score is above the average. */
  private odds = new Float64Array(1024);
  private rowCount = 0;
  private turnSeat = -1;
  private turnModel: Model | undefined;
  /** For each seat, what has come after the turn being credited: for learning, and for a survey. */
  private readonly returns: Float64Array;

  constructor(
    game: Game,
    private readonly training: Training,
  ) {
    const { policy, weights, partners, workPerDecision } = training;
    super(game, partners.length, workPerDecision);
    const syllabus = Syllabus.of(game, partners.length);
    this.actor = new Actor(syllabus, policy, weights);
    this.critic = new Critic(syllabus, policy, weights);
    this.partners = partners.map((partner) => {
      if (typeof partner === "object") return new Actor(syllabus, partner, weightsOf(partner));
      return partner === "learner" ? this.actor : undefined;
    });
    this.returns = new Float64Array(2 * partners.length);
  }

  /** Plays a batch of games, and then moves the weights. In a share of those of self-play, some seats play at random. */
  batch(mixedShare: number): void {
    const { training, at, partners } = this;
    const [seed, start] = [seedOf(training.course, "practice"), at.work];
    const mixed = partners.length > 1 && partners.every((each) => each === this.actor) ? mixedShare * 256 : 0;
    this.decisions = 0;
    do this.practise(seed, training.games++, mixed);
    while (this.decisions < SETTINGS.batch && at.work - start < training.budget / SETTINGS.fewestBatches);
    at.work += this.gradients.apply(training);
    training.decisions += this.decisions;
    training.spent += at.work - start;
  }

  override chance(size: number): number {
    this.turnSeat = -1;
    return super.chance(size);
  }

  protected override pick(seat: number, options: number): number {
    const { actor, trail } = this;
    if (seat !== this.turnSeat) this.turnSeat = -1;
    if (options === 1 || this.seats[seat] !== actor || trail.length > MOST_CELLS_KEPT) return super.pick(seat, options);
    const from = trail.length;
    actor.weigh(this.at, seat, options, trail);
    const position = actor.holderOf(this.luck.ofSeat(seat, actor.total));
    if (actor.model) this.notePick(actor.model, seat, from, position);
    return position;
  }

  private practise(seed: number, index: number, mixedIn256: number): void {
    const { seats, partners, training } = this;
    const bits = absorb(absorb(index, 0), 0) >>> 1;
    const isMixed = (bits & 255) < mixedIn256;
    const learners = isMixed
      ? (1 << ((bits >>> 8) % seats.length)) | (bits & 256 && seats.length > 2 ? absorb(bits, 0) : 0)
      : -1;
    for (let seat = 0; seat < seats.length; seat++) seats[seat] = learners & (1 << seat) ? partners[seat] : undefined;
    this.trail.length = this.turnCount = this.pickCount = this.rowCount = 0;
    this.turnSeat = -1;
    this.play(seed, index);
    if (!isMixed) training.endings[this.engine.state[HEAD.outcome]!]!++;
    this.creditTurns();
    this.creditPicks();
  }

  private notePick(model: Model, seat: number, from: number, position: number): void {
    const { rows } = this.actor;
    if (this.pickCount === this.picks.length) this.picks.push(new Pick());
    const pick = this.picks[this.pickCount++]!;
    pick.from = from;
    pick.first = this.rowCount;
    pick.width = model.features.length;
    pick.options = rows.count;
    pick.position = position;
    pick.sample = this.sampler?.decision(model, rows, this.training.games);
    this.noteOdds();
    if (this.turnSeat !== seat || this.turnModel === model) this.beginTurn(seat, model);
    pick.turn = this.turnCount - 1;
    if (pick.sample) this.turns[pick.turn]!.hasSampledPick = true;
    this.at.work += WORK.pick + WORK.odds * rows.count;
  }

  private noteOdds(): void {
    const { tickets, scores, total, rows } = this.actor;
    const first = 2 * this.rowCount;
    this.rowCount += rows.count;
    if (2 * this.rowCount > this.odds.length) {
      const larger = new Float64Array(4 * this.rowCount);
      larger.set(this.odds);
      this.odds = larger;
    }
    const { odds } = this;
    const perTicket = 1 / total;
    let average = 0;
    for (let row = 0; row < rows.count; row++)
      average += (odds[first + 2 * row] = tickets[row]! * perTicket) * scores[row]!;
    for (let row = 0; row < rows.count; row++)
      odds[first + 2 * row + 1] = odds[first + 2 * row]! * (scores[row]! - average);
  }

  private beginTurn(seat: number, model: Model): void {
    const { turns, trail, critic, at, sampler } = this;
    const last = sampler?.plan.isShortSighted ? turns[this.turnCount - 1] : undefined;
    if (last?.hasSampledPick) last.change = critic.value(at, last.seat) - last.value;
    if (this.turnCount === turns.length) turns.push(new Turn());
    const turn = turns[this.turnCount++]!;
    turn.seat = this.turnSeat = seat;
    this.turnModel = model;
    turn.hasSampledPick = false;
    turn.change = Number.NaN;
    turn.from = trail.length;
    turn.value = critic.value(at, seat, trail);
    turn.to = trail.length;
    turn.samples = sampler?.position(critic, seat, this.training.games);
  }

  /** TD(λ), from the end of the game back. */
  private creditTurns(): void {
    const { returns, turns, engine, sampler } = this;
    const { centre, scale } = this.training.policy.aim;
    const { lambda } = SETTINGS;
    for (let seat = 0; seat < this.seats.length; seat++)
      returns[2 * seat] = returns[2 * seat + 1] = (aimOf(engine, seat) - centre) / scale;
    for (let index = this.turnCount - 1; index >= 0; index--) {
      const turn = turns[index]!;
      turn.advantage = returns[2 * turn.seat]! - turn.value;
      returns[2 * turn.seat] = turn.value + lambda * turn.advantage;
      this.gradients.add(this.trail, turn.from, turn.to, turn.advantage);
      if (!sampler) continue;
      turn.surprise = returns[2 * turn.seat + 1]! - turn.value;
      returns[2 * turn.seat + 1] = turn.value + sampler.plan.lambda * turn.surprise;
      for (const { nudges, first, count } of turn.samples ?? []) nudges.fill(turn.surprise, first, first + count);
    }
  }

  private creditPicks(): void {
    const { picks, odds, entropy, gradients, trail } = this;

    for (let index = 0; index < this.pickCount; index++) {
      const { turn, from, width, first, options, position, sample } = picks[index]!;
      const { advantage, surprise, change } = this.turns[turn]!;

      for (let row = 0; row < options; row++) {
        const direction = (row === position ? 1 : 0) - odds[2 * (first + row)]!;
        const nudge = advantage * direction - entropy * odds[2 * (first + row) + 1]!;
        gradients.add(trail, from + row * width, from + (row + 1) * width, nudge);
        if (sample) sample.nudges[sample.first + row] = (Number.isNaN(change) ? surprise : change) * direction;
      }
    }
  }
}
