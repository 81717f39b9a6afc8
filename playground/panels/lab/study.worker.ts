import { cachedSources } from "../../../dsl/source/cached-sources.ts";
import type { RuleTexts } from "../../../dsl/source/files.ts";
import { Game } from "../../../interpreter/game.ts";
import { audit } from "../../../workshop/lab/audit/audit.ts";
import type { Lab } from "../../../workshop/lab/experiments/measure.ts";
import { sweep } from "../../../workshop/lab/sweep/sweep.ts";
import { tune } from "../../../workshop/lab/tune/tune.ts";
import { Scheduler } from "../../../workshop/simulation/scheduler/scheduler.ts";
import { CALLING_THREAD } from "../../../workshop/simulation/scheduler/thread.ts";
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
