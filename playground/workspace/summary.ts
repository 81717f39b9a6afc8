import type { CheckedGame } from "../../dsl/model.ts";
import type { FoundArt } from "../../workshop/art.ts";
import { seatLook } from "../../workshop/table.ts";

/** What the page needs to know of a checked game. It is made in the worker that checks it. */
export interface Summary {
  players: { min: number; max: number; default: number };
  languages: string[];
  /** As on the table. */
  seatColours: string[];
  art: FoundArt;
}

export function summaryOf(game: CheckedGame, art: FoundArt): Summary {
  const { name, about, players, messages } = game;
  const languages = new Set([name, about, ...messages.map(({ texts }) => texts)].flatMap((texts) => [...texts.keys()]));
  const seatColours = Array.from({ length: players.max }, (_, seat) => seatLook(game, seat).colour);
  return { players, languages: [...languages], seatColours, art };
}
