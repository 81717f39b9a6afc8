import { batch, computed, signal } from "@preact/signals";
import { notices, notify, sentenceOf } from "../ui/notices.ts";
import { confirmed } from "../ui/questions.ts";
import { BUNDLED_GAMES, bundledGame } from "../workspace/bundled.ts";
import { gameName, type ListedGame } from "../workspace/games.ts";
import { openGame, original, wantedPlayers } from "../workspace/state.ts";
import { Drafts, newCopyId, storedCopies } from "./drafts.ts";
import { folderGames, HAS_FOLDER, listing, readFolder, syncFolder } from "./folder.ts";
import { withEdits, type ZipSettings } from "./formats.ts";
import { gameOfLink, isShareLink, unpackLink } from "./link.ts";
import { readStored, writeStored } from "./local-storage.ts";
import { requestPersistentStorage } from "./persistence.ts";
import { draftNow, positionNow, restorePosition, restoreRules } from "./snapshot.ts";
import { conflicts, resetSync, synced, unsaved } from "./sync.ts";
import { UnsavedEdits } from "./unsaved-edits.ts";

// Which game is open, and when its work is saved.

const SAVE_DELAY = 300;
const POLL_INTERVAL = 1_000;

const copies = signal(storedCopies());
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

/** False if some edits are now on this page alone. */
function saveInBrowser(): boolean {
  drafts?.save();
  return unsavedEdits?.save() ?? false;
}

async function saveNow(): Promise<void> {
  saveInBrowser();
  if (HAS_FOLDER) await syncFolder();
}

/** Saves the open work. If that fails, only the visitor can say that it may be lost. */
async function mayLeave(): Promise<boolean> {
  await saveNow();
  const isStored = saveInBrowser();
  if (unsaved.peek().length === 0) return true;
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
  unsavedEdits = new UnsavedEdits(within + game.id);
  return new Drafts(game, within);
}

function moveToNewFiles(): void {
  drafts?.moveToNewFiles();
  copies.value = storedCopies();
}

function open(game: ListedGame): void {
  batch(() => {
    openGame(game);
    resetSync();
    drafts = startDrafts(game);
    drafts.restore();
    resetSync();
    unsavedEdits?.save();
  });
  if (original.peek().texts === game.texts) return;
  notify("warning", "This game has been updated since you began your draft, which still has the older files.", [
    { label: "Keep a copy, and move my edits to the new files", run: moveToNewFiles },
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
  const game = gameList.peek().find((each) => each.id === id);
  if (game) open(game);
  else openUsual();
  return true;
}

/** Makes the open work a game of its own in this browser, beside all other drafts. */
export function keepCopy(): void {
  const copy: ListedGame = { ...original.peek(), id: newCopyId(), home: "copy" };
  batch(() => {
    original.value = copy;
    synced.value = {};
    drafts = startDrafts(copy);
    drafts.save();
    copies.value = storedCopies();
  });
}

/** Opens an uploaded game. `game` is what its files are compared with. */
export async function openCopy(game: ListedGame, texts: ListedGame["texts"], settings?: ZipSettings): Promise<boolean> {
  if (!(await mayLeave())) return false;
  batch(() => {
    notices.value = [];
    openGame(game);
    restoreRules(texts, settings ?? { variants: [] });
    wantedPlayers.value = settings?.players;
    resetSync();
    keepCopy();
  });
  return true;
}

/** Throws away the open game's draft, or the whole of a copy. */
export function discardDraft(): void {
  drafts?.forget();
  unsavedEdits?.forget();
  batch(() => {
    notices.value = [];
    copies.value = storedCopies();
    const game = original.peek();
    open(bundledGame(game.id) ?? folderGames.peek()[0] ?? BUNDLED_GAMES[0] ?? game);
  });
}

async function visitLink(): Promise<boolean> {
  try {
    const shared = await unpackLink(location.hash);
    const { game, isExact } = gameOfLink(shared, BUNDLED_GAMES);
    if (drafts && !(await mayLeave())) return false;
    batch(() => {
      drafts = unsavedEdits = undefined;
      notices.value = [];
      openGame(game);
      restoreRules(withEdits(game.texts, shared), shared);
      restorePosition(shared);
      resetSync();
    });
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
  computed(() => [draftNow(), positionNow(), conflicts.value, unsaved.value.length]).subscribe(() => {
    if (original.value.home === "link" && unsaved.value.length > 0) keepCopy();
    timer ??= window.setTimeout(() => {
      timer = undefined;
      saveInBrowser();
      if (HAS_FOLDER && unsaved.peek().length > 0) void syncFolder();
    }, SAVE_DELAY);
  });
}

async function pollFolder(): Promise<void> {
  if (!document.hidden) await syncFolder();
  setTimeout(() => void pollFolder(), POLL_INTERVAL);
}

/** Opens the link in the address or else the last work, and from then on saves what is done. */
export async function startStorage(): Promise<void> {
  if (HAS_FOLDER) await readFolder().catch((error: unknown) => notify("danger", sentenceOf(error)));
  if (!isShareLink(location.hash) || !(await visitLink())) openUsual();
  saveOnChange();
  requestPersistentStorage();
  if (HAS_FOLDER) void pollFolder();
  addEventListener("hashchange", () => void (isShareLink(location.hash) && visitLink()));
  addEventListener("storage", ({ key }) => {
    drafts?.refresh();
    if (key?.includes("draft:") !== false) copies.value = storedCopies();
  });
  addEventListener("pagehide", saveInBrowser);
  addEventListener("beforeunload", (event) => {
    void saveNow();
    if (unsaved.peek().length > 0) event.preventDefault();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void saveNow();
  });
}
