import { phraseBook } from "../../../interpreter/view.ts";

type Ids = readonly string[];

function inEnglish(ids: Ids): string {
  return [...new Set(ids)].join(" + ");
}

const ENGLISH = {
  bots: "Bots",
  names: inEnglish,
  playing: (ids: Ids): string => `The bots are ${inEnglish(ids)}.`,
  learning: (ids: Ids): string => `The ${inEnglish(ids)} bots are learning the game`,
  standingIn: (ids: Ids): string => `Random bots play until the ${inEnglish(ids)} ones have learnt the game.`,
  awaited: (ids: Ids): string => `The ${inEnglish(ids)} bots are learning the game. Play waits for them.`,
  tookOver: (ids: Ids): string => `The ${inEnglish(ids)} bots play from now on.`,
  failed: (ids: Ids, why: string): string =>
    `The ${inEnglish(ids)} bots could not learn the game, so random ones play: ${why}`,
};

const ITALIAN_NAMES = new Map(
  Object.entries({ random: "casuali", easy: "facili", practised: "allenati", strong: "forti" }),
);

function inItalian(ids: Ids): string {
  return inEnglish(ids.map((id) => ITALIAN_NAMES.get(id) ?? id));
}

const ITALIAN: typeof ENGLISH = {
  bots: "Bot",
  names: inItalian,
  playing: (ids) => `Giocano i bot ${inItalian(ids)}.`,
  learning: (ids) => `I bot ${inItalian(ids)} stanno imparando il gioco`,
  standingIn: (ids) => `Giocano bot casuali finché quelli ${inItalian(ids)} non hanno imparato il gioco.`,
  awaited: (ids) => `I bot ${inItalian(ids)} stanno imparando il gioco. La partita li aspetta.`,
  tookOver: (ids) => `Da adesso giocano i bot ${inItalian(ids)}.`,
  failed: (ids, why) => `I bot ${inItalian(ids)} non hanno imparato il gioco, quindi giocano quelli casuali: ${why}`,
};

/** What any table says to its players of who plays the bots' seats. */
export const botPhrasesIn = phraseBook(ENGLISH, { it: ITALIAN });
