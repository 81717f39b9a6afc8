import type { Kind, Member } from "../../dsl/game.ts";
import { type Expression, partsOf, type Routine, type Statement } from "../../dsl/program.ts";

export type Node = Statement | Expression;

function insideStatement(step: Statement): (Node | undefined)[] {
  switch (step.is) {
    case "broken":
    case "break":
    case "fail":
    case "note":
      return [];
    case "let":
    case "do":
    case "return":
      return [step.value];
    case "set":
      return [step.target, step.value];
    case "if":
      return [step.condition, ...step.body, ...step.otherwise];
    case "cases":
      return [step.on, ...step.cases.flatMap(({ body }) => body)];
    case "for":
      return [step.source, ...step.body];
    case "while":
      return [step.condition, ...step.body];
    case "end":
      return [step.winners];
    case "move":
      return [step.cards, step.from, step.to, typeof step.place === "string" ? undefined : step.place];
    case "shuffle":
      return [step.zone];
    case "show":
      return [step.cards, step.audience];
    case "say":
      return [...step.text.args, step.audience];
    case "choose":
      return [
        step.together?.players,
        step.chooser,
        step.values?.options,
        step.seenBy,
        ...step.prompt,
        ...(step.label?.args ?? []),
        ...step.words.flatMap(({ when, body }) => [when, ...body]),
        ...(step.together?.rest ?? []),
      ];
  }
}

/** Every step and formula in these, as they are written, without going into what they call. */
export function nodesIn(nodes: readonly Node[]): Node[] {
  return nodes.flatMap((node) => {
    const inside = "type" in node ? partsOf(node) : insideStatement(node).filter((part) => part !== undefined);
    return [node, ...nodesIn(inside)];
  });
}

export function callsIn(nodes: readonly Node[]): Routine[] {
  return [...new Set(nodesIn(nodes).flatMap((node) => (node.is === "call" ? [node.routine] : [])))];
}

const callees = new WeakMap<Routine, Routine[]>();

export function calledBy(routine: Routine): Routine[] {
  const known = callees.get(routine) ?? callsIn(routine.body);
  callees.set(routine, known);
  return known;
}

/** These routines and all that they lead to, the nearest first. It goes only through those that `enters` lets it. */
export function reachedFrom(starts: readonly Routine[], enters: (routine: Routine) => boolean = () => true): Routine[] {
  const reached = new Set(starts);
  for (const routine of reached) for (const next of calledBy(routine).filter(enters)) reached.add(next);
  return [...reached];
}

/** `before_x`, `after_x` or `instead_of_x`. */
export function isHook({ isGlue, id }: Routine): boolean {
  return isGlue === true && /^(?:before|after|instead_of)_/.test(id);
}

/** A hooked rule is called through a wrapper of the same name, which has its description but none of its steps. */
export function isWrapper(routine: Routine): boolean {
  return routine.isGlue === true && !isHook(routine);
}

/** A column of formulas or effects is one routine, named like `action.effect`. */
export function isColumnOf(kind: Kind, { id }: Routine): boolean {
  return id.startsWith(`${kind.id}.`);
}

/** The steps that such a routine has for one row. */
export function cellOf({ body: [dispatch] }: Routine, { value }: Member): Statement[] {
  return dispatch?.is === "cases" ? (dispatch.cases.find(({ values }) => values.includes(value))?.body ?? []) : [];
}
