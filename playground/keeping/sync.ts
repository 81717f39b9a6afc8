import { batch, computed, signal } from "@preact/signals";
import type { Texts } from "../../workshop/folder.ts";
import { differences, withChanges } from "../workspace/shelf.ts";
import { edited, setRules } from "../workspace/state.ts";

// Someone else may change the kept files: an editor on the disk, or another tab. Each file is settled by itself.

/** The files as the disk or the browser's store last agreed with this page. */
export const agreed = signal<Texts>(edited.peek().texts);
/** The other side's text of each file that both sides have changed. Such a file is not saved until someone chooses. */
export const conflicts = signal<ReadonlyMap<string, string | undefined>>(new Map());
/** Why the last save failed. */
export const trouble = signal<string | undefined>(undefined);
export const unsaved = computed(() => differences(agreed.value, edited.value.texts));

export function startAgreed(): void {
  batch(() => {
    agreed.value = edited.peek().texts;
    conflicts.value = new Map();
    trouble.value = undefined;
  });
}

export function agreeOn(path: string, text: string | undefined): void {
  agreed.value = withChanges(agreed.peek(), [[path, text]]);
}

/** Takes in what the other side now holds. Gives the paths whose text changed here. */
export function takeIn(theirs: Texts): string[] {
  const [before, mine] = [agreed.peek(), edited.peek().texts];
  const changed = differences(before, theirs);
  const clashing = changed.filter((path) => mine[path] !== before[path] && mine[path] !== theirs[path]);
  const taken = changed.filter((path) => !clashing.includes(path)).map((path) => [path, theirs[path]] as const);
  batch(() => {
    conflicts.value = new Map(clashing.map((path) => [path, theirs[path]]));
    agreed.value = withChanges(before, taken);
    setRules(withChanges(mine, taken));
  });
  return taken.flatMap(([path, text]) => (mine[path] === text ? [] : path));
}

export function settle(path: string, side: "mine" | "theirs"): void {
  const theirs = conflicts.peek().get(path);
  batch(() => {
    conflicts.value = new Map([...conflicts.peek()].filter(([each]) => each !== path));
    agreeOn(path, theirs);
    if (side === "theirs") setRules(withChanges(edited.peek().texts, [[path, theirs]]));
  });
}
