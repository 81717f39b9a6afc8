import { RulesError } from "../dsl/diagnostic.ts";
import { filesFrom } from "../dsl/files.ts";
import { Game } from "../interpreter/game.ts";
import { Run } from "../workshop/simulate.ts";
import type { Batch, BatchResult, Job } from "./workers.ts";

/** A pool serves one job, so each of its threads loads the rules once. */
let run: Run | undefined;

export default function play({ texts, sources, options, from, to }: Job & Batch): BatchResult {
  run ??= new Run(Game.from({ ...sources, files: filesFrom(texts) }), options);
  try {
    return run.play(from, to);
  } catch (error) {
    if (error instanceof RulesError) return undefined;
    throw error;
  }
}
