import { quotedList, UsageError } from "../../dsl/source.ts";
import type { Game } from "../../interpreter/game.ts";
import type { Observation } from "../../interpreter/runtime.ts";
import { Narrator, Speaker, type View, ViewBuilder } from "../../interpreter/view.ts";
import type { Bot, Turn } from "./model/bot.ts";

/** Gives the id of one of the options in the view's decision. `random` gives a number from 0 up to 1. */
export type BotFunction = (view: View, random: () => number) => string;

const FRACTIONS = 2 ** 32;

function described(answer: unknown): string {
  if (typeof answer === "string") return `\`${answer}\``;
  if (answer instanceof Promise) return "a promise, though it must answer at once";
  if (typeof answer === "number") return `the number ${answer}, though an id is a string`;
  return answer === undefined || answer === null ? "nothing" : "something that is not a string";
}

/** A bot that a program has written. Its view is built from its seat's observations, and is its own to keep or change. */
export function functionBot(game: Game, decide: BotFunction): Bot {
  const builders = new WeakMap<readonly Observation[], { builder: ViewBuilder; read: number }>();

  function viewOf({ seat, players, observations }: Turn): View {
    const program = game.program(players);
    const { builder, read } = builders.get(observations) ?? {
      builder: new ViewBuilder(program, new Narrator(program, new Speaker("en", [])), seat),
      read: 0,
    };
    for (const observation of observations.slice(read)) builder.observe(observation);
    builders.set(observations, { builder, read: observations.length });
    return builder.view();
  }

  function choose(turn: Turn): number {
    const view = viewOf(turn);
    const { choice = "", options = [] } = view.decisions[0] ?? {};
    const ids = options.map(({ id }) => id);
    const answer = decide(view, () => turn.below(FRACTIONS) / FRACTIONS);
    if (ids.includes(answer)) return ids.indexOf(answer);
    throw new UsageError(
      `the bot in seat ${turn.seat} answered \`${choice}\` with ${described(answer)}: ${ids.length === 1 ? "the only option is" : "the options are"} ${quotedList(ids, "and")}`,
    );
  }

  return { id: decide.name || "function", watches: true, choose };
}
