import { isMark } from "../../dsl/model.ts";
import { PILE, type Place, type Slot, sizePerOwner, type VariableLayout } from "../ir/layout.ts";
import type { Fault, Operand, Step, StepOf, Term } from "../ir/lowered.ts";
import type { Builder } from "./builder.ts";
import { fault, within } from "./runtime-checks.ts";
import { choose, literal, load, lookUp, operate, read } from "./terms.ts";

/**
 * Rewrites a procedure of a bot so that it cannot come by anything that its seat does not know, whatever the checker
 * has let through. Every step and term is gone through, and a read of anything but the procedure's own frame becomes:
 *
 *     a variable            its value, and of a card only the face, if the seat sees it; otherwise 0
 *     a pile, with a view   the same address in the seat's view, and likewise a card's location or mark
 *     a pile, with none     the pile itself, after a test that the seat knows it as it lies; otherwise a fault
 *     a mark, with none     likewise, by the pile that its card lies in
 */
class SeatReads {
  private readonly own: Set<Slot>;
  private readonly variables: Map<Slot, VariableLayout>;
  private readonly unknown: Fault;
  private readonly seat: Term;

  constructor(
    private readonly builder: Builder,
    private readonly player: Slot,
    private readonly view: Slot | undefined,
  ) {
    const { slots, procedure, layout } = builder;
    const stored = [...layout.variables.values()].filter(({ variable }) => !isMark(variable));
    this.own = new Set([...slots, procedure.result]);
    this.variables = new Map(stored.map((each) => [each.slot, each]));
    this.unknown = fault(procedure.routine.span, "a bot's seat does not know this", "read it from the seat's view");
    this.seat = operate("-", load(player), 1);
  }

  steps(steps: readonly Step[]): Step[] {
    return steps.flatMap((step) => this.step(step));
  }

  private step(step: Step): Step | Step[] {
    const term = (inner: Term): Term => this.term(inner);
    switch (step.is) {
      case "set":
      case "push":
      case "rotate":
      case "take out":
        return { ...step, value: term(step.value) };
      case "put":
        return { ...step, index: term(step.index), value: term(step.value) };
      case "copy":
        return this.copy(step);
      case "if":
        return {
          ...step,
          condition: term(step.condition),
          body: this.steps(step.body),
          otherwise: this.steps(step.otherwise),
        };
      case "cases":
        return {
          ...step,
          on: term(step.on),
          cases: step.cases.map((each) => ({ ...each, body: this.steps(each.body) })),
        };
      case "for":
        return { ...step, limit: term(step.limit), body: this.steps(step.body) };
      case "loop":
        return { ...step, body: this.steps(step.body) };
      case "call":
        return { ...step, args: [...step.args.map((arg) => this.operand(arg)), load(this.player)] };
      case "reverse":
      case "distinct":
      case "rank":
      case "break":
      case "return":
      case "fail":
        return step;
      // Nothing that a seat knows is in a bag.
      case "fix":
      case "note":
        return [];
      case "assign":
      case "chance":
      case "move":
      case "shuffle":
      case "show":
      case "say":
      case "offer":
      case "wait":
      case "report":
      case "end":
        throw new Error(`a checked bot takes no \`${step.is}\` step`);
    }
  }

  private operand(operand: Operand): Operand {
    return operand.is === "list" ? operand : this.term(operand);
  }

  private term(term: Term): Term {
    switch (term.is) {
      case "constant":
        return term;
      case "slot":
        return this.own.has(term.slot) ? term : literal(0);
      case "read":
        return this.read(term.base, this.term(term.offset), term.longest);
      case "table":
        return { ...term, index: this.term(term.index) };
      case "operate":
      case "calculate":
        return { ...term, left: this.term(term.left), right: this.term(term.right) };
      case "if":
        return { ...term, condition: this.term(term.condition), yes: this.term(term.yes), no: this.term(term.no) };
      case "within":
        return { ...term, value: this.term(term.value), high: this.term(term.high) };
      case "neighbour":
        return { ...term, value: this.term(term.value) };
    }
  }

  private read(base: Slot, offset: Term, longest: number | undefined): Term {
    if (this.own.has(base)) return read(base, offset, longest);
    const variable = this.variables.get(base);
    if (variable) {
      const value = operate("&", read(base, offset, longest), longest === undefined ? variable.mask : -1);
      return variable.variable.seenBy === "everyone" ? value : choose(this.sees(variable, offset), value, literal(0));
    }
    const mark = this.view ? undefined : this.builder.layout.marks.find(({ slot }) => slot === base);
    if (mark) return this.mark(mark, offset);
    if (!this.view) return read(base, this.ifKnown(base, offset, longest === undefined ? "cards" : "size"), longest);
    const value = read(this.view, operate("+", offset, base.at));
    return longest === undefined ? value : operate("min", operate("max", value, 0), longest);
  }

  /** A variable's list is taken item by item, unless the seat sees all that there is to it. */
  private copy(step: StepOf<"copy">): Step[] {
    const { builder, view } = this;
    const { list, base, fault: tooLong } = step;
    const [offset, length] = [this.term(step.offset), this.term(step.length)];
    const variable = this.variables.get(base);
    if (this.own.has(base) || (variable?.variable.seenBy === "everyone" && variable.mask === -1))
      return [{ ...step, offset, length }];
    if (!variable && view) return [{ ...step, base: view, offset: operate("+", offset, base.at), length }];
    if (!variable) return [{ ...step, offset: this.ifKnown(base, offset, "cards"), length }];
    const counter = builder.reserve({ at: 0, size: 1 }, 1, builder.procedure.frame.size);
    const value = this.read(base, operate("+", offset, load(counter)), undefined);
    const body: Step[] = [{ is: "push", list, value, fault: tooLong }];
    return [
      { is: "set", slot: list, value: literal(0) },
      { is: "for", label: builder.label(), counter, limit: length, body, span: tooLong.span },
    ];
  }

  private sees({ variable, extents, stride }: VariableLayout, offset: Term): Term {
    // The index is still worked out, since it may be a fault.
    if (variable.seenBy !== "owner") return operate("&", offset, 0);
    const room = sizePerOwner(extents) * stride;
    if (room === 1) return operate("is", offset, this.seat);
    const past = operate("-", offset, operate("*", this.seat, room));
    return operate("&", operate(">=", past, 0), operate("<", past, room));
  }

  private knowersOf({ zone, seen, counted }: Place, part: "size" | "cards"): number {
    return part === "size" ? counted : this.builder.lowering.game.shuffled.has(zone) ? 0 : seen;
  }

  /** The offset, or a fault unless the bot's seat is among these. */
  private onlyFor(seats: Term, offset: Term): Term {
    const isAmong = within(operate("&", operate(">>", seats, this.seat), 1), 1, literal(1), this.unknown);
    return operate("+", offset, operate("-", isAmong, 1));
  }

  private mark({ variable, slot, mask }: VariableLayout, copy: Term): Term {
    const { places, piles, locations } = this.builder.layout;
    const [owner] = variable.per;
    if (variable.seenBy !== "everyone" || owner?.is !== "kind") return operate("&", copy, 0);
    const place = read(piles.get(owner.kind) as Slot, operate("+", copy, locations.at), places.length - 1);
    const knowers = Array.from(places, (each: Place | undefined) => (each ? this.knowersOf(each, "cards") : 0));
    return operate("&", read(slot, this.onlyFor(lookUp(knowers, place), copy)), mask);
  }

  /** The offset of a part of a pile, or a fault unless the seat knows that part. */
  private ifKnown(base: Slot, offset: Term, part: "size" | "cards"): Term {
    const { layout } = this.builder;
    const table = new Int32Array(layout.tableSize);
    layout.places.forEach((place) => {
      if (layout.piles.get(place.zone.holds) === base)
        table.fill(this.knowersOf(place, part), place.at, place.at + PILE.cards + layout.copiesOf(place.zone.holds));
    });
    let pile = offset;
    while (pile.is === "operate" && pile.operator === "+") pile = pile.left;
    return this.onlyFor(pile.is === "constant" || pile.is === "slot" ? lookUp(table, pile) : literal(0), offset);
  }
}

/** Call once the procedure's body is lowered. Its last parameter is the bot's player, which it hands on in every call. */
export function keepToSeat(builder: Builder, view: Slot | undefined): void {
  const { procedure } = builder;
  procedure.body = new SeatReads(builder, procedure.parameters.at(-1) as Slot, view).steps(procedure.body);
  procedure.pauses = false;
}
