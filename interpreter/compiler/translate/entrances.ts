import type { Slot } from "../../ir/layout.ts";
import type { Procedure, Step, StepOf } from "../../ir/lowered.ts";
import { blocksOf, slotsIn, stepsIn, writtenBy } from "../../ir/walk.ts";

/** A place at which a procedure can be entered from its frame: just before a step, or between two turns of a loop. */
export interface Entrance {
  procedure: Procedure;
  step: Step;
  /** Whether the step is a loop that has just finished a turn. */
  isBetweenTurns: boolean;
  /** Where the rules go when the step is done, unless that ends the procedure. */
  next?: Entrance;
  /** Between the turns of the innermost loop that the step is in. */
  loop?: Entrance;
  /** The step's place in the procedure's text. */
  order: number;
  /** A bit for each local that may be read from here on, before it is written. */
  live: bigint;
}

export function isLoop(step: Step): step is StepOf<"for" | "loop"> {
  return step.is === "for" || step.is === "loop";
}

/** Whether the rules can be paused at this very step, or in what it calls. */
export function isPause(step: Step): step is Step & { point: number } {
  return "point" in step && (step.is !== "call" || step.procedure.pauses);
}

/** The entrances of one procedure, each with the locals that its frame must hold. */
export class Entrances {
  private readonly before = new Map<Step, Entrance>();
  private readonly between = new Map<Step, Entrance>();
  private readonly points = new Map<number, Entrance>();
  private readonly pausingLoops = new Set<Entrance>();
  private readonly firstWritten = new Map<Slot, number>();
  private readonly slots: Slot[] = [];
  private readonly bits = new Map<Slot, bigint>();
  /** What is live after each loop, by its label. */
  private readonly exits = new Map<number, bigint>();

  constructor(private readonly procedure: Procedure) {
    const order = new Map(stepsIn(procedure.body).map((step, place) => [step, place]));
    for (const slot of procedure.parameters) this.firstWritten.set(slot, -1);
    for (const [step, place] of order) {
      const slot = writtenBy(step);
      if (slot && !this.firstWritten.has(slot)) this.firstWritten.set(slot, place);
    }
    this.link(procedure.body, order);
    this.liveBefore(procedure.body, 0n, true);
  }

  /** Just before a step. */
  of(step: Step): Entrance {
    return this.before.get(step) as Entrance;
  }

  atPoint(point: number): Entrance {
    return this.points.get(point) as Entrance;
  }

  /** Whether the rules can be paused inside a loop. */
  pausesIn(loop: Step): boolean {
    return this.pausingLoops.has(this.between.get(loop) as Entrance);
  }

  /** Slots share room, so only those that are live may be stored or loaded. */
  liveAt(entrance: Entrance | undefined): Slot[] {
    const digits = (entrance?.live ?? 0n).toString(2);
    return [...digits.matchAll(/1/g)].map(({ index }) => this.slots[digits.length - 1 - index]!);
  }

  /** The locals that are needed after a pause at a step. Any pause but a call is resumed by taking its step again. */
  liveAcross({ step, next }: Entrance): Slot[] {
    return step.is === "call" ? this.liveAt(next).filter((slot) => slot !== step.result) : this.liveAt(this.of(step));
  }

  /** Whether a local was given its first value earlier in the text. */
  isDeclaredBefore(slot: Slot, { order }: Entrance): boolean {
    return (this.firstWritten.get(slot) ?? order) < order;
  }

  private link(steps: readonly Step[], order: Map<Step, number>, after?: Entrance, loop?: Entrance): void {
    let next = after;
    for (const step of steps.toReversed()) {
      const { procedure } = this;
      const entrance = { procedure, step, isBetweenTurns: false, next, loop, order: order.get(step)!, live: 0n };
      const between = isLoop(step) ? { ...entrance, isBetweenTurns: true } : undefined;
      this.before.set(step, entrance);
      if (between) this.between.set(step, between);
      if (isPause(step)) {
        this.points.set(step.point, entrance);
        for (let round = loop; round; round = round.loop) this.pausingLoops.add(round);
      }
      for (const block of blocksOf(step)) this.link(block, order, between ?? next, between ?? loop);
      next = entrance;
    }
  }

  private localsIn(part: unknown): bigint {
    const { frame } = this.procedure;
    let locals = 0n;
    for (const slot of slotsIn(part)) {
      if (slot.at < frame.at || slot.at >= frame.at + frame.size) continue;
      if (!this.bits.has(slot)) this.bits.set(slot, 1n << BigInt(this.slots.push(slot) - 1));
      locals |= this.bits.get(slot)!;
    }
    return locals;
  }

  /** Unless `isFinal`, `after` may lack what a loop round these steps reads in its next turn, so nothing is noted. */
  private liveBefore(steps: readonly Step[], after: bigint, isFinal: boolean): bigint {
    return steps.reduceRight((later, step) => {
      const live = this.liveBeforeStep(step, later, isFinal);
      if (isFinal) this.of(step).live = live;
      return live;
    }, after);
  }

  private liveBeforeStep(step: Step, after: bigint, isFinal: boolean): bigint {
    const { result, routine } = this.procedure;
    const inAnyBlock = (start: bigint): bigint =>
      blocksOf(step).reduce((live, block) => live | this.liveBefore(block, after, isFinal), start);
    const overwriting = (read: unknown): bigint => (after & ~this.localsIn(writtenBy(step))) | this.localsIn(read);
    if (isLoop(step)) return this.liveBeforeLoop(step, after, isFinal);
    if (step.is === "if") return inAnyBlock(this.localsIn(step.condition));
    if (step.is === "cases") return inAnyBlock(after | this.localsIn(step.on));
    if (step.is === "break") return this.exits.get(step.label)!;
    if (step.is === "return") return routine.result.is === "nothing" ? 0n : this.localsIn(result);
    if (step.is === "end" || step.is === "fail") return 0n;
    if (step.is === "set") return overwriting(step.value);
    if (step.is === "copy") return overwriting([step.base, step.offset, step.length]);
    if (step.is === "call") return overwriting(step.args);
    if (step.is === "chance") return overwriting(step.from);
    return after | this.localsIn(step);
  }

  private liveBeforeLoop(step: StepOf<"for" | "loop">, after: bigint, isFinal: boolean): bigint {
    this.exits.set(step.label, after);
    const counter = step.is === "for" ? this.localsIn(step.counter) : 0n;
    const tested = step.is === "for" ? after | counter | this.localsIn(step.limit) : 0n;
    const between = tested | this.liveBefore(step.body, tested, false);
    if (isFinal) {
      this.between.get(step)!.live = between;
      this.liveBefore(step.body, between, true);
    }
    return between & ~counter;
  }
}

const found = new WeakMap<Procedure, Entrances>();

export function entrancesOf(procedure: Procedure): Entrances {
  const entrances = found.get(procedure) ?? new Entrances(procedure);
  found.set(procedure, entrances);
  return entrances;
}
