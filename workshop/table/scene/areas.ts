import { type Kind, type Member, madeRows, type Zone } from "../../../dsl/model.ts";
import { capitalised, spaced } from "../../../dsl/source.ts";
import type { Json } from "../../../interpreter/view.ts";
import { drawnDomain, idOfDomain } from "./forms.ts";
import { firstOf } from "./looks.ts";
import type { Area, Board, Card, Grid, Heap, Label, Pile, Spot, Thing } from "./model.ts";
import type { OptionMatcher } from "./option-matcher.ts";
import type { Pieces } from "./pieces.ts";
import { ACROSS, type Index, type Reading, type SeenPile } from "./readings.ts";

/** Where on the table some variables and zones are drawn. */
interface AreaContext {
  /** Their first indexes, which are settled here. */
  ids: string[];
  /** The open question, if it may be about what lies here. */
  asking?: OptionMatcher;
  /** This is a place on a board. Things there go unnamed if they are all of one sort. */
  spot?: { isNamed: boolean; showsZero: boolean };
}

type Entry = Index["entries"][number];

/** A table with one row for each pair of two sets is laid out as the board that it stands for. */
function gridKindOf({ domain }: Index): Kind | undefined {
  return domain.is === "kind" && domain.kind.axes.length === 2 ? domain.kind : undefined;
}

/** Arranges variables and zones into areas. Those that share an index share a board. */
export class AreaBuilder {
  /** The pile that the open question takes its cards from, once one is found. */
  private source?: Pile;

  constructor(
    private readonly pieces: Pieces,
    private readonly asking?: OptionMatcher,
  ) {}

  of(readings: readonly Reading[], place: AreaContext): Area[] {
    const groups = new Map<string, Reading[]>();
    for (const reading of readings) {
      const isAlone = this.pieces.isPlain || this.heapKindOf(reading, place);
      const shared = isAlone ? [] : this.axesOf(reading, place).map(({ domain }) => idOfDomain(domain));
      const key = shared.length > 0 ? `per ${shared.join(" ")}` : reading.stored.id;
      groups.set(key, [...(groups.get(key) ?? []), reading]);
    }
    return [...groups].flatMap(([key, group]) => {
      const things = this.things(group, place);
      return things.length > 0 ? { key, label: this.caption(group, place), things } : [];
    });
  }

  private caption([first, second]: readonly Reading[], { ids, spot }: AreaContext): Label {
    if (!first || second || spot?.isNamed === false) return { text: "" };
    const { stored, indexes } = first;
    // A truth is drawn as a tag that carries its own name.
    const isTag = "type" in stored && stored.type.is === "truth" && indexes.length === ids.length;
    return isTag && !this.pieces.isPlain ? { text: "" } : this.pieces.title(stored);
  }

  /** The kind of cubes that a variable counts, if it is drawn as a heap of them. */
  private heapKindOf({ stored }: Reading, { ids }: AreaContext): Kind | undefined {
    const [domain, more] = stored.per.slice(ids.length);
    const isCount = "type" in stored && stored.type.is === "number" && !more && domain?.is === "kind";
    return isCount && drawnDomain(this.pieces.game, domain)?.as === "cubes" ? domain.kind : undefined;
  }

  /** The indexes that a board is made from: two for a grid, one for anything else. */
  private axesOf(reading: Reading, { ids }: AreaContext): Index[] {
    const indexes = reading.indexes.slice(ids.length, ids.length + 2);
    const isAxis = (index: Index): boolean =>
      [undefined, "upright grid"].includes(drawnDomain(this.pieces.game, index.domain)?.as) && !gridKindOf(index);
    return indexes.every(isAxis) ? indexes : indexes.slice(0, 1);
  }

  private things(group: readonly Reading[], place: AreaContext): Thing[] {
    const reading = group[0] as Reading;
    const [first, second] = this.axesOf(reading, place);
    if (!first) return this.single(reading, place);
    const cubes = this.heapKindOf(reading, place);
    if (cubes) return this.heap(reading, cubes, place);
    if (second) return [this.indexGrid(group, first, second, place)];
    const form = drawnDomain(this.pieces.game, first.domain)?.as;
    const kind = form !== "ring" && form !== "row" && gridKindOf(first);
    return kind ? this.tableGrid(group, first, kind, place) : this.board(group, first, first.entries, place);
  }

  private single({ stored, at }: Reading, place: AreaContext): Thing[] {
    const { ids } = place;
    const json = at(ids);
    if ("holds" in stored) {
      const seen = json as unknown as SeenPile | undefined;
      const isLeftOut = !seen || (seen.cards.length === 0 && ids.length > 0 && !this.pieces.isPlain);
      return isLeftOut ? [] : [this.pile(stored, seen, place)];
    }
    if (json === 0 && stored.type.is === "number" && place.spot?.showsZero === false) return [];
    const things = this.pieces.value(stored, json);
    const [only] = things;
    // A card that lies on a board, as in a market, can be picked from there.
    if (only?.is === "card" && place.spot && stored.type.is === "item")
      return [this.offered(only, stored.type.kind, json, place.asking)];
    return things;
  }

  private offered(card: Card, kind: Kind, id: Json | undefined, asking: OptionMatcher | undefined): Card {
    return { ...card, ...(typeof id === "string" && asking?.claim({ is: "kind", kind }, id)) };
  }

  /** The same face may lie in several piles. The question is about the first one in plain sight that has all its options. */
  private pile(zone: Zone, seen: SeenPile, { ids, asking }: AreaContext): Pile {
    if (this.asking?.isOfCopies) return this.pileOfCopies(zone, ids, seen, this.asking);
    const isSource =
      !this.source &&
      zone.seenBy !== "nobody" &&
      asking?.wants({ is: "kind", kind: zone.holds }) === true &&
      asking.values.size > 0 &&
      [...asking.values].every((id) => seen.cards.some(({ card }) => card === id));
    const pile = this.pieces.pile(zone, seen, isSource);
    if (!isSource) return pile;
    const cards = pile.cards.map((card, at) => this.offered(card, zone.holds, seen.cards[at]?.card, asking));
    return (this.source = { ...pile, cards });
  }

  /** Each option says where its card lies. A copy beside it that looks the same stands for it too, unless it has its own. */
  private pileOfCopies(zone: Zone, ids: readonly string[], seen: SeenPile, asking: OptionMatcher): Pile {
    const offered = asking.lyingIn(zone, ids);
    const pile = this.pieces.pile(zone, seen, offered.size > 0);
    if (offered.size === 0) return pile;
    const looks = seen.cards.map((card) => JSON.stringify(card));
    const standIn = (position: number): string | undefined =>
      zone.tellsCopiesApart ? undefined : [...offered].find(([at]) => looks[at] === looks[position])?.[1];
    const cards = pile.cards.map((card, position): Card => {
      const [option, face] = [offered.get(position) ?? standIn(position), seen.cards[position]?.card];
      if (option !== undefined) return this.offered(card, zone.holds, option, asking);
      return typeof face === "string" && !asking.values.has(face) ? this.offered(card, zone.holds, face, asking) : card;
    });
    return { ...pile, cards };
  }

  private heap(reading: Reading, kind: Kind, { ids, asking }: AreaContext): Heap[] {
    const { pieces } = this;
    const { worth, goal } = pieces.game.hints.kinds.get(kind.id) ?? {};
    if (reading.at([...ids, kind.members[0]?.id ?? ""]) === undefined) return [];
    // The common supply is not a score, nor what a question about somebody's cubes means.
    const isSupply = ids.length === 0;
    const claimant = isSupply && asking?.namesPlayer ? undefined : asking;
    const countOf = (member: Member): number => Number(reading.at([...ids, member.id]));
    const parts = kind.members
      .filter((member) => countOf(member) !== 0)
      .map((member) => ({
        cube: { ...pieces.member(member), ...claimant?.claim({ is: "kind", kind }, member.id) },
        count: countOf(member),
      }));
    if (!worth || isSupply) return [{ is: "heap", parts }];
    const value = (member: Member): number => countOf(member) * Number(pieces.constants.cell(worth, member.value));
    const total = kind.members.reduce((sum, member) => sum + value(member), 0);
    return [{ is: "heap", parts, total, isAtGoal: goal !== undefined && total === pieces.constants.number(goal) }];
  }

  private heading({ domain }: Index, { id, label }: Entry, asking: OptionMatcher | undefined): Spot {
    const member = domain.is === "kind" ? domain.kind.byId.get(id) : undefined;
    const { faces, game } = this.pieces;
    return {
      label: { ...(member && faces.label(member)), text: capitalised(label) },
      lines: member && game.hints.faces.has(member.kind) ? faces.face(member).lines : [],
      areas: [],
      // A player is chosen at their seat.
      ...(domain.is !== "players" && asking?.claim(domain, id)),
    };
  }

  /** A place on a board with what lies there. The question is not about it if its prompt names another. */
  private spot(group: readonly Reading[], index: Index, entry: Entry, place: AreaContext, showsZero = false): Spot {
    const asking = place.asking?.looksAwayFrom(index.domain, entry.id) ? undefined : place.asking;
    const areas = this.contents(group, { ids: [...place.ids, entry.id], asking }, showsZero);
    return { ...this.heading(index, entry, place.asking), areas };
  }

  private contents(group: readonly Reading[], place: AreaContext, showsZero = false): Area[] {
    return this.of(group, {
      ...place,
      spot: { isNamed: group.length > 1, showsZero: showsZero || this.pieces.isPlain },
    });
  }

  /** The picture of the first of these sets or tables that has one. That of a kind of card is for its backs. */
  private pictureUnder(...indexes: Index[]): { picture?: string } {
    const kinds = indexes.flatMap(({ domain }) =>
      domain.is === "kind" && domain.kind.is !== "cards" ? domain.kind : [],
    );
    const { picture } = firstOf(...kinds.map((kind) => this.pieces.game.hints.looks.get(kind)));
    return picture ? { picture } : {};
  }

  private board(group: readonly Reading[], index: Index, entries: readonly Entry[], place: AreaContext): Board[] {
    const { game, speaker } = this.pieces;
    const drawn = drawnDomain(game, index.domain);
    const shape = drawn?.as === "ring" ? "ring" : "row";
    const isInUse = ({ option, areas }: Spot): boolean => option !== undefined || areas.length > 0;
    const spots = entries
      .map((entry) => this.spot(group, index, entry, place, shape === "row"))
      .filter((spot) => !drawn?.hideEmpty || isInUse(spot));
    const isShown = group.some(({ at }) => at(place.ids) !== undefined) || spots.some(isInUse);
    const name = index.domain.is === "players" ? "" : speaker.noun(game, idOfDomain(index.domain));
    return isShown && spots.length > 0 ? [{ is: "board", name, shape, spots, ...this.pictureUnder(index) }] : [];
  }

  /** `cell` is given the place along the first axis, then along the second. */
  private grid(
    axes: [Index, Index],
    isUpright: boolean,
    place: AreaContext,
    cell: (first: number, second: number) => Spot,
  ): Grid {
    const isTurned = ACROSS.test(axes[0].name);
    const [down, across] = isTurned ? [axes[1], axes[0]] : axes;
    const rows = down.entries.map((entry, row) => ({
      heading: this.heading(down, entry, place.asking),
      cells: across.entries.map((_, column) => (isTurned ? cell(column, row) : cell(row, column))),
    }));
    return {
      is: "grid",
      isUpright,
      axes: { down: down.name, across: across.name },
      columns: across.entries.map((entry) => this.heading(across, entry, place.asking)),
      rows: isUpright ? rows.toReversed() : rows,
      ...this.pictureUnder(...axes),
    };
  }

  private indexGrid(group: readonly Reading[], first: Index, second: Index, place: AreaContext): Grid {
    const isUpright = [first, second].some(({ domain }) => drawnDomain(this.pieces.game, domain));
    return this.grid([first, second], isUpright, place, (outer, inner) => {
      const entries = [first.entries[outer], second.entries[inner]] as Entry[];
      return {
        label: { text: entries.map(({ label }) => label).join(", ") },
        lines: [],
        areas: this.contents(group, { ...place, ids: [...place.ids, ...entries.map(({ id }) => id)] }),
      };
    });
  }

  /** A table with a row for each pair of two sets. Rows that were added by name follow in a row of their own. */
  private tableGrid(group: readonly Reading[], index: Index, kind: Kind, place: AreaContext): Thing[] {
    const { game, speaker } = this.pieces;
    const [rows, columns] = kind.axes.map(({ id, type, first, size }): Index => {
      const range = game.ranges.find((each) => each.id === id);
      const members = type.is === "item" ? type.kind.members : [];
      return {
        domain: range ? { is: "range", range } : { is: "kind", kind: type.is === "item" ? type.kind : kind },
        name: spaced(id),
        entries: Array.from({ length: size }, (_, offset) => ({
          id: members[offset]?.id ?? String(first + offset),
          label: speaker.label(type, first + offset),
        })),
      };
    }) as [Index, Index];
    const isUpright = drawnDomain(game, index.domain)?.as === "upright grid";
    const grid = this.grid([rows, columns], isUpright, place, (row, column) =>
      this.spot(group, index, index.entries[row * columns.entries.length + column] as Entry, place),
    );
    return [
      { ...grid, ...this.pictureUnder(index) },
      ...this.board(group, index, index.entries.slice(madeRows(kind)), place),
    ];
  }
}
