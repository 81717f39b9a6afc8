import type { Choice, Type } from "../../../dsl/model.ts";
import { HEADING, headingAt } from "../../ir/journal.ts";
import { maskOf } from "../../ir/layout.ts";
import type { Operand, StepOf } from "../../ir/lowered.ts";
import { keptHoles } from "../../runtime/journal.ts";
import type { Node } from "../ssa/nodes.ts";
import type { Value } from "../ssa/values.ts";
import { repeat } from "./bits.ts";
import type { Context } from "./context.ts";
import { inSlot, lengthOf } from "./lists.ts";
import { valueOf } from "./terms.ts";

function holeValue(context: Context, hole: Operand | undefined, type: Type | undefined): Value {
  return !hole || !type || hole.is === "list" ? 0 : context.flow.operate("&", valueOf(context, hole), maskOf(type));
}

export function keepSaid(context: Context, { message, args, audience }: StepOf<"say">): void {
  const { flow, shared } = context;
  const topic = shared.program.layout.journal?.messages[message];
  if (!topic || shared.mode !== "directed") return;
  const [hearers, subject] = [valueOf(context, audience), args[topic.subjectHole]];
  if (subject?.is !== "list") {
    const value = holeValue(context, args[topic.valueHole], topic.value);
    return void flow.act("noteSaid", [message, hearers, holeValue(context, subject, topic.subject), value]);
  }
  const [length, items] = [lengthOf(context, subject.list), inSlot(context, subject.list)];
  repeat(flow, length, (place) => {
    const player = flow.loadItem(flow.operate("+", place, subject.list.at + 1), items);
    flow.act("noteSaid", [message, hearers, player, flow.operate("+", place, 1)]);
  });
}

export function keepPrompt(context: Context, { prompt }: StepOf<"offer">, choice: Choice, seat: Node): void {
  const { flow, shared } = context;
  const { journal } = shared.program.layout;
  if (!journal || shared.mode !== "directed") return;
  for (const [place, hole] of keptHoles(choice).entries()) {
    const at = flow.operate("+", flow.operate("*", seat, HEADING.size), headingAt(journal, 0) + HEADING.holes + place);
    flow.store("state", at, holeValue(context, prompt[hole], choice.prompt?.holes[hole]));
  }
}
