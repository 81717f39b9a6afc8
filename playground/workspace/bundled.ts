import { isRuleFile } from "../../dsl/files.ts";
import shelf from "../shelf.json";
import { gamesAmong, type ShelvedGame } from "./shelf.ts";

const FOLDER = "../../rules/";
const found = import.meta.glob<string>(["../../rules/**/*", "!**/*.md"], {
  query: "?raw",
  import: "default",
  eager: true,
});

export const BUNDLED_TEXTS: Readonly<Record<string, string>> = Object.fromEntries(
  Object.entries(found).flatMap(([path, text]) => (isRuleFile(path) ? [[path.slice(FOLDER.length), text]] : [])),
);

function rank({ id }: ShelvedGame): number {
  return shelf.first.includes(id) ? shelf.first.indexOf(id) : shelf.first.length;
}

/** The games under `rules/`, with those that `shelf.json` names first. */
export const BUNDLED_GAMES = gamesAmong(BUNDLED_TEXTS).toSorted((one, other) => rank(one) - rank(other));
