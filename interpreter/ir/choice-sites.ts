import type { Choice } from "../../dsl/model/game.ts";
import type { ChooseStatement, Local, Routine } from "../../dsl/model/program.ts";
import type { Layout, Slot } from "./layout.ts";
import type { Program } from "./lowered.ts";

/** Where a choice stands in the rules, and where in the state the names known there lie while it waits. */
export interface ChoiceSite {
  statement: ChooseStatement;
  routine: Routine;
  names: { slotOf(local: Local): Slot | undefined };
}

/** Kept beside a program and not in it, because only explanations read them: no step or slot is added for their sake. */
const sites = new WeakMap<Layout, Map<Choice, ChoiceSite>>();

export function noteChoiceSite(layout: Layout, site: ChoiceSite): void {
  sites.set(layout, (sites.get(layout) ?? new Map<Choice, ChoiceSite>()).set(site.statement.choice, site));
}

export function choiceSite({ layout }: Program, choice: Choice): ChoiceSite | undefined {
  return sites.get(layout)?.get(choice);
}
