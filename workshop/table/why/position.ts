import { type Expression, formulaRoutine, itemsAt, type Local, partsOf, type Routine } from "../../../dsl/model.ts";
import { RulesError } from "../../../dsl/source.ts";
import { HEAD, Layout, lower, Machine, type Procedure, type Program, type Slot } from "../../../interpreter/runtime.ts";

/** What each name stands for, and the formula that gave it, if one did. A single value is a list of one. */
export type Names = (local: Local) => { values: readonly number[]; from?: Formula };

export interface Formula {
  expression: Expression;
  names: Names;
}

export function withName(names: Names, local: Local, values: readonly number[], from?: Formula): Names {
  return (asked) => (asked === local ? { values, from } : names(asked));
}

export function valuesIn(state: Int32Array, { at }: Slot, isList: boolean): number[] {
  return isList ? [...itemsAt(state, at)] : [state[at]!];
}

function freeNames(expression: Expression): Local[] {
  if (expression.is === "local") return [expression.local];
  const own = "local" in expression ? expression.local : undefined;
  return [...new Set(partsOf(expression).flatMap(freeNames))].filter((local) => local !== own);
}

const formulas = new WeakMap<Program, Map<Expression, { program: Program; routine: Routine }>>();

/**
 * A copy of a position, on which any formula of the rules can be worked out. Each formula is lowered by itself when
 * it is first asked for, and run by the reference interpreter, so the game's own program carries nothing for it.
 */
export class Position {
  /** Variables and zones lie below this, at the same addresses in every program of a game. */
  private readonly tableSize: number;

  constructor(
    readonly program: Program,
    readonly state: Int32Array,
  ) {
    this.tableSize = new Layout(program.game, program.layout.components, program.players).size;
  }

  private lowered(expression: Expression): { program: Program; routine: Routine } {
    const { game, players } = this.program;
    const known = formulas.get(this.program) ?? new Map<Expression, { program: Program; routine: Routine }>();
    formulas.set(this.program, known);
    let entry = known.get(expression);
    if (!entry) {
      const routine = formulaRoutine("formula", expression, freeNames(expression));
      entry = { routine, program: lower({ ...game, main: [], invariants: [] }, players, [routine]) };
      known.set(expression, entry);
    }
    return entry;
  }

  /** Undefined if the formula is an error here, as the second half of an `and` may be. A shuffled pile is read in any order. */
  values(expression: Expression, names: Names): readonly number[] | undefined {
    if (expression.is === "constant") return [expression.value];
    if (expression.is === "local") return names(expression.local).values;
    try {
      const { program, routine } = this.lowered(expression);
      const procedure = program.entries.get(routine) as Procedure;
      const machine = new Machine(program);
      const { state } = machine;
      state.set(this.state.subarray(HEAD.size, this.tableSize), HEAD.size);
      for (const [index, local] of routine.parameters.entries()) {
        const { at, size } = procedure.parameters[index] as Slot;
        const { values } = names(local);
        if (local.type.is === "list" && values.length >= size) return undefined;
        state.set(local.type.is === "list" ? [values.length, ...values] : values, at);
      }
      machine.start(procedure);
      while (machine.status === "chance") machine.settle(0);
      return valuesIn(state, procedure.result, expression.type.is === "list");
    } catch (error) {
      if (error instanceof RulesError) return undefined;
      throw error;
    }
  }

  holds(condition: Expression, names: Names): boolean | undefined {
    const [value] = this.values(condition, names) ?? [];
    return value === undefined ? undefined : value !== 0;
  }
}
