import { blocksOf, type Statement, TRUTH, truth, type Variable } from "../../../dsl/model.ts";
import type { Span } from "../../../dsl/source.ts";
import { Game } from "../../../interpreter/game.ts";
import type { Program } from "../../../interpreter/runtime.ts";
import { type RulePlace, rulePlace } from "../../../interpreter/view.ts";
import type { Collector } from "./collector.ts";

/** Something in the rules that play may or may not reach. */
export interface CoveragePoint {
  is: "rule" | "row" | "hook";
  id: string;
  place: RulePlace;
  isReached: boolean;
}

/** Its variable is true in a game that has reached the point. */
type Flag = Omit<CoveragePoint, "isReached"> & { variable: Variable };

const flagsOf = new WeakMap<Program, Flag[]>();

/**
 * Gives each rule, row of a followed table and hook on a rule a secret flag to raise, so that the fast engine, which
 * keeps no trace, can tell what was reached. The games stay the same. It changes `game`, which is of no use afterwards.
 */
function withFlags(game: Game, players: number): Program {
  const flags: Flag[] = [];
  const rows = new Set(game.rules.kinds.flatMap((kind) => kind.members.map(({ id }) => `${kind.id}.${id}`)));
  const raise = (is: CoveragePoint["is"], id: string, span: Span): Statement => {
    const names = { id: `reached ${flags.length}`, span, name: new Map(), about: new Map() };
    const flag: Variable = { ...names, per: [], indexes: [], seenBy: "nobody", type: TRUTH };
    flags.push({ is, id, place: rulePlace(span), variable: flag });
    game.rules.variables.push(flag);
    const target = { is: "variable" as const, variable: flag, index: [], type: TRUTH, span };
    return { is: "set", target, value: truth(true, span), span };
  };
  const flagNotes = (body: Statement[]): void =>
    body.forEach((step, at) => {
      if (step.is === "note") body[at] = raise(rows.has(step.id) ? "row" : "hook", step.id, step.span);
      // The cases are a column's effects, which are not among the points.
      else if (step.is !== "cases") blocksOf(step).forEach(flagNotes);
    });
  for (const { routine } of game.program(players).procedures) {
    if (routine.is !== "rule") continue;
    if (routine.isGlue) flagNotes(routine.body);
    else routine.body = [raise("rule", routine.id, routine.span), ...routine.body];
  }
  const program = new Game(game.rules, game.origin).program(players);
  flagsOf.set(program, flags);
  return program;
}

/** Which rules, rows and hooks any game has reached, failed ones too. */
export const coverage: Collector<true, CoveragePoint[]> = {
  instrument({ reload }, players) {
    if (!reload) throw new Error("coverage needs a copy of the rules to change");
    return withFlags(reload(), players);
  },
  start({ watched: { program, state } }) {
    const flags = flagsOf.get(program)!.map(({ variable, ...point }) => ({
      point: { ...point, isReached: false },
      at: program.layout.variables.get(variable)!.slot.at,
    }));
    let unreached = flags;
    const add = (): void => {
      for (const { point, at } of unreached) point.isReached = state[at] !== 0;
      unreached = unreached.filter(({ point }) => !point.isReached);
    };
    // Only a game that is watched is played with the flags.
    return { watch() {}, add, addFailed: add, result: () => flags.map(({ point }) => point) };
  },
  merge(points, later) {
    for (const [at, point] of points.entries()) point.isReached ||= later[at]!.isReached;
  },
};
