import { type RulesError, rulesError } from "../source/diagnostic.ts";
import { LIMITS } from "../source/limits.ts";
import type { Span } from "../source/spans.ts";
import { counted } from "../source/wording.ts";
import type { Value } from "./builtins.ts";
import { type Bindings, Constants, valuesAt } from "./constants.ts";
import { type CheckedGame, isMark, type Kind, type Member, type Stored, type Variable, type Zone } from "./game.ts";
import { blankOf } from "./types.ts";

/** What is in the box for one number of players, and where it lies before set-up. */
export interface Components {
  constants: Constants;
  /** The copies of each card, by its value less one. */
  copies: Map<Kind, number[]>;
  /** For each of a zone's places, the cards that start there, the first listed first. */
  zones: Map<Zone, Member[][]>;
  /** The starting value at each of a variable's indexes. Marks have none. */
  variables: Map<Variable, Value[]>;
}

/** Every combination of a variable's or zone's indexes, the last changing fastest. */
function combinations(stored: Stored, constants: Constants): Bindings[] {
  const extents = stored.per.map((domain) => constants.extent(domain));
  const size = extents.reduce((product, extent) => product * extent.size, 1);
  if (size > LIMITS.listLength) {
    throw rulesError(
      stored.span,
      `\`${stored.id}\` would have ${size.toLocaleString("en-US")} places`,
      `the limit is ${LIMITS.listLength.toLocaleString("en-US")}: use smaller sets in \`per\``,
    );
  }
  return Array.from({ length: size }, (_, flat) => {
    const values = valuesAt(extents, flat);
    return new Map(stored.indexes.map((local, axis) => [local, values[axis] ?? 0]));
  });
}

function countCopies(game: CheckedGame, constants: Constants): Map<Kind, number[]> {
  let total = 0;
  const copies = new Map<Kind, number[]>();
  for (const [kind, column] of game.counts) {
    const counts = kind.members.map((member) => {
      const count = Number(constants.cell(column, member.value));
      const span = column.cells[member.value - 1]?.span ?? member.span;
      total += count;
      if (count < 0)
        throw rulesError(span, `there cannot be ${count} copies of \`${member.id}\``, "a count is 0 or more");
      if (total > LIMITS.cardsInAll)
        throw rulesError(
          span,
          `with ${count.toLocaleString("en-US")} of \`${member.id}\` the game has too many cards`,
          `a game holds at most ${counted(LIMITS.cardsInAll, "card")}`,
        );
      return count;
    });
    copies.set(kind, counts);
  }
  return copies;
}

/** A card that several places start with has its copies shared out evenly: that is how each player gets a set. */
function startingZones(game: CheckedGame, constants: Constants, copies: Map<Kind, number[]>): Map<Zone, Member[][]> {
  const claims = new Map<Member, number>();
  const wanted = game.zones.map((zone) => {
    const places = combinations(zone, constants).map((bindings) =>
      [...new Set(zone.start ? constants.list(zone.start, bindings) : [])].flatMap(
        (value) => zone.holds.members[value - 1] ?? [],
      ),
    );
    for (const member of places.flat()) claims.set(member, (claims.get(member) ?? 0) + 1);
    return { zone, places };
  });
  const share = (member: Member, zone: Zone): Member[] => {
    const [count = 0, sharers = 1] = [copies.get(member.kind)?.[member.value - 1], claims.get(member)];
    if (count % sharers === 0) return Array.from({ length: count / sharers }, () => member);
    throw rulesError(
      zone.start?.span ?? zone.span,
      `${sharers} places start with \`${member.id}\`, and its count of ${count} cannot be shared evenly among them`,
      "let only one zone start with it, or make its count a multiple, such as `count(players)`",
    );
  };
  return new Map(
    wanted.map(({ zone, places }) => [zone, places.map((members) => members.flatMap((member) => share(member, zone)))]),
  );
}

/** Adds up the places before any is made, so that a huge state is refused at once. */
function checkPlaces(game: CheckedGame, constants: Constants): void {
  let total = 0;
  for (const stored of [...game.variables, ...game.zones]) {
    const places = stored.per.reduce((product, domain) => product * constants.extent(domain).size, 1);
    // One that is too large by itself is reported as that.
    if (places <= LIMITS.listLength) total += places;
    if (total > LIMITS.stateSize) throw stateTooLarge(stored.span);
  }
}

export function stateTooLarge(span: Span): RulesError {
  return rulesError(
    span,
    `with this, a game in play would hold more than ${LIMITS.stateSize.toLocaleString("en-US")} numbers`,
    "use smaller sets, lists or `limits`",
  );
}

/** Throws a RulesError for a count or size that is impossible with this many players. */
export function componentsFor(game: CheckedGame, players: number): Components {
  const constants = new Constants(players);
  for (const param of game.params) constants.value(param.value);
  for (const column of game.columns) for (const member of column.kind.members) constants.cell(column, member.value);
  const copies = countCopies(game, constants);
  checkPlaces(game, constants);
  const start = (variable: Variable, bindings: Bindings): Value =>
    variable.start
      ? constants.value(variable.start, bindings)
      : variable.type.is === "list"
        ? []
        : blankOf(variable.type);
  const variables = new Map(
    game.variables.map((variable) => [
      variable,
      isMark(variable) ? [] : combinations(variable, constants).map((bindings) => start(variable, bindings)),
    ]),
  );
  return { constants, copies, zones: startingZones(game, constants, copies), variables };
}
