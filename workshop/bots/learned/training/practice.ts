import { RulesError } from "../../../../dsl/source.ts";
import type { Director, Engine } from "../../../../interpreter/engine.ts";
import { aimOf, HEAD } from "../../../../interpreter/runtime.ts";
import { type Model, Trail, WEIGHT_SHIFT, WEIGHTS } from "../features/model.ts";
import { Standpoint } from "../features/standpoint.ts";
import { Actor } from "../play/actor.ts";
import { Critic } from "../play/critic.ts";
import { weightsOf } from "../play/policy.ts";
import type { Syllabus } from "../play/syllabus.ts";
import { engineOf, Luck } from "../play/table.ts";
import { TrainingFault } from "./faults.ts";
import { Samples } from "./samples.ts";
import { SETTINGS, WORK } from "./settings.ts";
import type { Training } from "./training.ts";

/** What is kept of a game that is longer or wider than this is its beginning. */
const MOST_CELLS_KEPT = 2_000_000;

/** These are empty between batches, so all trainings share them. */
let gradients = new Float32Array(0);
let touched = new Int32Array(0);

/** The seed of one of a training's runs of games. None is a seed that a person would give. */
export function seedOf({ course: { seed, index } }: Training, run: number): number {
  return (seed % 2 ** 32) + 2 ** 32 * (1 + run + 4 * index + 4096 * (Math.floor(Math.abs(seed) / 2 ** 32) % 256));
}

/** A game that goes wrong ends the training, since a bot that learnt only from the others would have learnt another game. */
export function playThrough(engine: Engine, director: Director, at: Standpoint, luck: Luck): void {
  at.work += WORK.game + (engine.program.layout.tableSize >> 4);
  try {
    engine.play(director);
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    throw new TrainingFault(error, engine.program, { seed: luck.seed, index: luck.index }, engine.lastPicks);
  }
}

/** A run of one seat's decisions, with no chance, no other seat and no repeat of its first choice between. They share their credit. */
interface Turn {
  seat: number;
  value: number;
  /** Its cells in the trail. */
  from: number;
  to: number;
  /** What the game came to give it, less `value`. */
  advantage: number;
  /** Likewise, but trusting the estimates sooner. It is less noisy, so features are judged by it. */
  surprise: number;
  /** Whether any of its picks was sampled, and if so, how the estimate had changed when the next turn began. */
  isSampled: boolean;
  change: number;
  /** Its first row in the survey of each of the critic's sections. */
  surveyed: number[] | undefined;
}

interface Pick {
  turn: Turn;
  from: number;
  width: number;
  /** Its first row among the odds. */
  first: number;
  options: number;
  position: number;
  survey: Samples | undefined;
  surveyed: number;
}

/** Plays a training's games, and learns from each by policy gradient. It must be made afresh when the features change. */
export class Practice implements Director {
  readonly at: Standpoint;
  readonly actor: Actor;
  readonly critic: Critic;
  /** While it is there, decisions are written down in it. */
  samples?: Map<Model, Samples>;
  entropy = 0;
  private readonly engine: Engine;
  private readonly luck: Luck;
  private readonly partners: (Actor | undefined)[];
  private readonly seats: (Actor | undefined)[];
  private readonly trail = new Trail();
  /** Both are used again from game to game. */
  private readonly turns: Turn[] = [];
  private readonly picks: Pick[] = [];
  private turnCount = 0;
  private pickCount = 0;
  /** For each option that was weighed, its odds, and how far its score is above the average times those odds. */
  private odds = new Float64Array(1024);
  private rowCount = 0;
  private turnSeat = -1;
  private turnModel: Model | undefined;
  private touchedCount = 0;
  /** The work that has gone on samples. */
  private readonly sampled = { ofActor: 0, ofCritic: 0 };
  private readonly returns: Float64Array;

  constructor(
    syllabus: Syllabus,
    private readonly training: Training,
  ) {
    const { policy, weights, partners } = training;
    if (gradients.length === 0) [gradients, touched] = [new Float32Array(WEIGHTS), new Int32Array(WEIGHTS + 1)];
    this.engine = engineOf(syllabus);
    this.at = new Standpoint(this.engine);
    this.actor = new Actor(syllabus, policy, weights);
    this.critic = new Critic(syllabus, policy, weights);
    this.luck = new Luck(partners.length);
    this.partners = partners.map((partner) =>
      partner === "learner"
        ? this.actor
        : partner === "random"
          ? undefined
          : new Actor(syllabus, partner, weightsOf(partner)),
    );
    this.seats = [...this.partners];
    this.returns = new Float64Array(2 * partners.length);
  }

  /** Plays a batch of games, and then moves the weights. */
  batch(mostWork: number): void {
    const { training, at } = this;
    const [enough, until] = [training.decisions + SETTINGS.batch, at.work + mostWork];
    try {
      do this.playGame();
      while (training.decisions < enough && at.work < until);
    } finally {
      // A fault must not leave gradients behind for the next training.
      this.step();
    }
  }

  decide(seat: number, options: number): number {
    const { actor, at, trail, luck } = this;
    this.training.decisions++;
    at.work += WORK.decision + 4 * options;
    if (seat !== this.turnSeat) this.turnSeat = -1;
    if (options === 1 || this.seats[seat] !== actor || trail.length > MOST_CELLS_KEPT)
      return luck.pick(this.seats[seat], at, seat, options);
    const from = trail.length;
    actor.weigh(at, seat, options, trail);
    const position = actor.holderOf(luck.ofSeat(seat, actor.total));
    if (actor.model) this.notePick(actor.model, seat, from, options, position);
    return position;
  }

  chance(size: number): number {
    this.turnSeat = -1;
    this.at.work += WORK.chance;
    return this.luck.ofChance(size);
  }

  private playGame(): void {
    const { training, luck, seats, partners, engine } = this;
    const index = training.games++;
    luck.begin(seedOf(training, 0), index);
    const isMixed =
      (index % 100) / 100 < SETTINGS.mixedGames && partners.length > 1 && partners.every((each) => each === this.actor);
    const [learner, others] = isMixed ? [luck.ofSeat(0, seats.length), luck.ofSeat(0, 2 ** seats.length)] : [0, -1];
    for (let seat = 0; seat < seats.length; seat++)
      seats[seat] =
        !isMixed || seat === learner || ((others >> seat) & (others >> learner) & 1 && seats.length > 2)
          ? partners[seat]
          : undefined;
    this.trail.length = this.turnCount = this.pickCount = this.rowCount = 0;
    this.turnSeat = -1;
    playThrough(engine, this, this.at, luck);
    if (!isMixed) training.endings[engine.state[HEAD.outcome]!]!++;
    this.creditTurns();
    this.creditPicks();
    this.at.work += WORK.weight * this.trail.length;
  }

  private notePick(model: Model, seat: number, from: number, options: number, position: number): void {
    const { actor, picks, rowCount } = this;
    const { tickets, scores, total } = actor;
    if (2 * (rowCount + options) > this.odds.length) {
      const larger = new Float64Array(4 * (rowCount + options));
      larger.set(this.odds);
      this.odds = larger;
    }
    const { odds } = this;
    const perTicket = 1 / total;
    let average = 0;
    for (let row = 0; row < options; row++) if (tickets[row] !== 0) average += tickets[row]! * perTicket * scores[row]!;
    for (let row = 0; row < options; row++) {
      const share = (odds[2 * (rowCount + row)] = tickets[row]! * perTicket);
      odds[2 * (rowCount + row) + 1] = share === 0 ? 0 : share * (scores[row]! - average);
    }
    const before = this.at.work;
    const survey =
      this.samples && this.sampled.ofActor < SETTINGS.actorSampling * this.played() ? this.samplesOf(model) : undefined;
    const surveyed = survey ? survey.record(this.at, actor.rows, this.training.games) : -1;
    this.sampled.ofActor += this.at.work - before;
    if (this.turnSeat !== seat || this.turnModel === model) this.beginTurn(seat, model);
    const turn = this.turns[this.turnCount - 1]!;
    if (this.pickCount === picks.length)
      picks.push({ turn, from, width: 0, first: 0, options, position, survey, surveyed });
    const pick = picks[this.pickCount++]!;
    turn.isSampled ||= survey !== undefined;
    pick.turn = turn;
    pick.from = from;
    pick.width = model.features.length;
    pick.first = rowCount;
    pick.options = options;
    pick.position = position;
    pick.survey = survey;
    pick.surveyed = surveyed;
    this.rowCount += options;
  }

  private beginTurn(seat: number, model: Model): void {
    const { turns, trail, critic, at } = this;
    if (this.turnCount === turns.length)
      turns.push({
        seat,
        value: 0.5,
        from: 0,
        to: 0,
        advantage: 0.5,
        surprise: 0.5,
        isSampled: false,
        change: 0.5,
        surveyed: undefined,
      });
    const last = this.turnCount > 0 ? turns[this.turnCount - 1] : undefined;
    if (last?.isSampled && this.training.surveys % 2 === SETTINGS.parity)
      last.change = critic.value(at, last.seat) - last.value;
    const turn = turns[this.turnCount++]!;
    turn.isSampled = false;
    turn.change = Number.NaN;
    turn.seat = this.turnSeat = seat;
    this.turnModel = model;
    turn.from = trail.length;
    turn.value = critic.value(at, seat, trail);
    turn.to = trail.length;
    turn.surveyed =
      this.samples && this.sampled.ofCritic < SETTINGS.criticSampling * this.played()
        ? this.sampleTurn(seat)
        : undefined;
  }

  private played(): number {
    return this.at.work - this.sampled.ofActor - this.sampled.ofCritic;
  }

  private sampleTurn(seat: number): number[] {
    const { critic, at, training } = this;
    const before = at.work;
    const firstRows = critic.sections.map(({ model, rows }) =>
      this.samplesOf(model).record(at, rows[seat]!, training.games),
    );
    this.sampled.ofCritic += at.work - before;
    return firstRows;
  }

  private samplesOf(model: Model): Samples {
    const samples = this.samples as Map<Model, Samples>;
    return samples.get(model) ?? samples.set(model, new Samples(model.catalogue)).get(model)!;
  }

  private add(from: number, to: number, nudge: number): void {
    const { hashes } = this.trail;
    const [sums, list] = [gradients, touched];
    let count = this.touchedCount;
    for (let index = from; index < to; index++) {
      const cell = hashes[index]! >>> WEIGHT_SHIFT;
      const before = sums[cell]!;
      if (before === 0 && count < WEIGHTS) list[count++] = cell;
      sums[cell] = before + nudge;
    }
    this.touchedCount = count;
  }

  private creditTurns(): void {
    const { returns, turns, engine } = this;
    const { centre, scale } = this.training.policy.aim;
    const { lambda } = SETTINGS;
    const surveyLambda = this.training.surveys < SETTINGS.earlySurveys ? lambda : SETTINGS.surveyLambda;
    for (let seat = 0; seat < this.seats.length; seat++)
      returns[2 * seat] = returns[2 * seat + 1] = (aimOf(engine, seat) - centre) / scale;
    for (let index = this.turnCount - 1; index >= 0; index--) {
      const turn = turns[index]!;
      turn.advantage = returns[2 * turn.seat]! - turn.value;
      turn.surprise = returns[2 * turn.seat + 1]! - turn.value;
      returns[2 * turn.seat] = turn.value + lambda * turn.advantage;
      returns[2 * turn.seat + 1] = turn.value + surveyLambda * turn.surprise;
      this.add(turn.from, turn.to, turn.advantage);
      if (turn.surveyed) this.reportTurn(turn, turn.surveyed);
    }
  }

  private reportTurn({ seat, surprise }: Turn, firstRows: number[]): void {
    for (const [section, { model, rows }] of this.critic.sections.entries()) {
      const first = firstRows[section]!;
      this.samplesOf(model).nudges.fill(surprise, first, first + rows[seat]!.count);
    }
  }

  private creditPicks(): void {
    const { picks, odds, entropy } = this;
    for (let index = 0; index < this.pickCount; index++) {
      const { turn, from, width, first, options, position, survey, surveyed } = picks[index]!;
      for (let row = 0; row < options; row++) {
        const at = 2 * (first + row);
        const nudge = turn.advantage * (Number(row === position) - odds[at]!) - entropy * odds[at + 1]!;
        if (nudge > 1e-4 || nudge < -1e-4) this.add(from + row * width, from + (row + 1) * width, nudge);
        if (surveyed >= 0)
          survey!.nudges[surveyed + row] =
            (Number.isNaN(turn.change) ? turn.surprise : turn.change) * (Number(row === position) - odds[at]!) -
            SETTINGS.surveyEntropy * entropy * odds[at + 1]!;
      }
    }
  }

  /** Adagrad. */
  private step(): void {
    const { weights, squares } = this.training;
    const { rate, damping } = SETTINGS;
    for (let index = 0; index < this.touchedCount; index++) {
      const cell = touched[index]!;
      const gradient = gradients[cell]!;
      gradients[cell] = 0;
      weights[cell]! += (rate * gradient) / Math.sqrt(damping + (squares[cell]! += gradient * gradient));
    }
    if (this.touchedCount === WEIGHTS) gradients.fill(0);
    this.at.work += 10 * this.touchedCount;
    this.touchedCount = 0;
  }
}
