import { batch } from "@preact/signals";
import type { Texts } from "../../workshop/authoring.ts";
import { notify, sentenceOf } from "../ui/notices.ts";
import { bundledGame } from "../workspace/bundled.ts";
import { type ListedGame } from "../workspace/games.ts";
import { edited, original, setRulesFromOutside } from "../workspace/state.ts";
import { differences, withChanges } from "../workspace/texts.ts";
import { download } from "./download.ts";
import { type Draft, NewerFormat, type PagePosition, readDraft, readPosition, toJson, withEdits } from "./formats.ts";
import { newId, readStored, storedKeysAfter, writeStored } from "./local-storage.ts";
import { mergeWith } from "./merge.ts";
import { draftNow, positionNow, restorePosition, restoreRules } from "./snapshot.ts";
import { conflicts, mergeIncoming, saveError, synced, unsaved } from "./sync.ts";

const COPY = "copy ";
const WHAT = "the draft kept in this browser";
const FULL = "This browser's store is full or switched off, so your edits will go when the page is closed.";

export function newCopyId(): string {
  return COPY + newId();
}

/** The games that came by a link or an upload, oldest first, and the drafts of games that are no longer bundled. */
export function storedCopies(): ListedGame[] {
  return storedKeysAfter("draft:").flatMap((id): ListedGame[] => {
    if (bundledGame(id)) return [];
    try {
      const { game, files } = readDraft(readStored(`draft:${id}`) ?? "", "a copy kept in this browser");
      return files ? [{ id, game, texts: files, home: "copy" }] : [];
    } catch (error) {
      // It stays in the store, for the playground that can read it.
      if (error instanceof NewerFormat && id.startsWith(COPY)) notify("warning", sentenceOf(error));
      return [];
    }
  });
}

/**
 * One game's work in the browser's store. The draft and the position are separate entries, and each is written only when
 * it changes, so that a tab in which bots are playing never writes old rules over another tab's new ones.
 */
export class Drafts {
  private readonly draftKey: string;
  private readonly positionKey: string;
  /** The stored draft as this tab last read or wrote it. */
  private seen: string | undefined;
  /** This tab's draft as of the last save. */
  private own: string | undefined;
  private ownPosition: string | undefined;
  /** Why the stored draft cannot be read. It is then never written over. */
  private unreadable: string | undefined;

  /** `scope` tells one served folder from another. The texts of a folder's game are saved on disk, and not here. */
  constructor(
    private readonly game: ListedGame,
    scope = "",
  ) {
    this.draftKey = `draft:${scope}${game.id}`;
    this.positionKey = `place:${scope}${game.id}`;
  }

  /** Lays what is stored over the game, which has just been opened. */
  restore(): void {
    const draft = this.read();
    if (draft) restoreRules(this.textsOf(draft), draft);
    this.own = this.mine();
    if (this.unreadable) return;
    const position = this.storedPosition();
    if (position instanceof NewerFormat) notify("warning", sentenceOf(position));
    else if (position) restorePosition(position);
  }

  /** Takes in what another tab has stored since this one last looked. */
  refresh(): void {
    if (readStored(this.draftKey) === this.seen) return;
    const draft = this.read();
    if (this.unreadable || this.game.home === "folder") return;
    const wasSaved = this.own === this.mine();
    batch(() => {
      mergeIncoming(this.textsOf(draft));
      if (draft && wasSaved) restoreRules(edited.peek().texts, draft);
    });
    const hasMerged = unsaved.peek().some((path) => !conflicts.peek().has(path));
    this.own = wasSaved && !hasMerged ? this.mine() : undefined;
  }

  save(): void {
    this.refresh();
    // An edit here may have ended an overlap.
    if (this.game.home !== "folder" && conflicts.peek().size > 0)
      mergeIncoming(withChanges(synced.peek(), conflicts.peek()));
    const draft = this.mine();
    const isStored = !this.unreadable && (draft === this.own || writeStored(this.draftKey, draft));
    if (isStored && draft !== this.own) this.seen = this.own = draft;
    if (!this.unreadable) this.savePosition();
    if (this.game.home === "folder") return;
    saveError.value = isStored
      ? undefined
      : this.unreadable
        ? "Your edits are not kept, so as to leave the stored draft alone."
        : FULL;
    if (!isStored) return;
    const unsettled = [...conflicts.peek().keys()].map((path) => [path, synced.peek()[path]] as const);
    synced.value = withChanges(edited.peek().texts, unsettled);
  }

  /** Merges the edits into the game's files as they are now, once the draft as it was is stored as a copy. Where both changed a line, the edit stands. */
  moveToNewFiles(): void {
    if (!writeStored(`draft:${newCopyId()}`, this.mine()))
      return notify("danger", "This browser's store has no room for a copy, so the draft stays as it is.");
    const [older, newer] = [original.peek().texts, this.game.texts];
    const merged = Object.entries(draftNow().edits).map(([path, mine]) => {
      const [base, theirs] = [older[path], newer[path]];
      const isShared = mine !== null && base !== undefined && theirs !== undefined;
      return [path, isShared ? mergeWith("mine", base, mine, theirs) : mine] as const;
    });
    batch(() => {
      original.value = this.game;
      setRulesFromOutside(withChanges(newer, merged));
    });
    this.save();
  }

  /** A draft that could not be read is left alone, since nobody has seen what would be lost. */
  forget(): void {
    if (!this.unreadable) for (const key of [this.draftKey, this.positionKey]) writeStored(key, undefined);
  }

  /** Makes the files that a draft was edited from the original, and gives them with its edits. */
  private textsOf(draft: Draft | undefined): Texts {
    const { files = this.game.texts } = draft ?? {};
    const texts = differences(files, this.game.texts).length > 0 ? files : this.game.texts;
    if (differences(texts, original.peek().texts).length > 0) original.value = { ...this.game, texts };
    return draft ? withEdits(texts, draft) : texts;
  }

  private storedPosition(): PagePosition | NewerFormat | undefined {
    try {
      return readPosition(readStored(this.positionKey) ?? "", "the game in play that this browser kept");
    } catch (error) {
      return error instanceof NewerFormat ? error : undefined;
    }
  }

  private savePosition(): void {
    const position = toJson(positionNow());
    if (position === this.ownPosition || this.storedPosition() instanceof NewerFormat) return;
    if (writeStored(this.positionKey, position)) this.ownPosition = position;
  }

  /** A file in conflict stays stored as the other tab has it. A bundled game with no edits follows later releases. */
  private mine(): string {
    const { home } = this.game;
    const draft = draftNow(withChanges(edited.peek().texts, conflicts.peek()));
    if (home === "folder") return toJson({ ...draft, edits: {} });
    const files = original.peek().texts;
    const isUntouched = home === "bundled" && files === this.game.texts && Object.keys(draft.edits).length === 0;
    return toJson(isUntouched ? draft : { ...draft, files });
  }

  private read(): Draft | undefined {
    const json = readStored(this.draftKey);
    this.seen = json;
    this.unreadable = undefined;
    if (json === undefined) return undefined;
    try {
      return readDraft(json, WHAT);
    } catch (error) {
      this.unreadable = sentenceOf(error);
      const startAfresh = (): void => {
        download("draft.json", json);
        this.unreadable = undefined;
        this.forget();
        this.save();
      };
      notify("danger", this.unreadable, [{ label: "Download it and start afresh", run: startAfresh }]);
      return undefined;
    }
  }
}
