import { RulesError, type RuleTexts, sourcesFrom } from "../../../dsl/source.ts";
import { Game } from "../../../interpreter/game.ts";
import type { Match } from "../../../interpreter/match.ts";
import type { GameRecord, RecordStep } from "../../../interpreter/runtime.ts";
import { type Bot, letBotChoose, type Policy, tableBot } from "../../../workshop/bots.ts";

/** With no `turn`, the thread only gets ready. */
export interface BotTask {
  rules: RuleTexts;
  bot: string;
  players: number;
  policy?: Policy;
  turn?: { record: GameRecord; seat: number };
}

let game: Game | undefined;
let last: Match | undefined;
const bots = new Map<string, Bot>();

function decisionsOf({ steps }: GameRecord): Extract<RecordStep, { seat: number }>[] {
  return steps.filter((step) => "seat" in step);
}

/** The last match, caught up with the record, if the record goes on from it. */
function matchAt(rules: Game, record: GameRecord): Match {
  const start = ({ seed, players, steps }: GameRecord, length: number): string =>
    JSON.stringify([seed, players, steps.slice(0, length)]);
  const known = last?.record;
  if (!last || !known || start(known, known.steps.length) !== start(record, known.steps.length))
    return rules.resume(record);
  for (const { seat, option } of decisionsOf(record).slice(last.decisionsMade())) last.choose(seat, option);
  return last;
}

/** Has the bot make a decision in a game that nobody plays. If the rules go wrong in it, they may yet not at the table. */
function rehearse(rules: Game, players: number, bot: Bot): undefined {
  try {
    const match = rules.start({ players, seed: 0 });
    if (match.pending[0]) letBotChoose(match, match.pending[0].seat, bot);
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
  }
}

/** Gives the id of the option that the bot takes. The bot itself is handed only its seat's observations. */
export default function think({ rules, bot: id, players, policy, turn }: BotTask): string | undefined {
  game ??= Game.from(sourcesFrom(rules));
  const bot = bots.get(`${players} ${id}`) ?? tableBot(game, id, policy);
  bots.set(`${players} ${id}`, bot);
  if (!turn) return rehearse(game, players, bot);
  const match = (last = matchAt(game, turn.record));
  try {
    letBotChoose(match, turn.seat, bot);
  } catch (error) {
    // The host meets the same fault in the rules when it makes the same choice.
    if (error !== match.failure) throw error;
  }
  return decisionsOf(match.record).at(-1)?.option;
}
