import type { Choice } from "../../../../dsl/model.ts";
import { keyOfName, type Program, type VariableLayout } from "../../../../interpreter/runtime.ts";
import { idOf } from "../../../../interpreter/view.ts";
import type { Rows } from "../features/standpoint.ts";
import type { Ban } from "./policy.ts";

export interface NarrowBan extends Ban {
  /** The id of a variable that says which card lies at each of the choice's values. `option` is then that card. */
  through?: string;
  /** It holds only while the seat's own value of this variable is this card or row. */
  role?: { variable: string; is: string };
}

export type BanTest = (state: Int32Array, rows: Rows, row: number) => boolean;

function idAt(state: Int32Array, { variable, slot, mask }: VariableLayout, index: number): string {
  return idOf(variable.type, state[slot.at + index]! & mask);
}

/** Says whether a ban is of one of a choice's options. */
export function banTest({ layout }: Program, choice: Choice, { seat, option, through, role }: NarrowBan): BanTest {
  const named = (id?: string): VariableLayout | undefined =>
    [...layout.variables.values()].find(({ variable }) => variable.id === id);
  const [lying, played, word] = [named(through), named(role?.variable), keyOfName(option)];
  return (state, { values, words }, row) => {
    if (played && idAt(state, played, seat) !== role?.is) return false;
    if (words[row] !== 0) return !lying && words[row] === word;
    return (lying ? idAt(state, lying, values[row]! - 1) : idOf(choice.type, values[row]!)) === option;
  };
}
