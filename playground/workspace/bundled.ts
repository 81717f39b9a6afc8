import { isRuleFile } from "../../dsl/source.ts";
import { withPlainLineEnds } from "../../workshop/authoring.ts";
import order from "../shelf.json";
import { gamesAmong, type ListedGame } from "./games.ts";

const FOLDER = "../../rules/";
const found = import.meta.glob<string>(["../../rules/**/*", "!**/*.md"], {
  query: "?raw",
  import: "default",
  eager: true,
});

const texts = Object.entries(found)
  .filter(([path]) => isRuleFile(path))
  .map(([path, text]) => [path.slice(FOLDER.length), withPlainLineEnds(text)] as const);

function rank({ id }: ListedGame): number {
  return order.first.includes(id) ? order.first.indexOf(id) : order.first.length;
}

/** The games under `rules/`, with those that `shelf.json` names first. */
export const BUNDLED_GAMES = gamesAmong(Object.fromEntries(texts), "bundled").toSorted(
  (one, other) => rank(one) - rank(other),
);

export function bundledGame(id: string): ListedGame | undefined {
  return BUNDLED_GAMES.find((game) => game.id === id);
}
