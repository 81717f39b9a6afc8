import {
  type Expression,
  type ExpressionOf,
  elementOf,
  type Kind,
  listOf,
  type StatementOf,
  type Type,
  unknownBeforePlay,
  zonesMeantBy,
} from "../../dsl/model.ts";
import { LARGEST_NUMBER, type Span, textOf } from "../../dsl/source.ts";
import { FACE, PLACED, WITNESS, WITNESS_SHIFT } from "../ir/cards.ts";
import { PILE, type Place, type Slot, sizePerOwner } from "../ir/layout.ts";
import type { Term } from "../ir/lowered.ts";
import type { Builder } from "./builder.ts";
import { copied, type ListView, listIn, viewOfSlot } from "./lists.ts";
import { present, within } from "./runtime-checks.ts";
import { choose, copyTerm, literal, lookUp, operate, read } from "./terms.ts";
import { type Call, lowerValue } from "./values.ts";

const ALL = literal(LARGEST_NUMBER);
const ZERO = literal(0);

function kindOf(type: Type): Kind {
  const card = elementOf(type);
  if (card.is !== "item") throw new Error("a checked game has only cards in its zones");
  return card.kind;
}

function sizeAt(base: Slot, address: Term, longest: number): Term {
  return read(base, operate("+", address, PILE.size), longest);
}

function cardAt(base: Slot, address: Term, position: Term): Term {
  return read(base, operate("+", operate("+", address, PILE.cards), position));
}

/** The terms for one zone's pile. */
export class PileTerms {
  readonly place: Term;
  readonly size: Term;
  readonly capacity: number;
  readonly mayBeShuffled: boolean;
  private readonly base: Slot;
  private readonly address: Term;

  constructor(
    private readonly builder: Builder,
    private readonly zone: Expression,
  ) {
    const { game } = builder.lowering;
    this.place = builder.keep(lowerValue(builder, zone));
    this.address = builder.keep(lookUp(builder.layout.placeAddresses, this.place));
    const kind = kindOf(zone.type);
    this.base = builder.layout.piles.get(kind) as Slot;
    this.capacity = builder.layout.copiesOf(kind);
    this.size = sizeAt(this.base, this.address, this.capacity);
    this.mayBeShuffled = zonesMeantBy(zone, game).some((each) => game.shuffled.has(each));
  }

  fix(end: "top" | "bottom", count: Term, span: Span): void {
    if (!this.mayBeShuffled) return;
    const { builder, zone } = this;
    const name = zone.is === "zone" ? zone.zone.id : builder.procedure.routine.id;
    const site = builder.lowering.chanceSite({ name, type: elementOf(zone.type), span });
    builder.emit({ is: "fix", site, place: this.place, end, count: builder.keep(count), point: builder.pause() });
  }

  private card(position: Term): Term {
    return cardAt(this.base, this.address, position);
  }

  /** The card so many from one end, marked as picked out by its position. */
  fromEnd(end: "top" | "bottom", offset: Term): Term {
    return operate("|", this.card(end === "top" ? operate("-", operate("-", this.size, 1), offset) : offset), PLACED);
  }

  /** From the bottom up. Unless `ordered`, shuffled cards are left in no order, and chance is not called on. */
  view(ordered: boolean, span: Span): ListView {
    if (ordered) this.fix("top", ALL, span);
    const memory = { base: this.base, offset: operate("+", this.address, PILE.cards) };
    return { length: this.size, capacity: this.capacity, item: (index) => this.card(index), memory, mayChange: true };
  }
}

export function lowerEnd(builder: Builder, { name, args: [zone], span }: Call): Term {
  const pile = new PileTerms(builder, zone);
  const end = name === "bottom" ? "bottom" : "top";
  pile.fix(end, literal(1), span);
  if (name === "top" || name === "bottom") return builder.keep(choose(pile.size, pile.fromEnd(end, ZERO), ZERO));
  const { players } = builder.layout;
  const explain = (): [string, string] => [
    `with ${players} players, \`${textOf(zone.span)}\` has no card left to ${name === "draw" ? "draw" : "deal"}`,
    "give the game more cards or fewer players, or test with `is not empty` first",
  ];
  builder.keep(within(pile.size, 1, ALL, { span, explain }));
  const card = builder.keep(pile.fromEnd(end, ZERO));
  const outOfPlay = { from: ZERO, to: ZERO, depth: ZERO, depthSeenBy: ZERO };
  if (name === "draw") builder.emit({ is: "move", kind: kindNumber(builder, zone.type), card, ...outOfPlay, span });
  return card;
}

export function endsView(builder: Builder, { name, args: [zone, wanted], span }: Call): ListView {
  const pile = new PileTerms(builder, zone);
  const end = name === "tops" ? "top" : "bottom";
  const count = lowerValue(builder, wanted);
  const length = builder.keep(operate("max", operate("min", count, pile.size), 0));
  pile.fix(end, length, span);
  const capacity = count.is === "constant" ? Math.max(0, Math.min(count.value, pile.capacity)) : pile.capacity;
  return { length, capacity, item: (index) => pile.fromEnd(end, index), mayChange: true };
}

export function placeTerm(builder: Builder, card: Term): Term {
  return read(builder.layout.locations, copyTerm(card));
}

/** As `placeTerm`, but read as a part of the kind's piles, so that it is known to change when they do. */
export function zoneHolding({ layout }: Builder, card: Term, type: Type): Term {
  const address = operate("+", copyTerm(card), layout.locations.at);
  return read(layout.piles.get(kindOf(type)) as Slot, address, layout.placeAddresses.length - 1);
}

export function ownerTerm({ layout }: Builder, place: Term): Term {
  const owner = (each: Place | undefined): number =>
    each?.zone.per[0]?.is === "players"
      ? 1 + Math.floor(each.index / sizePerOwner(layout.zones.get(each.zone)?.extents ?? []))
      : 0;
  return lookUp(Array.from(layout.places, owner), place);
}

/** The card if it still lies in that place; otherwise another there with the same face, or none. */
export function stillIn(builder: Builder, type: Type, card: Term, place: Term, span: Span): Term {
  const kind = kindOf(type);
  const base = builder.layout.piles.get(kind) as Slot;
  const result = builder.set(builder.scalar(), card);
  builder.when(operate("is not", placeTerm(builder, card), place), () => {
    const address = builder.keep(lookUp(builder.layout.placeAddresses, place));
    builder.set(result, 0);
    builder.count(choose(place, sizeAt(base, address, builder.layout.copiesOf(kind)), ZERO), span, (position) => {
      const other = builder.keep(cardAt(base, address, position));
      const witness = operate("&", card, WITNESS << WITNESS_SHIFT);
      builder.when(operate("is", operate("&", other, FACE), operate("&", card, FACE)), () =>
        builder.set(result, operate("|", other, witness)),
      );
    });
  });
  return builder.final(result);
}

function kindNumber(builder: Builder, type: Type): number {
  const card = elementOf(type);
  return builder.lowering.game.kinds.findIndex((kind) => card.is === "item" && kind === card.kind);
}

/** Cards to move or show. Those of a whole zone are handled in plain sight, one by one, so their positions can be followed. */
function handled(builder: Builder, cards: Expression): ListView {
  const { type, span } = cards;
  const list: Expression = type.is === "list" ? cards : { is: "list", items: [cards], type: listOf(type), span };
  const view = viewOfSlot(listIn(builder, list));
  const isWholeZone = cards.is === "builtin" && cards.name === "cards";
  return isWholeZone ? { ...view, memory: undefined, item: (index) => operate("|", view.item(index), PLACED) } : view;
}

/** Who can work a number out: everyone if it is fixed before play, and if it follows from a choice, those who saw that. */
function knownTo(builder: Builder, value: Expression): Term {
  const live = unknownBeforePlay(value);
  if (!live) return literal(-1);
  const isChosen = live.is === "local" && !live.local.changes && !unknownBeforePlay(value, [live.local]);
  return (isChosen ? builder.knownTo.get(live.local) : undefined) ?? ZERO;
}

/** After `move card from deck`, the name means the copy that was in the deck, wherever the one that it meant lies. */
function copyTaken(builder: Builder, { local, type, span }: ExpressionOf<"local">, card: Term, place: Term): Term {
  const found = stillIn(builder, type, card, place, span);
  const taken = builder.keep(choose(found, found, card));
  builder.set(builder.slotOf(local), taken);
  return taken;
}

export function lowerMove(builder: Builder, { cards, from, to, place, span }: StatementOf<"move">): void {
  const several = cards.type.is === "list" ? handled(builder, cards) : undefined;
  const named = several ? undefined : builder.keep(present(builder, lowerValue(builder, cards), cards));
  const source = from ? builder.keep(lowerValue(builder, from)) : ZERO;
  const single = named && from && to && cards.is === "local" ? copyTaken(builder, cards, named, source) : named;
  const target = to && new PileTerms(builder, to);
  const isAtEnd = typeof place === "string";
  const depth = isAtEnd
    ? { top: ZERO, bottom: ALL }[place]
    : builder.keep(operate("max", lowerValue(builder, place), 0));
  const route = {
    from: source,
    to: target?.place ?? ZERO,
    depth,
    depthSeenBy: isAtEnd ? literal(-1) : knownTo(builder, place),
  };
  const move = (card: Term): void => {
    // One more than the depth, in case the card itself is among those on top.
    if (!isAtEnd) target?.fix("top", operate("+", operate("min", depth, target.size), 1), span);
    builder.emit({ is: "move", kind: kindNumber(builder, cards.type), card, ...route, span });
  };
  if (several) builder.count(several.length, span, (index) => move(present(builder, several.item(index), cards)));
  else if (single) move(single);
}

export function lowerShow(builder: Builder, { cards, span }: StatementOf<"show">, audience: () => Term): void {
  const list = copied(builder, handled(builder, cards), span);
  builder.emit({ is: "show", kind: kindNumber(builder, cards.type), cards: list, audience: audience(), span });
}
