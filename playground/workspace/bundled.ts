import { isRuleFile } from "../../dsl/source/files.ts";
import { withPlainLineEnds } from "../../workshop/authoring/files/folder.ts";
import shelf from "../shelf.json";
import { gamesAmong, type ShelvedGame } from "./shelf.ts";

const FOLDER = "../../rules/";
const found = import.meta.glob<string>(["../../rules/**/*", "!**/*.md"], {
  query: "?raw",
  import: "default",
  eager: true,
});

const texts = Object.entries(found)
  .filter(([path]) => isRuleFile(path))
  .map(([path, text]) => [path.slice(FOLDER.length), withPlainLineEnds(text)] as const);

function rank({ id }: ShelvedGame): number {
  return shelf.first.includes(id) ? shelf.first.indexOf(id) : shelf.first.length;
}

/** The games under `rules/`, with those that `shelf.json` names first. */
export const BUNDLED_GAMES = gamesAmong(Object.fromEntries(texts), "bundled").toSorted(
  (one, other) => rank(one) - rank(other),
);

export function bundledGame(id: string): ShelvedGame | undefined {
  return BUNDLED_GAMES.find((game) => game.id === id);
}
