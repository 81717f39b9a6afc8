import { isMark } from "../../model/game.ts";
import type { Expression, ExpressionOf } from "../../model/program.ts";
import type { Taint } from "./knowledge.ts";
import { namesOf, type TraceContext, trace } from "./secret-values.ts";

/** Whether this is `points += …` or `points -= …`. */
function isRunningTotal({ variable }: ExpressionOf<"variable">, value: Expression): boolean {
  return value.is === "arithmetic" && value.left.is === "variable" && value.left.variable === variable;
}

/** A secret choice of whose secret to test is not set against that secret. */
function isContender({ source, path }: Taint, all: readonly Taint[]): boolean {
  const picksOut = ({ holder }: Taint): boolean => typeof holder === "number" && path.includes(holder);
  return source !== "chance" && !(source === "choice" && all.some(picksOut));
}

/** Of the secrets in one test, those that its result gives away. One that sets players' secrets against each other only says who won. */
export function toldByTest(secrets: readonly Taint[]): Taint[] {
  const holders = new Set(secrets.flatMap((secret) => (isContender(secret, secrets) ? (secret.holder ?? []) : [])));
  return holders.size > 1 ? secrets.filter(({ source }) => source === "chance") : [...secrets];
}

/**
 * The secrets that someone who saw a variable change would learn of: by its new value, by which of its values it is, or by
 * the `guards`, which decide that it changes at all. `owner` names the player whose value it is.
 */
export function givenAwayBy(
  setting: TraceContext,
  target: ExpressionOf<"variable">,
  value: Expression,
  guards: readonly Taint[],
): { secrets: Taint[]; owner?: number } {
  const { knowledge } = setting;
  const { variable } = target;
  const index = target.index.map((each) => trace(setting, each));
  const [old] = namesOf(setting, variable, index);
  const isTotal = isRunningTotal(target, value);
  // A total takes nothing from its old value but which value it is, and dice that are added to one are rolled in the open.
  const added = trace(setting, value).secrets.filter(
    ({ path, source }) => !path.includes(old) && !(isTotal && source === "chance"),
  );
  knowledge.changed(variable);
  const picking = knowledge.uncovered(index.flatMap(({ secrets }) => secrets));
  const isOnHiddenCard = isMark(variable) && picking.some(({ source }) => source !== "chance");
  if (!variable.isAudienceImplied || isOnHiddenCard) return { secrets: [] };
  const owner = variable.per[0]?.is === "players" ? index[0]?.name : undefined;
  const isDirect = ({ source, holder }: Taint): boolean =>
    source === "choice" || source === "chance" || holder === "each" || (holder !== undefined && holder === owner);
  // A player who scores by someone else's secret, as for a right guess or a challenge, scores in the open, unless they learn it in private.
  const isScore = (secret: Taint): boolean =>
    isTotal && owner !== undefined && !secret.isPrivateAnswer && !knowledge.isConfidedTo(secret, owner);
  const indirect = [
    ...picking.filter((secret) => secret.via !== "selection" || isDirect(secret)),
    ...guards.filter((secret) => !isScore(secret) || isDirect(secret)),
  ];
  const { secrets } = knowledge.traced(
    knowledge.fresh(),
    [...added, ...indirect],
    ...namesOf(setting, variable, index),
  );
  return { secrets, owner };
}
