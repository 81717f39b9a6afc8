import { beside } from "../../dsl/files.ts";

/** A game that the picker offers, with its files as they were before any edit. */
export interface ShelvedGame {
  id: string;
  /** The path of its main file. */
  game: string;
  texts: Record<string, string>;
}

/** One game for each folder that holds a `game.yaml`. */
export function gamesAmong(texts: Readonly<Record<string, string>>): ShelvedGame[] {
  return Object.keys(texts)
    .filter((path) => /\/game\.ya?ml$/.test(path))
    .sort()
    .map((game) => {
      const id = beside(game, ".");
      const own = Object.entries(texts).filter(([path]) => path.startsWith(`${id}/`));
      return { id, game, texts: Object.fromEntries(own) };
    });
}
