import type { CheckedGame, Variable } from "./game.ts";
import type { Statement } from "./program.ts";
import { callsIn, nodesIn, reachedFrom } from "./walk.ts";

/** The variable in which a game counts its own time, and the word for one step of it. */
export interface Clock {
  variable: Variable;
  unit: string;
}

const TIME =
  /^(?:current_|this_)?(day|night|round|turn|hand|week|month|season|year|era|age|generation)s?(?:_(?:number|no|count|counter|played))?$/;

function isStepOf(variable: Variable, step: Statement): boolean {
  if (step.is !== "set" || step.target.is !== "variable" || step.target.variable !== variable) return false;
  const { value } = step;
  if (value.is !== "arithmetic" || value.operator !== "+") return false;
  const { left, right } = value;
  return left.is === "variable" && left.variable === variable && right.is === "constant" && right.value === 1;
}

/** A number that is named as a unit of time, and to which the rules only ever add 1. Of several, the first declared. */
export function clockOf({ main, variables }: CheckedGame): Clock | undefined {
  const changes = nodesIn([...main, ...reachedFrom(callsIn(main)).flatMap(({ body }) => body)]).filter(
    (node) => node.is === "set",
  );
  for (const variable of variables) {
    const unit = TIME.exec(variable.id)?.[1];
    if (!unit || variable.per.length > 0) continue;
    const own = changes.filter(({ target }) => target.is === "variable" && target.variable === variable);
    if (own.length > 0 && own.every((step) => isStepOf(variable, step))) return { variable, unit };
  }
  return undefined;
}
