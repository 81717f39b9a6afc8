import { cachedSources, type RuleTexts } from "../../../dsl/source.ts";
import { Game } from "../../../interpreter/game.ts";
import { audit, type Lab, sweep, tune } from "../../../workshop/lab.ts";
import { CALLING_THREAD, Scheduler } from "../../../workshop/simulation.ts";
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

export const tasks = serve({ audit: onTexts(audit), sweep: onTexts(sweep), tune: onTexts(tune) });

export type StudyTasks = typeof tasks;
export type StudyName = keyof StudyTasks;
export type StudyOptions<Name extends StudyName> = Parameters<StudyTasks[Name]>[1];
export type StudyResult<Name extends StudyName> = Awaited<ReturnType<StudyTasks[Name]>>;
