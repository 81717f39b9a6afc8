import {
  type BotFormula,
  botFormulasIn,
  type CheckedGame,
  type Choice,
  type Expression,
  elementOf,
  isCard,
  isInAudience,
  isMark,
  type Local,
  type Routine,
  type Zone,
  zonesMeantBy,
} from "../../dsl/model.ts";

/** What one line of a bot needs of the piles. */
export interface PileReads {
  /** Whether its seat is sure to know all that it reads exactly as it lies, so that it needs no view. */
  isOpen: boolean;
  /** Whether it can matter which copy a card is. */
  tellsCopiesApart: boolean;
  /** Of a zone that each player has, it may read only the bot's own. */
  zones: Map<Zone, "own" | "all">;
}

function tellsCopiesApart({ expression }: BotFormula): boolean {
  if (expression.is === "variable") return isMark(expression.variable);
  if ("isExact" in expression && expression.isExact) return true;
  if (expression.is !== "builtin") return false;
  return expression.name === "zone of" || (expression.name === "without" && isCard(elementOf(expression.type)));
}

/** One that only hands on a zone from another formula brings in none of its own. */
function zonesBroughtInBy(expression: Expression, given: readonly Local[], game: CheckedGame): Zone[] {
  const handsOn =
    expression.is === "local" ? !given.includes(expression.local) : ["call", "if"].includes(expression.is);
  return handsOn ? [] : zonesMeantBy(expression, game);
}

/** This only settles which way is quick enough. What keeps the secrets is seat-reads.ts. */
export function pileReadsOf(game: CheckedGame, { type }: Choice, { body, parameters }: Routine): PileReads {
  const formulas = botFormulasIn(body, parameters[0] as Local);
  const isExact = formulas.some(tellsCopiesApart);
  const reads: PileReads = { isOpen: !isExact, tellsCopiesApart: isExact, zones: new Map() };
  for (const formula of formulas) {
    for (const zone of zonesBroughtInBy(formula.expression, parameters, game)) {
      const isOwn = formula.isOwn && zone.per[0]?.is === "players" && reads.zones.get(zone) !== "all";
      const isSeen = isInAudience(zone.seenBy, formula);
      reads.zones.set(zone, isOwn ? "own" : "all");
      reads.isOpen &&= formula.isOnlyCounted
        ? isSeen || isInAudience(zone.countedBy, formula)
        : isSeen && !game.shuffled.has(zone);
    }
  }
  for (const zone of game.zones)
    if (isExact && type.is === "item" && zone.holds === type.kind) reads.zones.set(zone, "all");
  return reads;
}
