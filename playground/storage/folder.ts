import { signal } from "@preact/signals";
import type { FolderListing, Save, Saved } from "../../workshop/authoring.ts";
import { notify, sentenceOf } from "../ui/notices.ts";
import { BUNDLED_GAMES } from "../workspace/bundled.ts";
import { type ListedGame, shareOf } from "../workspace/games.ts";
import { edited, isReadOnly, original } from "../workspace/state.ts";
import { movedInto, textsWhere } from "../workspace/texts.ts";
import { conflicts, markSynced, mergeIncoming, saveError, synced, unsaved } from "./sync.ts";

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

/** Undefined means that there is nothing new. */
export async function askServer<Answer>(address: string, request?: RequestInit): Promise<Answer | undefined> {
  const response = await fetch(`./folder/${address}`, {
    ...request,
    headers: { "Folder-Key": listing.peek()?.key ?? "" },
  }).catch(() => {
    throw new Error("the folder cannot be reached: start `houserules playground` again, on the same port");
  });
  if (response.status === 204) return undefined;
  const answer: unknown = await response.json();
  if (!response.ok) throw new Error((answer as { error: string }).error);
  return answer as Answer;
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

async function saveFile(path: string): Promise<void> {
  const save: Save = { path: pathOnDisk(path), before: synced.peek()[path], text: edited.peek().texts[path] };
  const saved = await askServer<Saved>("file", { method: "PUT", body: JSON.stringify(save) });
  if (saved?.is !== "saved") return;
  markSynced(path, save.text);
  if (saved.note) notify("warning", saved.note);
}

/** One file that cannot be saved does not hold up the others, but nothing is deleted then: it may have been a renaming. */
async function saveFiles(): Promise<unknown> {
  const isThere = (path: string): boolean => Object.hasOwn(edited.peek().texts, path);
  const due = (): string[] => unsaved.peek().filter((path) => !conflicts.peek().has(path));
  let failure: unknown;
  const attempt = (path: string): Promise<unknown> => saveFile(path).catch((error: unknown) => (failure ??= error));
  for (const path of due().filter(isThere)) await attempt(path);
  if (!due().some(isThere)) for (const path of due()) await attempt(path);
  return failure;
}

async function exchange(): Promise<void> {
  const isOpen = (): boolean => original.peek().home === "folder";
  try {
    const failure = isOpen() ? await saveFiles() : undefined;
    await readFolder();
    if (!isOpen()) return;
    mergeIncoming(gameTextsFrom(listing.peek()?.texts ?? {}));
    saveError.value = failure === undefined ? undefined : sentenceOf(failure);
  } catch (error) {
    if (isOpen()) saveError.value = sentenceOf(error);
  }
}

let queue = Promise.resolve();

/** Saves what has changed here, then takes in what has changed on disk. Exchanges never overlap. */
export function syncFolder(): Promise<void> {
  queue = queue.then(exchange);
  return queue;
}
