import { loadKeepingTexts } from "../../dsl/load.ts";
import { RulesError } from "../../dsl/source/diagnostic.ts";
import { Game } from "../../interpreter/game.ts";
import { Scheduler } from "../../workshop/simulation/scheduler/scheduler.ts";
import { CALLING_THREAD } from "../../workshop/simulation/scheduler/thread.ts";
import { sourcesFrom } from "./games.ts";

export const scheduler = new Scheduler([CALLING_THREAD]);

/** A lab for a small game, as `sourcesFrom` takes one. */
export function labFrom(parts) {
  const { loaded, rules } = loadKeepingTexts(sourcesFrom(parts));
  if (!loaded.game) throw new RulesError(loaded.diagnostics);
  return { game: new Game(loaded.game, { game: "game.yaml", variants: [], set: [] }), rules, scheduler };
}

/** Red wins if a roll of a hundred is at most `edge`, plus 10 for each charm and 30 if the witch can curse. */
export const WAGER = {
  yaml: `
    params: { edge: 20, sides: 100, idle: 5 }
    sets:
      power: [curse, bless]
    cards:
      piece:
        charm: { count: 0, can: [bless] }
        witch: { can: [bless] }
    variables:
      die: { start: 0 }
    outcomes:
      red: { when: die <= odds, winners: "players[1]" }
      blue: { when: die > odds, winners: "players[2]" }
    metrics:
      pips: die
      idling: params.idle
  `,
  rules: `
    define odds = params.edge + 10 * charm.count + (if curse in witch.can then 30 else 0)
    rule play:
      die = roll(params.sides)
  `,
};
