import { fileName } from "../../../dsl/source.ts";

/** The name of a game's log in a folder that is not the game's own. */
export function logNamed(game: string): string {
  return `${game}.playtests.csv`;
}

/** The name of the log that lies beside a game's main file. */
export function logBeside(mainFile: string): string {
  const stem = fileName(mainFile).replace(/\.ya?ml$/i, "");
  return stem === "game" ? "playtests.csv" : logNamed(stem);
}
