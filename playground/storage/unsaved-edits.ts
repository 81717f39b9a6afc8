import { batch } from "@preact/signals";
import { inWords } from "../../dsl/source.ts";
import { notify } from "../ui/notices.ts";
import { shownPath } from "../workspace/own-files.ts";
import { edited } from "../workspace/state.ts";
import { textsWhere, withChanges } from "../workspace/texts.ts";
import { type Draft, editsBetween, readDraft, toJson, withEdits } from "./formats.ts";
import { newId, readStored, storedKeysAfter, writeStored } from "./local-storage.ts";
import { draftNow, restoreRules } from "./snapshot.ts";
import { conflicts, mergeIncoming, startFrom, synced, unsaved } from "./sync.ts";

/**
 * The edits that the disk or the shared draft has not taken, because of a conflict or a server that is gone.
 * They wait in the browser's store with the texts that they were made from, so that they can be merged after a reload.
 * Each tab writes an entry of its own, and a tab that opens the game takes over those that it finds.
 */
export class UnsavedEdits {
  private readonly prefix: string;
  private readonly key: string;
  /** The entries that were there at the opening, and are not yet taken over. */
  private waiting: string[];

  /** `workId` names the game, and the folder if it is in one. */
  constructor(workId: string) {
    this.prefix = `unsaved:${workId}:`;
    this.key = this.prefix + newId();
    this.waiting = storedKeysAfter(this.prefix).map((id) => this.prefix + id);
  }

  /** Takes over what can be, and stores what is unsaved now. False if the store would not have it. */
  save(): boolean {
    const taken = this.waiting.filter((key) => this.takeOver(key));
    this.waiting = this.waiting.filter((key) => !taken.includes(key));
    const paths = unsaved.peek();
    const files = textsWhere(synced.peek(), (path) => paths.includes(path));
    const edits = editsBetween(synced.peek(), edited.peek().texts);
    const entry = paths.length > 0 ? toJson({ ...draftNow(), files, edits }) : undefined;
    const isStored = entry === readStored(this.key) || writeStored(this.key, entry);
    if (isStored) for (const key of taken) writeStored(key, undefined);
    return isStored;
  }

  forget(): void {
    writeStored(this.key, undefined);
  }

  /** An entry waits for as long as one of its files has other unsaved edits here. */
  private takeOver(key: string): boolean {
    const entry = this.read(key);
    if (!entry) return false;
    const paths = Object.keys(entry.edits);
    const [before, texts] = [edited.peek().texts, withEdits(edited.peek().texts, entry)];
    if (paths.some((path) => unsaved.peek().includes(path) && before[path] !== texts[path])) return false;
    const theirs = withChanges(synced.peek(), conflicts.peek());
    batch(() => {
      for (const path of paths) startFrom(path, entry.files?.[path]);
      restoreRules(texts, entry);
      mergeIncoming(theirs);
    });
    const back = paths.filter((path) => before[path] !== edited.peek().texts[path] && !conflicts.peek().has(path));
    if (back.length > 0) notify("plain", `Your unsaved edits to ${inWords(back.map(shownPath), "and")} are back.`);
    return true;
  }

  /** One that cannot be read stays in the store, for the playground that can read it. */
  private read(key: string): Draft | undefined {
    try {
      return readDraft(readStored(key) ?? "", "the unsaved edits");
    } catch {
      return undefined;
    }
  }
}
