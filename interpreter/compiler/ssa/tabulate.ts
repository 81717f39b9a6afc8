import { columnOf } from "./columns.ts";
import { isConstant, type Node } from "./nodes.ts";
import type { Values } from "./values.ts";

const LARGEST_TABLE = 2048;
const MOST_INPUTS = 4;
/** Looking a value up costs about this many operations, and this many more for each input. */
const COST = { table: 6, input: 4 };

function sizeOf({ low, high }: Node): number {
  return high - low + 1;
}

function isWorkedOut({ shape, args }: Node): boolean {
  return ["operate", "select", "table"].includes(shape.is) && args.every((arg) => sizeOf(arg) <= LARGEST_TABLE);
}

/** The steps by which a value follows from a few small ones, each after those that it needs. */
function formulaOf(result: Node): { inputs: Node[]; steps: Node[] } | undefined {
  const [inputs, steps, seen]: [Node[], Node[], Set<Node>] = [[], [], new Set()];
  let size = 1;
  const visit = (node: Node): boolean => {
    if (seen.has(node) || isConstant(node)) return true;
    seen.add(node);
    if (!isWorkedOut(node)) return inputs.push(node) <= MOST_INPUTS && (size *= sizeOf(node)) <= LARGEST_TABLE;
    return node.args.every(visit) && steps.push(node) > 0;
  };
  return visit(result) ? { inputs, steps } : undefined;
}

/** The same value by one look-up, if it is a long formula of a few small values. Those of just one are lookups already. */
export function tabulated(values: Values, result: Node): Node {
  const { inputs = [], steps = [] } = (result.lookup ? undefined : formulaOf(result)) ?? {};
  if (steps.length <= COST.table + COST.input * inputs.length) return result;
  const size = inputs.reduce((product, input) => product * sizeOf(input), 1);
  const columns = new Map<Node, Int32Array>();
  let [index, stride] = [values.of(0), 1];
  for (const input of inputs) {
    const each = stride;
    columns.set(
      input,
      Int32Array.from({ length: size }, (_, row) => input.low + (Math.floor(row / each) % sizeOf(input))),
    );
    index = values.operate("+", index, values.operate("*", values.operate("-", input, input.low), stride));
    stride *= sizeOf(input);
  }
  return values.table(columnOf(result, columns, size) as Int32Array, index);
}
