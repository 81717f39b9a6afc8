import { beside, fileName, isYaml } from "../../dsl/source.ts";
import type { Texts } from "../../workshop/authoring.ts";
import { isInside, textsWhere } from "./texts.ts";

const LONGEST_FOLDER_NAME = 60;

/** A game that the picker offers, with its files as they were before any edit. */
export interface ListedGame {
  id: string;
  /** The path of its main file. */
  game: string;
  texts: Texts;
  /** For a stored copy whose main file has been edited: that file, which says what the game is called. */
  editedMain?: string;
  /** Where edits go. Those of a bundled game and of a copy stay in the browser, and a link's first edit makes a copy. */
  home: "bundled" | "folder" | "copy" | "link";
  /** For a bundled game with house rules in a served folder: the folder that they are in. Nothing else can be edited. */
  ownFolder?: string;
  /** The folders of other games, whose files are none of this one's. */
  others?: string[];
  /** Whether a variant is for this game. Only a served folder can hold any that are not. */
  extendsIt?: (texts: Texts, path: string) => boolean;
}

export function hasTopKey(text: string | undefined, key: string): boolean {
  return new RegExp(`^${key} *:`, "m").test(text ?? "");
}

export function isNamedGame(path: string): boolean {
  return /^game\.ya?ml$/.test(fileName(path));
}

/** The main files among some texts, nearest first. */
export function mainFiles(texts: Texts): string[] {
  const isMain = (path: string): boolean =>
    !hasTopKey(texts[path], "extends") &&
    (isNamedGame(path) ||
      (isYaml(path) &&
        !path.includes("/variants/") &&
        ["format", "players"].every((key) => hasTopKey(texts[path], key))));
  return Object.keys(texts)
    .filter(isMain)
    .sort((one, other) => one.split("/").length - other.split("/").length || one.localeCompare(other));
}

/** The id by which `extends` and a record name a game or a variant. */
export function gameName(game: string): string {
  return fileName(isNamedGame(game) ? beside(game, ".") : game.replace(/\.ya?ml$/i, ""));
}

/** A name as a folder on any disk may have it: "Night Market!" gives `night-market`. */
export function folderNameOf(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\d]+/gu) ?? ["my", "game"];
  return words.join("-").slice(0, LONGEST_FOLDER_NAME);
}

/** A game's share of some texts: all but those in other games' folders. */
export function shareOf(texts: Texts, others: readonly string[] = []): Texts {
  return textsWhere(texts, (path) => !others.some((folder) => isInside(folder, path)));
}

export function gamesAmong(texts: Texts, home: ListedGame["home"]): ListedGame[] {
  const games = mainFiles(texts);
  const folders = games.filter(isNamedGame).map((game) => beside(game, "."));
  return games.map((game) => {
    const others = folders.filter((folder) => !isInside(folder, game));
    return { id: isNamedGame(game) ? beside(game, ".") : game, game, texts: shareOf(texts, others), home, others };
  });
}

/** The files that can be laid over a game: those in its `variants` folder, and any that `extends` it. */
export function variantsAmong({ texts, game, extendsIt = () => true }: ListedGame): string[] {
  const isVariant = (path: string): boolean =>
    beside(path, ".") === beside(game, "variants") || (hasTopKey(texts[path], "extends") && extendsIt(texts, path));
  return Object.keys(texts)
    .filter((path) => isYaml(path) && path !== game && isVariant(path))
    .sort();
}
