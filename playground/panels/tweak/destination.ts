import { batch, computed, signal } from "@preact/signals";
import { bundledGame } from "../../workspace/bundled.ts";
import { gameName } from "../../workspace/games.ts";
import { houseRule, isReadOnly, openCount, original } from "../../workspace/state.ts";

// Whether the grid changes the game itself, or a house rule that is laid over it.

const chosen = signal<{ opening: number; isInGame: boolean } | undefined>(undefined);

/** The game is the visitor's own, and no bundled one. */
export const isOwnGame = computed(() => {
  const { home, game } = original.value;
  return home === "folder" ? !isReadOnly(game) : home === "copy" && !bundledGame(gameName(game));
});

/** A game's files on disk are changed only once that has been asked for. */
export const isInGame = computed(() => {
  const isWanted = chosen.value?.opening === openCount.value ? chosen.value.isInGame : original.value.home === "copy";
  return isOwnGame.value && isWanted && houseRule.value === undefined;
});

export function chooseDestination(isGame: boolean): void {
  batch(() => {
    chosen.value = { opening: openCount.peek(), isInGame: isGame };
    if (isGame) houseRule.value = undefined;
  });
}
