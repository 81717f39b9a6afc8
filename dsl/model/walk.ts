import type { Expression, Routine, Statement } from "./program.ts";

export type Node = Statement | Expression;

/** The formulas directly inside one. */
export function partsOf(expression: Expression): Expression[] {
  switch (expression.is) {
    case "broken":
    case "constant":
    case "local":
    case "param":
    case "every":
      return [];
    case "variable":
    case "zone":
      return expression.index;
    case "column":
    case "not":
      return [expression.of];
    case "row at":
    case "call":
    case "builtin":
      return expression.args;
    case "arithmetic":
    case "compare":
    case "and":
    case "or":
    case "otherwise":
      return [expression.left, expression.right];
    case "if":
      return [expression.condition, expression.yes, expression.no];
    case "list":
      return expression.items;
    case "range":
      return [expression.low, expression.high];
    case "each":
      return [expression.source, ...(expression.where ? [expression.where] : []), expression.value];
    case "ranked":
      return [expression.source, expression.key];
  }
}

/** The formulas that a step works out itself, apart from those in its blocks. */
export function formulasOf(step: Statement): Expression[] {
  const present = (...parts: (Expression | undefined)[]): Expression[] => parts.filter((part) => part !== undefined);
  switch (step.is) {
    case "broken":
    case "break":
    case "fail":
    case "note":
      return [];
    case "let":
    case "do":
    case "return":
      return present(step.value);
    case "set":
      return [step.target, step.value];
    case "if":
    case "while":
      return [step.condition];
    case "cases":
      return [step.on];
    case "for":
      return [step.source];
    case "end":
      return [step.winners];
    case "move":
      return present(step.cards, step.from, step.to, typeof step.place === "string" ? undefined : step.place);
    case "shuffle":
      return [step.zone];
    case "show":
      return present(step.cards, step.audience);
    case "say":
      return present(...step.text.args, step.audience);
    case "choose":
      return present(
        step.together?.players,
        step.chooser,
        step.values?.options,
        step.seenBy,
        ...step.prompt,
        ...(step.label?.args ?? []),
        ...step.words.map(({ when }) => when),
      );
  }
}

export function blocksOf(step: Statement): Statement[][] {
  switch (step.is) {
    case "if":
      return [step.body, step.otherwise];
    case "cases":
      return step.cases.map(({ body }) => body);
    case "for":
    case "while":
      return [step.body];
    case "choose":
      return [...step.words.map(({ body }) => body), ...(step.together ? [step.together.rest] : [])];
    case "broken":
    case "break":
    case "fail":
    case "note":
    case "let":
    case "do":
    case "return":
    case "set":
    case "end":
    case "move":
    case "shuffle":
    case "show":
    case "say":
      return [];
  }
}

/** Every step and formula in these, as they are written, without going into what they call. */
export function nodesIn(nodes: readonly Node[], found: Node[] = []): Node[] {
  for (const node of nodes) {
    found.push(node);
    if ("type" in node) nodesIn(partsOf(node), found);
    else for (const inside of [formulasOf(node), ...blocksOf(node)]) nodesIn(inside, found);
  }
  return found;
}

/** The `allow` and `forbid` lines of a choice count as called by it. */
export function callsIn(nodes: readonly Node[]): Routine[] {
  const called = (node: Node): Routine[] =>
    node.is === "call" ? [node.routine] : node.is === "choose" ? (node.amendments ?? []) : [];
  return [...new Set(nodesIn(nodes).flatMap(called))];
}

const callees = new WeakMap<Routine, Routine[]>();

/** Ask only once the routine has been checked: the answer is kept. */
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

/** A test of whether some steps, or any of `routines` that they lead to, hold a node of which `holds` is true. */
export function leadsTo(
  routines: readonly Routine[],
  holds: (node: Node) => boolean,
): (nodes: readonly Node[]) => boolean {
  const callers = new Map<Routine, Routine[]>();
  for (const routine of routines)
    for (const callee of calledBy(routine)) (callers.get(callee) ?? callers.set(callee, []).get(callee))?.push(routine);
  const leading = new Set(routines.filter(({ body }) => nodesIn(body).some(holds)));
  for (const routine of leading) for (const caller of callers.get(routine) ?? []) leading.add(caller);
  return (nodes) => nodesIn(nodes).some((node) => holds(node) || (node.is === "call" && leading.has(node.routine)));
}
