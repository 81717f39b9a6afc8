import type { Span } from "../../dsl/source/spans.ts";
import { HEAD } from "../ir/layout.ts";
import type { StepOf } from "../ir/lowered.ts";
import type { Execution } from "../runtime/execution.ts";
import { countTurn, runaway, TURNS } from "../runtime/runaway.ts";
import { type Code, GO_ON, HALT } from "./code.ts";
import { readerOf } from "./terms.ts";

export function spend(execution: Execution, steps: number, span: Span): void {
  if ((execution.state[HEAD.budget]! -= steps) < 0) throw runaway(execution, "steps", span);
}

export function forCode({ label, counter: { at }, limit, span }: StepOf<"for">, body: Code): Code {
  const end = readerOf(limit);
  const turn = body.run;
  const from = (execution: Execution, first: number): number => {
    const { state } = execution;
    for (state[at] = first; state[at]! < end(state); state[at]!++) {
      spend(execution, 1, span);
      const signal = turn(execution);
      if (signal !== GO_ON) return signal === label ? GO_ON : signal;
    }
    return GO_ON;
  };
  return {
    run: (execution) => from(execution, 0),
    points: body.points,
    resume: (execution, point) => {
      const signal = body.resume(execution, point);
      return signal === GO_ON ? from(execution, execution.state[at]! + 1) : signal === label ? GO_ON : signal;
    },
  };
}

export function loopCode({ label, turns: { at }, span }: StepOf<"loop">, body: Code): Code {
  const after = (execution: Execution, last: number): number => {
    let signal = last;
    while (signal === GO_ON) {
      countTurn(execution.state, at);
      spend(execution, 1, span);
      signal = body.run(execution);
    }
    if (signal !== HALT) execution.state[at + TURNS.all] = 0;
    return signal === label ? GO_ON : signal;
  };
  return {
    run: (execution) => after(execution, GO_ON),
    points: body.points,
    resume: (execution, point) => after(execution, body.resume(execution, point)),
  };
}
