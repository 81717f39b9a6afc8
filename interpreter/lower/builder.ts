import type { Local, Routine } from "../../dsl/model.ts";
import { LIMITS, type Span } from "../../dsl/source.ts";
import type { Layout, Slot } from "../ir/layout.ts";
import type { Procedure, Step, Term } from "../ir/lowered.ts";
import { ProgramTables } from "./program-tables.ts";
import { literal, load } from "./terms.ts";

/** The program that a procedure is being lowered into. */
export interface Lowering extends ProgramTables {
  /** Gives a routine its frame and parameters. Its body is lowered later. */
  procedureFor(routine: Routine): Procedure;
  /** The procedure that works out the metrics, labels and scores when the game ends. */
  measuring(): Procedure;
  /** The longest list that a procedure can give. Of one that uses itself, that is not known yet. */
  resultCapacity(procedure: Procedure): number;
}

/** Gathers the steps and the frame of one procedure. Its slots count from the frame's start until `Lowering` places it. */
export class Builder {
  readonly slots: Slot[] = [];
  readonly calls = new Set<Procedure>();
  /** For a name given by a choice, the audience that knows its value. */
  readonly knownTo = new Map<Local, Term>();
  /** The loop that `stop repeating` leaves. */
  loop = 0;
  private steps: Step[];
  private readonly locals = new Map<Local, Slot>();
  /** Slots that are set once, so that a term made of one can be read at any later time. */
  private readonly settled = new Set<Slot>();
  private top = 1;
  private labels = 0;

  constructor(
    readonly lowering: Lowering,
    readonly procedure: Procedure,
  ) {
    this.steps = procedure.body;
  }

  get layout(): Layout {
    return this.lowering.layout;
  }

  emit(step: Step): void {
    this.steps.push(step);
  }

  /** The steps that `build` emits, kept apart. */
  capture<Result>(build: () => Result): [Step[], Result] {
    const outer = this.steps;
    const steps = (this.steps = []);
    const result = build();
    this.steps = outer;
    return [steps, result];
  }

  block(build: () => void): Step[] {
    return this.capture(build)[0];
  }

  /** Lets the slots that `build` takes be used again afterwards. */
  scoped(build: () => void): void {
    const { top } = this;
    build();
    this.top = top;
  }

  /** Gives a slot its room. A list is often built before its greatest length is known. */
  reserve(slot: Slot, size: number, above = this.top): Slot {
    Object.assign(slot, { at: above, size });
    this.slots.push(slot);
    this.top = above + size;
    this.procedure.frame.size = Math.max(this.procedure.frame.size, this.top);
    return slot;
  }

  scalar(): Slot {
    return this.reserve({ at: 0, size: 1 }, 1);
  }

  list(capacity: number, slot: Slot = { at: 0, size: 0 }): Slot {
    return this.reserve(slot, 1 + Math.min(capacity, LIMITS.listLength));
  }

  set(slot: Slot, value: Term | number): Slot {
    this.emit({ is: "set", slot, value: typeof value === "number" ? literal(value) : value });
    return slot;
  }

  /** The term for a slot that will not be set again. */
  final(slot: Slot): Term {
    this.settled.add(slot);
    return load(slot);
  }

  /** The value now, in a form that is cheap to read again and that later steps cannot change. */
  keep(value: Term): Term {
    return value.is === "constant" || (value.is === "slot" && this.settled.has(value.slot))
      ? value
      : this.final(this.set(this.scalar(), value));
  }

  /** Works out several values from left to right, even if a later one takes steps that would change an earlier one. */
  inOrder<Values extends Term[]>(...builds: { [Index in keyof Values]: () => Values[Index] }): Values {
    const built = builds.map((build) => this.capture(build));
    return built.map(([steps, value], index) => {
      for (const step of steps) this.emit(step);
      return built.slice(index + 1).some(([later]) => later.length > 0) ? this.keep(value) : value;
    }) as Values;
  }

  /** Gives a local its slot. `capacity` is for a list. */
  bind(local: Local, capacity?: number): Slot {
    const size = capacity === undefined ? 1 : 1 + Math.min(capacity, LIMITS.listLength);
    const slot = local.shared ? this.layout.allocate(size, local.span) : this.reserve({ at: 0, size }, size);
    slot.type = local.type;
    (local.shared ? this.lowering.shared : this.locals).set(local, slot);
    if (!local.changes && capacity === undefined) this.settled.add(slot);
    return slot;
  }

  slotOf(local: Local): Slot {
    return (this.locals.get(local) ?? this.lowering.shared.get(local)) as Slot;
  }

  label(): number {
    return ++this.labels;
  }

  point(): number {
    return this.lowering.points.push(this.procedure) - 1;
  }

  /** A point at which this procedure itself waits. */
  pause(): number {
    this.procedure.pauses = true;
    return this.point();
  }

  when(condition: Term, body: () => void, otherwise?: () => void): void {
    if (condition.is === "constant") (condition.value ? body : otherwise)?.();
    else this.emit({ is: "if", condition, body: this.block(body), otherwise: otherwise ? this.block(otherwise) : [] });
  }

  count(limit: Term, span: Span, body: (index: Term, label: number) => void, label = this.label()): void {
    const counter = this.scalar();
    this.emit({ is: "for", label, counter, limit, body: this.block(() => body(load(counter), label)), span });
  }
}
