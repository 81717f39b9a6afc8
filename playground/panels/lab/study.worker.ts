import { cachedSources, type RuleTexts } from "../../../dsl/source.ts";
import { Game } from "../../../interpreter/game.ts";
import { audit, type Lab, sweep, tune } from "../../../workshop/lab.ts";
import {
  CALLING_THREAD,
  finished,
  Scheduler,
  type Solution,
  type SolveOptions,
  solving,
} from "../../../workshop/simulation.ts";
import { reportProgress, serve } from "../../workers/serve.ts";

export interface StudyProgress {
  done: number;
  doing: string;
}

function onTexts<Options, Result>(
  study: (lab: Lab, options: Options) => Promise<Result>,
): (rules: RuleTexts, options: Options) => Promise<Result> {
  const onProgress: Lab["onProgress"] = (done, doing) => reportProgress({ done, doing } satisfies StudyProgress);
  const scheduler = new Scheduler([CALLING_THREAD]);
  return (rules, options) => study({ game: Game.from(cachedSources(rules)), rules, scheduler, onProgress }, options);
}

const REPORT_MILLISECONDS = 100;

async function solve({ game, onProgress }: Lab, options: SolveOptions): Promise<Solution> {
  let reportedAt = 0;
  return finished(solving(game, options), (done, doing) => {
    if (performance.now() - reportedAt < REPORT_MILLISECONDS) return;
    reportedAt = performance.now();
    onProgress?.(done, doing);
  });
}

export const tasks = serve({
  audit: onTexts(audit),
  sweep: onTexts(sweep),
  tune: onTexts(tune),
  solve: onTexts(solve),
});

export type StudyTasks = typeof tasks;
export type StudyName = keyof StudyTasks;
export type StudyOptions<Name extends StudyName> = Parameters<StudyTasks[Name]>[1];
export type StudyResult<Name extends StudyName> = Awaited<ReturnType<StudyTasks[Name]>>;
