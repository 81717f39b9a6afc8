import { MEANINGS } from "../../ir/operations.ts";
import type { Node } from "./nodes.ts";

type Meaning = (a: number, b: number, c: number) => number | boolean;

function meaningOf({ shape, low }: Node): Meaning | undefined {
  if (shape.is === "constant") return () => low;
  if (shape.is === "narrowed") return (value) => value;
  if (shape.is === "raised") return (value) => value || 1;
  if (shape.is === "operate") return MEANINGS[shape.operator];
  if (shape.is === "select") return (test, yes, no) => (test ? yes : no);
  return shape.is === "table" ? (index) => shape.values[index - shape.first] ?? 0 : undefined;
}

/** A value in each of some rows, if it follows from those that have columns. What is worked out is added to them. */
export function columnOf(node: Node, columns: Map<Node, Int32Array>, rows: number): Int32Array | undefined {
  const [known, meaning] = [columns.get(node), meaningOf(node)];
  if (known || !meaning) return known;
  const operands: Int32Array[] = [];
  for (const arg of node.args) {
    const operand = columnOf(arg, columns, rows);
    if (!operand) return undefined;
    operands.push(operand);
  }
  const [[a, b, c], column] = [operands, new Int32Array(rows)];
  for (let row = 0; row < rows; row++) column[row] = Number(meaning(a?.[row] ?? 0, b?.[row] ?? 0, c?.[row] ?? 0));
  columns.set(node, column);
  return column;
}
