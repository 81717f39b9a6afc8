import { type Match, ReplayError } from "../../../interpreter/match.ts";
import type { Origin, RecordStep } from "../../../interpreter/runtime.ts";
import type { SavedGame } from "./saved-game.ts";

/** A record that is written by hand may leave out where in the rules a step was. */
function isSameStep(recorded: RecordStep, replayed: RecordStep | undefined): boolean {
  if (!replayed) return false;
  if ("seat" in recorded) return "seat" in replayed && [replayed.choice, ""].includes(recorded.choice);
  return "chance" in replayed && [replayed.chance, ""].includes(recorded.chance) && recorded.result === replayed.result;
}

/** The same error for those who may not see everything: its own reason names a seat's options, or a hidden card. */
export function withoutSecrets({ step }: ReplayError): ReplayError {
  return new ReplayError(step, "these rules do not allow it. To see why, replay the record with every secret shown");
}

/** Says so if the record and the rules both have a stamp, and not the same one. */
export function otherVersionOf({ version: then }: Origin, { version: now }: Origin): string | undefined {
  const isOther = then !== undefined && now !== undefined && then !== now;
  return isOther ? `it was played by version ${then} of the rules, while these are ${now}` : undefined;
}

/**
 * Why a replayed match may be another game than the one that its record holds, in words that give away no secret.
 *
 * The stamp tells most. A record from release 1.0 has none, and a release may correct what the same rules do, so the
 * steps and the outcome are compared as well: replaying passes over chance that is not called on, and draws what is missing.
 */
export function mismatchOf(record: SavedGame, match: Match): string | undefined {
  const replayed = match.record;
  const other = otherVersionOf(record, replayed);
  if (other) return other;
  if (record.steps.some((step, place) => !isSameStep(step, replayed.steps[place])))
    return "it does not go step for step as it was recorded";
  if (record.outcome !== undefined && record.outcome !== match.result?.outcome)
    return "it does not end as it was recorded";
  return undefined;
}
