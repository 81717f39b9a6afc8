import type { Lab } from "../../../workshop/lab.ts";
import { openKeepingTexts } from "../../files/locate.ts";
import { type GameOptions, originOf, withWarningsShown } from "./options.ts";

export interface LabOptions extends Omit<GameOptions, "players"> {
  games?: number;
  bots?: readonly string[];
  workers?: number;
}

export function openLab(name: string, { variant, set }: LabOptions): Pick<Lab, "game" | "rules"> {
  const { game, rules } = openKeepingTexts(originOf(name, { variant, set }));
  return { game: withWarningsShown(game), rules };
}
