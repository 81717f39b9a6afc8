import { isConstant, type Node } from "./nodes.ts";
import { bodiesOf, type Statement } from "./statements.ts";

function addMadeIn(body: readonly Statement[], made: Set<Node>): void {
  for (const statement of body) {
    if (statement.is === "bind") made.add(statement.node);
    if (statement.is === "move") for (const [variable] of statement.moves) made.add(variable);
    for (const inner of bodiesOf(statement)) addMadeIn(inner, made);
  }
}

/** Parts a loop's turn into what is the same every time and can be done before the loop, and the rest. */
export function invariantsOf(
  body: readonly Statement[],
  carried: readonly Node[],
  changes: ReadonlySet<object>,
): [before: Statement[], inside: Statement[]] {
  const varying = new Set(carried);
  const before: Statement[] = [];
  const inside: Statement[] = [];
  const isInvariant = (statement: Statement, last: Statement | undefined): boolean => {
    if (statement.is === "guard")
      return statement.site !== undefined && !isConstant(statement.failed) && !varying.has(statement.failed);
    if (statement.is !== "bind") return false;
    const { shape, args, isPinned, part } = statement.node;
    if (isPinned || args.some((arg) => varying.has(arg))) return false;
    if (shape.is === "narrowed") return last?.is === "guard" && before.at(-1) === last;
    return shape.is !== "load" || (part !== undefined && !changes.has(part));
  };
  for (const [index, statement] of body.entries()) {
    if (isInvariant(statement, body[index - 1])) {
      before.push(statement);
    } else {
      inside.push(statement);
      addMadeIn([statement], varying);
    }
  }
  return [before, inside];
}
