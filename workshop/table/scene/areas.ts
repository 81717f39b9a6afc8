import type { Kind, Member, Zone } from "../../../dsl/model/game.ts";
import { capitalised } from "../../../dsl/source/wording.ts";
import type { Json } from "../../../interpreter/text/ids.ts";
import { drawnDomain, idOfDomain } from "./forms.ts";
import type { Area, Board, Card, Grid, Heap, Label, Pile, Spot, Thing } from "./model.ts";
import type { OptionMatcher } from "./option-matcher.ts";
import type { Pieces } from "./pieces.ts";
import { ACROSS, boardOf, type Index, type Reading, type SeenPile } from "./readings.ts";

/** A variable or zone with its first indexes settled. */
export interface AreaSlot {
  reading: Reading;
  ids: string[];
}

/** Where on the table some slots are drawn. */
export interface AreaContext {
  /** The open question, if it may be about what lies here. */
  asking?: OptionMatcher;
  /** This is a place on a board. Things there go unnamed if they are all of one sort. */
  spot?: { isNamed: boolean; showsZero: boolean };
}

type Entry = Index["entries"][number];

function open({ reading, ids }: AreaSlot): Index[] {
  return reading.indexes.slice(ids.length);
}

function within(slots: readonly AreaSlot[], ...more: string[]): AreaSlot[] {
  return slots.map(({ reading, ids }) => ({ reading, ids: [...ids, ...more] }));
}

function narrowed({ asking }: AreaContext, index: Index, id: string): OptionMatcher | undefined {
  return asking?.looksAwayFrom(index.domain, id) ? undefined : asking;
}

/** Arranges variables and zones into areas. Those that share an index share a board. */
export class AreaBuilder {
  /** The pile that the open question takes its cards from, once one is found. */
  private source?: Pile;

  constructor(
    private readonly pieces: Pieces,
    private readonly asking?: OptionMatcher,
  ) {}

  of(slots: readonly AreaSlot[], place: AreaContext): Area[] {
    const groups = new Map<string, AreaSlot[]>();
    for (const slot of slots) {
      const isAlone = this.pieces.isPlain || this.isHeap(slot);
      const shared = isAlone ? [] : this.axesOf(slot).map(({ domain }) => idOfDomain(domain));
      const key = shared.length > 0 ? `per ${shared.join(" ")}` : slot.reading.stored.id;
      groups.set(key, [...(groups.get(key) ?? []), slot]);
    }
    return [...groups].flatMap(([key, group]) => {
      const things = this.things(group, place);
      return things.length > 0 ? { key, label: this.caption(group, place), things } : [];
    });
  }

  private caption([first, second]: readonly AreaSlot[], { spot }: AreaContext): Label {
    if (!first || second || spot?.isNamed === false) return { text: "" };
    const { stored } = first.reading;
    // A truth is drawn as a tag that carries its own name.
    const isTag = "type" in stored && stored.type.is === "truth" && open(first).length === 0;
    return isTag && !this.pieces.isPlain ? { text: "" } : this.pieces.title(stored);
  }

  private isHeap(slot: AreaSlot): boolean {
    const [index, more] = open(slot);
    const { stored } = slot.reading;
    const isCount = "type" in stored && stored.type.is === "number";
    return (
      isCount && !more && index?.domain.is === "kind" && drawnDomain(this.pieces.game, index.domain)?.as === "cubes"
    );
  }

  /** The indexes that a slot's board is made from: two for a grid, one for anything else. */
  private axesOf(slot: AreaSlot): Index[] {
    const indexes = open(slot).slice(0, 2);
    const isAxis = (index: Index): boolean =>
      [undefined, "upright grid"].includes(drawnDomain(this.pieces.game, index.domain)?.as) &&
      !boardOf(this.pieces.speaker, index);
    return indexes.every(isAxis) ? indexes : indexes.slice(0, 1);
  }

  private things(group: readonly AreaSlot[], place: AreaContext): Thing[] {
    const slot = group[0] as AreaSlot;
    const [first, second] = this.axesOf(slot);
    if (!first) return this.single(slot, place);
    if (this.isHeap(slot) && first.domain.is === "kind") return this.heap(slot, first.domain.kind, place);
    if (second) return [this.crossing(group, first, second, place)];
    const form = drawnDomain(this.pieces.game, first.domain)?.as;
    const isGrid = form !== "ring" && form !== "row" && boardOf(this.pieces.speaker, first);
    return isGrid && first.domain.is === "kind"
      ? this.tableGrid(group, first, first.domain.kind, place)
      : this.board(group, first, first.entries, place);
  }

  private single({ reading, ids }: AreaSlot, place: AreaContext): Thing[] {
    const { stored } = reading;
    const json = reading.at(ids);
    if ("holds" in stored) {
      const seen = json as unknown as SeenPile | undefined;
      const isLeftOut = !seen || (seen.cards.length === 0 && ids.length > 0 && !this.pieces.isPlain);
      return isLeftOut ? [] : [this.pile(stored, ids, seen, place)];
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
  private pile(zone: Zone, ids: readonly string[], seen: SeenPile, { asking }: AreaContext): Pile {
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

  private heap({ reading, ids }: AreaSlot, kind: Kind, { asking }: AreaContext): Heap[] {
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

  private contents(slots: readonly AreaSlot[], asking: OptionMatcher | undefined, showsZero: boolean): Area[] {
    return this.of(slots, { asking, spot: { isNamed: slots.length > 1, showsZero: showsZero || this.pieces.isPlain } });
  }

  private board(group: readonly AreaSlot[], index: Index, entries: readonly Entry[], place: AreaContext): Board[] {
    const { game, speaker } = this.pieces;
    const drawn = drawnDomain(game, index.domain);
    const shape = drawn?.as === "ring" ? "ring" : "row";
    const isSeen = ({ reading, ids }: AreaSlot): boolean => reading.at(ids) !== undefined;
    const spots = entries
      .map((entry) => ({
        ...this.heading(index, entry, place.asking),
        areas: this.contents(within(group, entry.id), narrowed(place, index, entry.id), shape === "row"),
      }))
      .filter((spot) => !drawn?.hideEmpty || spot.option !== undefined || spot.areas.length > 0);
    const isShown = group.some(isSeen) || spots.some((spot) => spot.option !== undefined || spot.areas.length > 0);
    const name = index.domain.is === "players" ? "" : speaker.noun(game, idOfDomain(index.domain));
    return isShown && spots.length > 0 ? [{ is: "board", name, shape, spots }] : [];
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
    };
  }

  private crossing(group: readonly AreaSlot[], first: Index, second: Index, place: AreaContext): Grid {
    const isUpright = [first, second].some(({ domain }) => drawnDomain(this.pieces.game, domain));
    return this.grid([first, second], isUpright, place, (outer, inner) => {
      const entries = [first.entries[outer], second.entries[inner]] as Entry[];
      return {
        label: { text: entries.map(({ label }) => label).join(", ") },
        lines: [],
        areas: this.contents(within(group, ...entries.map(({ id }) => id)), place.asking, false),
      };
    });
  }

  /** A table with a row for each pair of two sets. Rows that were added by name follow in a row of their own. */
  private tableGrid(group: readonly AreaSlot[], index: Index, kind: Kind, place: AreaContext): Thing[] {
    const { game, speaker } = this.pieces;
    const { axes = [], ids = [] } = boardOf(speaker, index) ?? {};
    const indexes = kind.axes.map(({ id, type, first }, at): Index => {
      const range = game.ranges.find((each) => each.id === id);
      const members = type.is === "item" ? type.kind.members : [];
      return {
        domain: range ? { is: "range", range } : { is: "kind", kind: type.is === "item" ? type.kind : kind },
        name: axes[at]?.name ?? "",
        entries: (axes[at]?.labels ?? []).map((label, offset) => ({
          id: members[offset]?.id ?? String(first + offset),
          label,
        })),
      };
    });
    const entries = new Map(index.entries.map((entry) => [entry.id, entry]));
    const isUpright = drawnDomain(game, index.domain)?.as === "upright grid";
    const grid = this.grid(indexes as [Index, Index], isUpright, place, (first, second) => {
      const entry = entries.get(ids[first]?.[second] ?? "") as Entry;
      const areas = this.contents(within(group, entry.id), narrowed(place, index, entry.id), false);
      return { ...this.heading(index, entry, place.asking), areas };
    });
    return [grid, ...this.board(group, index, index.entries.slice(ids.flat().length), place)];
  }
}
