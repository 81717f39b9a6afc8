import { speedOf } from "../../simulation/runner/defaults.ts";
import { unlessStopped } from "../../simulation/scheduler/scheduler.ts";
import { type AuditContext, type CheckResult, cannotJudge, stoppedBefore } from "./findings.ts";
import { affordable, FEWEST_RIVAL_GAMES } from "./scan.ts";
import { disagreements } from "./skill.ts";

export const DEFAULT_RIVAL = "search:20";

export interface RivalOptions {
  /** The bot whose figures are compared with those of `bots`. */
  rival?: string;
  /** 0 leaves the comparison out. */
  rivalGames?: number;
}

export async function againstRival(context: AuditContext, options: RivalOptions): Promise<CheckResult> {
  const { rival = DEFAULT_RIVAL, rivalGames: wanted } = options;
  const games = wanted ?? affordable(speedOf([rival]), context.scan);
  if (wanted === 0) return cannotJudge(["skill"], "The comparison was left out.");
  if (context.scan.failures.length > 0) return cannotJudge(["skill"], "Some games failed.");
  if (wanted === undefined && games < FEWEST_RIVAL_GAMES)
    return cannotJudge(
      ["skill"],
      `Games with ${rival} bots take long here, so none were played. Ask for a number of them.`,
    );
  return (await unlessStopped(context, disagreements(context, rival, games))) ?? stoppedBefore("skill");
}
