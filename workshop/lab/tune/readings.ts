import { RulesError, type RuleTexts } from "../../../dsl/source.ts";
import type { Trainings } from "../../bots/trainings.ts";
import { estimateFor } from "../../simulation/figures/figures.ts";
import type { Learning } from "../../simulation/figures/learning.ts";
import type { Member } from "../../simulation/panel/members.ts";
import { trainingsFor, trainingsOfTable } from "../../simulation/scheduler/trainings.ts";
import type { Estimate } from "../../simulation/statistics/intervals.ts";
import { type KnobSetting, rulesWith } from "../experiments/knobs.ts";
import { type Experiment, type Lab, measure } from "../experiments/measure.ts";
import type { Goal } from "./goals.ts";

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
  /** A panel's learnt bots train from scratch on changed rules. Otherwise they go on briefly from those of the game as it is. */
  isFinal?: boolean;
}

function tableKey({ players, bots }: SeatedGoal): string {
  return JSON.stringify([players, bots]);
}

/** Plays the games that some goals speak of, under changed rules. */
export class GoalReader {
  /** One goal for each table that has to play. */
  private readonly tables: SeatedGoal[];
  private readonly unchanged = new Map<SeatedGoal, Trainings | undefined>();

  constructor(
    private readonly lab: Lab,
    private readonly goals: readonly SeatedGoal[],
    private readonly seed: number,
  ) {
    this.tables = [...new Map(goals.map((goal) => [tableKey(goal), goal])).values()];
  }

  /** For each change, a reading for each goal, or the error that its rules ran into. */
  async read(changes: readonly (readonly KnobSetting[])[], look: Look): Promise<(Reading[] | RulesError)[]> {
    const { lab, tables } = this;
    const planned = await this.experimentsFor(changes, look);
    const sound = planned.filter((each): each is Experiment[] => !(each instanceof RulesError));
    const results = await measure(lab, sound.flat(), look.doing);
    return planned.map((each) => {
      if (each instanceof RulesError) return each;
      const own = results.splice(0, tables.length);
      const error = own.find((result) => result.error)?.error;
      if (error) return new RulesError([error]);
      return this.goals.map((goal): Reading => {
        const figures = own[tables.findIndex((table) => tableKey(table) === tableKey(goal))]!.figures!;
        return { ...estimateFor(goal.subject, figures), ...(figures.learning && { learning: figures.learning }) };
      });
    });
  }

  private async experimentsFor(
    changes: readonly (readonly KnobSetting[])[],
    { games, seed, doing, isFinal }: Look,
  ): Promise<(Experiment[] | RulesError)[]> {
    const { lab, tables, unchanged } = this;
    for (const table of tables.filter((each) => each.member?.is === "learnt" && !unchanged.has(each))) {
      const request = { game: lab.game, rules: lab.rules, players: table.players, bots: table.bots, seed: this.seed };
      unchanged.set(table, await trainingsOfTable(lab, request, "Training on the game as it is"));
    }
    const at = (rules: RuleTexts, { players, bots }: SeatedGoal): Experiment => ({ rules, players, bots, games, seed });
    const planned = changes.map((settings) => {
      const rules = rulesWith(lab.rules, settings);
      return tables.map((table) =>
        settings.length === 0
          ? { experiment: { ...at(rules, table), trainings: unchanged.get(table) } }
          : { experiment: at(rules, table), from: isFinal ? undefined : unchanged.get(table) },
      );
    });
    const goingOn = planned.flat().filter(({ from }) => from);
    const requests = goingOn.map(({ experiment, from }) => ({ ...experiment, from }));
    const trained = await trainingsFor(lab, requests, `${doing}: training`);
    return planned.map((own) => {
      const experiments: Experiment[] = [];
      for (const each of own) {
        const trainings = trained[goingOn.indexOf(each)] ?? each.experiment.trainings;
        if (trainings instanceof RulesError) return trainings;
        experiments.push({ ...each.experiment, trainings });
      }
      return experiments;
    });
  }
}
