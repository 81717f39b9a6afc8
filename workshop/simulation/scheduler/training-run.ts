import { least } from "d3-array";
import { RulesError, type RuleTexts } from "../../../dsl/source.ts";
import { PlayError } from "../../../interpreter/match.ts";
import { learntFrom } from "../../bots/learned/training/trainer.ts";
import {
  type Course,
  type CurvePoint,
  type Learnt,
  shareDone,
  TRAININGS,
  type Training,
} from "../../bots/learned/training/training.ts";
import type { Beginning, Learners, TrainingStep, TrainingStepResult } from "../training/steps.ts";
import type { Task } from "./scheduler.ts";
import type { Thread } from "./thread.ts";

/** A task whose steps follow one from another, so that it has one out at a time, on any thread. */
abstract class SteppedTask<Result> implements Task {
  error?: Error;
  result?: Result;
  spent = 0;
  busy = 0;
  done = 0;

  constructor(readonly size: number) {}

  get isOver(): boolean {
    return this.error !== undefined || this.result !== undefined;
  }

  get hasWork(): boolean {
    return !this.isOver && this.busy === 0;
  }

  protected abstract nextStep(): TrainingStep;
  protected abstract add(result: TrainingStepResult): void;

  async playOn(thread: Thread, signal?: AbortSignal): Promise<void> {
    this.busy++;
    try {
      const result = await thread.train(this.nextStep(), signal);
      if (result.is === "failure") {
        const error = new RulesError(result.diagnostics);
        this.error = result.record ? new PlayError(error, result.record) : error;
      } else this.add(result);
    } catch (error) {
      if (error !== signal?.reason) this.error = error as Error;
    }
    this.busy--;
    if (this.isOver) this.done = this.size;
  }
}

/** Asks a thread which of some bots have to be trained, and for rules of what meaning. */
export class LearnersRun extends SteppedTask<Learners> {
  constructor(
    private readonly rules: RuleTexts,
    private readonly bots: readonly string[],
  ) {
    super(1);
  }

  protected nextStep(): TrainingStep {
    return { is: "identify", rules: this.rules, bots: this.bots };
  }

  protected add(result: TrainingStepResult): void {
    if (result.is === "learners") this.result = result.learners;
  }
}

/** One training, a slice at a time. It has a result only once it is finished. */
export class TrainingRun extends SteppedTask<Learnt> {
  curve: readonly CurvePoint[] = [];
  private training?: Training;

  /** `earlier` is a training of the same table. Once that has failed this one is of no use, and gives up. */
  constructor(
    private readonly rules: RuleTexts,
    private readonly course: Course,
    private readonly beginning: Beginning,
    private readonly earlier?: TrainingRun,
  ) {
    super(course.strength);
  }

  private get isMoot(): boolean {
    return this.earlier !== undefined && (this.earlier.error !== undefined || this.earlier.isMoot);
  }

  override get isOver(): boolean {
    return super.isOver || this.isMoot;
  }

  protected nextStep(): TrainingStep {
    const { rules, course, beginning, training } = this;
    return training ? { is: "go on", rules, training } : { is: "begin", rules, course, ...beginning };
  }

  protected add(result: TrainingStepResult): void {
    if (result.is !== "slice") return;
    const { training, milliseconds } = result;
    const share = shareDone(training);
    this.spent += milliseconds;
    this.done = share * this.size;
    this.curve = training.curve;
    this.training = share < 1 ? training : undefined;
    if (share === 1) this.result = learntFrom(training);
  }
}

/** In order, except that a table's trainings advance together, and so end together on any number of threads. */
export function nextTask(ready: Task[]): Task | undefined {
  return ready[0] instanceof TrainingRun ? least(ready.slice(0, TRAININGS), ({ done }) => done) : ready[0];
}
