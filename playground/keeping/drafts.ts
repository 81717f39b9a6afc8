import { batch } from "@preact/signals";
import { notify, sentenceOf } from "../workspace/notices.ts";
import { type ShelvedGame, withChanges } from "../workspace/shelf.ts";
import { edited } from "../workspace/state.ts";
import { download } from "./download.ts";
import { draftNow, placeNow, restorePlace, restoreRules } from "./snapshot.ts";
import { readStored, storedAfter, writeStored } from "./storage.ts";
import { agreed, conflicts, takeIn, trouble } from "./sync.ts";
import { type Draft, fingerprintOf, readDraft, readPlace, withEdits, written } from "./work.ts";

const COPY = "copy ";
const WHAT = "the draft kept in this browser";
const FULL = "This browser's store is full or switched off, so your edits will go when the page is closed.";

export function newCopyId(): string {
  return COPY + Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
}

/** The games that came by a link or an upload, oldest first. */
export function storedCopies(): ShelvedGame[] {
  return storedAfter(`draft:${COPY}`).flatMap((rest): ShelvedGame[] => {
    try {
      const { game, files = {} } = readDraft(readStored(`draft:${COPY}${rest}`) ?? "", WHAT);
      return [{ id: COPY + rest, game, texts: files, home: "copy" }];
    } catch {
      // It stays in the store, for the playground that can read it.
      return [];
    }
  });
}

/**
 * One game's work in the browser's store. The draft and the place are separate entries, and each is written only when
 * it changes, so that a tab in which bots are playing never writes old rules over another tab's new ones.
 */
export class Drafts {
  private readonly draftKey: string;
  private readonly placeKey: string;
  private readonly fingerprint: string | undefined;
  /** The stored draft as this tab last read or wrote it. */
  private seen: string | undefined;
  /** This tab's draft as of the last save. */
  private own: string | undefined;
  private ownPlace: string | undefined;
  /** Why the stored draft cannot be read. It is then never written over. */
  private unreadable: string | undefined;

  /** `scope` tells one served folder from another. The texts of a folder's game are kept on disk, and not here. */
  constructor(
    private readonly game: ShelvedGame,
    scope = "",
  ) {
    this.draftKey = `draft:${scope}${game.id}`;
    this.placeKey = `place:${scope}${game.id}`;
    this.fingerprint = game.home === "bundled" ? fingerprintOf(game.texts) : undefined;
  }

  /** Lays what is stored over the game, which has just been opened. */
  restore(): void {
    const draft = this.read();
    if (draft) restoreRules(withEdits(this.game.texts, draft), draft);
    if (
      draft &&
      draft.fingerprint !== this.fingerprint &&
      Object.keys(draft.edits).some((path) => path in this.game.texts)
    )
      notify(
        "warning",
        "This game's files have been updated since your draft. The files that you edited are still as you left them: Changes shows how they differ.",
      );
    this.own = this.mine();
    try {
      restorePlace(readPlace(readStored(this.placeKey) ?? "", WHAT));
    } catch {
      // With no place to go back to, a new game starts.
    }
  }

  /** Takes in what another tab has stored since this one last looked. */
  refresh(): void {
    if (this.game.home === "folder" || readStored(this.draftKey) === this.seen) return;
    const draft = this.read();
    if (this.unreadable) return;
    const wasSaved = this.own === this.mine();
    batch(() => {
      takeIn(draft ? withEdits(this.game.texts, draft) : this.game.texts);
      if (draft && wasSaved) restoreRules(edited.peek().texts, draft);
    });
    this.own = wasSaved ? this.mine() : undefined;
  }

  save(): void {
    this.refresh();
    const draft = this.mine();
    const isKept = !this.unreadable && (draft === this.own || writeStored(this.draftKey, draft));
    if (isKept && draft !== this.own) this.seen = this.own = draft;
    const place = written(placeNow());
    if (place !== this.ownPlace && writeStored(this.placeKey, place)) this.ownPlace = place;
    if (this.game.home === "folder") return;
    trouble.value = isKept
      ? undefined
      : this.unreadable
        ? "Your edits are not kept, so as to leave the stored draft alone."
        : FULL;
    if (!isKept) return;
    const unsettled = [...conflicts.peek().keys()].map((path) => [path, agreed.peek()[path]] as const);
    agreed.value = withChanges(edited.peek().texts, unsettled);
  }

  forget(): void {
    for (const key of [this.draftKey, this.placeKey]) writeStored(key, undefined);
  }

  /** A file in conflict stays stored as the other tab has it. */
  private mine(): string {
    const { home, texts } = this.game;
    const draft = draftNow(home === "folder" ? texts : withChanges(edited.peek().texts, conflicts.peek()));
    return written({
      ...draft,
      ...(home === "folder" && { edits: {} }),
      ...(home === "copy" && { files: texts }),
      fingerprint: this.fingerprint,
    });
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
      const discard = (): void => {
        this.forget();
        this.save();
      };
      notify("danger", this.unreadable, [
        {
          label: "Download it and start afresh",
          run: () => {
            download("draft.json", json);
            discard();
          },
        },
      ]);
      return undefined;
    }
  }
}
