import type { CheckedGame, Localised } from "../../dsl/game.ts";

/** What the shell needs to know of a checked game. It is made in the worker that checks it. */
export interface Summary {
  name: Localised;
  about: Localised;
  players: { min: number; max: number; default: number };
  languages: string[];
}

export function summaryOf({ name, about, players, messages }: CheckedGame): Summary {
  const languages = new Set([name, about, ...messages.map(({ texts }) => texts)].flatMap((texts) => [...texts.keys()]));
  return { name, about, players, languages: [...languages] };
}
