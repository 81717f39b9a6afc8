import { readFileSync } from "node:fs";
import { diskCache } from "../../cli/files/training-cache.ts";
import { sourcesFrom } from "../../dsl/source.ts";
import { Game } from "../../interpreter/game.ts";
import { scheduler } from "./lab.ts";

/** A lab for one of the games in fixtures/flawed, sound or with a variant's flaw. */
export function flawedLab(game: string, ...variants: string[]) {
  const read = (file: string) => [file, readFileSync(`test/fixtures/flawed/${game}/${file}`, "utf8")];
  const rules = {
    texts: Object.fromEntries(["game.yaml", ...variants].map(read)),
    game: "game.yaml",
    variants,
    set: [],
  };
  return { game: Game.from(sourcesFrom(rules)), rules, scheduler, cache: diskCache() };
}
