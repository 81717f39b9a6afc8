import {
  type Expression,
  type Kind,
  type Member,
  type Node,
  nodesIn,
  type Routine,
  reachedFrom,
  type Statement,
} from "../../../dsl/model.ts";
import { textOf } from "../../../dsl/source.ts";

/** `before_x`, `after_x`, `instead_of_x`, `allow_x` or `forbid_x`. Its span is the `x` of its heading. */
export function isHookRoutine({ isGlue, id, span }: Routine): boolean {
  return isGlue === true && /^(?:before|after|instead_of|allow|forbid)_[^.]*$/.test(id) && textOf(span) !== id;
}

/** The name of the rule that a hook is on, or in which its choice stands. */
export function hookedRule({ span }: Routine): string {
  return textOf(span).replace(/\s*\.[^]*/, "");
}

/** A hooked rule is called through a wrapper of the same name, which has its description but none of its steps. */
export function isWrapper(routine: Routine): boolean {
  return routine.isGlue === true && !isHookRoutine(routine);
}

/** A rule and its hooks, in the order that they are told. `main` is the rule and then each `instead of` that can run. */
export function familyOf(routine: Routine): Record<"before" | "main" | "after", Routine[]> {
  const isInFamily = (other: Routine): boolean => (isHookRoutine(other) ? textOf(other.span) : other.id) === routine.id;
  const family = isWrapper(routine) ? reachedFrom([routine], isInFamily).slice(1) : [];
  const [before = [], after = []] = ["before_", "after_"].map((side) =>
    family.filter((each) => isHookRoutine(each) && each.id.startsWith(side)),
  );
  const main = family.filter((each) => !before.includes(each) && !after.includes(each)).reverse();
  return { before, main: main.length > 0 ? main : [routine], after };
}

/** These routines with their hooks, in the order that they are told. */
export function withHooks(routines: readonly Routine[]): Routine[] {
  return routines.map(familyOf).flatMap(({ before, main, after }) => [...before, ...main, ...after]);
}

/** A column of formulas or effects is one routine, named like `action.effect`. */
export function isColumnOf(kind: Kind, { id }: Routine): boolean {
  return id.startsWith(`${kind.id}.`);
}

/** The steps that such a routine has for one row. */
export function cellOf({ body: [dispatch] }: Routine, { value }: Member): Statement[] {
  return dispatch?.is === "cases" ? (dispatch.cases.find(({ values }) => values.includes(value))?.body ?? []) : [];
}

/** The ids of the parameters that some steps or formulas read themselves. */
export function paramsIn(nodes: readonly Node[]): string[] {
  return nodesIn(nodes).flatMap((node) => (node.is === "param" ? node.param.id : []));
}

/** A row of a table that is followed, as it is checked. */
export interface CheckedRow {
  member: Member;
  condition?: Expression;
  steps: Statement[];
}

export function rowsIn(kind: Kind, { body }: Routine): CheckedRow[] {
  return body.flatMap((step, at) => {
    // A row with no condition stands in the body itself, from its note to its `return`.
    const rest = step.is === "if" ? step.body : body.slice(at);
    const [note] = rest;
    const member = note?.is === "note" ? kind.byId.get(note.id.slice(kind.id.length + 1)) : undefined;
    const end = rest.findIndex(({ is }) => is === "return");
    return member
      ? [{ member, condition: step.is === "if" ? step.condition : undefined, steps: rest.slice(0, end) }]
      : [];
  });
}
