import type { Span } from "../../dsl/source/spans.ts";
import { HEAD } from "../ir/layout.ts";
import type { StepOf } from "../ir/lowered.ts";
import { countTurn, runaway, TURNS } from "../runtime/budgets.ts";
import type { Execution } from "../runtime/execution.ts";
import { type Code, GO_ON, HALT } from "./code.ts";
import { readerOf } from "./terms.ts";

export function spend(table: Execution, steps: number, span: Span): void {
  if ((table.state[HEAD.budget]! -= steps) < 0) throw runaway(table, "steps", span);
}

export function forCode({ label, counter: { at }, limit, span }: StepOf<"for">, body: Code): Code {
  const end = readerOf(limit);
  const turn = body.run;
  const from = (table: Execution, first: number): number => {
    const { state } = table;
    for (state[at] = first; state[at]! < end(state); state[at]!++) {
      spend(table, 1, span);
      const signal = turn(table);
      if (signal !== GO_ON) return signal === label ? GO_ON : signal;
    }
    return GO_ON;
  };
  return {
    run: (table) => from(table, 0),
    points: body.points,
    resume: (table, point) => {
      const signal = body.resume(table, point);
      return signal === GO_ON ? from(table, table.state[at]! + 1) : signal === label ? GO_ON : signal;
    },
  };
}

export function loopCode({ label, turns: { at }, span }: StepOf<"loop">, body: Code): Code {
  const after = (table: Execution, last: number): number => {
    let signal = last;
    while (signal === GO_ON) {
      countTurn(table.state, at);
      spend(table, 1, span);
      signal = body.run(table);
    }
    if (signal !== HALT) table.state[at + TURNS.all] = 0;
    return signal === label ? GO_ON : signal;
  };
  return {
    run: (table) => after(table, GO_ON),
    points: body.points,
    resume: (table, point) => after(table, body.resume(table, point)),
  };
}
