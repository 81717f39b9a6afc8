import { truth } from "../../../dsl/model/builders.ts";
import type { Variable } from "../../../dsl/model/game.ts";
import type { Statement } from "../../../dsl/model/program.ts";
import { TRUTH } from "../../../dsl/model/types.ts";
import type { Span } from "../../../dsl/source/spans.ts";
import { Game } from "../../../interpreter/game.ts";
import type { Program } from "../../../interpreter/ir/lowered.ts";

/** Something in the rules that play may or may not reach. Its flag is true in a game that has. */
export interface CoveragePoint {
  is: "rule" | "row" | "hook";
  id: string;
  span: Span;
  flag: Variable;
}

/**
 * Gives each rule, row of a followed table and hook on a rule a secret flag to raise, so that the fast engine, which
 * keeps no trace, can tell what was reached. The games stay the same. It changes `game`, which is of no use afterwards.
 */
export function withCoverageFlags(game: Game, players: number): { program: Program; landmarks: CoveragePoint[] } {
  const landmarks: CoveragePoint[] = [];
  const rows = new Set(game.rules.kinds.flatMap((kind) => kind.members.map(({ id }) => `${kind.id}.${id}`)));
  const raise = (is: CoveragePoint["is"], id: string, span: Span): Statement => {
    const names = { id: `reached ${landmarks.length}`, span, name: new Map(), about: new Map() };
    const flag: Variable = { ...names, per: [], indexes: [], seenBy: "nobody", type: TRUTH };
    landmarks.push({ is, id, span, flag });
    game.rules.variables.push(flag);
    const target = { is: "variable" as const, variable: flag, index: [], type: TRUTH, span };
    return { is: "set", target, value: truth(true, span), span };
  };
  const flagged = (body: readonly Statement[]): Statement[] =>
    body.map((step) => {
      if (step.is === "note") return raise(rows.has(step.id) ? "row" : "hook", step.id, step.span);
      return step.is === "if" ? { ...step, body: flagged(step.body), otherwise: flagged(step.otherwise) } : step;
    });
  for (const { routine } of game.program(players).procedures) {
    if (routine.is !== "rule") continue;
    routine.body = routine.isGlue ? flagged(routine.body) : [raise("rule", routine.id, routine.span), ...routine.body];
  }
  return { program: new Game(game.rules, game.origin).program(players), landmarks };
}
