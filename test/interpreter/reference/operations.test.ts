import { expect, it } from "vitest";
import { folded } from "../../../interpreter/ir/operations.ts";
import { literal } from "../../../interpreter/lower/terms.ts";
import { readerOf } from "../../../interpreter/reference/terms.ts";

const OPERATIONS = ["is", "is not", "<", "<=", ">", ">=", "+", "-", "*", "&", "|", "^", ">>", "min", "max"];
const VALUES = [-(2 ** 31), -7, -1, 0, 1, 12, 4095, 2 ** 31 - 1];

it.each(OPERATIONS)("the reference interpreter's `%s` gives what folding does", (operator) => {
  for (const left of VALUES)
    for (const right of VALUES) {
      const read = readerOf({ is: "operate", operator, left: literal(left), right: literal(right) });
      expect(read(new Int32Array()), `${left} ${operator} ${right}`).toBe(folded(operator, left, right));
    }
});
