import type { Builtin } from "../../model/builtins.ts";
import type { CheckedGame, Variable, Zone } from "../../model/game.ts";
import {
  type Expression,
  type Local,
  type Routine,
  type Statement,
  type StatementOf,
  zonesMeantBy,
} from "../../model/program.ts";
import { elementOf, isCard } from "../../model/types.ts";
import { blocksOf, callsIn, formulasOf, nodesIn, partsOf } from "../../model/walk.ts";

/** Where the cards that a formula gives may lie. One that is only a name, or is out of play, has no zone. */
export interface Locations {
  /** Where it was picked from, or was last put by that name. */
  zones: Set<Zone>;
  /** Where other steps may have taken it since. */
  later: Set<Zone>;
  /** The variables that have kept it. */
  keptIn: Set<Variable>;
}

interface Binding extends Locations {
  /** How many arrivals there had been when the name was given. */
  since: number;
}

const FROM_ZONE = new Set<Builtin>(["cards", "top", "bottom", "tops", "bottoms", "dealt", "at"]);
/** These give cards of their first list, whatever else they are given. */
const OF_FIRST = new Set<Builtin>(["without", "next", "previous", "starting with", "starting after"]);

function union(...all: readonly (Locations | undefined)[]): Locations {
  const merged = <Item>(part: (locations: Locations) => Set<Item>): Set<Item> =>
    new Set(all.flatMap((locations) => (locations ? [...part(locations)] : [])));
  return {
    zones: merged(({ zones }) => zones),
    later: merged(({ later }) => later),
    keptIn: merged(({ keptIn }) => keptIn),
  };
}

function sizeOf(locations: Locations | undefined): number {
  return locations ? locations.zones.size + locations.later.size + locations.keptIn.size : 0;
}

function inZones(zones: Iterable<Zone>): Locations {
  return { zones: new Set(zones), later: new Set(), keptIn: new Set() };
}

function holdsCards({ type }: { type: Expression["type"] }): boolean {
  return isCard(elementOf(type));
}

/** Works out where each card that the rules speak of may lie, and between which zones cards move. */
export class CardLocations {
  /** The zones that cards go to from each. */
  readonly routes = new Map<Zone, Set<Zone>>();
  private readonly found = new Map<Expression | Local | Routine | Variable, Locations>();
  private readonly destinations = new Map<Routine, Set<Zone>>();
  /** The names that a list formula gives to the cards of a zone. */
  private readonly lyingNow = new Set<Local>();
  private bindings = new Map<Local, Binding>();
  private arrivals: Zone[] = [];
  private hasGrown = true;

  constructor(
    private readonly game: CheckedGame,
    routines: readonly Routine[],
  ) {
    while (this.hasGrown) {
      this.hasGrown = false;
      for (const routine of routines) {
        [this.bindings, this.arrivals] = [new Map<Local, Binding>(), []];
        for (const local of routine.parameters) this.bind(local, undefined);
        this.block(routine.body, routine);
        this.hasGrown ||= new Set(this.arrivals).size > (this.destinations.get(routine)?.size ?? 0);
        this.destinations.set(routine, new Set(this.arrivals));
      }
    }
  }

  of(expression: Expression): Locations {
    return this.found.get(expression) ?? inZones([]);
  }

  /** Every zone that the card could have reached. */
  anywhere(expression: Expression): Set<Zone> {
    const { zones, later, keptIn } = this.of(expression);
    const reached = new Set([...zones, ...later]);
    for (const zone of keptIn.size > 0 ? reached : [])
      for (const next of this.routes.get(zone) ?? []) reached.add(next);
    return reached;
  }

  /** Whether the formula looks into a zone as it is now, so that its cards are sure to lie there. */
  liesNow(expression: Expression): boolean {
    if (expression.is === "local") return this.lyingNow.has(expression.local);
    return expression.is === "builtin" && FROM_ZONE.has(expression.name) && expression.args[0]?.type.is === "zone";
  }

  private note(key: Expression | Local | Routine | Variable, locations: Locations): void {
    const old = this.found.get(key);
    const all = union(old, locations);
    if (sizeOf(all) === sizeOf(old)) return;
    this.found.set(key, all);
    this.hasGrown = true;
  }

  private bind(local: Local, locations: Locations | undefined): void {
    if (holdsCards(local))
      this.bindings.set(local, { ...union(locations, this.found.get(local)), since: this.arrivals.length });
  }

  private bound(local: Local): Locations {
    const binding = this.bindings.get(local);
    const holds = [...(binding?.zones ?? [])][0]?.holds;
    const later = this.arrivals.slice(binding?.since).filter((zone) => zone.holds === holds);
    return union(binding, local.type.is === "zone" ? undefined : { ...inZones([]), later: new Set(later) });
  }

  private value(expression: Expression): Locations | undefined {
    const locations = this.workOut(expression);
    if (!holdsCards(expression)) return undefined;
    if (locations) this.note(expression, locations);
    return locations;
  }

  private workOut(expression: Expression): Locations | undefined {
    if (expression.is === "each" || expression.is === "ranked") {
      const source = this.value(expression.source);
      this.bind(expression.local, source);
      if (this.liesNow(expression.source)) this.lyingNow.add(expression.local);
      const parts = partsOf(expression)
        .slice(1)
        .map((part) => this.value(part));
      return expression.is === "each" ? parts.at(-1) : source;
    }
    const parts = partsOf(expression).map((part) => this.value(part));
    if (expression.is === "call") {
      const { routine } = expression;
      routine.parameters.forEach((local, index) => parts[index] && this.note(local, parts[index]));
      this.arrivals.push(...(this.destinations.get(routine) ?? []));
      return this.found.get(routine);
    }
    if (!holdsCards(expression)) return undefined;
    if (expression.is === "local") return this.bound(expression.local);
    if (expression.is === "zone") return inZones([expression.zone]);
    if (expression.is === "variable") {
      const kept = this.found.get(expression.variable);
      return kept && union(kept, { ...inZones([]), keptIn: new Set([expression.variable]) });
    }
    if (expression.is !== "builtin") return expression.is === "column" ? undefined : union(...parts);
    if (expression.name === "zone of") return inZones(zonesMeantBy(expression, this.game));
    const isOnlyAFace = ["draw", "face", "min", "max"].includes(expression.name);
    return isOnlyAFace ? undefined : OF_FIRST.has(expression.name) ? parts[0] : union(...parts);
  }

  private move({ cards, from, to }: StatementOf<"move">): void {
    const targets = to ? this.of(to).zones : new Set<Zone>();
    for (const zone of from ? this.of(from).zones : this.anywhere(cards))
      this.routes.set(zone, new Set([...(this.routes.get(zone) ?? []), ...targets]));
    this.arrivals.push(...targets);
    for (const card of cards.is === "list" ? cards.items : [cards])
      if (card.is === "local") this.bindings.set(card.local, { ...inZones(targets), since: this.arrivals.length });
  }

  private set({ target, value }: StatementOf<"set">, following: readonly Statement[]): void {
    const locations = this.found.get(value);
    if (!locations) return;
    if (target.is === "local") {
      this.note(target.local, locations);
      return this.bind(target.local, locations);
    }
    // `last = card` and then `move card to discards` keeps a card that lies in the discards.
    const next = following.find(
      (step) =>
        step.is === "move" && step.cards.is === "local" && value.is === "local" && step.cards.local === value.local,
    );
    const kept = next?.is === "move" ? next.to && this.found.get(next.to) : locations;
    if (kept && kept.zones.size > 0) this.note(target.variable, { ...kept, later: new Set() });
  }

  private inside(statement: Statement, routine: Routine): void {
    const before = this.bindings;
    const endings = blocksOf(statement).map((body) => {
      this.bindings = new Map(before);
      this.block(body, routine);
      return this.bindings;
    });
    this.bindings = before;
    for (const [local, binding] of before) {
      const changed = endings.map((ending) => ending.get(local)).filter((each) => each !== binding);
      const kept = statement.is === "if" && changed.length === endings.length ? undefined : binding;
      if (changed.length > 0) before.set(local, { ...union(kept, ...changed), since: binding.since });
    }
  }

  /** A loop's later steps come before the earlier steps of its next turn. */
  private arriveEarly(body: readonly Statement[]): void {
    if (this.bindings.size === 0) return;
    for (const node of nodesIn(body)) if (node.is === "move" && node.to) this.arrivals.push(...this.of(node.to).zones);
    for (const routine of callsIn(body)) this.arrivals.push(...(this.destinations.get(routine) ?? []));
  }

  private block(body: readonly Statement[], routine: Routine): void {
    for (const [index, statement] of body.entries()) {
      if (statement.is === "for" || statement.is === "while") this.arriveEarly(statement.body);
      if (statement.is === "choose" && statement.label && statement.values)
        this.bind(statement.label.local, this.found.get(statement.values.options));
      const [first] = formulasOf(statement).map((formula) => this.value(formula));
      if (statement.is === "let" || statement.is === "for") this.bind(statement.local, first);
      if (statement.is === "choose" && statement.values)
        this.bind(statement.values.local, this.found.get(statement.values.options));
      if (statement.is === "return" && first) this.note(routine, first);
      if (statement.is === "move") this.move(statement);
      if (statement.is === "set") this.set(statement, holdsCards(statement.value) ? body.slice(index + 1) : []);
      if (blocksOf(statement).length > 0) this.inside(statement, routine);
    }
  }
}
