import { RulesError } from "../../../../dsl/source.ts";
import type { Director, Engine } from "../../../../interpreter/engine.ts";
import { aimOf, HEAD } from "../../../../interpreter/runtime.ts";
import { type Model, Trail, WEIGHTS } from "../features/model.ts";
import { Standpoint } from "../features/standpoint.ts";
import { Actor } from "../play/actor.ts";
import { Critic } from "../play/critic.ts";
import { weightsOf } from "../play/policy.ts";
import type { Syllabus } from "../play/syllabus.ts";
import { engineOf, Luck } from "../play/table.ts";
import { SETTINGS, WORK } from "./settings.ts";
import { Survey } from "./survey.ts";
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

/** A game that goes wrong teaches nothing. It is left to the games that count to report the fault. */
export function playsThrough(engine: Engine, director: Director, at: Standpoint): boolean {
  at.work += WORK.game + (engine.program.layout.tableSize >> 4);
  try {
    return engine.play(director);
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    at.work += WORK.fault;
    return false;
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
  survey: Survey | undefined;
  surveyed: number;
}

/** Plays a training's games, and learns from each by policy gradient. It must be made afresh when the features change. */
export class Practice implements Director {
  readonly at: Standpoint;
  readonly actor: Actor;
  readonly critic: Critic;
  /** While it is there, decisions are written down in it. */
  surveys?: Map<Model, Survey>;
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
    this.returns = new Float64Array(partners.length);
  }

  /** Plays a batch of games, and then moves the weights. */
  batch(mostWork: number): void {
    const { training, at } = this;
    const [enough, until] = [training.decisions + SETTINGS.batch, at.work + mostWork];
    do this.playGame();
    while (training.decisions < enough && at.work < until);
    this.step();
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
    const [learner, others] = isMixed ? [luck.ofChance(seats.length), luck.ofChance(2 ** seats.length)] : [0, -1];
    for (let seat = 0; seat < seats.length; seat++)
      seats[seat] =
        !isMixed || seat === learner || ((others >> seat) & (others >> learner) & 1 && seats.length > 2)
          ? partners[seat]
          : undefined;
    this.trail.length = this.turnCount = this.pickCount = this.rowCount = 0;
    this.turnSeat = -1;
    if (!playsThrough(engine, this, this.at)) return;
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
    const survey = this.surveys && this.surveyOf(model, true);
    const surveyed = survey ? survey.record(this.at, actor.rows, this.training.games) : -1;
    if (this.turnSeat !== seat || this.turnModel === model) this.beginTurn(seat, model);
    const turn = this.turns[this.turnCount - 1]!;
    if (this.pickCount === picks.length)
      picks.push({ turn, from, width: 0, first: 0, options, position, survey, surveyed });
    const pick = picks[this.pickCount++]!;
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
      turns.push({ seat, value: 0.5, from: 0, to: 0, advantage: 0.5, surveyed: undefined });
    const turn = turns[this.turnCount++]!;
    turn.seat = this.turnSeat = seat;
    this.turnModel = model;
    turn.from = trail.length;
    turn.value = critic.value(at, seat, trail);
    turn.to = trail.length;
    turn.surveyed =
      this.surveys && (this.training.games + seat) % 4 === 0
        ? critic.sections.map((section) =>
            this.surveyOf(section.model, section.model.id !== "me").record(
              at,
              section.rows[seat]!,
              this.training.games,
            ),
          )
        : undefined;
  }

  private surveyOf(model: Model, needsOption: boolean): Survey {
    const surveys = this.surveys as Map<Model, Survey>;
    return surveys.get(model) ?? surveys.set(model, new Survey(model, needsOption)).get(model)!;
  }

  private add(from: number, to: number, nudge: number): void {
    const { cells } = this.trail;
    const [sums, list] = [gradients, touched];
    let count = this.touchedCount;
    for (let index = from; index < to; index++) {
      const cell = cells[index]!;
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
    for (let seat = 0; seat < returns.length; seat++) returns[seat] = (aimOf(engine, seat) - centre) / scale;
    for (let index = this.turnCount - 1; index >= 0; index--) {
      const turn = turns[index]!;
      turn.advantage = returns[turn.seat]! - turn.value;
      returns[turn.seat] = turn.value + lambda * turn.advantage;
      this.add(turn.from, turn.to, (turn.advantage * SETTINGS.criticRate) / SETTINGS.rate);
      if (turn.surveyed) this.reportTurn(turn, turn.surveyed);
    }
  }

  private reportTurn({ seat, advantage }: Turn, firstRows: number[]): void {
    for (const [section, { model, rows }] of this.critic.sections.entries()) {
      const first = firstRows[section]!;
      if (first >= 0) this.surveyOf(model, true).nudges.fill(advantage, first, first + rows[seat]!.count);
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
        if (surveyed >= 0) survey!.nudges[surveyed + row] = nudge;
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
