import type { Choice } from "../../dsl/model.ts";
import { FACE } from "../ir/cards.ts";
import type { SeatedBots } from "../ir/lowered.ts";
import type { Execution } from "./execution.ts";
import { whereabouts } from "./options.ts";
import { cardInView, writeView } from "./seat-view.ts";

function placesOf({ program }: Execution, viewing: number, seat: number): number[] {
  return (program.bots as SeatedBots).viewings[viewing]![seat]!;
}

/** Writes the piles that a rating reads, as this seat knows them, where it looks for them. */
export function showView(exec: Execution, viewing: number, seat: number): void {
  writeView(exec, seat, placesOf(exec, viewing, seat), exec.state, (exec.program.bots as SeatedBots).view.at);
}

/** The card in that view that stands for one on offer. It goes only by what the offer tells the seat. */
export function optionInView(exec: Execution, viewing: number, seat: number, choice: number, card: number): number {
  const { program, state } = exec;
  const { view } = program.bots as SeatedBots;
  const { type, copies } = program.game.choices[choice] as Choice;
  if (type.is !== "item") throw new Error("only a card lies in a pile");
  const [place = 0, position = -1] = copies ? whereabouts(exec, card, seat, []) : [];
  return cardInView(program, state, view.at, placesOf(exec, viewing, seat), type.kind, card & FACE, place, position);
}
