import { range } from "d3-array";
import { RulesError } from "../../../dsl/source.ts";
import { LEARNING_STRENGTH } from "../../bots/learned/training/training.ts";
import { trainingCount } from "../../bots/trainings.ts";
import { DECISION, type NotedGame } from "../../simulation/collectors/decisions.ts";
import type { Specs } from "../../simulation/collectors/registry.ts";
import { type ChoiceVocabulary, type Vocabulary, vocabularyOf } from "../../simulation/decisions/vocabulary.ts";
import type { Collected } from "../../simulation/runner/collected.ts";
import type { Job } from "../../simulation/runner/job.ts";
import { Run } from "../../simulation/scheduler/run.ts";
import { playWhole, type RunContext } from "../../simulation/scheduler/scheduler.ts";
import { collectedIn, type Lab } from "../experiments/measure.ts";
import type { PractisedTable } from "../report/section.ts";

export type Practised = Omit<PractisedTable, "figures">;

/** The decisions that were noted at one choice. They go by their rows, from 0. */
export class ChoiceSample {
  readonly choice: ChoiceVocabulary["choice"];
  readonly traits: ChoiceVocabulary["traits"];
  readonly moves: ChoiceVocabulary["moves"];
  readonly count: number;
  private readonly width: number;

  constructor(
    /** Its place among the game's choices. */
    readonly number: number,
    { choice, traits, moves }: ChoiceVocabulary,
    private readonly cells: readonly number[],
  ) {
    [this.choice, this.traits, this.moves] = [choice, traits, moves];
    this.width = DECISION.size + traits.length + moves.length;
    this.count = cells.length / this.width;
  }

  part(row: number, part: number): number {
    return this.cells[row * this.width + part]!;
  }

  value(row: number, trait: number): number {
    return this.part(row, DECISION.size + trait);
  }

  /** This and the next three give a bit for each option. */
  optionsOf(row: number, move: number): number {
    return this.part(row, DECISION.size + this.traits.length + move);
  }

  offered(row: number): number {
    return 2 ** this.part(row, DECISION.options) - 1;
  }

  valuesOffered(row: number): number {
    let bits = this.offered(row);
    for (let word = 0; word < this.choice.words.length; word++) bits &= ~this.optionsOf(row, word);
    return bits;
  }

  taken(row: number): number {
    return 1 << this.part(row, DECISION.position);
  }

  /** Whether the seat could both make the move and not make it. */
  isOpen(row: number, move: number): boolean {
    const options = this.optionsOf(row, move);
    return options !== 0 && options !== this.offered(row);
  }

  /** False of a test or a formula that mostly fits every value, and so says only that no word was chosen. */
  isTelling(move: number, rows: readonly number[]): boolean {
    const { is } = this.moves[move]!;
    if (is === "word" || is === "value") return true;
    return 2 * rows.filter((row) => this.optionsOf(row, move) !== this.valuesOffered(row)).length > rows.length;
  }

  isMade(row: number, move: number): boolean {
    return (this.optionsOf(row, move) & this.taken(row)) !== 0;
  }
}

/** Some games of practised players, decision by decision. */
export class Sample {
  readonly trainings: number;
  /** The trainings that play better than random bots. The others' decisions are left out of `rowsOf`. */
  readonly skilled: number[];

  constructor(
    readonly vocabulary: Vocabulary,
    readonly games: readonly NotedGame[],
    readonly choices: readonly ChoiceSample[],
    { seating, hasLearnt }: Practised,
  ) {
    this.trainings = trainingCount(seating.trainings);
    this.skilled = range(this.trainings).filter((training) => hasLearnt[training]);
  }

  trainingOf(choice: ChoiceSample, row: number): number {
    return choice.part(row, DECISION.game) % this.trainings;
  }

  gameOf(choice: ChoiceSample, row: number): NotedGame {
    return this.games[choice.part(row, DECISION.game)]!;
  }

  rowsOf(choice: ChoiceSample, role?: number): number[] {
    return range(choice.count).filter(
      (row) =>
        (role === undefined || choice.part(row, DECISION.role) === role) &&
        this.skilled.includes(this.trainingOf(choice, row)),
    );
  }

  /** Those in which anyone has had a real choice, in the rules' order. */
  get roles(): number[] {
    const roles = this.choices.flatMap((choice) => range(choice.count).map((row) => choice.part(row, DECISION.role)));
    return [...new Set(roles)].sort((a, b) => a - b);
  }
}

const DECISIONS_SAMPLED = 100_000;
const GAMES = { fewest: 80, most: 40_000 };
const SCALE = { least: 0.1, most: 4 };
/** Few enough that Ctrl-C is soon heard. */
const DECISIONS_IN_A_BATCH = 200_000;

/** How many games a budget of decisions buys at the table's strength. Each training gets as many. */
export function gamesFor({ strength, decisions, seating }: Practised, budget: number): number {
  const scale = Math.min(SCALE.most, Math.max(SCALE.least, strength / LEARNING_STRENGTH.usual));
  const games = Math.max(GAMES.fewest, scale * Math.min(GAMES.most, budget / Math.max(1, decisions)));
  const trainings = trainingCount(seating.trainings);
  return trainings * Math.ceil(games / trainings);
}

/** What some jobs collect, given how many decisions each of their games comes to. Throws a RulesError if any game goes wrong. */
export async function collectAll<Wanted extends Specs>(
  context: RunContext,
  jobs: readonly Job<Wanted>[],
  { games, decisions }: { games: number; decisions: number },
  doing: string,
): Promise<Collected<Wanted>[]> {
  const size = Math.ceil(DECISIONS_IN_A_BATCH / Math.max(10, decisions));
  const runs = jobs.map((job) => new Run<Job<Wanted>>({ ...job, invariants: "never" }, games, size));
  await playWhole(context, runs, doing);
  return runs.map((run) => {
    const collected = collectedIn(run);
    if (collected.failures[0]) throw new RulesError([collected.failures[0].diagnostic]);
    return collected;
  });
}

async function takeSample(lab: Lab, practised: Practised): Promise<Sample> {
  const { seating, decisions } = practised;
  const [collected] = await collectAll(
    lab,
    [{ ...seating, rules: lab.rules, collect: { decisions: true as const } }],
    { games: gamesFor(practised, DECISIONS_SAMPLED), decisions: 10 * decisions },
    "Watching practised players",
  );
  const { games, byChoice } = collected!.decisions;
  const vocabulary = vocabularyOf(lab.game, seating.players);
  const choices = vocabulary.choices.map((each, at) => new ChoiceSample(at, each, byChoice[at]!));
  return new Sample(vocabulary, games, choices, practised);
}

const samples = new WeakMap<Practised, Promise<Sample>>();

/** It is taken once, however many sections ask. */
export function sampleOf(lab: Lab, practised: Practised): Promise<Sample> {
  if (!samples.has(practised)) samples.set(practised, takeSample(lab, practised));
  return samples.get(practised)!;
}
