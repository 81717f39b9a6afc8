import {
  type Audience,
  blocksOf,
  type CheckedGame,
  type Choice,
  type Expression,
  elementOf,
  formulasOf,
  isCard,
  isMark,
  type Local,
  partsOf,
  type Routine,
  type Statement,
  type Type,
  type Zone,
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

/** The locals that are sure to hold the bot's own player. */
type Mine = Set<Local>;

function isMine(expression: Expression | undefined, mine: Mine): boolean {
  return expression?.is === "local" && mine.has(expression.local) && !expression.local.changes;
}

function sees(audience: Audience, [owner]: readonly Expression[], mine: Mine): boolean {
  return audience === "everyone" || (audience === "owner" && isMine(owner, mine));
}

function tellsCopiesApart(expression: Expression): boolean {
  if (expression.is === "variable") return isMark(expression.variable);
  if ("isExact" in expression && expression.isExact) return true;
  if (expression.is !== "builtin") return false;
  return expression.name === "zone of" || (expression.name === "without" && isCard(elementOf(expression.type)));
}

/** The zone of which only the size is asked. */
function countedIn(expression: Expression): (Expression & { is: "zone" }) | undefined {
  const [list] = expression.is === "builtin" && expression.name === "count" ? expression.args : [];
  const [zone] = list?.is === "builtin" && list.name === "cards" ? list.args : [];
  return zone?.is === "zone" ? zone : undefined;
}

class PileReadFinder {
  readonly found: PileReads = { isOpen: true, tellsCopiesApart: false, zones: new Map() };
  /** For each routine, which of its parameters were the bot's player each time it was gone through. */
  private readonly visited = new Map<Routine, Set<string>>();

  constructor(private readonly game: CheckedGame) {}

  inRoutine(routine: Routine, own: readonly boolean[]): void {
    const visits = this.visited.get(routine) ?? new Set<string>();
    if (visits.has(own.join())) return;
    this.visited.set(routine, visits.add(own.join()));
    this.inBlock(routine.body, new Set(routine.parameters.filter((_, index) => own[index])));
  }

  /** A zone that no formula names may be any that holds its kind. */
  anyZone(type: Type): void {
    const held = elementOf(type);
    for (const zone of this.game.zones)
      if (held.is === "zone" && zone.holds === held.kind) this.look(zone, [], new Set());
  }

  private note(zone: Zone, [owner]: readonly Expression[], mine: Mine): void {
    const { zones } = this.found;
    const isOwn = zone.per[0]?.is === "players" && isMine(owner, mine) && zones.get(zone) !== "all";
    zones.set(zone, isOwn ? "own" : "all");
  }

  private look(zone: Zone, index: readonly Expression[], mine: Mine): void {
    this.note(zone, index, mine);
    this.found.isOpen &&= sees(zone.seenBy, index, mine) && !this.game.shuffled.has(zone);
  }

  private inBlock(body: readonly Statement[], mine: Mine): void {
    for (const statement of body) {
      if (statement.is === "let" && isMine(statement.value, mine)) mine.add(statement.local);
      for (const formula of formulasOf(statement)) this.inExpression(formula, mine);
      this.inBlock(blocksOf(statement).flat(), mine);
    }
  }

  private inExpression(expression: Expression, mine: Mine): void {
    const { found } = this;
    const counted = countedIn(expression);
    if (counted) {
      const { zone, index } = counted;
      this.note(zone, index, mine);
      found.isOpen &&= sees(zone.seenBy, index, mine) || sees(zone.countedBy, index, mine);
    }
    if (expression.is === "zone") this.look(expression.zone, expression.index, mine);
    if (["variable", "column", "constant", "param", "builtin"].includes(expression.is)) this.anyZone(expression.type);
    if (tellsCopiesApart(expression)) [found.tellsCopiesApart, found.isOpen] = [true, false];
    for (const part of partsOf(counted ?? expression)) this.inExpression(part, mine);
    if (expression.is === "call")
      this.inRoutine(
        expression.routine,
        expression.args.map((arg) => isMine(arg, mine)),
      );
  }
}

/** This only settles which way is quick enough. What keeps the secrets is seat-reads.ts. */
export function pileReadsOf(game: CheckedGame, { type }: Choice, rating: Routine): PileReads {
  const finder = new PileReadFinder(game);
  for (const parameter of rating.parameters) finder.anyZone(parameter.type);
  finder.inRoutine(rating, [true]);
  const { found } = finder;
  for (const zone of game.zones)
    if (found.tellsCopiesApart && type.is === "item" && zone.holds === type.kind) found.zones.set(zone, "all");
  return found;
}
