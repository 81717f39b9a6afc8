import { batch } from "@preact/signals";
import { inWords, isPicture } from "../../dsl/source.ts";
import type { Texts } from "../../workshop/authoring.ts";
import { notify } from "../ui/notices.ts";
import { shownPath } from "../workspace/own-files.ts";
import { edited, original } from "../workspace/state.ts";
import { differences, textsWhere, withChanges } from "../workspace/texts.ts";
import { type Draft, readUnsaved, toJson, type UnsavedEntry, withEdits } from "./formats.ts";
import { isCopyId, newId, readStored, storedKeysAfter, writeStored } from "./local-storage.ts";
import { draftNow, restoreRules } from "./snapshot.ts";
import { conflicts, mergeIncoming, sending, startFrom, synced, unsaved } from "./sync.ts";

const PREFIX = "unsaved:";

/** How the stored draft stands to the page. It is missing if the game itself has never been stored. */
export type DraftState = "stored" | "behind" | "missing";

function keysOf(workId: string): string[] {
  return storedKeysAfter(`${PREFIX}${workId}:`).map((id) => `${PREFIX}${workId}:${id}`);
}

/** One that cannot be read stays in the store, for the playground that can read it. */
function read(key: string): UnsavedEntry | undefined {
  try {
    return readUnsaved(readStored(key) ?? "", "the unsaved edits");
  } catch {
    return undefined;
  }
}

/** By id, a draft for each game of one's own that has edits waiting. It has all the files if the game was never stored. */
export function unstoredCopies(): [id: string, json: string][] {
  return storedKeysAfter(PREFIX).flatMap((key) => {
    const [id = ""] = key.split(":");
    const entry = isCopyId(id) ? read(PREFIX + key) : undefined;
    return entry?.files?.[entry.game] === undefined ? [] : [[id, toJson(entry)]];
  });
}

/** A tab may close before it hears that its last save went through. Its entry would then bring old text back later. */
export function forgetSettledEdits(workId: string, stored: Texts, { variants }: Draft): void {
  for (const key of keysOf(workId)) {
    const entry = read(key);
    if (
      entry?.variants.join("\n") === variants.join("\n") &&
      differences(stored, withEdits(stored, entry)).length === 0
    )
      writeStored(key, undefined);
  }
}

/**
 * The edits that the disk or the draft has not taken: there is a conflict, the server is gone, or the page is closing.
 * They wait in local storage, which is written at once, with the texts that they were made from, so that they can be
 * merged after a reload. Each tab writes an entry of its own, and a tab that opens the game takes over those that it finds.
 */
export class UnsavedEdits {
  private readonly key: string;
  /** The entries that were there at the opening, and are not yet taken over. */
  private waiting: string[];

  /** `workId` names the game, and the folder if it is in one. */
  constructor(private readonly workId: string) {
    this.key = `${PREFIX}${workId}:${newId()}`;
    this.waiting = keysOf(workId);
  }

  /** Takes over what can be, and stores what is unsaved now. False if the store would not have it, or it has pictures. */
  save(draft: { readonly state: DraftState } = { state: "stored" }): boolean {
    const taken = this.waiting.filter((key) => this.takeOver(key));
    this.waiting = this.waiting.filter((key) => !taken.includes(key));
    const { state } = draft;
    const { texts } = edited.peek();
    const before = state === "missing" ? original.peek().texts : synced.peek();
    const changed = new Set([...differences(before, texts), ...sending.peek().keys()]);
    // A pointer that came back without its bytes would take the place of a picture that is stored.
    const paths = [...changed].filter((path) => !isPicture(path));
    const files = textsWhere(before, (path) => !isPicture(path) && (state === "missing" || changed.has(path)));
    const edits = Object.fromEntries(paths.map((path) => [path, texts[path] ?? null]));
    const sent = Object.fromEntries([...sending.peek()].map(([path, text]) => [path, text ?? null]));
    const entry = paths.length > 0 || state !== "stored" ? toJson({ ...draftNow(), files, edits, sent }) : undefined;
    const isStored = entry === readStored(this.key) || writeStored(this.key, entry);
    if (isStored) for (const key of taken) writeStored(key, undefined);
    return isStored && ![...changed, ...(state === "missing" ? Object.keys(texts) : [])].some(isPicture);
  }

  forget(): void {
    for (const key of keysOf(this.workId)) if (read(key)) writeStored(key, undefined);
  }

  /** An entry waits for as long as one of its files has other unsaved edits here. */
  private takeOver(key: string): boolean {
    const entry = read(key);
    if (!entry) return false;
    const paths = Object.keys(entry.edits);
    const [before, texts] = [edited.peek().texts, withEdits(edited.peek().texts, entry)];
    if (paths.some((path) => unsaved.peek().includes(path) && before[path] !== texts[path])) return false;
    const theirs = withChanges(synced.peek(), conflicts.peek());
    const hasArrived = (path: string): boolean => entry.sent?.[path] === (theirs[path] ?? null);
    batch(() => {
      for (const path of paths) startFrom(path, hasArrived(path) ? theirs[path] : entry.files?.[path]);
      restoreRules(texts, entry);
      mergeIncoming(theirs);
    });
    const back = paths.filter((path) => before[path] !== edited.peek().texts[path] && !conflicts.peek().has(path));
    if (back.length > 0 && original.peek().home === "folder")
      notify("plain", `Your unsaved edits to ${inWords(back.map(shownPath), "and")} are back.`);
    return true;
  }
}
