import type { Zone } from "../../../dsl/model.ts";
import type { Slot } from "../../ir/layout.ts";
import type { Program, Step, StepOf, Term } from "../../ir/lowered.ts";
import { blocksOf, stepsIn, writtenBy } from "../../ir/walk.ts";
import { Effects } from "./effects.ts";

export const HIGHEST_MEMBER = 30;

/** A list that is always in rising order, with nothing twice, and so can be held as one bit for each item. */
export interface SmallSet {
  /** The bits that it can have. */
  members: number;
  /** Its bits are faces, and each stands for the topmost card with that face in the pile that is being chosen from. */
  ofPile?: boolean;
}

type Source =
  { is: "set"; set: SmallSet } | { is: "list"; list: Slot } | { is: "push"; step: StepOf<"push">; loop: StepOf<"for"> };

export function bitsBetween(low: number, high: number): number {
  return high < low ? 0 : (2 ** (high + 1) - 2 ** low) | 0;
}

export function bitsOf(members: Int32Array): number {
  return members.reduce((bits, member) => bits | (1 << member), 0);
}

/** Finds the lists that can be held as bits, by looking at every step that writes each. */
export class SmallSets {
  /** The zones whose cards must bear no marks for their faces to stand for them. */
  readonly unmarked = new Set<Zone>();
  /** The lists that are written out item by item, each with the steps that push them. */
  private readonly spelt = new Map<Slot, StepOf<"push">[] | undefined>();
  private readonly writers = new Map<Slot, Step[]>();
  /** For a push that is the only one on its list, and in just one loop since that was emptied, the loop. */
  readonly onlyLoops = new Map<Step, Step>();
  private readonly sources = new Map<Slot, Source[]>();
  private readonly refused = new Set<Slot>();
  private readonly found = new Map<Slot, SmallSet | undefined>();
  /** The value of each local that is set in just one place. */
  private readonly definitions = new Map<Slot, Term | undefined>();
  /** The loops round the place where a list was last emptied, until something is pushed on it. */
  private readonly emptied = new Map<Slot, number>();

  constructor(
    { procedures }: Program,
    private readonly effects: Effects,
    private readonly mayBeMarked: boolean,
  ) {
    for (const { parameters, body } of procedures) {
      for (const slot of parameters) {
        this.refused.add(slot);
        this.definitions.set(slot, undefined);
      }
      for (const step of stepsIn(body)) {
        const slot = writtenBy(step);
        if (slot) this.definitions.set(slot, step.is === "set" && !this.definitions.has(slot) ? step.value : undefined);
      }
      this.scan(body, []);
    }
  }

  of(list: Slot): SmallSet | undefined {
    if (this.found.has(list)) return this.found.get(list);
    this.found.set(list, undefined);
    const sets = this.refused.has(list) ? [] : (this.sources.get(list) ?? []).map((source) => this.from(source));
    const set = sets.length === 0 ? undefined : sets.reduce((a, b) => a && b && { members: a.members | b.members });
    this.found.set(list, set);
    return set;
  }

  /** The step that copies a list, if nothing else writes it. */
  onlyCopy(list: Slot): StepOf<"copy"> | undefined {
    const [first, second] = this.writers.get(list) ?? [];
    return first?.is === "copy" && !second && !this.refused.has(list) ? first : undefined;
  }

  /** The step that gives a list's item, if that is always the same one. Places count from 1. */
  pushOf(list: Slot, place: number): StepOf<"push"> | undefined {
    return this.spelt.get(list)?.[place - 1];
  }

  private noteSpelling(step: Step, opened: Set<Slot>): void {
    const list = writtenBy(step);
    if (!list) return;
    this.writers.set(list, [...(this.writers.get(list)?.slice(0, 2) ?? []), step]);
    if (step.is === "push" && opened.has(list)) this.spelt.get(list)?.push(step);
    else this.spelt.set(list, step.is === "set" && !this.spelt.has(list) ? [] : undefined);
    if (step.is === "set") opened.add(list);
  }

  private from(source: Source): SmallSet | undefined {
    if (source.is !== "push") return source.is === "set" ? source.set : this.of(source.list);
    const { limit, counter } = source.loop;
    const value = this.resolved(source.step.value);
    if (value.is === "table" && value.rises && followsCounter(counter, value.index)) {
      const isSmall = value.values.every((item) => item >= 0 && item <= HIGHEST_MEMBER);
      return isSmall ? { members: bitsOf(value.values) } : undefined;
    }
    if (limit.is === "slot") return isItemOf(value, source.loop) ? this.of(limit.slot) : undefined;
    const first = distanceFrom(counter, value);
    if (first === undefined || limit.is !== "constant" || first < 0 || first + limit.value > HIGHEST_MEMBER + 1)
      return undefined;
    return { members: bitsBetween(first, first + limit.value - 1) };
  }

  private resolved(term: Term): Term {
    const definition = term.is === "slot" ? this.definitions.get(term.slot) : undefined;
    return definition ? this.resolved(definition) : term;
  }

  private add(list: Slot, source: Source | undefined): void {
    if (source) this.sources.set(list, [...(this.sources.get(list) ?? []), source]);
    else this.refused.add(list);
  }

  private scan(steps: readonly Step[], loops: readonly Step[]): void {
    const opened = new Set<Slot>();
    for (const [index, step] of steps.entries()) {
      this.noteSpelling(step, opened);
      const loop = loops.at(-1);
      if (step.is === "set") this.emptied.set(step.slot, loops.length);
      if (step.is === "push") {
        const isRising =
          loop?.is === "for" && this.emptied.get(step.list) === loops.length - 1 && !this.rewritesItsList(loop);
        this.add(step.list, isRising ? { is: "push", step, loop } : undefined);
        if (isRising) this.onlyLoops.set(step, loop);
        this.emptied.delete(step.list);
      }
      if (step.is === "copy") this.add(step.list, this.facesOfPile(steps, index) ?? { is: "list", list: step.base });
      if (step.is === "call" && step.result) this.add(step.result, { is: "list", list: step.procedure.result });
      if (["reverse", "rotate", "put", "rank"].includes(step.is) && "list" in step) this.add(step.list, undefined);
      for (const block of blocksOf(step))
        this.scan(block, step.is === "for" || step.is === "loop" ? [...loops, step] : loops);
    }
  }

  private rewritesItsList({ limit, body }: StepOf<"for">): boolean {
    return limit.is === "slot" && stepsIn(body).some((step) => "list" in step && step.list === limit.slot);
  }

  /** A choice among the cards of a pile needs only their faces, if nothing depends on the order in which they are tried. */
  private facesOfPile(steps: readonly Step[], index: number): Source | undefined {
    const [distinct, loop] = [steps[index + 1], steps[index + 2]];
    if (distinct?.is !== "distinct" || !distinct.copied || loop?.is !== "for" || this.mayBeMarked) return undefined;
    const end = steps.findIndex((step, place) => place > index && step.is === "offer");
    const offer = steps[end];
    const between = stepsIn(steps.slice(index, end));
    const [push, ...others] = between.filter(
      (step) => step.is === "push" && offer?.is === "offer" && step.list === offer.values,
    );
    const faces = distinct.copied.kind.members.length;
    if (push?.is !== "push" || others.length > 0 || faces > HIGHEST_MEMBER) return undefined;
    if (between.some((step) => this.effects.changesGame(step) || step.is === "chance")) return undefined;
    const isNested = stepsIn(loop.body).some((step) => step.is === "for" && stepsIn(step.body).includes(push));
    if (isNested || !isItemOf(this.resolved(push.value), loop)) return undefined;
    for (const zone of distinct.copied.zones) this.unmarked.add(zone);
    return { is: "set", set: { members: bitsBetween(1, faces), ofPile: true } };
  }
}

/** How far a term is above a loop's counter, if that is fixed. */
function distanceFrom(counter: Slot, term: Term): number | undefined {
  if (term.is === "slot") return term.slot === counter ? 0 : undefined;
  if (term.is !== "operate" || term.operator !== "+" || term.right.is !== "constant") return undefined;
  return term.left.is === "slot" && term.left.slot === counter ? term.right.value : undefined;
}

function followsCounter(counter: Slot, term: Term): boolean {
  const last = term.is === "operate" && term.operator === "+" ? term.right : term;
  return last.is === "slot" && last.slot === counter;
}

/** Whether a term is the item that a loop over a list has come to. */
export function isItemOf(term: Term, { limit, counter }: StepOf<"for">): boolean {
  return (
    term.is === "read" && limit.is === "slot" && term.base === limit.slot && distanceFrom(counter, term.offset) === 1
  );
}
