import { batch, computed, signal } from "@preact/signals";
import { isPicture } from "../../dsl/source.ts";
import { notices, notify, sentenceOf } from "../ui/notices.ts";
import { confirmed } from "../ui/questions.ts";
import { BUNDLED_GAMES, bundledGame } from "../workspace/bundled.ts";
import { gameName, type ListedGame } from "../workspace/games.ts";
import { readPicturesFrom } from "../workspace/pictures.ts";
import { openGame, original, wantedPlayers } from "../workspace/state.ts";
import { textsWhere } from "../workspace/texts.ts";
import { checkStorable } from "./add-files.ts";
import { forgetComparison, restoreComparison, storeComparisons } from "./comparison.ts";
import { storedCopies } from "./copies.ts";
import { hasDatabase, openDraftStore, storedPicture, watchDrafts } from "./draft-store.ts";
import { Drafts } from "./drafts.ts";
import { folderGames, folderPicture, HAS_FOLDER, listing, readFolder, syncFolder } from "./folder.ts";
import { withEdits, type ZipSettings } from "./formats.ts";
import { gameOfLink, isShareLink, unpackLink } from "./link.ts";
import { leftOutOf } from "./link-contents.ts";
import { newCopyId, readStored, writeStored } from "./local-storage.ts";
import { requestPersistentStorage } from "./persistence.ts";
import { draftNow, positionNow, restorePosition, restoreRules } from "./snapshot.ts";
import { conflicts, resetSync, saveError, synced, unsaved } from "./sync.ts";
import { UnsavedEdits } from "./unsaved-edits.ts";

// Which game is open, and when its work is saved.

const SAVE_DELAY = 300;
const POLL_INTERVAL = 1_000;
const NO_DATABASE =
  "This browser gives the page no database. Drafts that are in it do not show, and only games without pictures can be kept.";

const copies = signal<readonly ListedGame[]>([]);
/** A link has none: looking at one stores nothing. */
let drafts: Drafts | undefined;
let unsavedEdits: UnsavedEdits | undefined;

/** All that the picker offers. A folder's game hides the bundled one of its name. */
export const gameList = computed(() => {
  const own = folderGames.value;
  const bundled = BUNDLED_GAMES.filter(({ id }) => !own.some(({ game }) => gameName(game) === id));
  const all = [...own, ...copies.value, ...bundled];
  return all.some(({ id }) => id === original.value.id) ? all : [original.value, ...all];
});

function scope(): string {
  return listing.peek() ? `${listing.peek()?.key}:` : "";
}

/** Stores what it can without waiting, as a page that is closing must. False if some work is on this page alone. */
function storeAtOnce(): boolean {
  drafts?.savePosition();
  return unsavedEdits?.save(drafts) ?? false;
}

async function saveInBrowser(): Promise<void> {
  // The disk may be slow to take them, or gone.
  if (original.peek().home === "folder") storeAtOnce();
  await drafts?.save();
  storeAtOnce();
}

async function saveNow(): Promise<void> {
  await Promise.all([saveInBrowser(), HAS_FOLDER && syncFolder()]);
}

function hasUnsavedWork(): boolean {
  return unsaved.peek().length > 0 || drafts?.state === "missing";
}

/** Saves the open work. If that fails, only the visitor can say that it may be lost. */
async function mayLeave(): Promise<boolean> {
  await saveNow();
  const isStored = storeAtOnce();
  if (!hasUnsavedWork()) return true;
  const title = "Some edits are not saved";
  return confirmed(
    isStored
      ? { title, text: "They wait in this browser until you open this game again.", yes: "Leave them for now" }
      : { title, text: "They will be lost if you open another game.", yes: "Lose them", isDangerous: true },
  );
}

function startDrafts(game: ListedGame): Drafts {
  // The tab remembers its own game through a reload, and a link leaves the address once it is no longer what is shown.
  history.replaceState(game.id, "", location.pathname + location.search);
  writeStored(`last:${scope()}`, game.id);
  const within = game.home === "folder" ? scope() : "";
  drafts?.close();
  unsavedEdits = new UnsavedEdits(within + game.id);
  readPicturesFrom(game.home === "folder" ? folderPicture : (pointer) => storedPicture(game.id, pointer));
  return new Drafts(game, within);
}

function workId(): string {
  const { home, id } = original.peek();
  return home === "folder" ? scope() + id : id;
}

async function moveToNewFiles(): Promise<void> {
  await drafts?.moveToNewFiles();
  copies.value = storedCopies();
}

function open(game: ListedGame): void {
  batch(() => {
    openGame(game);
    resetSync();
    drafts = startDrafts(game);
    drafts.restore();
    resetSync();
    unsavedEdits?.save(drafts);
    void restoreComparison(workId());
    copies.value = storedCopies();
  });
  if (game.home !== "bundled" || original.peek().texts === game.texts) return;
  notify("warning", "This game has been updated since you began your draft, which still has the older files.", [
    { label: "Keep a copy, and move my edits to the new files", run: () => void moveToNewFiles() },
  ]);
}

function openUsual(): void {
  const offered = gameList.peek().filter(({ home }) => home !== "link");
  const usual = offered.filter(({ home }) => !HAS_FOLDER || home === "folder");
  const last = readStored(`last:${scope()}`);
  open(
    offered.find(({ id }) => id === history.state) ??
      usual.find(({ id }) => id === last) ??
      usual.find(({ home }) => home !== "copy") ??
      original.peek(),
  );
}

/** Opens a game of the list, or with none the one that was last worked on. False if the visitor chose to stay. */
export async function switchGame(id?: string): Promise<boolean> {
  if (!(await mayLeave())) return false;
  notices.value = [];
  copies.value = storedCopies();
  const game = gameList.peek().find((each) => each.id === id);
  if (game) open(game);
  else openUsual();
  return true;
}

/** Makes the open work a game of its own in this browser, beside all other drafts. */
export async function keepCopy(): Promise<void> {
  const copy: ListedGame = { ...original.peek(), id: newCopyId(), home: "copy" };
  batch(() => {
    original.value = copy;
    synced.value = textsWhere(copy.texts, (path) => !isPicture(path));
    drafts = startDrafts(copy);
  });
  await saveInBrowser();
  copies.value = storedCopies();
}

/** Opens an uploaded game. `game` is what its files are compared with. */
export async function openCopy(game: ListedGame, texts: ListedGame["texts"], settings?: ZipSettings): Promise<boolean> {
  checkStorable(texts);
  if (!(await mayLeave())) return false;
  await batch(() => {
    notices.value = [];
    openGame(game);
    restoreRules(texts, settings ?? { variants: [] });
    wantedPlayers.value = settings?.players;
    resetSync();
    return keepCopy();
  });
  return true;
}

/** Throws away the open game's draft, or the whole of a copy. */
export async function discardDraft(): Promise<void> {
  const [game, closing, waiting, id] = [original.peek(), drafts, unsavedEdits, workId()];
  // No save may bring it back meanwhile.
  drafts = unsavedEdits = undefined;
  try {
    await closing?.forget();
  } catch {
    if (original.peek().id === game.id) [drafts, unsavedEdits] = [closing, waiting];
    return notify("danger", "This browser's store has not let it go. Reload the page, and try again.");
  }
  closing?.close();
  waiting?.forget();
  forgetComparison(id);
  batch(() => {
    notices.value = [];
    open(bundledGame(game.id) ?? folderGames.peek()[0] ?? BUNDLED_GAMES[0] ?? game);
  });
}

async function visitLink(): Promise<boolean> {
  try {
    const shared = await unpackLink(location.hash);
    const { game, isExact } = gameOfLink(shared, BUNDLED_GAMES);
    if (drafts && !(await mayLeave())) return false;
    batch(() => {
      drafts?.close();
      drafts = unsavedEdits = undefined;
      notices.value = [];
      openGame(game);
      restoreRules(withEdits(game.texts, shared), shared);
      restorePosition(shared);
      resetSync();
    });
    const leftOut = leftOutOf(shared);
    if (leftOut) notify("warning", `This link leaves out ${leftOut}. For the whole game, ask its sender for a zip.`);
    if (!isExact)
      notify(
        "warning",
        "This short link was made with another version of the game's files, so it may not play as it did for its sender.",
      );
    return true;
  } catch (error) {
    notify("danger", sentenceOf(error));
    return false;
  }
}

function saveOnChange(): void {
  let timer: number | undefined;
  const isUnsaved = computed(() => unsaved.value.length > 0);
  computed(() => [draftNow(), positionNow(), conflicts.value, isUnsaved.value]).subscribe(() => {
    if (original.value.home === "link" && isUnsaved.value) void keepCopy();
    timer ??= window.setTimeout(() => {
      timer = undefined;
      void saveInBrowser();
      if (HAS_FOLDER && unsaved.peek().length > 0) void syncFolder();
    }, SAVE_DELAY);
  });
}

async function pollFolder(): Promise<void> {
  if (!document.hidden) await syncFolder();
  setTimeout(() => void pollFolder(), POLL_INTERVAL);
}

function saveOnLeaving(): void {
  const leave = (): boolean => {
    const isStored = storeAtOnce();
    void saveNow();
    return isStored;
  };
  addEventListener("pagehide", storeAtOnce);
  // A phone ends a hidden page without another word.
  document.addEventListener("visibilitychange", leave);
  addEventListener("beforeunload", (event) => {
    const isHeldUp = original.peek().home === "folder" || saveError.peek() !== undefined || conflicts.peek().size > 0;
    if ((!leave() || isHeldUp) && hasUnsavedWork()) event.preventDefault();
  });
}

/** Opens the link in the address or else the last work, and from then on saves what is done. */
export async function startStorage(): Promise<void> {
  await Promise.all([
    openDraftStore(),
    HAS_FOLDER && readFolder().catch((error: unknown) => notify("danger", sentenceOf(error))),
  ]);
  copies.value = storedCopies();
  if (!isShareLink(location.hash) || !(await visitLink())) openUsual();
  if (!hasDatabase()) notify("warning", NO_DATABASE);
  saveOnChange();
  saveOnLeaving();
  watchDrafts(() => {
    copies.value = storedCopies();
    void saveInBrowser();
  });
  storeComparisons(() => drafts && workId());
  requestPersistentStorage();
  if (HAS_FOLDER) void pollFolder();
  addEventListener("hashchange", () => void (isShareLink(location.hash) && visitLink()));
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void saveNow();
  });
}
