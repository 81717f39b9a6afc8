import { isMark, itemsAt } from "../../dsl/model.ts";
import { rulesError, type Span } from "../../dsl/source.ts";
import { audienceAt, type VariableLayout } from "../ir/layout.ts";
import type { Execution } from "./execution.ts";
import { noteMark } from "./knowledge.ts";
import { showMark, showStart } from "./piles.ts";

function tellValue({ program, state, sink }: Execution, layout: VariableLayout, index: number, span: Span): void {
  const { variable, slot, stride, mask, extents } = layout;
  const at = slot.at + index * stride;
  const values = Array.from(variable.type.is === "list" ? itemsAt(state, at) : [state[at]!], (value) => value & mask);
  sink?.(
    { event: "value", id: layout.number, args: [index, ...values] },
    audienceAt(variable.seenBy, extents, index, program.players),
    span,
  );
}

/** Only a change is observed, so setting something to what it was gives nothing away. */
export function assign(exec: Execution, layout: VariableLayout, index: number, value: number, span: Span): void {
  const at = layout.slot.at + index;
  const changed = ((exec.state[at]! ^ value) & layout.mask) !== 0;
  exec.state[at] = value;
  const { knowledge, marks } = exec.program.layout;
  if (changed && knowledge && isMark(layout.variable)) noteMark(exec, marks.indexOf(layout), index);
  if (changed && exec.sink) (isMark(layout.variable) ? showMark : tellValue)(exec, layout, index, span);
}

export function assignList(exec: Execution, layout: VariableLayout, index: number, list: number, span: Span): void {
  const { state } = exec;
  const { slot, stride, mask, variable } = layout;
  const [at, length] = [slot.at + index * stride, state[list]!];
  if (length >= stride) {
    throw rulesError(
      span,
      `\`${variable.id}\` has room for ${stride - 1}, and this would make it ${length} long`,
      `give it a larger \`size\` under \`variables\``,
    );
  }
  const changed =
    exec.sink &&
    (state[at] !== length || itemsAt(state, at).some((item, place) => (item ^ state[list + 1 + place]!) & mask));
  state.copyWithin(at, list, list + 1 + length);
  if (changed) tellValue(exec, layout, index, span);
}

/** Tells each viewer what they can see before set-up. A view starts from zeros and empty piles. */
export function showOpening(exec: Execution): void {
  const { layout } = exec.program;
  for (const each of layout.variables.values()) {
    for (let index = 0; index * each.stride < each.slot.size; index++) {
      if (exec.state[each.slot.at + index * each.stride] !== 0) tellValue(exec, each, index, each.variable.span);
    }
  }
  layout.places.forEach((_, number) => showStart(exec, number));
}
