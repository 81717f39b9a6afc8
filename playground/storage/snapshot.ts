import { batch } from "@preact/signals";
import type { Texts } from "../../workshop/authoring.ts";
import * as state from "../workspace/state.ts";
import { type Draft, editsBetween, type PagePosition } from "./formats.ts";

/** The open work as edits to the original files. */
export function draftNow(texts: Texts = state.edited.value.texts): Draft {
  const { game, variants } = state.edited.value;
  return { game, edits: editsBetween(state.original.value.texts, texts), variants, houseRule: state.houseRule.value };
}

export function positionNow(): PagePosition {
  return {
    // The number is fixed once there are moves, which would not fit another.
    players: state.summary.value && state.moves.value.length > 0 ? state.players.value : state.wantedPlayers.value,
    seed: state.seed.value,
    index: state.gameIndex.value,
    language: state.language.value,
    moves: state.moves.value,
    version: state.movesVersion.value,
    seats: state.seats.value,
    openFile: state.openFile.value,
  };
}

export function restoreRules(texts: Texts, { variants, houseRule }: Pick<Draft, "variants" | "houseRule">): void {
  batch(() => {
    state.houseRule.value = houseRule;
    state.setRules(texts, variants);
  });
}

export function restorePosition(position: PagePosition): void {
  batch(() => {
    state.wantedPlayers.value = position.players;
    state.seed.value = position.seed;
    state.gameIndex.value = position.index;
    state.language.value = position.language;
    state.moves.value = position.moves;
    state.movesVersion.value = position.version;
    state.seats.value = position.seats;
    if (Object.hasOwn(state.edited.peek().texts, position.openFile)) state.openFile.value = position.openFile;
  });
}
