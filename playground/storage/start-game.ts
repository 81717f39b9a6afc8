import type { Texts } from "../../workshop/authoring.ts";
import { folderNameOf } from "../workspace/games.ts";
import { movedInto } from "../workspace/texts.ts";
import { openCopy } from "./open-game.ts";

/**
 * Makes a game of one's own, and opens it. `files` are by their paths from its folder, with `game.yaml` among them.
 * `name` names only that folder. False if the visitor chose to stay with work that is not saved.
 */
export function startGame(name: string, files: Texts): Promise<boolean> {
  const folder = folderNameOf(name);
  const texts = movedInto(folder, files);
  return openCopy({ id: folder, game: `${folder}/game.yaml`, texts, home: "copy" }, texts);
}
