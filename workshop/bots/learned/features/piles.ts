import { itemOf, type Kind, type Zone } from "../../../../dsl/model.ts";
import { absorb, copyOf, FACE, type KnowledgeLayout, PILE, type Program } from "../../../../interpreter/runtime.ts";
import { type Catalogue, isSameType, type Reading } from "./catalogue.ts";
import type { Standpoint } from "./standpoint.ts";
import { bindingsOf, boundIn, indexReader, nameAt } from "./variables.ts";

/** One pile, or all of one player's piles of a kind. */
interface Piles {
  name: string;
  kind: Kind;
  needs: Reading[];
  firstPlaces: number[];
  indexIn(values: Int32Array): number;
}

/** Larger piles are known only by their size. */
const MOST_CARDS = 256;

/** The faces that `knownFaces` last found. */
const faces = new Int32Array(8 * MOST_CARDS);

/** Lists the faces that the seat knows to be in a place, after the `found` that are listed, and gives the new count. Their order is a secret. */
function knownFaces({ layout }: Program, at: Standpoint, place: number, isAllSeeing: boolean, found: number): number {
  const { state } = at;
  const { at: pile, seen, counted } = layout.places[place]!;
  const [bit, size] = [1 << at.seat, state[pile + PILE.size]!];
  if (size > MOST_CARDS || (!isAllSeeing && (counted & bit) === 0)) return found;
  const { faces: placed, somewhere } = layout.knowledge as KnowledgeLayout;
  const isOpen = isAllSeeing || (seen & bit) !== 0;
  let count = found;
  for (let address = pile + PILE.cards; address < pile + PILE.cards + size; address++) {
    const card = state[address]!;
    if (isOpen || ((state[placed + copyOf(card)]! | state[somewhere + copyOf(card)]!) & bit) !== 0)
      faces[count++] = card & FACE;
  }
  at.work += 10 + 3 * size;
  return count;
}

function sizeOf({ layout }: Program, { state, seat }: Standpoint, place: number, isAllSeeing: boolean): number {
  const { at, counted } = layout.places[place]!;
  return isAllSeeing || counted & (1 << seat) ? state[at + PILE.size]! : 0;
}

/** A hash of a place's size and known faces, in any order. */
export function contentsOf(
  { program, isAllSeeing }: Catalogue,
  at: Standpoint,
  place: number,
  names: Int32Array,
): number {
  let hash = sizeOf(program, at, place, isAllSeeing);
  for (let card = knownFaces(program, at, place, isAllSeeing, 0); card > 0; card--)
    hash = (hash + absorb(1, names[faces[card - 1]!]!)) | 0;
  return hash;
}

function addContents(catalogue: Catalogue, { name, kind, needs, firstPlaces, indexIn }: Piles): void {
  const { program, isAllSeeing } = catalogue;
  const list = (at: Standpoint): number => {
    const index = indexIn(at.values);
    let found = 0;
    for (let zone = 0; zone < firstPlaces.length && index >= 0; zone++)
      found = knownFaces(program, at, firstPlaces[zone]! + index, isAllSeeing, found);
    return found;
  };
  const total =
    (amounts: Int32Array) =>
    (at: Standpoint): number => {
      let sum = 0;
      for (let card = list(at) - 1; card >= 0; card--) sum += amounts[faces[card]!]!;
      return sum | 0;
    };
  /** Counts the cards whose cell stands in an order to the subject's: 0 for the same, 1 for higher. */
  const counting =
    (cells: Int32Array, subject: Reading, own: Int32Array | undefined, order: number) =>
    (at: Standpoint): number => {
      const wanted = own ? own[at.values[subject.slot]!]! : at.values[subject.slot]!;
      let count = 0;
      for (let card = list(at) - 1; card >= 0; card--)
        count += Number(Math.sign(cells[faces[card]!]! - wanted) === order);
      return count;
    };
  const names = catalogue.namesOf(kind);
  const hashes = names.map((key) => absorb(1, key));
  for (const subject of catalogue.subjects) {
    const needed = [...needs, subject];
    const isCard = isSameType(subject.type, itemOf(kind));
    if (isCard)
      catalogue.number(`how many of ${subject.name} are in ${name}`, needed, counting(names, subject, names, 0));
    for (const { id, type, cells } of catalogue.columnsOf(kind).slice(0, 3)) {
      if (type.is === "item" && isSameType(subject.type, type))
        catalogue.number(
          `how many in ${name} have ${subject.name} as ${id}`,
          needed,
          counting(cells, subject, undefined, 0),
        );
      if (!isCard || !subject.isOfOption || kind.members.length <= 12) continue;
      catalogue.number(
        `how many in ${name} have the ${id} of ${subject.name}`,
        needed,
        counting(cells, subject, cells, 0),
      );
      catalogue.number(
        `how many in ${name} have a higher ${id} than ${subject.name}`,
        needed,
        counting(cells, subject, cells, 1),
      );
    }
  }
  for (const { id, cells } of catalogue.amountsOf(kind))
    catalogue.number(`the total ${id} in ${name}`, needs, total(cells));
  catalogue.add(`the cards in ${name}`, undefined, needs, total(hashes));
}

function addSize(catalogue: Catalogue, { name, needs, firstPlaces, indexIn }: Piles): void {
  const { program, isAllSeeing } = catalogue;
  catalogue.number(`the size of ${name}`, needs, (at) => {
    const index = indexIn(at.values);
    let size = 0;
    for (let zone = 0; zone < firstPlaces.length && index >= 0; zone++)
      size += sizeOf(program, at, firstPlaces[zone]! + index, isAllSeeing);
    return size;
  });
}

function isHidden({ seenBy, countedBy }: Zone): boolean {
  return seenBy === "nobody" && countedBy === "nobody";
}

function pilesOf(catalogue: Catalogue, zone: Zone): Piles[] {
  const { firstPlace, extents } = catalogue.program.layout.zones.get(zone)!;
  if (!catalogue.isAllSeeing && isHidden(zone)) return [];
  return bindingsOf(catalogue, zone, false)
    .filter((binding) => binding.every(Boolean))
    .map((binding) => ({
      name: nameAt(zone, binding),
      kind: zone.holds,
      needs: boundIn(binding),
      firstPlaces: [firstPlace],
      indexIn: indexReader(extents, binding),
    }));
}

function holdingsOf(catalogue: Catalogue, kind: Kind): Piles[] {
  const { game, layout } = catalogue.program;
  const zones = game.zones.filter(({ holds, per }) => holds === kind && per.length === 1 && per[0]?.is === "players");
  const firstPlaces = zones.slice(0, faces.length / MOST_CARDS).map((zone) => layout.zones.get(zone)!.firstPlace);
  return (zones.length > 1 ? catalogue.subjectsOf({ is: "player" }) : []).map((player) => ({
    name: `all ${kind.id} zones of ${player.name}`,
    kind,
    needs: [player],
    firstPlaces,
    indexIn: (values) => values[player.slot]! - 1,
  }));
}

/** Adds the top and bottom cards of the piles whose order everyone sees, and gives them. */
export function addEnds(catalogue: Catalogue): Reading[] {
  const { game, layout } = catalogue.program;
  const open = game.zones.filter((zone) => zone.seenBy === "everyone" && !game.shuffled.has(zone));
  return open
    .flatMap((zone) => pilesOf(catalogue, zone))
    .flatMap(({ name, kind, needs, firstPlaces: [firstPlace = 0], indexIn }) =>
      (needs.length > 0 ? ["top"] : ["top", "bottom"]).flatMap(
        (end) =>
          catalogue.add(`the ${end} of ${name}`, itemOf(kind), needs, ({ state, values }) => {
            const index = indexIn(values);
            const at = layout.placeAddresses[firstPlace + Math.max(0, index)]!;
            const size = index < 0 ? 0 : state[at + PILE.size]!;
            return size === 0 ? 0 : state[at + PILE.cards + (end === "top" ? size - 1 : 0)]! & FACE;
          }) ?? [],
      ),
    );
}

export function addPiles(catalogue: Catalogue): void {
  const { zones, kinds } = catalogue.program.game;
  const isOpen = ({ seenBy }: Zone): boolean => seenBy !== "nobody";
  const piles = [
    ...zones.filter(isOpen).flatMap((zone) => pilesOf(catalogue, zone)),
    ...kinds.flatMap((kind) => holdingsOf(catalogue, kind)),
    ...zones.filter((zone) => !isOpen(zone)).flatMap((zone) => pilesOf(catalogue, zone)),
  ];
  for (const each of piles) addSize(catalogue, each);
  for (const each of piles) addContents(catalogue, each);
}
