import { counted, type Diagnostic, diagnostic, RulesError, type Span } from "../../dsl/source.ts";
import { HEAD } from "../ir/layout.ts";
import type { Execution } from "./execution.ts";

/** A call on chance costs this many steps, which keeps the record of a runaway game short. */
export const CHANCE_COST = 20;

/** An open loop keeps these: its turns, 0 outside it; and its turns since the decision with that number. */
export const TURNS = { all: 0, recent: 1, decision: 2, size: 3 } as const;

export function countTurn(state: Int32Array, at: number): void {
  const isFresh = state[at + TURNS.all]!++ === 0 || state[at + TURNS.decision] !== state[HEAD.decisions];
  state[at + TURNS.recent] = isFresh ? 1 : state[at + TURNS.recent]! + 1;
  state[at + TURNS.decision] = state[HEAD.decisions]!;
}

/** The rules have spent a budget. Where they happened to be just then says little. */
export class Runaway extends RulesError {
  constructor(
    readonly budget: "steps" | "decisions",
    diagnostics: Diagnostic[],
  ) {
    super(diagnostics);
  }
}

/** The error for a spent budget. It points at the running loop that turned most while it was spent, or else at `span`. */
export function runaway({ program, state }: Execution, budget: Runaway["budget"], span: Span): Runaway {
  const turns = ({ turns: { at } }: (typeof program.openLoops)[number]): number => {
    if (budget === "decisions" || state[at + TURNS.all] === 0) return state[at + TURNS.all]!;
    return state[at + TURNS.decision] === state[HEAD.decisions] ? state[at + TURNS.recent]! : 0;
  };
  const [worst] = program.openLoops.filter((loop) => turns(loop) > 1).sort((a, b) => turns(b) - turns(a));
  const limit = program.game.limits[budget];
  const fact =
    budget === "steps"
      ? `no player was asked anything in ${counted(limit, "step")}`
      : `the game is not over after ${counted(limit, "decision")}`;
  const fix = worst
    ? "make sure that something inside it ends it, such as `check outcomes` or a change to its condition"
    : "make it do less";
  return new Runaway(budget, [
    diagnostic(
      "error",
      worst?.span ?? span,
      `${worst ? "this loop never ends" : "this goes on too long"}: ${fact}`,
      `${fix}; if the game needs more, raise \`${budget}\` under \`limits\``,
    ),
  ]);
}
