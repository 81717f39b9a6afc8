import { UsageError } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { LEARNING_STRENGTH } from "../../bots/learned/training/training.ts";
import { RANDOM, writtenIds } from "../../bots/registry.ts";
import { LEARNED, learnedStrength } from "../../bots/trainings.ts";

export const PANEL = "panel";

/** One kind of player on a panel. It takes every seat. */
export interface Member {
  is: "random" | "learnt" | "written";
  /** Its name among a seating's `bots`. */
  bot: string;
}

/** Going by the name alone. Only the rules can tell, since a game's own bot may be called `panel`. */
export function mayBePanel(id: string): boolean {
  return id === PANEL || id.startsWith(`${PANEL}:`);
}

/** How long the panel's learnt bots train, if `bots` is `panel` or such as `panel:10`. Undefined if it names other bots. */
export function panelStrength(game: Game, bots: readonly string[] = []): number | undefined {
  const id = bots.find((each) => mayBePanel(each) && !writtenIds(game).includes(each));
  if (id === undefined) return undefined;
  if (bots.length > 1) throw new UsageError(`\`${id}\` takes every seat, so name no other bot with it`);
  const { usual, most } = LEARNING_STRENGTH;
  const digits = id === PANEL ? String(usual) : id.slice(PANEL.length + 1);
  if (/^\d+$/.test(digits) && Number(digits) >= 1 && Number(digits) <= most) return Number(digits);
  throw new UsageError(
    `\`${id}\` is not a strength: give the length of training in per cent of the usual, from 1 to ${most}, as in \`${PANEL}:10\``,
  );
}

/** Random bots, learnt ones, and then the game's own in the order in which they are written. */
export function panelOf(game: Game, strength: number = LEARNING_STRENGTH.usual): Member[] {
  const written = writtenIds(game);
  return [
    { is: "random", bot: RANDOM.id },
    { is: "learnt", bot: learnedStrength(game, LEARNED) === strength ? LEARNED : `${LEARNED}:${strength}` },
    ...written.map((bot): Member => ({ is: "written", bot })),
  ];
}

/** For a sentence, such as "with learnt bots". */
export function memberInWords({ is, bot }: Member): string {
  return is === "written" ? `the \`${bot}\` bot` : `${is} bots`;
}

/** For a table's row or a chart's legend. */
export function memberLabel({ is, bot }: Member): string {
  return is === "written" ? bot : is;
}
