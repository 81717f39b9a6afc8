import { cachedSources, type RuleTexts } from "../../../dsl/source.ts";
import { Game } from "../../../interpreter/game.ts";
import type { CurvePoint } from "../../../workshop/bots.ts";
import {
  type Audit,
  type AuditOptions,
  audit,
  type Lab,
  type Report,
  reportAsHtml,
  reportAsMarkdown,
  reportOn,
  sweep,
  tune,
} from "../../../workshop/lab.ts";
import {
  CALLING_THREAD,
  DEFAULT_SEED,
  finished,
  nextTask,
  Run,
  Scheduler,
  type Solution,
  type SolveOptions,
  solvingTree,
  type Task,
  TrainingRun,
  trainingsOfTable,
  treeToSolve,
} from "../../../workshop/simulation.ts";
import { trainingThreads } from "../../workers/game-thread.ts";
import { reportProgress, serve } from "../../workers/serve.ts";
import { BROWSER_CACHE } from "../../workers/training-cache.ts";

/** An audit as the page shows and saves it, once it has ended, and while it runs. */
export interface AuditResult {
  whole: Report;
  soFar: Report;
  html: string;
  markdown: string;
}

export interface StudyProgress {
  /** What stopping now would leave. */
  part?: AuditResult;
  done: number;
  doing: string;
  /** While bots are being trained. */
  curves?: readonly (readonly CurvePoint[])[];
}

const [here, trainers] = [new Scheduler([CALLING_THREAD]), new Scheduler(trainingThreads(), nextTask)];

function isOfLearners(task: Task): boolean {
  return task instanceof TrainingRun || (task instanceof Run && (task as Run).job.trainings !== undefined);
}

/** Most games are played in this worker. Trainings, and the games of learnt bots, go to others that it starts, and that end with it. */
const scheduler: Lab["scheduler"] = {
  play: (tasks, options) => (tasks.some(isOfLearners) ? trainers : here).play(tasks, options),
};

function onTexts<Options, Result>(
  study: (lab: Lab, options: Options) => Promise<Result>,
): (rules: RuleTexts, options: Options) => Promise<Result> {
  const onProgress: Lab["onProgress"] = (done, doing, curves) =>
    reportProgress({ done, doing, curves } satisfies StudyProgress);
  return (rules, options) =>
    study({ game: Game.from(cachedSources(rules)), rules, scheduler, cache: BROWSER_CACHE, onProgress }, options);
}

async function auditInParts(lab: Lab, options: AuditOptions): Promise<AuditResult> {
  const { game } = lab;
  const resultOf = (found: Audit): AuditResult => {
    const whole = reportOn(found);
    const [html, markdown] = [reportAsHtml(whole, game.name, game), reportAsMarkdown(whole, game.name, game)];
    return { whole, soFar: reportOn(found, true), html, markdown };
  };
  const onPart = (found: Audit): void =>
    reportProgress({ done: 0, doing: "Going on", part: resultOf(found) } satisfies StudyProgress);
  return resultOf(await audit(lab, { ...options, onPart }));
}

const REPORT_MILLISECONDS = 100;

async function solve(lab: Lab, options: SolveOptions & { bots?: string[] }): Promise<Solution> {
  const { game, rules, onProgress } = lab;
  const { seed = DEFAULT_SEED, bots = [] } = options;
  let reportedAt = 0;
  const report = (done: number, doing: string): void => {
    if (performance.now() - reportedAt < REPORT_MILLISECONDS) return;
    reportedAt = performance.now();
    onProgress?.(done, doing);
  };
  const tree = finished(treeToSolve(game, options), report);
  const trainings = await trainingsOfTable(lab, { rules, game, players: tree.program.players, seed, bots });
  return finished(solvingTree(game, tree, { ...options, trainings }), report);
}

export const tasks = serve({
  audit: onTexts(auditInParts),
  sweep: onTexts(sweep),
  tune: onTexts(tune),
  solve: onTexts(solve),
});

export type StudyTasks = typeof tasks;
export type StudyName = keyof StudyTasks;
export type StudyOptions<Name extends StudyName> = Parameters<StudyTasks[Name]>[1];
export type StudyResult<Name extends StudyName> = Awaited<ReturnType<StudyTasks[Name]>>;
