import type { Audience } from "./game.ts";
import type { Expression, Local, Routine, Statement } from "./program.ts";
import { blocksOf, formulasOf, partsOf } from "./walk.ts";

/** A formula that a bot may come to work out. */
export interface BotFormula {
  expression: Expression;
  /** It is a variable or a zone whose first index is sure to be the bot's own player. */
  isOwn: boolean;
  /** It is a zone, of which only the size is asked. */
  isOnlyCounted: boolean;
}

/** The locals that are sure to hold the bot's own player. */
type Mine = Set<Local>;

function isMine(expression: Expression | undefined, mine: Mine): boolean {
  return expression?.is === "local" && mine.has(expression.local) && !expression.local.changes;
}

function zoneCountedBy(expression: Expression): Expression | undefined {
  const [list] = expression.is === "builtin" && expression.name === "count" ? expression.args : [];
  const [zone] = list?.is === "builtin" && list.name === "cards" ? list.args : [];
  return zone?.is === "zone" ? zone : undefined;
}

/** Every formula in these steps and in the definitions that they use, each before its parts. */
export function botFormulasIn(steps: readonly Statement[], me: Local): BotFormula[] {
  const found: BotFormula[] = [];
  /** For each routine, which of its parameters were the bot's player each time it was gone through. */
  const visited = new Map<Routine, Set<string>>();

  function inCall({ routine, args }: Expression & { is: "call" }, mine: Mine): void {
    const own = args.map((arg) => isMine(arg, mine));
    const visits = visited.get(routine) ?? new Set<string>();
    if (visits.has(own.join())) return;
    visited.set(routine, visits.add(own.join()));
    inBlock(routine.body, new Set(routine.parameters.filter((_, index) => own[index])));
  }

  function inFormula(formula: Expression, mine: Mine): void {
    const expression = zoneCountedBy(formula) ?? formula;
    const isOwn = "index" in expression && isMine(expression.index[0], mine);
    found.push({ expression, isOwn, isOnlyCounted: expression !== formula });
    for (const part of partsOf(expression)) inFormula(part, mine);
    if (expression.is === "call") inCall(expression, mine);
  }

  function inBlock(body: readonly Statement[], mine: Mine): void {
    for (const step of body) {
      if (step.is === "let" && isMine(step.value, mine)) mine.add(step.local);
      for (const formula of formulasOf(step)) inFormula(formula, mine);
      inBlock(blocksOf(step).flat(), mine);
    }
  }

  inBlock(steps, new Set([me]));
  return found;
}

/** Whether the bot's seat is sure to be in an audience of the variable or zone that a formula names. */
export function isInAudience(audience: Audience, { isOwn }: BotFormula): boolean {
  return audience === "everyone" || (audience === "owner" && isOwn);
}
