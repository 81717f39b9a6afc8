import { batch, computed, signal } from "@preact/signals";
import type { Texts } from "../../workshop/authoring.ts";
import { notify } from "../ui/notices.ts";
import { shownPath } from "../workspace/own-files.ts";
import { edited, original, setRulesFromOutside, setText } from "../workspace/state.ts";
import { differences, withChanges } from "../workspace/texts.ts";
import { carriedBack, cleanMerge, type MergeChoice, mergeWith } from "./merge.ts";

// Someone else may change the saved files: an editor on the disk, or another tab. Each file is merged by itself.
// No text means that there is no such file.

/** The files as the disk or the browser's store last agreed with this page. */
export const synced = signal<Texts>(edited.peek().texts);
/** The other side's text of each file in which both sides have changed the same lines. It is not saved until someone chooses. */
export const conflicts = signal<ReadonlyMap<string, string | undefined>>(new Map());
/** The texts that are on their way to the disk or the store, which may have them before it says so. */
export const sending = signal<ReadonlyMap<string, string | undefined>>(new Map());
/** Why the last save failed. */
export const saveError = signal<string | undefined>(undefined);
export const unsaved = computed(() => differences(synced.value, edited.value.texts));

/** The files as they were opened, with all that the other side has done to them since. */
const withoutOwnEdits = signal<Texts>(edited.peek().texts);
/** What undoing all edits goes back to. In a folder, what other editors have written is no edit of the page's. */
export const unedited = computed(() =>
  original.value.home === "folder" ? withoutOwnEdits.value : original.value.texts,
);

export function resetSync(): void {
  batch(() => {
    synced.value = withoutOwnEdits.value = edited.peek().texts;
    conflicts.value = new Map();
    sending.value = new Map();
    saveError.value = undefined;
  });
}

export function markSynced(path: string, text: string | undefined): void {
  synced.value = withChanges(synced.peek(), [[path, text]]);
}

/** For edits that were made from an earlier text than the one that the page opened with. */
export function startFrom(path: string, text: string | undefined): void {
  withoutOwnEdits.value = withChanges(withoutOwnEdits.peek(), [[path, text]]);
  markSynced(path, text);
}

/** The other side's text becomes the agreed one, and the page shows `text`, which takes it into account. */
function accept(path: string, theirs: string | undefined, text: string | undefined): void {
  const [older, base] = [withoutOwnEdits.peek()[path], synced.peek()[path]];
  const isShared = older !== undefined && base !== undefined && theirs !== undefined && older !== theirs;
  const carried = isShared ? carriedBack(older, base, theirs) : theirs;
  withoutOwnEdits.value = withChanges(withoutOwnEdits.peek(), [[path, carried]]);
  markSynced(path, theirs);
  setRulesFromOutside(withChanges(edited.peek().texts, [[path, text]]));
}

/** An editor that had the file open all along writes its older text over the page's, and may not know it. */
function offerOverwrittenEdits(path: string, base: string | undefined, theirs: string | undefined): void {
  const older = withoutOwnEdits.peek()[path];
  if (original.peek().home !== "folder" || older === undefined || base === undefined || theirs === undefined) return;
  const restored = mergeWith("theirs", older, base, theirs);
  if (restored === theirs) return;
  const putBack = (): void => setText(path, mergeWith("theirs", theirs, restored, edited.peek().texts[path] ?? theirs));
  notify("warning", `${shownPath(path)} was saved elsewhere without edits that you had made here.`, [
    { label: "Put them back", run: putBack },
  ]);
}

/** Takes in what the other side now holds, and merges it with what is not yet saved here. */
export function mergeIncoming(all: Texts): void {
  const clashes = new Map<string, string | undefined>();
  batch(() => {
    for (const path of differences(synced.peek(), all)) {
      const [base, mine, theirs] = [synced.peek()[path], edited.peek().texts[path], all[path]];
      const isMergeable = mine !== undefined && theirs !== undefined;
      const isOneSided = mine === base || mine === theirs;
      const text = isOneSided ? theirs : isMergeable ? cleanMerge(base ?? "", mine, theirs) : undefined;
      if (!isOneSided && text === undefined) clashes.set(path, theirs);
      else {
        if (mine !== theirs) offerOverwrittenEdits(path, base, theirs);
        accept(path, theirs, text);
      }
    }
    if (JSON.stringify([...clashes]) !== JSON.stringify([...conflicts.peek()])) conflicts.value = clashes;
  });
}

/** What a file in conflict would hold after a choice. Of a file that one side has deleted, both is the one that is left. */
export function textAfter(path: string, choice: MergeChoice): string | undefined {
  const [mine, theirs] = [edited.value.texts[path], conflicts.value.get(path)];
  if (mine !== undefined && theirs !== undefined) return mergeWith(choice, synced.value[path] ?? "", mine, theirs);
  return { mine, theirs, both: mine ?? theirs }[choice];
}

export function resolveConflict(path: string, choice: MergeChoice): void {
  batch(() => {
    accept(path, conflicts.peek().get(path), textAfter(path, choice));
    conflicts.value = new Map([...conflicts.peek()].filter(([each]) => each !== path));
  });
}
