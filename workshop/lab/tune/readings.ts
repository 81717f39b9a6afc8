import { sort } from "d3-array";
import { RulesError } from "../../../dsl/source.ts";
import type { Trainings } from "../../bots/trainings.ts";
import { estimateFor, type Figures } from "../../simulation/figures/figures.ts";
import type { Learning } from "../../simulation/figures/learning.ts";
import type { Member } from "../../simulation/panel/members.ts";
import { trainingsFor } from "../../simulation/scheduler/trainings.ts";
import { CANNOT_TELL, type Estimate } from "../../simulation/statistics/intervals.ts";
import { type KnobSetting, rulesWith } from "../experiments/knobs.ts";
import { type Lab, type Measurement, measure } from "../experiments/measure.ts";
import { type Goal, missOf } from "./goals.ts";

/** A goal, and who is to meet it. */
export interface SeatedGoal extends Goal {
  bots: readonly string[];
  /** Only on a panel. */
  member?: Member;
}

/** A goal's figure, and what to bear in mind of it if the bots are learnt. */
export type Reading = Estimate & { learning?: Learning };

export interface Look {
  games: number;
  seed: number;
  doing: string;
  /** Nothing is guessed, and a panel's learnt bots train from scratch on changed rules. */
  isFinal?: boolean;
}

type Settings = readonly KnobSetting[];
type Readings = Map<SeatedGoal, Reading>;

/** A candidate is not trained for once the quick bots alone miss the target by this much more than the best does in all. */
const HOPELESS = 0.01;

function tableKey({ players, bots }: SeatedGoal): string {
  return JSON.stringify([players, bots]);
}

/** One goal for each table that has to play. */
function tablesOf(goals: readonly SeatedGoal[]): SeatedGoal[] {
  return [...new Map(goals.map((goal) => [tableKey(goal), goal])).values()];
}

function readingsOf(goals: readonly SeatedGoal[], results: readonly Measurement[]): Readings | RulesError {
  const error = results.find((result) => result.error)?.error;
  if (error) return new RulesError([error]);
  const byTable = new Map<string, Figures>(
    tablesOf(goals).map((table, at) => [tableKey(table), results[at]!.figures!]),
  );
  return new Map(
    goals.map((goal) => {
      const figures = byTable.get(tableKey(goal))!;
      return [goal, { ...estimateFor(goal.subject, figures), ...(figures.learning && { learning: figures.learning }) }];
    }),
  );
}

function missIn(readings: Readings | RulesError): number {
  if (readings instanceof RulesError) return Infinity;
  return missOf(
    [...readings.keys()],
    [...readings.values()].map(({ value }) => value),
  );
}

/**
 * Plays the games that some goals speak of, under changed rules. A panel's learnt bots cost far more than the others, so
 * they play only candidates that could still be the best, and go on briefly from their trainings on the game as it is.
 */
export class GoalReader {
  private readonly quick: SeatedGoal[];
  private readonly learnt: SeatedGoal[];
  /** By a change's values, for each of the learnt bots' tables. */
  private readonly lessons = new Map<string, (Trainings | RulesError | undefined)[]>();
  /** The least miss that has been measured in full, by seed. */
  private readonly best = new Map<number, number>();
  private unchanged?: Readings;

  constructor(
    private readonly lab: Lab,
    private readonly goals: readonly SeatedGoal[],
    private readonly seed: number,
  ) {
    this.learnt = goals.filter(({ member }) => member?.is === "learnt");
    this.quick = goals.filter((goal) => !this.learnt.includes(goal));
  }

  /** For each change, a reading for each goal, or the error that its rules ran into. The game as it is must be read first. */
  async read(changes: readonly Settings[], look: Look): Promise<(Reading[] | RulesError)[]> {
    const [{ games, seed, doing }, tables] = [look, tablesOf(this.quick)];
    const experiments = changes.flatMap((settings) => {
      const rules = rulesWith(this.lab.rules, settings);
      return tables.map(({ players, bots }) => ({ rules, players, bots, games, seed }));
    });
    const results = await measure(this.lab, experiments, doing);
    const all = changes.map(() => readingsOf(this.quick, results.splice(0, tables.length)));
    for (const at of sort(changes.keys(), (each) => missIn(all[each]!))) {
      const quick = all[at]!;
      if (this.learnt.length > 0 && !(quick instanceof RulesError))
        all[at] = await this.completed(changes[at]!, quick, look);
    }
    return all.map((each) => (each instanceof RulesError ? each : this.goals.map((goal) => each.get(goal)!)));
  }

  private async completed(settings: Settings, quick: Readings, look: Look): Promise<Readings | RulesError> {
    const best = this.best.get(look.seed) ?? Infinity;
    if (!look.isFinal && missIn(quick) > Math.max(0, best) + HOPELESS) return this.guessed(quick);
    const learnt = await this.played(settings, look);
    if (learnt instanceof RulesError) return learnt;
    const whole = new Map([...quick, ...learnt]);
    this.best.set(look.seed, Math.min(best, missIn(whole)));
    if (settings.length === 0) this.unchanged = whole;
    return whole;
  }

  /** To steer the search, learnt bots are taken to move as random ones do. */
  private guessed(quick: Readings): Readings {
    const before = (goal: SeatedGoal): number => this.unchanged!.get(goal)!.value;
    const guesses = this.learnt.map((goal) => {
      const random = this.quick.find(({ text, member }) => text === goal.text && member?.is === "random")!;
      const value = before(goal) + quick.get(random)!.value - before(random);
      return [
        goal,
        { value: goal.subject.is === "metric" ? value : Math.min(1, Math.max(0, value)), ...CANNOT_TELL },
      ] as const;
    });
    return new Map([...quick, ...guesses]);
  }

  private async played(settings: Settings, { games, seed, doing, isFinal }: Look): Promise<Readings | RulesError> {
    const { lab, lessons } = this;
    const rules = rulesWith(lab.rules, settings);
    const experiments = tablesOf(this.learnt).map(({ players, bots }) => ({ rules, players, bots, games, seed }));
    const isAfresh = isFinal === true && settings.length > 0;
    const key = JSON.stringify(settings.map(({ knob, value }) => [knob.id, value]));
    if (!isAfresh && !lessons.has(key)) {
      const start = lessons.get("[]") as Trainings[] | undefined;
      const requests = experiments.map((each, at) => ({ ...each, seed: this.seed, from: start?.[at] }));
      lessons.set(key, await trainingsFor(lab, requests, `${doing}: training`));
    }
    const trained = isAfresh ? [] : lessons.get(key)!;
    const error = trained.find((each) => each instanceof RulesError);
    if (error) return error;
    const withTrainings = experiments.map((each, at) => ({ ...each, trainings: trained[at] as Trainings | undefined }));
    return readingsOf(this.learnt, await measure(lab, withTrainings, doing));
  }
}
