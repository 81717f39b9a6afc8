import { signal } from "@preact/signals";
import { isPicture } from "../../dsl/source.ts";
import type { FolderListing, Save, Saved, Texts } from "../../workshop/authoring.ts";
import { notify, sentenceOf } from "../ui/notices.ts";
import { BUNDLED_GAMES } from "../workspace/bundled.ts";
import { isNamedGame, type ListedGame, shareOf } from "../workspace/games.ts";
import { heldPicture } from "../workspace/pictures.ts";
import { edited, isReadOnly, original } from "../workspace/state.ts";
import { movedInto, textsWhere } from "../workspace/texts.ts";
import { DEADLINE } from "./deadline.ts";
import { inTurns } from "./in-turns.ts";
import { conflicts, markSynced, mergeIncoming, saveError, sending, synced, unsaved } from "./sync.ts";

/** The local server marks the page when it has a folder. */
export const HAS_FOLDER = document.documentElement.hasAttribute("data-folder");

export const listing = signal<FolderListing | undefined>(undefined);
/** The page's paths are the folder's with this in front. It is settled by the first listing. */
let mount = "";

export const folderGames = signal<readonly ListedGame[]>([]);

export function pathOnDisk(path: string): string {
  return path.slice(mount.length + 1);
}

/** The open game's files, were the folder to hold these. */
export function gameTextsFrom(inFolder: FolderListing["texts"]): FolderListing["texts"] {
  const { texts, others } = original.peek();
  return { ...textsWhere(texts, isReadOnly), ...shareOf(movedInto(mount, inFolder), others) };
}

/** The server is gone, or is not answering. */
class Unreachable extends Error {}

async function bodyFrom(address: string, request?: RequestInit): Promise<Blob | undefined> {
  const unreachable = (error: unknown): never => {
    throw new Unreachable(
      error instanceof DOMException && ["TimeoutError", "AbortError"].includes(error.name)
        ? "the folder is not answering: see whether `houserules playground` has been paused"
        : "the folder cannot be reached: start `houserules playground` again, on the same port",
    );
  };
  const response = await fetch(`./folder/${address}`, {
    signal: AbortSignal.timeout(DEADLINE),
    ...request,
    headers: { "Folder-Key": listing.peek()?.key ?? "" },
  }).catch(unreachable);
  if (response.status === 204) return undefined;
  const body = await response.blob().catch(unreachable);
  if (!response.ok) throw new Error((JSON.parse(await body.text()) as { error: string }).error);
  return body;
}

/** Undefined means that there is nothing new. */
export async function askServer<Answer>(address: string, request?: RequestInit): Promise<Answer | undefined> {
  const body = await bodyFrom(address, request);
  return body && (JSON.parse(await body.text()) as Answer);
}

export function folderPicture(pointer: string): Promise<Blob | undefined> {
  return bodyFrom(`picture?${new URLSearchParams({ pointer })}`);
}

export async function readFolder(): Promise<void> {
  const before = listing.peek();
  const now = await askServer<FolderListing>(`files?since=${before?.stamp ?? ""}`);
  if (!now) return;
  // This brings the reader of YAML files with it, which the page has no other use for.
  const { gamesOfFolder, mountOf } = await import("../workspace/folder-games.ts");
  mount ||= mountOf(now.name, now.texts, BUNDLED_GAMES);
  listing.value = now;
  folderGames.value = gamesOfFolder(mount, movedInto(mount, now.texts), BUNDLED_GAMES);
  for (const sort of ["leftOut", "assumed"] as const) {
    const news = now[sort].filter((line) => !before?.[sort].includes(line));
    if (news.length > 0) notify("warning", news.slice(0, 3).join(" "));
  }
}

function send(save: Save): Promise<Saved | undefined> {
  const { path, before, text } = save;
  if (!isPicture(path) || text === undefined) return askServer("file", { method: "PUT", body: JSON.stringify(save) });
  const body = heldPicture(text);
  if (!body) throw new Error(`${path} cannot be saved: the page no longer has that picture, so add it again`);
  return askServer(`picture?${new URLSearchParams({ path, ...(before && { before }) })}`, { method: "PUT", body });
}

/** A folder that is itself a game has no place for another. */
export function takesNewGames(): boolean {
  return listing.peek() !== undefined && !folderGames.peek().some(({ id }) => id === mount);
}

/** Writes new files, by their paths on disk, over nothing that is there. A main file comes last, so that half a game is never listed. */
export async function makeInFolder(texts: Texts): Promise<void> {
  const paths = Object.keys(texts).sort((one, other) => Number(isNamedGame(one)) - Number(isNamedGame(other)));
  for (const path of paths)
    if ((await send({ path, text: texts[path] }))?.is !== "saved") throw new Error(`${path} is there already`);
  await syncFolder();
}

async function saveFile(path: string): Promise<void> {
  const save: Save = { path: pathOnDisk(path), before: synced.peek()[path], text: edited.peek().texts[path] };
  sending.value = new Map([[path, save.text]]);
  const saved = await send(save);
  sending.value = new Map();
  if (saved?.is !== "saved") return;
  markSynced(path, save.text);
  if (saved.note) notify("warning", saved.note);
}

/** One file that cannot be saved does not hold up the others, but nothing is deleted then: it may have been a renaming. */
async function saveFiles(): Promise<unknown> {
  const isThere = (path: string): boolean => Object.hasOwn(edited.peek().texts, path);
  const due = (): string[] => unsaved.peek().filter((path) => !conflicts.peek().has(path));
  let failure: unknown;
  const attempt = (path: string): Promise<void> =>
    saveFile(path).catch((error: unknown) => {
      if (error instanceof Unreachable) throw error;
      failure ??= error;
    });
  for (const path of due().filter(isThere)) await attempt(path);
  if (!due().some(isThere)) for (const path of due()) await attempt(path);
  return failure;
}

/** A save that was never answered may still have reached the disk. Later edits were then made from its text. */
async function settleUnanswered(): Promise<void> {
  await readFolder();
  const onDisk = gameTextsFrom(listing.peek()?.texts ?? {});
  for (const [path, text] of sending.peek()) if (onDisk[path] === text) markSynced(path, text);
}

async function exchange(): Promise<void> {
  const isOpen = (): boolean => original.peek().home === "folder";
  try {
    if (isOpen() && sending.peek().size > 0) await settleUnanswered();
    const failure = isOpen() ? await saveFiles() : undefined;
    await readFolder();
    if (!isOpen()) return;
    mergeIncoming(gameTextsFrom(listing.peek()?.texts ?? {}));
    sending.value = new Map();
    saveError.value = failure === undefined ? undefined : sentenceOf(failure);
  } catch (error) {
    if (isOpen()) saveError.value = sentenceOf(error);
  }
}

/** Saves what has changed here, then takes in what has changed on disk. */
export const syncFolder = inTurns(exchange);
