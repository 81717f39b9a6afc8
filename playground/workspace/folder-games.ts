import { gameUnder } from "../../dsl/data.ts";
import { filesFrom } from "../../dsl/source.ts";
import type { Texts } from "../../workshop/authoring.ts";
import { gameName, gamesAmong, isNamedGame, type ListedGame, mainFiles, shareOf, variantsAmong } from "./games.ts";
import { isInside } from "./texts.ts";

function followingExtends(listed: ListedGame): ListedGame {
  const bundled = new Map([[gameName(listed.game), listed.game]]);
  return { ...listed, extendsIt: (texts, path) => gameUnder({ ...filesFrom(texts), bundled }, path) === listed.game };
}

/** Where a served folder's files stand among the bundled ones, which they must not hide. */
export function mountOf(name: string, texts: Texts, bundled: readonly ListedGame[]): string {
  const plain = name.replace(/^\.+|[\\:\p{Cc}]/gu, "") || "folder";
  const isGame = mainFiles(texts).some((path) => isNamedGame(path) && !path.includes("/"));
  return !isGame && bundled.some(({ id }) => id === plain) ? `${plain}-house-rules` : plain;
}

/** A served folder's own games, and the bundled games that it has house rules for. One without games takes house rules for any. */
export function gamesOfFolder(mount: string, texts: Texts, bundled: readonly ListedGame[]): ListedGame[] {
  const own = gamesAmong(texts, "folder").map(followingExtends);
  const others = own.filter(({ game }) => isNamedGame(game)).map(({ id }) => id);
  const loose = shareOf(texts, others);
  const borrowed = bundled
    .filter(({ id }) => !own.some(({ game }) => gameName(game) === id))
    .map(
      (game): ListedGame => ({
        ...game,
        texts: { ...game.texts, ...loose },
        home: "folder",
        ownFolder: mount,
        others,
      }),
    )
    .map(followingExtends);
  const extended = borrowed.filter((game) => variantsAmong(game).some((path) => isInside(mount, path)));
  return [...own, ...extended, ...(own.length > 0 ? [] : borrowed.filter((game) => !extended.includes(game)))];
}
