import { isConstant, type Lookup, type Node } from "./nodes.ts";

const WIDEST_BASE = 512;

/** A look-up in a table counts as this many operations. */
export const TABLE_WEIGHT = 4;

/** What `meaning` gives for every value of the one small value that all the operands follow from, if there is one. */
export function lookupOf(
  operands: readonly Node[],
  weight: number,
  meaning: (a: number, b: number, c: number) => number | boolean,
): Lookup | undefined {
  let base: Node | undefined;
  for (const operand of operands) {
    if (isConstant(operand)) continue;
    const own = operand.lookup?.base ?? operand;
    if ((base && own !== base) || own.high - own.low >= WIDEST_BASE) return undefined;
    base = own;
  }
  if (!base) return undefined;
  const { low, high } = base;
  const at = (operand: Node | undefined, place: number): number =>
    operand === base ? low + place : (operand?.lookup?.values[place] ?? operand?.low ?? 0);
  const [a, b, c] = operands;
  const values = new Int32Array(high - low + 1);
  for (let place = 0; place < values.length; place++)
    values[place] = Number(meaning(at(a, place), at(b, place), at(c, place)));
  return { base, values, weight: operands.reduce((sum, { lookup }) => sum + (lookup?.weight ?? 0), weight) };
}
