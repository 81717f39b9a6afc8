import {
  type Audience,
  type CheckedGame,
  type Components,
  type Extent,
  elementOf,
  isCard,
  isMark,
  type Kind,
  type Stored,
  stateTooLarge,
  type Type,
  type Variable,
  type Zone,
} from "../../dsl/model.ts";
import { LIMITS, type Span } from "../../dsl/source.ts";
import { COPY_SHIFT, FACE } from "./cards.ts";
import { type JournalLayout, layOutJournal } from "./journal.ts";
import { ALL_SEEING, everyone } from "./observations.ts";

/** The state starts with these. */
export const HEAD = {
  status: 0,
  /** Where the rules are paused. */
  point: 1,
  /** Loop turns and calls left before the next decision. */
  budget: 2,
  decisions: 3,
  /** How many seats have yet to answer. */
  waiting: 4,
  chanceSite: 5,
  /** The address of chance's first result, or 0 if the results are the numbers from `chanceLow`. */
  chanceAt: 6,
  chanceLow: 7,
  chanceSize: 8,
  chancePick: 9,
  outcome: 10,
  winners: 11,
  size: 12,
} as const;

export const STATUS = { idle: 0, deciding: 1, chance: 2, over: 3, failed: 4 } as const;

/** Then each seat has these: its open choice from 1, the words on offer, and its last answer. */
export const SEAT = { choice: 0, words: 1, word: 2, value: 3, size: 4 } as const;

/** The tallies are the number of chance's picks, and then these for each seat: see tallies.ts. */
export const TALLY = { decisions: 0, hash: 1, observed: 2, size: 3 } as const;

/** A pile is these, then its cards from the bottom. Those from `bagStart` up to `bagEnd` are in no order yet. */
export const PILE = { size: 0, bagStart: 1, bagEnd: 2, cards: 3 } as const;

export function seatAt(seat: number): number {
  return HEAD.size + seat * SEAT.size;
}

/** A place in the state. A list's slot holds its length and then up to `size - 1` items. */
export interface Slot {
  at: number;
  size: number;
  /** Of the local that it holds. */
  type?: Type;
}

export interface VariableLayout {
  variable: Variable;
  number: number;
  slot: Slot;
  extents: Extent[];
  /** The room that one value takes. */
  stride: number;
  /** The bits of a value that can be compared and observed. */
  mask: number;
}

/** One pile: a zone, at one of its indexes. */
export interface Place {
  zone: Zone;
  index: number;
  at: number;
  seen: number;
  counted: number;
}

export interface ZoneLayout {
  firstPlace: number;
  extents: Extent[];
}

/**
 * What the seats know of the cards. Each part is the address of a row of masks, with a bit for each seat.
 * Which of two like cards holds a seat's bit in `somewhere` can depend on a secret, so bots read these through seat-view.ts.
 */
export interface KnowledgeLayout {
  /** The bits of all the seats. */
  seats: number;
  /** For each physical card, those who know its face where it lies. */
  faces: number;
  /** For each physical card, those who know only that its face is somewhere in its pile. */
  somewhere: number;
  /** For each of the layout's marks and each physical card, those who know it. It means nothing while the mark is 0. */
  marks: number[];
  /** For each place, at least those who see it, or who know a face or a mark where it lies there. It spares looking. */
  anyPlaced: number;
  /** Likewise, at least those who know of a card somewhere there. */
  anySomewhere: number;
}

export function maskOf(type: Type): number {
  return isCard(elementOf(type)) ? FACE : -1;
}

/** How many values of a variable or zone each owner has. An owner is always the first index. */
export function sizePerOwner(extents: readonly Extent[]): number {
  return extents.slice(1).reduce((product, extent) => product * extent.size, 1);
}

/** Who sees the value at one index of a variable or zone. */
export function audienceAt(audience: Audience, extents: readonly Extent[], index: number, players: number): number {
  if (audience !== "owner") return audience === "everyone" ? everyone(players) : ALL_SEEING;
  return (1 << Math.floor(index / sizePerOwner(extents))) | ALL_SEEING;
}

const SHORTEST_DEFAULT_LIST = 128;

/** Where everything lies in the state, for one number of players. */
export class Layout {
  size: number;
  readonly variables = new Map<Variable, VariableLayout>();
  readonly zones = new Map<Zone, ZoneLayout>();
  /** For each kind of card, the base from which its piles are read. It makes an offset an address. */
  readonly piles: Map<Kind, Slot>;
  /** From 1: place 0 is out of play. */
  readonly places: Place[] = [];
  /** Where the pile of each place lies. */
  readonly placeAddresses: Int32Array;
  /** The place of each physical card. */
  readonly locations: Slot;
  readonly marks: VariableLayout[] = [];
  readonly metrics: Slot;
  readonly labels: Slot;
  /** Player by player, line by line. */
  readonly scores: Slot;
  /** Each seat's `aim`. Empty in a game that declares none. */
  readonly aims: Slot;
  /** The room for a list whose length cannot be worked out. */
  readonly defaultList: number;
  /** Each only if it was asked for. */
  readonly knowledge?: KnowledgeLayout;
  readonly journal?: JournalLayout;
  /** The variables, the piles and what is known of them come first, and take this much. The tallies and the rules' frames follow. */
  readonly tableSize: number;
  readonly tallies: Slot;

  constructor(
    private readonly game: CheckedGame,
    readonly components: Components,
    readonly players: number,
    keeps: { knowledge?: boolean; journal?: boolean } = {},
  ) {
    this.size = seatAt(players);
    this.piles = new Map(game.kinds.map((kind) => [kind, { at: 0, size: 0 }]));
    const cards = game.kinds.reduce((total, kind) => total + this.copiesOf(kind), 0);
    const sizes = game.kinds.map((kind) => Math.max(kind.members.length, this.copiesOf(kind)));
    this.defaultList = game.limits.list ?? Math.max(SHORTEST_DEFAULT_LIST, ...sizes);
    this.locations = this.allocate(cards + 1, game.span);
    this.metrics = this.allocate(game.metrics.length, game.span);
    this.labels = this.allocate(game.labels.length, game.span);
    this.scores = this.allocate(game.scoring.length * players, game.span);
    this.aims = this.allocate(game.aim ? players : 0, game.span);
    for (const variable of game.variables) this.addVariable(variable, cards);
    for (const zone of game.zones) this.addZone(zone);
    if (keeps.knowledge) this.knowledge = this.addKnowledge();
    if (keeps.journal) {
      this.journal = layOutJournal(game, players, this.size);
      this.allocate(this.journal.size, game.span);
    }
    this.tableSize = this.size;
    this.tallies = this.allocate(1 + TALLY.size * players, game.span);
    this.placeAddresses = Int32Array.from(this.places, (place: Place | undefined) => place?.at ?? 0);
  }

  allocate(size: number, span: Span): Slot {
    const slot = { at: this.size, size };
    this.size += size;
    if (this.size <= LIMITS.stateSize) return slot;
    throw stateTooLarge(span);
  }

  copiesOf(kind: Kind): number {
    return (this.components.copies.get(kind) ?? []).reduce((total, count) => total + count, 0);
  }

  place(number: number): Place {
    return this.places[number] as Place;
  }

  private extentsOf(stored: Stored): Extent[] {
    return stored.per.map((domain) => this.components.constants.extent(domain));
  }

  private listSize(variable: Variable, of: Type): number {
    const starts = (this.components.variables.get(variable) ?? []).reduce<number>(
      (most, value) => Math.max(most, [value].flat().length),
      0,
    );
    if (variable.size) return Math.max(starts, this.components.constants.number(variable.size));
    if (of.is === "player") return Math.max(starts, this.players);
    return Math.max(
      starts,
      of.is === "item" ? Math.max(of.kind.members.length, this.copiesOf(of.kind)) : this.defaultList,
    );
  }

  private addVariable(variable: Variable, cards: number): void {
    const { type } = variable;
    const extents = isMark(variable) ? [{ first: 0, size: cards + 1 }] : this.extentsOf(variable);
    const stride = type.is === "list" ? 1 + this.listSize(variable, type.of) : 1;
    const slot = this.allocate(
      extents.reduce((product, extent) => product * extent.size, stride),
      variable.span,
    );
    const layout = { variable, number: this.variables.size, slot, extents, stride, mask: maskOf(type) };
    this.variables.set(variable, layout);
    if (isMark(variable)) this.marks.push(layout);
  }

  private addZone(zone: Zone): void {
    const extents = this.extentsOf(zone);
    const firstPlace = Math.max(1, this.places.length);
    const room = PILE.cards + this.copiesOf(zone.holds);
    this.zones.set(zone, { firstPlace, extents });
    for (const index of this.components.zones.get(zone)?.keys() ?? []) {
      const seen = audienceAt(zone.seenBy, extents, index, this.players);
      const counted = seen | audienceAt(zone.countedBy, extents, index, this.players);
      this.places[firstPlace + index] = { zone, index, at: this.allocate(room, zone.span).at, seen, counted };
    }
  }

  private addKnowledge(): KnowledgeLayout {
    const perCard = (): number => this.allocate(this.locations.size, this.game.span).at;
    const perPlace = (): number => this.allocate(this.places.length, this.game.span).at;
    return {
      seats: (1 << this.players) - 1,
      faces: perCard(),
      somewhere: perCard(),
      marks: this.marks.map(perCard),
      anyPlaced: perPlace(),
      anySomewhere: perPlace(),
    };
  }

  /** Call once everything has been allocated. */
  initialState(): Int32Array {
    const state = new Int32Array(this.size);
    state[HEAD.budget] = this.game.limits.steps;
    for (const { variable, slot, stride } of this.variables.values()) {
      for (const [index, value] of (this.components.variables.get(variable) ?? []).entries()) {
        state.set(Array.isArray(value) ? [value.length, ...value] : [value], slot.at + index * stride);
      }
    }
    let copy = 0;
    const { knowledge } = this;
    this.places.forEach(({ zone, index, at, seen }, place) => {
      if (knowledge) state[knowledge.anyPlaced + place] = seen & knowledge.seats;
      const members = (this.components.zones.get(zone)?.[index] ?? []).toReversed();
      state[at + PILE.size] = members.length;
      for (const [position, member] of members.entries()) {
        state[at + PILE.cards + position] = member.value | (++copy << COPY_SHIFT);
        state[this.locations.at + copy] = place;
        if (knowledge) state[knowledge.faces + copy] = seen & knowledge.seats;
      }
    });
    return state;
  }
}
