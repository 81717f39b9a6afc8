import type { Audience } from "./game.ts";
import type { ChooseStatement, Expression, Local, Routine, Statement } from "./program.ts";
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

/** The parts of a list that its items are taken from, if they are no others. */
function sourcesOf(list: Expression): Expression[] | undefined {
  if (list.is === "if") return [list.yes, list.no];
  if (list.is === "ranked") return [list.source];
  if (list.is === "each")
    return list.value.is === "local" && list.value.local === list.local ? [list.source] : undefined;
  if (list.is === "list") return list.items.length === 0 ? [] : undefined;
  if (list.is !== "builtin") return undefined;
  if (list.name === "join") return list.args;
  return ["cards", "tops", "bottoms", "without", "distinct"].includes(list.name) ? list.args.slice(0, 1) : undefined;
}

/** Whether every card that a choice offers plainly comes from a zone of which `holds` is true, for the chooser's bot. */
export function offersOnlyFrom({ chooser, values }: ChooseStatement, holds: (zone: BotFormula) => boolean): boolean {
  function comesFrom(list: Expression, mine: Mine, inside: readonly Routine[]): boolean {
    if (list.is === "zone")
      return holds({ expression: list, isOwn: isMine(list.index[0], mine), isOnlyCounted: false });
    if (list.is !== "call") return sourcesOf(list)?.every((source) => comesFrom(source, mine, inside)) ?? false;
    const { routine, args } = list;
    const [only, another] = routine.body;
    if (only?.is !== "return" || !only.value || another || inside.includes(routine)) return false;
    const own = routine.parameters.filter((_, index) => isMine(args[index], mine));
    return comesFrom(only.value, new Set(own), [...inside, routine]);
  }
  return values !== undefined && comesFrom(values.options, new Set(chooser.is === "local" ? [chooser.local] : []), []);
}

/** Whether the bot's seat is sure to be in an audience of the variable or zone that a formula names. */
export function isInAudience(audience: Audience, { isOwn }: BotFormula): boolean {
  return audience === "everyone" || (audience === "owner" && isOwn);
}
