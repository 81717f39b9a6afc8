import { liveIn } from "./liveness.ts";
import { isConstant, type Node } from "./nodes.ts";
import { type Block, bodiesOf, type Statement } from "./statements.ts";
import type { Values } from "./values.ts";

/**
 * A game's conditions turn on luck, so the processor guesses them badly, and a wrong guess costs about as much as this
 * many operations. Up to that, it is cheaper to work out both sides and pick one by arithmetic.
 */
const COST_OF_BRANCH = 20;

/** Of a long row of branches, the later ones are seldom reached. */
const MOST_IN_VAIN = 40;

type Test = [condition: Node, holds: boolean];

/** The places where a block is left, in order, each with the conditions that it stands under. */
export function leavesIn(
  body: readonly Statement[],
  block: Block,
  tests: Test[] = [],
): { statement: Statement; tests: Test[] }[] {
  return body.flatMap((statement) => {
    if (statement.is === "leave") return statement.block === block ? [{ statement, tests }] : [];
    return bodiesOf(statement).flatMap((inner, arm) =>
      leavesIn(inner, block, statement.is === "if" ? [...tests, [statement.condition, arm === 0]] : tests),
    );
  });
}

function isJustNotNone({ shape, args: [operand], low, high, face }: Node): boolean {
  return (
    shape.is === "narrowed" &&
    operand?.low === 0 &&
    low === 1 &&
    high === operand.high &&
    face >= operand.face &&
    face > 0
  );
}

/** The statements that a branch or a block needs, end to end, if they can all be run whichever way it goes. */
export function worthHoisting(
  [whole]: Statement[],
  results: readonly Node[],
  locals: ReadonlyMap<object, Node>,
): Statement[] | undefined {
  const plain: Statement[] = [];
  const conditions: Node[] = [];
  const gather = (statement: Statement): boolean => {
    switch (statement.is) {
      case "bind":
        plain.push(statement);
        return !(statement.node.acts && statement.node.isPinned);
      case "guard":
        plain.push(statement);
        return statement.site !== undefined && !isConstant(statement.failed);
      case "store":
        if (!statement.spare || plain.some(({ is }) => is === "store") || whole?.is !== "if") return false;
        plain.push(statement);
        return locals.get(statement.spare[0]) === statement.spare[1];
      case "move":
        return statement.moves.length === 0;
      case "leave":
        return statement.block === whole;
      case "if":
        conditions.push(statement.condition);
        return statement.body.every(gather) && statement.otherwise.every(gather);
      default:
        return statement === whole && bodiesOf(statement).flat().every(gather);
    }
  };
  if (!whole || !gather(whole)) return undefined;
  const lists = plain.flatMap((statement) => (statement.is === "store" && statement.only) || []);
  const { statements } = liveIn(plain, [...results, ...conditions, ...lists]);
  const needed = plain.filter((statement) => statements.has(statement));
  if (needed.some((statement) => statement.is === "bind" && statement.node.isPinned && !isJustNotNone(statement.node)))
    return undefined;
  const cost = needed.filter((statement) => statement.is !== "bind" || statement.node.shape.is !== "narrowed").length;
  return cost <= Math.min(MOST_IN_VAIN, COST_OF_BRANCH * conditions.length) ? needed : undefined;
}

export function hoist({ out, scope }: Values, statements: readonly Statement[]): void {
  for (const statement of statements) {
    out.push(statement);
    if (statement.is !== "bind") continue;
    const { node } = statement;
    if (node.isPinned) Object.assign(node, { shape: { is: "raised" }, isPinned: false });
    if (node.key) scope.remember(node.key, node);
    if (node.shape.is === "narrowed") scope.learn(node.args[0] as Node, node);
  }
}
