import {
  type BotFormula,
  botFormulasIn,
  type CheckedGame,
  type Choice,
  type ChooseStatement,
  type Components,
  callsIn,
  type Expression,
  elementOf,
  isCard,
  isInAudience,
  isMark,
  type Local,
  nodesIn,
  offersOnlyFrom,
  reachedFrom,
  type Tactic,
  type Zone,
  zonesMeantBy,
} from "../../dsl/model.ts";

/** What one line of a bot needs of the piles. */
export interface PileReads {
  /** Whether its seat is sure to know all that it reads exactly as it lies, so that it needs no view. */
  isOpen: boolean;
  /** Whether it can matter which copy the card on offer is. */
  needsCopy: boolean;
  /** Of a zone that each player has, it may read only the bot's own. */
  zones: Map<Zone, "own" | "all">;
}

function tellsCopiesApart({ expression }: BotFormula): boolean {
  if (expression.is === "variable") return isMark(expression.variable);
  if ("isExact" in expression && expression.isExact) return true;
  if (expression.is !== "builtin") return false;
  return expression.name === "zone of" || (expression.name === "without" && isCard(elementOf(expression.type)));
}

/** Settles which lines can do without a view, which is only a matter of speed: seat-reads.ts keeps the secrets. */
export class PileReadFinder {
  private readonly statements = new Map<Choice, ChooseStatement[]>();

  constructor(
    private readonly game: CheckedGame,
    private readonly components: Components,
  ) {
    for (const node of nodesIn([...game.main, ...reachedFrom(callsIn(game.main)).flatMap(({ body }) => body)]))
      if (node.is === "choose") this.statements.set(node.choice, [...(this.statements.get(node.choice) ?? []), node]);
  }

  readsOf(choice: Choice, { rating: { body, parameters }, among }: Tactic): PileReads {
    const [me, option] = parameters as [Local, Local];
    const formulas = botFormulasIn(body, me);
    // Once is to look for its face among those that the line names.
    const uses = formulas.filter(({ expression }) => expression.is === "local" && expression.local === option);
    const needsCopy = isCard(choice.type) && uses.length > (among ? 1 : 0) && formulas.some(tellsCopiesApart);
    const reads: PileReads = { isOpen: !needsCopy || this.offersKnownCopies(choice), needsCopy, zones: new Map() };
    for (const formula of formulas) {
      const { expression } = formula;
      reads.isOpen &&= expression.is !== "builtin" || expression.name !== "zone of";
      for (const zone of this.zonesBroughtInBy(expression, parameters)) {
        const isOwn = formula.isOwn && zone.per[0]?.is === "players" && reads.zones.get(zone) !== "all";
        reads.zones.set(zone, isOwn ? "own" : "all");
        reads.isOpen &&= this.liesOpen(zone, formula);
      }
    }
    for (const zone of this.game.zones)
      if (needsCopy && choice.type.is === "item" && zone.holds === choice.type.kind) reads.zones.set(zone, "all");
    return reads;
  }

  private liesOpen(zone: Zone, formula: BotFormula): boolean {
    const isSeen = isInAudience(zone.seenBy, formula);
    return formula.isOnlyCounted
      ? isSeen || isInAudience(zone.countedBy, formula)
      : isSeen && !this.game.shuffled.has(zone);
  }

  /** A formula that only hands on a zone from another brings in none of its own. */
  private zonesBroughtInBy(expression: Expression, given: readonly Local[]): Zone[] {
    const handsOn =
      expression.is === "local" ? !given.includes(expression.local) : ["call", "if"].includes(expression.is);
    return handsOn ? [] : zonesMeantBy(expression, this.game);
  }

  /** Whether the chooser can tell which card of an open pile each option is: by being told, or as it has no twin. */
  private offersKnownCopies(choice: Choice): boolean {
    const { type, copies } = choice;
    const hasTwins = type.is === "item" && this.components.copies.get(type.kind)?.some((count) => count > 1);
    if (hasTwins && !copies) return false;
    const isOpen = (formula: BotFormula): boolean =>
      zonesMeantBy(formula.expression, this.game).every((zone) => this.liesOpen(zone, formula));
    return this.statements.get(choice)?.every((statement) => offersOnlyFrom(statement, isOpen)) ?? false;
  }
}
