import { beside } from "../../dsl/source.ts";
import type { Texts } from "../../workshop/authoring.ts";
import { notify, sentenceOf } from "../ui/notices.ts";
import { bundledGame } from "../workspace/bundled.ts";
import { folderNameOf } from "../workspace/games.ts";
import { movedInto } from "../workspace/texts.ts";
import { checkStorable } from "./add-files.ts";
import { folderGames, listing, makeInFolder, pathOnDisk, takesNewGames } from "./folder.ts";
import { openCopy, switchGame } from "./open-game.ts";

/** One that would hide no bundled game, and holds no file yet. */
function freeFolder(wanted: string): string {
  const taken = new Set(Object.keys(listing.peek()?.texts ?? {}).map((path) => path.toLowerCase().split("/")[0]));
  for (let number = 1; ; number++) {
    const folder = number > 1 ? `${wanted}-${number}` : wanted;
    if (!taken.has(folder) && !bundledGame(folder)) return folder;
  }
}

/** The id that the game is listed under. */
async function madeOnDisk(name: string, files: Texts): Promise<string | undefined> {
  const folder = freeFolder(name);
  await makeInFolder(movedInto(folder, files));
  return folderGames.peek().find(({ game }) => beside(pathOnDisk(game), ".") === folder)?.id;
}

/**
 * Makes a game of one's own, and opens it. `files` are by their paths from its folder, with `game.yaml` among them.
 * `name` names only that folder. False if the visitor chose to stay with work that is not saved.
 */
export async function startGame(name: string, files: Texts): Promise<boolean> {
  const folder = folderNameOf(name);
  const texts = movedInto(folder, files);
  checkStorable(texts);
  let fault: string | undefined;
  try {
    const id = takesNewGames() ? await madeOnDisk(folder, files) : undefined;
    if (id !== undefined) return await switchGame(id);
  } catch (error) {
    fault = sentenceOf(error);
  }
  const isOpen = await openCopy({ id: folder, game: `${folder}/game.yaml`, texts, home: "copy" }, texts);
  if (isOpen && fault) notify("warning", `The new game is not in your folder. ${fault}`);
  return isOpen;
}
