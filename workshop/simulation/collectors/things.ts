import { type Choice, isMark, type Kind } from "../../../dsl/model.ts";
import {
  type Execution,
  maskOf,
  type Program,
  SEAT,
  seatAt,
  type VariableLayout,
} from "../../../interpreter/runtime.ts";

/** Something that a seat can be offered: a card, a row or a word. */
export interface Thing {
  choice: Choice;
  /** Without one, `value` is the place of one of the choice's words, from 1. */
  kind?: Kind;
  value: number;
  /** The variable that says which card lies at the row that is really chosen. */
  through?: VariableLayout;
  /** A variable of each player's, and what the chooser has there. */
  role?: { variable: VariableLayout; value: number };
}

/** One way to see a choice's values, whose things have the numbers from `first`. */
interface Aspect {
  first: number;
  kind: Kind;
  through?: VariableLayout;
  role?: VariableLayout;
}

/** Past this many pairs of a role and an option, none would be met often enough. */
const MOST_PAIRS = 1000;

export function kindIn({ variable: { type } }: VariableLayout): Kind | undefined {
  return type.is === "item" ? type.kind : undefined;
}

/** The variables in which each player has one card, row or word. */
export function ownVariables({ layout }: Program): VariableLayout[] {
  return [...layout.variables.values()].filter(
    (each) => each.variable.per.length === 1 && each.variable.per[0]!.is === "players" && kindIn(each),
  );
}

/** Numbers all the things that a program's choices can offer. Players, numbers and unseen cards are not things. */
export class Things {
  readonly all: Thing[] = [];
  private readonly choices: { firstWord: number; mask: number; aspects: Aspect[] }[];

  constructor(private readonly program: Program) {
    this.choices = program.game.choices.map((choice) => {
      const firstWord = this.all.length;
      for (const word of choice.words.keys()) this.all.push({ choice, value: word + 1 });
      const { type, blind } = choice;
      return {
        firstWord,
        mask: maskOf(type),
        aspects: type.is === "item" && !blind ? this.aspects(choice, type.kind) : [],
      };
    });
  }

  /** Calls `visit` with the number of each thing that a waiting seat is offered, and the position of the option that takes it. */
  offered({ state }: Execution, seat: number, visit: (thing: number, position: number) => void): void {
    const { firstWord, mask, aspects } = this.choices[state[seatAt(seat) + SEAT.choice]! - 1]!;
    const at = this.program.options.at + seat * this.program.options.stride;
    const values = state[at]!;
    for (const { first, kind, through, role } of aspects) {
      const played = role ? state[role.slot.at + seat]! & role.mask : 1;
      for (let position = 0; played > 0 && position < values; position++) {
        const chosen = state[at + 1 + position]! & mask;
        const value = through && chosen > 0 ? state[through.slot.at + chosen - 1]! & through.mask : chosen;
        if (value > 0) visit(first + (played - 1) * kind.members.length + value - 1, position);
      }
    }
    let position = values;
    for (let bits = state[seatAt(seat) + SEAT.words]!; bits !== 0; bits &= bits - 1)
      visit(firstWord + 31 - Math.clz32(bits & -bits), position++);
  }

  private aspects(choice: Choice, chosen: Kind): Aspect[] {
    const lying = [...this.program.layout.variables.values()].filter((each) => {
      const [per, other] = each.variable.per;
      return (
        per?.is === "kind" && per.kind === chosen && !other && !isMark(each.variable) && kindIn(each)?.is === "cards"
      );
    });
    const roles = ownVariables(this.program).filter(
      (each) => kindIn(each) !== chosen && kindIn(each)!.members.length * chosen.members.length <= MOST_PAIRS,
    );
    return [
      { kind: chosen },
      ...lying.map((through) => ({ kind: kindIn(through)!, through })),
      ...roles.map((role) => ({ kind: chosen, role })),
    ].map(({ kind, through, role: variable }: Omit<Aspect, "first">) => {
      const first = this.all.length;
      const played = variable ? kindIn(variable)!.members.map(({ value }) => ({ variable, value })) : [undefined];
      for (const role of played)
        for (const { value } of kind.members) this.all.push({ choice, kind, value, through, role });
      return { first, kind, through, role: variable };
    });
  }
}
