import { quotedList, RulesError, suggestion, UsageError } from "../../../dsl/source.ts";
import { Engine, STOP } from "../../../interpreter/engine.ts";
import { HEAD, lower, Machine, query } from "../../../interpreter/runtime.ts";
import { type Collector, oncePerSetup, type Setup } from "./collector.ts";

/** An engine on which the score sheet can be filled in at any decision. */
const scoringEngine = oncePerSetup(({ game: { rules }, program, engine }) => {
  const lines = rules.scoring.map(({ routine }) => routine);
  return new Engine(lower(rules, program.players, lines), engine);
});

/** Reads a seat's points where the engine has stopped. */
function pointsOn({ program, state }: Engine, { game }: Setup, variable: string | true): (seat: number) => number {
  const lines = game.rules.scoring;
  const numbers = [...program.layout.variables.values()].filter(
    ({ variable: { type, per } }) => type.is === "number" && per.length === 1 && per[0]?.is === "players",
  );
  const slot = numbers.find((each) => each.variable.id === variable)?.slot;
  if (slot) return (seat) => state[slot.at + seat]!;
  const ids = numbers.map((each) => each.variable.id);
  const none = "this game keeps no number for each player";
  if (variable !== true)
    throw new UsageError(
      `there is no number for each player called \`${variable}\`: ${ids.length > 0 ? suggestion(variable, ids) : none}`,
    );
  if (lines.length === 0)
    throw new UsageError(
      `${game.name} has no \`scoring\`: ${ids.length > 0 ? `name the variable that holds the points, such as ${quotedList(ids, "or")}` : none}`,
    );
  const machine = new Machine(program, undefined, state);
  return (seat) =>
    lines.reduce((sum, { routine }) => sum + (query(machine, routine, undefined, [seat + 1])[0] ?? 0), 0);
}

/** The seat, or undefined if the lead is shared or the score sheet cannot be filled in yet. */
function leaderBy(pointsOf: (seat: number) => number, players: number): number | undefined {
  try {
    const points = Array.from({ length: players }, (_, seat) => pointsOf(seat));
    const most = Math.max(...points);
    return points.indexOf(most) === points.lastIndexOf(most) ? points.indexOf(most) : undefined;
  } catch (error) {
    if (error instanceof RulesError) return undefined;
    throw error;
  }
}

/**
 * The games that had one leader once half of their decisions were made, and how many the leader won.
 * The spec is true for the score sheet, or the id of a variable that holds a number for each player.
 */
export const halfwayLeader: Collector<string | true, { games: number; wins: number }> = {
  start(setup, variable) {
    const engine = scoringEngine(setup);
    const pointsOf = pointsOn(engine, setup, variable);
    const leads = { games: 0, wins: 0 };
    return {
      add({ program, state }, index) {
        let left = state[HEAD.decisions]! >> 1;
        setup.replay(engine, index, (_, option) => (left-- > 0 ? option : STOP));
        const leader = leaderBy(pointsOf, program.players);
        if (leader === undefined) return;
        leads.games++;
        leads.wins += (state[HEAD.winners]! >> leader) & 1;
      },
      result: () => leads,
    };
  },
  merge(leads, later) {
    leads.games += later.games;
    leads.wins += later.wins;
  },
};
