import { batch, computed, signal } from "@preact/signals";
import type { Texts } from "../../workshop/folder.ts";
import { differences, withChanges } from "../workspace/shelf.ts";
import { edited, original, setRulesFromOutside } from "../workspace/state.ts";
import { type Choice, carriedBack, cleanMerge, mergeWith } from "./merge.ts";

// Someone else may change the kept files: an editor on the disk, or another tab. Each file is merged by itself.
// No text means that there is no such file.

/** The files as the disk or the browser's store last agreed with this page. */
export const agreed = signal<Texts>(edited.peek().texts);
/** The other side's text of each file in which both sides have changed the same lines. It is not saved until someone chooses. */
export const conflicts = signal<ReadonlyMap<string, string | undefined>>(new Map());
/** Why the last save failed. */
export const trouble = signal<string | undefined>(undefined);
export const unsaved = computed(() => differences(agreed.value, edited.value.texts));

/** The files as they were opened, with all that the other side has done to them since. */
const withoutOwnEdits = signal<Texts>(edited.peek().texts);
/** What undoing all edits goes back to. In a folder, what other editors have written is no edit of the page's. */
export const unedited = computed(() =>
  original.value.home === "folder" ? withoutOwnEdits.value : original.value.texts,
);

export function startAgreed(): void {
  batch(() => {
    agreed.value = withoutOwnEdits.value = edited.peek().texts;
    conflicts.value = new Map();
    trouble.value = undefined;
  });
}

export function agreeOn(path: string, text: string | undefined): void {
  agreed.value = withChanges(agreed.peek(), [[path, text]]);
}

/** The other side's text becomes the agreed one, and the page shows `text`, which takes it into account. */
function accept(path: string, theirs: string | undefined, text: string | undefined): void {
  const [older, base] = [withoutOwnEdits.peek()[path], agreed.peek()[path]];
  const isShared = older !== undefined && base !== undefined && theirs !== undefined && older !== theirs;
  const carried = isShared ? carriedBack(older, base, theirs) : theirs;
  withoutOwnEdits.value = withChanges(withoutOwnEdits.peek(), [[path, carried]]);
  agreeOn(path, theirs);
  setRulesFromOutside(withChanges(edited.peek().texts, [[path, text]]));
}

/** Takes in what the other side now holds, and merges it with what is not yet saved here. */
export function takeIn(all: Texts): void {
  const clashes = new Map<string, string | undefined>();
  batch(() => {
    for (const path of differences(agreed.peek(), all)) {
      const [base, mine, theirs] = [agreed.peek()[path], edited.peek().texts[path], all[path]];
      if (mine === base || mine === theirs) {
        accept(path, theirs, theirs);
        continue;
      }
      const merged = mine === undefined || theirs === undefined ? undefined : cleanMerge(base ?? "", mine, theirs);
      if (merged === undefined) clashes.set(path, theirs);
      else accept(path, theirs, merged);
    }
    if (JSON.stringify([...clashes]) !== JSON.stringify([...conflicts.peek()])) conflicts.value = clashes;
  });
}

/** What a file in conflict would hold after a choice. Of a file that one side has deleted, both is the one that is left. */
export function textAfter(path: string, choice: Choice): string | undefined {
  const [mine, theirs] = [edited.value.texts[path], conflicts.value.get(path)];
  if (mine !== undefined && theirs !== undefined) return mergeWith(choice, agreed.value[path] ?? "", mine, theirs);
  return { mine, theirs, both: mine ?? theirs }[choice];
}

export function settle(path: string, choice: Choice): void {
  batch(() => {
    accept(path, conflicts.peek().get(path), textAfter(path, choice));
    conflicts.value = new Map([...conflicts.peek()].filter(([each]) => each !== path));
  });
}
