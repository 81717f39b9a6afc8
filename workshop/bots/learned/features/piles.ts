import { itemOf, type Kind, type Zone } from "../../../../dsl/model.ts";
import { absorb, copyOf, FACE, type KnowledgeLayout, PILE, type Program } from "../../../../interpreter/runtime.ts";
import { type Catalogue, isSameType, SEAT } from "./catalogue.ts";
import { call, either, type Formula, lookUp, operate, type Reading, stateAt, sum } from "./formula.ts";
import type { Standpoint } from "./standpoint.ts";
import { bindingsOf, indexAt, nameAt } from "./variables.ts";

/** One pile, or all of one player's piles of a kind. */
interface Piles {
  name: string;
  kind: Kind;
  firstPlaces: number[];
  /** Which of each zone's places, or -1. */
  index: Reading;
}

/** Larger piles are known only by their size. */
const MOST_CARDS = 256;
/** With no more faces than this, each is learnt by itself, and not by its likeness to others. */
const FEW_FACES = 12;
const SEAT_BITS = Int32Array.from({ length: 31 }, (_, seat) => 1 << seat);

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

function addContents(catalogue: Catalogue, { name, kind, firstPlaces, index }: Piles): void {
  const { program, isAllSeeing } = catalogue;
  const list = (at: Standpoint): number => {
    const offset = at.values[index.slot]!;
    let found = 0;
    for (let zone = 0; zone < firstPlaces.length && offset >= 0; zone++)
      found = knownFaces(program, at, firstPlaces[zone]! + offset, isAllSeeing, found);
    return found;
  };
  const total = (amounts: Int32Array): Formula =>
    call([index], (at) => {
      let found = 0;
      for (let card = list(at) - 1; card >= 0; card--) found = (found + amounts[faces[card]!]!) | 0;
      return found;
    });
  /** Counts the cards whose cell is the same as the subject's own, or higher. Without `own`, the subject is a cell. */
  const counting = (cells: Int32Array, subject: Reading, own: Int32Array | undefined, isHigher = false): Formula =>
    call([index, subject], (at) => {
      const wanted = own ? own[at.values[subject.slot]!]! : at.values[subject.slot]!;
      let count = 0;
      for (let card = list(at) - 1; card >= 0; card--)
        count += Number(isHigher ? cells[faces[card]!]! > wanted : cells[faces[card]!] === wanted);
      return count;
    });
  const names = catalogue.namesOf(kind);
  for (const subject of catalogue.subjects) {
    const isCard = isSameType(subject.type, itemOf(kind));
    if (isCard) catalogue.number(`how many of ${subject.name} are in ${name}`, counting(names, subject, names));
    for (const { id, type, cells } of catalogue.columnsOf(kind).slice(0, 3)) {
      if (type.is === "item" && isSameType(subject.type, type))
        catalogue.number(`how many in ${name} have ${subject.name} as ${id}`, counting(cells, subject, undefined));
      if (!isCard || !subject.isOfOption || kind.members.length <= FEW_FACES) continue;
      catalogue.number(`how many in ${name} have the ${id} of ${subject.name}`, counting(cells, subject, cells));
      catalogue.number(
        `how many in ${name} have a higher ${id} than ${subject.name}`,
        counting(cells, subject, cells, true),
      );
    }
  }
  for (const { id, cells } of catalogue.amountsOf(kind)) catalogue.number(`the total ${id} in ${name}`, total(cells));
  catalogue.add(`the cards in ${name}`, undefined, total(names.map((key) => absorb(1, key))));
}

function addSize(catalogue: Catalogue, { name, firstPlaces, index }: Piles): void {
  const { layout } = catalogue.program;
  const counters = Int32Array.from(layout.places, (place) => (catalogue.isAllSeeing ? -1 : (place?.counted ?? 0)));
  const bit = lookUp(SEAT_BITS, SEAT);
  const sizes = firstPlaces.map((first) => {
    const place = sum(index, first);
    return either(
      operate("&", lookUp(counters, place), bit),
      stateAt(lookUp(layout.placeAddresses, place), PILE.size),
      0,
    );
  });
  catalogue.number(`the size of ${name}`, either(operate(">", index, -1), sum(...sizes), 0));
}

function isHidden({ seenBy, countedBy }: Zone): boolean {
  return seenBy === "nobody" && countedBy === "nobody";
}

function pilesOf(catalogue: Catalogue, zone: Zone): Piles[] {
  const { firstPlace, extents } = catalogue.program.layout.zones.get(zone)!;
  if (!catalogue.isAllSeeing && isHidden(zone)) return [];
  return bindingsOf(catalogue, zone, false)
    .filter((binding) => binding.every(Boolean))
    .flatMap((binding) => {
      const [name, { index: offset, isThere }] = [nameAt(zone, binding), indexAt(extents, binding)];
      const index = catalogue.add(`where ${name} is`, undefined, either(isThere, offset, -1), false);
      return index ? [{ name, kind: zone.holds, firstPlaces: [firstPlace], index }] : [];
    });
}

function holdingsOf(catalogue: Catalogue, kind: Kind): Piles[] {
  const { game, layout } = catalogue.program;
  const zones = game.zones.filter(({ holds, per }) => holds === kind && per.length === 1 && per[0]?.is === "players");
  const firstPlaces = zones.slice(0, faces.length / MOST_CARDS).map((zone) => layout.zones.get(zone)!.firstPlace);
  return (zones.length > 1 ? catalogue.subjectsOf({ is: "player" }) : []).flatMap((player) => {
    const index = catalogue.add(`the seat of ${player.name}`, undefined, operate("-", player, 1), false);
    return index ? [{ name: `all ${kind.id} zones of ${player.name}`, kind, firstPlaces, index }] : [];
  });
}

/** Adds the top and bottom cards of the piles whose order everyone sees, and gives them. */
export function addEnds(catalogue: Catalogue): Reading[] {
  const { game, layout } = catalogue.program;
  const open = game.zones.filter((zone) => zone.seenBy === "everyone" && !game.shuffled.has(zone));
  return open.flatMap((zone) =>
    pilesOf(catalogue, zone).flatMap(({ name, kind, firstPlaces: [firstPlace = 0], index }) => {
      const at = lookUp(layout.placeAddresses, sum(index, firstPlace));
      const size = either(operate(">", index, -1), stateAt(at, PILE.size), 0);
      const ends: [string, Formula][] = [
        ["top", operate("-", size, 1)],
        ["bottom", 0],
      ];
      return ends.slice(0, zone.per.length > 0 ? 1 : 2).flatMap(([end, position]) => {
        const face = either(size, operate("&", stateAt(at, position, PILE.cards), FACE), 0);
        return catalogue.add(`the ${end} of ${name}`, itemOf(kind), face) ?? [];
      });
    }),
  );
}

export function addPiles(catalogue: Catalogue): void {
  const { zones, kinds } = catalogue.program.game;
  const isOpen = ({ seenBy }: Zone): boolean => seenBy !== "nobody";
  const { isAllSeeing } = catalogue;
  const holdings = kinds.flatMap((kind) => holdingsOf(catalogue, kind));
  const piles = [
    ...(isAllSeeing ? holdings : []),
    ...zones.filter(isOpen).flatMap((zone) => pilesOf(catalogue, zone)),
    ...(isAllSeeing ? [] : holdings),
    ...zones.filter((zone) => !isOpen(zone)).flatMap((zone) => pilesOf(catalogue, zone)),
  ];
  for (const each of piles) addSize(catalogue, each);
  for (const each of piles) addContents(catalogue, each);
}
