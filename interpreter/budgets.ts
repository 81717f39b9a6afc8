import { type RulesError, rulesError } from "../dsl/diagnostic.ts";
import type { Span } from "../dsl/source.ts";
import { counted } from "../dsl/wording.ts";
import type { Table } from "./table.ts";

/** A call on chance costs this many steps, which keeps the record of a runaway game short. */
export const CHANCE_COST = 20;

/** Fewer turns than this are a game's ordinary rounds, not the loop that ran away inside one of them. */
const SUSPICIOUS_TURNS = 200;

/** The error for a spent budget. It points at the running loop that has turned most, and failing that at `span`. */
export function runaway({ program, state }: Table, budget: "steps" | "decisions", span: Span): RulesError {
  const turns = (loop: (typeof program.openLoops)[number]): number => state[loop.turns.at]!;
  const [worst] = program.openLoops
    .filter((loop) => turns(loop) >= (budget === "steps" ? SUSPICIOUS_TURNS : 1))
    .sort((a, b) => turns(b) - turns(a));
  const limit = program.game.limits[budget];
  const fact =
    budget === "steps"
      ? `no player was asked anything in ${counted(limit, "step")}`
      : `the game is not over after ${counted(limit, "decision")}`;
  const fix = worst
    ? "make sure that something inside it ends it, such as `check outcomes` or a change to its condition"
    : "make it do less";
  return rulesError(
    worst?.span ?? span,
    `${worst ? "this loop never ends" : "this goes on too long"}: ${fact}`,
    `${fix}; if the game needs more, raise \`${budget}\` under \`limits\``,
  );
}
