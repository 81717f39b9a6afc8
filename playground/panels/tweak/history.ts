import { batch, computed, signal } from "@preact/signals";
import type { CellValue } from "../../../workshop/authoring.ts";
import { edited, houseRule, openCount, setRules } from "../../workspace/state.ts";
import { withChanges } from "../../workspace/texts.ts";
import { changeRules } from "./state.ts";

/** The files that a step changed, and the cells, on one side of it. A file that was not there has no text. */
export interface Side {
  texts: Map<string, string | undefined>;
  values: Map<string, CellValue>;
}

export interface Step {
  from: Side;
  to: Side;
}

const MOST_STEPS = 200;

const history = signal({ opening: -1, done: [] as Step[], undone: [] as Step[] });

function stepsNow(): { done: Step[]; undone: Step[] } {
  return history.value.opening === openCount.value ? history.value : { done: [], undone: [] };
}

/** A file that has been changed in some other way since is left alone. */
function isNow(side: Side | undefined): boolean {
  return side !== undefined && [...side.texts].every(([path, text]) => edited.value.texts[path] === text);
}

export const canUndo = computed(() => isNow(stepsNow().done.at(-1)?.to));
export const canRedo = computed(() => isNow(stepsNow().undone.at(-1)?.from));

/** The only file that a step makes is a house rule. */
function goTo({ texts, values }: Side, done: Step[], undone: Step[]): void {
  const { texts: now, variants } = edited.peek();
  const made = [...texts.keys()].filter((path) => !Object.hasOwn(now, path));
  batch(() => {
    changeRules(() => setRules(withChanges(now, texts), [...variants, ...made]), values);
    houseRule.value ??= made[0];
    history.value = { opening: openCount.peek(), done, undone };
  });
}

export function take(step: Step): void {
  goTo(step.to, [...stepsNow().done.slice(1 - MOST_STEPS), step], []);
}

export function undo(): void {
  const { done, undone } = stepsNow();
  const step = done.at(-1);
  if (step && canUndo.peek()) goTo(step.from, done.slice(0, -1), [...undone, step]);
}

export function redo(): void {
  const { done, undone } = stepsNow();
  const step = undone.at(-1);
  if (step && canRedo.peek()) goTo(step.to, [...done, step], undone.slice(0, -1));
}
