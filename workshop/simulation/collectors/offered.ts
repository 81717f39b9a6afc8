import { itemsAt } from "../../../dsl/model.ts";
import type { Execution } from "../../../interpreter/runtime.ts";

/** The values among a waiting seat's options. Its words come after them. */
export function valuesOffered({ program: { options }, state }: Execution, seat: number): Int32Array {
  return itemsAt(state, options.at + seat * options.stride);
}
