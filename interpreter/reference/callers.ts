import type { Routine } from "../../dsl/model.ts";
import { placeOf, RulesError, type Span } from "../../dsl/source.ts";
import type { Procedure, StepOf } from "../ir/lowered.ts";
import { stepsIn } from "../ir/walk.ts";
import type { Execution } from "../runtime/execution.ts";
import { restoreFrame } from "./calls.ts";

const MOST_CALLERS = 5;

/** A rule that is running, and the line at which it called the next one in. */
interface Link {
  routine: Routine;
  calling?: Span;
}

/** From the innermost out. It reads the frames alone, so nothing has to be kept up while all goes well. */
function chainFrom({ program, state }: Execution, innermost: Procedure): Link[] {
  const frames = state.slice();
  const calls = program.procedures.flatMap(({ body }) => stepsIn(body).filter((step) => step.is === "call"));
  const byPoint = new Map<number, StepOf<"call">>(calls.map((call) => [call.point, call]));
  const chain: Link[] = [{ routine: innermost.routine }];
  for (let procedure = innermost, point: number; (point = frames[procedure.frame.at]!) !== 0; ) {
    restoreFrame(frames, procedure);
    procedure = program.points[point] as Procedure;
    chain.push({ routine: procedure.routine, calling: byPoint.get(point)?.fault.span });
  }
  return chain;
}

/** The error, with its hint going on to say how the rules came there: in `lay`, run by `turn` (day.rules:41). */
export function withCallers(error: RulesError, exec: Execution, innermost: Procedure): RulesError {
  // What holds the whole game together has no line of its own, and a hooked rule runs inside one of the same name.
  const chain = chainFrom(exec, innermost)
    .filter(({ routine }) => !routine.isGlue || routine.span !== exec.program.game.span)
    .filter(({ routine }, index, all) => routine.id !== all[index - 1]?.routine.id);
  if (chain.length < 2) return error;
  const links = chain.slice(0, 1 + MOST_CALLERS).map(({ routine, calling }, index) => {
    const inner = chain[index - 1]?.routine;
    if (!inner || !calling) return `in \`${routine.id}\``;
    return `${inner.is === "rule" ? "run" : "used"} by \`${routine.id}\` (${placeOf(calling)})`;
  });
  const way = [...links, ...(chain.length > links.length ? ["and so on"] : [])].join(", ");
  return new RulesError(error.diagnostics.map((found) => ({ ...found, hint: `${found.hint}; this happened ${way}` })));
}
