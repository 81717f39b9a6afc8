import { itemsAt, type Type } from "../../dsl/model.ts";
import { RulesError, rulesError } from "../../dsl/source.ts";
import { maskOf } from "../ir/layout.ts";
import type { Operand, Procedure, StepOf } from "../ir/lowered.ts";
import { ALL_SEEING } from "../ir/observations.ts";
import type { Execution } from "../runtime/execution.ts";
import { type Code, GO_ON, HALT } from "./code.ts";
import { spend } from "./loops.ts";
import { faulted, readerOf } from "./terms.ts";

/** Carries an error out to the machine, with the procedure that was running. */
export class ErrorIn {
  constructor(
    readonly procedure: Procedure,
    readonly error: RulesError,
  ) {}
}

/** Reads operands as an observation's arguments. */
export function observedOperands(
  operands: readonly Operand[],
  types: readonly Type[],
): (state: Int32Array) => number[] {
  const readers = operands.map((operand, index) => {
    const mask = maskOf(types[index] as Type);
    if (operand.is === "list")
      return (state: Int32Array) => [
        state[operand.list.at]!,
        ...itemsAt(state, operand.list.at).map((item) => item & mask),
      ];
    const read = readerOf(operand);
    return (state: Int32Array) => [read(state) & mask];
  });
  return (state) => readers.flatMap((read) => read(state));
}

/** A procedure has one frame. One that is called while running has the outer call's frame put by on its stack. */
function saveFrame(state: Int32Array, { frame, stack }: Procedure, step: StepOf<"call">): void {
  if (!stack) return;
  const depth = state[stack.at]!;
  if (1 + depth * frame.size > stack.size) {
    const { id } = step.procedure.routine;
    throw rulesError(
      step.fault.span,
      `\`${id}\` never finishes: it is running ${depth} times inside itself`,
      "give it a case that does not call it again; if the game needs more, raise `nesting` under `limits`",
    );
  }
  state[stack.at]!++;
  if (depth > 0) state.copyWithin(stack.at + 1 + (depth - 1) * frame.size, frame.at, frame.at + frame.size);
}

export function restoreFrame(state: Int32Array, { frame, stack }: Procedure): void {
  const depth = stack ? --state[stack.at]! : 0;
  if (stack && depth > 0)
    state.copyWithin(frame.at, stack.at + 1 + (depth - 1) * frame.size, stack.at + 1 + depth * frame.size);
}

/** A value is read before the frames change hands, and written after, since the two may be the same frame. */
function transfer(
  from: Operand,
  to: { at: number; size: number },
  step: StepOf<"call">,
): { read(state: Int32Array): void; write(state: Int32Array): void } {
  if (from.is !== "list") {
    const reader = readerOf(from);
    let value = 0;
    return { read: (state) => (value = reader(state)), write: (state) => (state[to.at] = value) };
  }
  const held: number[] = [];
  return {
    read: (state) => {
      const length = state[from.list.at]!;
      if (length >= to.size) throw faulted(step.fault);
      for (let index = 0; index <= length; index++) held[index] = state[from.list.at + index]!;
    },
    write: (state) => {
      for (let index = 0; index <= held[0]!; index++) state[to.at + index] = held[index]!;
    },
  };
}

/** `bodies` is filled in as procedures are made ready, so it is read only when the call runs. */
export function callCode(step: StepOf<"call">, bodies: readonly Code[]): Code {
  const { procedure, point, result } = step;
  const { routine, index, frame } = procedure;
  const inputs = step.args.map((arg, place) => transfer(arg, procedure.parameters[place]!, step));
  const source: Operand =
    routine.result.is === "list" ? { is: "list", list: procedure.result } : { is: "slot", slot: procedure.result };
  const output = result && transfer(source, result, step);
  const isTraced = routine.is === "rule" && !routine.isGlue;
  const observed = observedOperands(
    step.args,
    routine.parameters.map((parameter) => parameter.type),
  );
  const finish = ({ state }: Execution): number => {
    output?.read(state);
    restoreFrame(state, procedure);
    output?.write(state);
    return GO_ON;
  };
  const run = (exec: Execution): number => {
    const { state } = exec;
    spend(exec, 1, step.fault.span);
    for (const input of inputs) input.read(state);
    if (isTraced) exec.sink?.({ event: "enter", id: index, args: observed(state) }, ALL_SEEING, routine.span);
    saveFrame(state, procedure, step);
    for (const input of inputs) input.write(state);
    state[frame.at] = point;
    try {
      return bodies[index]!.run(exec) === HALT ? HALT : finish(exec);
    } catch (error) {
      throw error instanceof RulesError ? new ErrorIn(procedure, error) : error;
    }
  };
  return { run, points: procedure.pauses ? [point] : [], resume: finish };
}
