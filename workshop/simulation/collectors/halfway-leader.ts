import { RulesError, UsageError } from "../../../dsl/source/diagnostic.ts";
import { quotedList, suggestion } from "../../../dsl/source/wording.ts";
import { Engine, type EngineName, STOP } from "../../../interpreter/engine.ts";
import type { Game } from "../../../interpreter/game.ts";
import { lower } from "../../../interpreter/lower/lowering.ts";
import { Machine } from "../../../interpreter/reference/machine.ts";
import { query } from "../../../interpreter/reference/queries.ts";
import type { Rerun } from "../../lab/rerun.ts";

/** Finds who leads a game once half of its decisions have been made. */
export class Halfway {
  private readonly engine: Engine;
  private readonly points: (seat: number) => number;

  /** Points are those of the score sheet, or of a variable that holds a number for each player. */
  constructor(game: Game, players: number, variable: string | true, engine?: EngineName) {
    const lines = game.rules.scoring.map(({ routine }) => routine);
    const program = lower(game.rules, players, lines);
    const { state } = (this.engine = new Engine(program, engine));
    const numbers = [...program.layout.variables.values()].filter(
      ({ variable: { type, per } }) => type.is === "number" && per.length === 1 && per[0]?.is === "players",
    );
    const ids = numbers.map((each) => each.variable.id);
    const none = "this game keeps no number for each player";
    const slot = numbers.find((each) => each.variable.id === variable)?.slot;
    if (variable !== true && !slot)
      throw new UsageError(
        `there is no number for each player called \`${variable}\`: ${ids.length > 0 ? suggestion(variable, ids) : none}`,
      );
    if (!slot && lines.length === 0)
      throw new UsageError(
        `${game.name} has no \`scoring\`: ${ids.length > 0 ? `name the variable that holds the points, such as ${quotedList(ids, "or")}` : none}`,
      );
    const machine = new Machine(program, undefined, state);
    this.points = (seat) =>
      slot
        ? state[slot.at + seat]!
        : lines.reduce((sum, line) => sum + (query(machine, line, undefined, [seat + 1])[0] ?? 0), 0);
  }

  /** The seat, or undefined if the lead is shared or the score sheet cannot be filled in yet. */
  leader(rerun: Rerun, index: number, decisions: number): number | undefined {
    let made = 0;
    this.engine.play(rerun.director(index, (_, option) => (made++ < decisions >> 1 ? option : STOP)));
    try {
      const points = Array.from({ length: this.engine.program.players }, (_, seat) => this.points(seat));
      const most = Math.max(...points);
      return points.indexOf(most) === points.lastIndexOf(most) ? points.indexOf(most) : undefined;
    } catch (error) {
      if (error instanceof RulesError) return undefined;
      throw error;
    }
  }
}
