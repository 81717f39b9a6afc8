import type { Span } from "../../dsl/source.ts";
import { HEAD } from "../ir/layout.ts";
import type { StepOf } from "../ir/lowered.ts";
import type { Execution } from "../runtime/execution.ts";
import { countTurn, runaway, TURNS } from "../runtime/runaway.ts";
import { type Code, GO_ON, HALT } from "./code.ts";
import { readerOf } from "./terms.ts";

export function spend(exec: Execution, steps: number, span: Span): void {
  if ((exec.state[HEAD.budget]! -= steps) < 0) throw runaway(exec, "steps", span);
}

export function forCode({ label, counter: { at }, limit, span }: StepOf<"for">, body: Code): Code {
  const end = readerOf(limit);
  const turn = body.run;
  const from = (exec: Execution, first: number): number => {
    const { state } = exec;
    for (state[at] = first; state[at]! < end(state); state[at]!++) {
      spend(exec, 1, span);
      const signal = turn(exec);
      if (signal !== GO_ON) return signal === label ? GO_ON : signal;
    }
    return GO_ON;
  };
  return {
    run: (exec) => from(exec, 0),
    points: body.points,
    resume: (exec, point) => {
      const signal = body.resume(exec, point);
      return signal === GO_ON ? from(exec, exec.state[at]! + 1) : signal === label ? GO_ON : signal;
    },
  };
}

export function loopCode({ label, turns: { at }, span }: StepOf<"loop">, body: Code): Code {
  const after = (exec: Execution, last: number): number => {
    let signal = last;
    while (signal === GO_ON) {
      countTurn(exec.state, at);
      spend(exec, 1, span);
      signal = body.run(exec);
    }
    if (signal !== HALT) exec.state[at + TURNS.all] = 0;
    return signal === label ? GO_ON : signal;
  };
  return {
    run: (exec) => after(exec, GO_ON),
    points: body.points,
    resume: (exec, point) => after(exec, body.resume(exec, point)),
  };
}
