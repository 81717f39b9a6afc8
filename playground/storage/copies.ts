import { notify, sentenceOf } from "../ui/notices.ts";
import { bundledGame } from "../workspace/bundled.ts";
import type { ListedGame } from "../workspace/games.ts";
import { storedDrafts } from "./draft-store.ts";
import { NewerFormat, readDraft } from "./formats.ts";
import { isCopyId } from "./local-storage.ts";
import { unstoredCopies } from "./unsaved-edits.ts";

/** The games that were started here or came by a link or an upload, oldest first, and the drafts of games that are no longer bundled. */
export function storedCopies(): ListedGame[] {
  const all = new Map([...unstoredCopies(), ...storedDrafts]);
  return [...all.keys()].sort().flatMap((id): ListedGame[] => {
    if (bundledGame(id)) return [];
    try {
      const { game, files, edits } = readDraft(all.get(id) ?? "", "a game kept in this browser");
      return files ? [{ id, game, texts: files, home: "copy", editedMain: edits[game] ?? undefined }] : [];
    } catch (error) {
      // It stays in the store, for the playground that can read it.
      if (error instanceof NewerFormat && isCopyId(id)) notify("warning", sentenceOf(error));
      return [];
    }
  });
}
