import { isMark } from "../../dsl/model/game.ts";
import { rulesError } from "../../dsl/source/diagnostic.ts";
import type { Span } from "../../dsl/source/spans.ts";
import { audienceAt, type VariableLayout } from "../ir/layout.ts";
import { type Execution, itemsAt } from "./execution.ts";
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
export function assign(table: Execution, layout: VariableLayout, index: number, value: number, span: Span): void {
  const at = layout.slot.at + index;
  const changed = ((table.state[at]! ^ value) & layout.mask) !== 0;
  table.state[at] = value;
  if (changed && table.sink) (isMark(layout.variable) ? showMark : tellValue)(table, layout, index, span);
}

export function assignList(table: Execution, layout: VariableLayout, index: number, list: number, span: Span): void {
  const { state } = table;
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
    table.sink &&
    (state[at] !== length || itemsAt(state, at).some((item, place) => (item ^ state[list + 1 + place]!) & mask));
  state.copyWithin(at, list, list + 1 + length);
  if (changed) tellValue(table, layout, index, span);
}

/** Tells each viewer what they can see before set-up. A view starts from zeros and empty piles. */
export function showOpening(table: Execution): void {
  const { layout } = table.program;
  for (const each of layout.variables.values()) {
    for (let index = 0; index * each.stride < each.slot.size; index++) {
      if (table.state[each.slot.at + index * each.stride] !== 0) tellValue(table, each, index, each.variable.span);
    }
  }
  layout.places.forEach((_, number) => showStart(table, number));
}
