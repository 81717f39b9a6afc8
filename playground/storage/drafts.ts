import { batch } from "@preact/signals";
import type { Texts } from "../../workshop/authoring.ts";
import { notify, sentenceOf } from "../ui/notices.ts";
import { awaitVariants, withAbsentVariants } from "../workspace/absent-variants.ts";
import type { ListedGame } from "../workspace/games.ts";
import { heldPicture, pictureBlobs, picturesAmong } from "../workspace/pictures.ts";
import { edited, original, setRulesFromOutside } from "../workspace/state.ts";
import { differences, withChanges } from "../workspace/texts.ts";
import { withDeadline } from "./deadline.ts";
import { download } from "./download.ts";
import { downloadAll } from "./download-all.ts";
import { type DraftWrite, deleteDraft, hasDatabase, storedDrafts, updateDraft } from "./draft-store.ts";
import { type Draft, readDraft, toJson, withEdits } from "./formats.ts";
import { inTurns } from "./in-turns.ts";
import { newCopyId } from "./local-storage.ts";
import { mergeWith } from "./merge.ts";
import { StoredPosition } from "./positions.ts";
import { draftNow, restoreRules } from "./snapshot.ts";
import { conflicts, mergeIncoming, saveError, sending, synced, unsaved } from "./sync.ts";
import { type DraftState, forgetSettledEdits } from "./unsaved-edits.ts";

const WHAT = "the draft kept in this browser";
const FULL =
  "This browser's store is full or switched off, so your edits may go when the page is closed. To make room, remove pictures or delete a game.";
const NO_PICTURES = "This browser gives the page no database, so a game with pictures cannot be kept in it.";
const LATE = "This browser's store has not answered yet. Keep the page open until it does, or download your work.";
const UNREADABLE = "Your edits are not kept, so as to leave the stored draft alone.";

function picturesOf(...all: Texts[]): DraftWrite["pictures"] {
  return new Map(all.flatMap(picturesAmong).map(([, pointer]) => [pointer, heldPicture(pointer)]));
}

/**
 * One game's work in the browser's store. The draft is written only when it changes, so that a tab in which bots are
 * playing never writes old rules over another tab's new ones.
 */
export class Drafts {
  private readonly id: string;
  private readonly position: StoredPosition;
  /** The stored draft as this tab last read or wrote it. */
  private seen: string | undefined;
  /** This tab's draft as of the last save. */
  private own: string | undefined;
  /** Why the stored draft cannot be read. It is then never written over. */
  private unreadable: string | undefined;
  private isOpen = true;
  private readonly exchangeInTurn = inTurns(() => this.exchange());

  /** `scope` tells one served folder from another. The files of a folder's game are saved on disk, and not here. */
  constructor(
    private readonly game: ListedGame,
    scope = "",
  ) {
    this.id = scope + game.id;
    this.position = new StoredPosition(this.id);
  }

  get state(): DraftState {
    if (this.game.home === "copy" && this.seen === undefined && this.own === undefined) return "missing";
    return this.own === this.mine() ? "stored" : "behind";
  }

  /** Lays what is stored over the game, which has just been opened. */
  restore(): void {
    const draft = this.read(storedDrafts.get(this.id));
    if (draft) restoreRules(this.textsOf(draft), draft);
    if (draft && this.game.home === "folder") awaitVariants(draft, edited.peek().texts);
    if (this.game.home !== "copy" || this.seen !== undefined) this.own = this.mine();
    if (!this.unreadable) this.position.restore();
  }

  savePosition(): void {
    if (!this.unreadable) this.position.save();
  }

  /** Takes in what another tab has stored, and stores what has changed here. `saveError` says if that failed or is late. */
  async save(): Promise<void> {
    this.savePosition();
    await withDeadline(this.exchangeInTurn()).catch(() => this.state !== "stored" && this.report(LATE));
  }

  /** Another game is taking this one's place on the page, so a save that is still under way must leave the page alone. */
  close(): void {
    this.isOpen = false;
  }

  /** Merges the edits into the game's files as they are now, once the draft as it was is stored as a copy. Where both changed a line, the edit stands. */
  async moveToNewFiles(): Promise<void> {
    try {
      await pictureBlobs(edited.peek().texts);
      if (!this.isOpen) return;
      const copy = { json: this.mine(), pictures: picturesOf(edited.peek().texts) };
      await updateDraft(newCopyId(), () => copy);
    } catch {
      return notify("danger", "This browser's store has no room for a copy, so the draft stays as it is.");
    }
    if (!this.isOpen) return;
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
    await this.save();
  }

  /** A draft that could not be read is left alone, since nobody has seen what would be lost. */
  async forget(): Promise<void> {
    if (this.unreadable) return;
    await withDeadline(this.exchangeInTurn().then(() => deleteDraft(this.id)));
    this.position.forget();
  }

  private async exchange(): Promise<void> {
    if (!this.isOpen) return;
    let sent: { json: string; texts: Texts } | undefined;
    const change = (stored: string | undefined): DraftWrite | undefined => {
      if (this.isOpen) this.takeIn(stored);
      if (!this.isOpen || this.unreadable) return undefined;
      const { texts } = edited.peek();
      const unsettled = [...conflicts.peek().keys()].map((path) => [path, synced.peek()[path]] as const);
      sent = { json: this.mine(), texts: withChanges(texts, unsettled) };
      if (sent.json === this.own) return undefined;
      if (this.game.home === "folder") return { json: sent.json, pictures: new Map() };
      sending.value = new Map(differences(synced.peek(), sent.texts).map((path) => [path, texts[path]]));
      return { json: sent.json, pictures: picturesOf(texts, withChanges(texts, conflicts.peek())) };
    };
    const isDone = await updateDraft(this.id, change).then(
      () => true,
      () => false,
    );
    if (this.isOpen) batch(() => this.settle(isDone || sent?.json === this.own ? sent : undefined));
  }

  private settle(stored: { json: string; texts: Texts } | undefined): void {
    if (stored && stored.json !== this.own) this.seen = this.own = stored.json;
    if (this.game.home === "folder") return;
    sending.value = new Map();
    if (stored) synced.value = stored.texts;
    const lacksDatabase = !hasDatabase() && picturesAmong(edited.peek().texts).length > 0;
    const fault = this.unreadable ? UNREADABLE : lacksDatabase ? NO_PICTURES : FULL;
    this.report(stored || (!this.unreadable && this.state === "stored") ? undefined : fault);
  }

  private report(fault: string | undefined): void {
    if (this.isOpen && this.game.home !== "folder") saveError.value = fault;
  }

  private takeIn(stored: string | undefined): void {
    if (stored !== this.seen) this.merge(this.read(stored));
    // An edit here may have ended an overlap.
    if (this.game.home !== "folder" && conflicts.peek().size > 0)
      mergeIncoming(withChanges(synced.peek(), conflicts.peek()));
  }

  private merge(draft: Draft | undefined): void {
    if (this.unreadable || this.game.home === "folder") return;
    if (!draft && this.game.home === "copy")
      return notify(
        "warning",
        "This game was deleted in another tab. It will go from this one too, unless you edit it.",
        [{ label: "Download the files", run: () => void downloadAll() }],
      );
    const wasSaved = this.own === this.mine();
    batch(() => {
      const texts = this.textsOf(draft);
      if (draft) forgetSettledEdits(this.id, texts, draft);
      mergeIncoming(texts);
      if (draft && wasSaved) restoreRules(edited.peek().texts, draft);
    });
    const hasMerged = unsaved.peek().some((path) => !conflicts.peek().has(path));
    this.own = wasSaved && !hasMerged ? this.mine() : undefined;
  }

  /** Makes the files that a draft was edited from the original, and gives them with its edits. */
  private textsOf(draft: Draft | undefined): Texts {
    const { files = this.game.texts } = draft ?? {};
    const texts = differences(files, this.game.texts).length > 0 ? files : this.game.texts;
    if (differences(texts, original.peek().texts).length > 0) original.value = { ...this.game, texts };
    return draft ? withEdits(texts, draft) : texts;
  }

  /** A file in conflict stays stored as the other tab has it. A bundled game with no edits follows later releases. */
  private mine(): string {
    const { home } = this.game;
    const draft = draftNow(withChanges(edited.peek().texts, conflicts.peek()));
    if (home === "folder") return toJson({ ...draft, ...withAbsentVariants(draft), edits: {} });
    const files = original.peek().texts;
    const isUntouched = home === "bundled" && files === this.game.texts && Object.keys(draft.edits).length === 0;
    return toJson(isUntouched ? draft : { ...draft, files });
  }

  private read(json: string | undefined): Draft | undefined {
    this.seen = json;
    this.unreadable = undefined;
    if (json === undefined) return undefined;
    try {
      return readDraft(json, WHAT);
    } catch (error) {
      this.unreadable = sentenceOf(error);
      const startAfresh = async (): Promise<void> => {
        download("draft.json", json);
        this.unreadable = this.own = undefined;
        await this.save();
      };
      notify("danger", this.unreadable, [{ label: "Download it and start afresh", run: () => void startAfresh() }]);
      return undefined;
    }
  }
}
