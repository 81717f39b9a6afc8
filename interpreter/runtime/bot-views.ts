import type { Choice } from "../../dsl/model.ts";
import { FACE } from "../ir/cards.ts";
import type { BotPlan, SeatedBots } from "../ir/lowered.ts";
import type { Execution } from "./execution.ts";
import { whereabouts } from "./options.ts";
import { cardInView, writeView } from "./seat-view.ts";

/** Writes the piles that one of the program's plans reads, as this seat knows them, where its ratings look. */
export function showView(exec: Execution, plan: number, seat: number): void {
  const { plans, view } = exec.program.bots as SeatedBots;
  writeView(exec, seat, plans[plan]?.viewed ?? [], exec.state, view.at);
}

/** The card in that view that stands for one on offer. It goes only by what the offer tells the seat. */
export function optionInView(exec: Execution, plan: number, seat: number, card: number): number {
  const { program, state } = exec;
  const { plans, view } = program.bots as SeatedBots;
  const { choice, viewed = [] } = plans[plan] as BotPlan;
  const { type, copies } = program.game.choices[choice] as Choice;
  if (type.is !== "item") throw new Error("only a card lies in a pile");
  const [place = 0, position = -1] = copies ? whereabouts(exec, card, seat, []) : [];
  return cardInView(program, state, view.at, viewed, type.kind, card & FACE, place, position);
}
