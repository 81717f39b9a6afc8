import { type CellValue, sameValue } from "../../authoring/tweak/grid.ts";
import type { Knob, KnobSetting } from "../experiments/knobs.ts";
import { type Goal, missOf } from "./goals.ts";

/** A value for each knob. */
export type Candidate = readonly CellValue[];

/** With a figure for each goal, measured or guessed. */
export interface Scored {
  candidate: Candidate;
  values: readonly number[];
}

/** Short of the target, one more change has to bring the figures this much closer. */
const PRICE_OF_A_CHANGE = 0.005;
const PARENTS = 8;
/** Shares are kept this far from 0 and 1, where their odds have no logarithm. */
const EDGE = 0.002;

/**
 * Chooses what to try next, since trying anything costs a new engine. It takes the effects of single changes to add
 * up, in the odds of a share and in the value of an average, and guesses from that which step from the best is best.
 */
export class Candidates {
  readonly unchanged: Candidate;
  measured: Scored[] = [];
  private readonly tried = new Set<string>();
  private readonly broken = new Set<string>();

  constructor(
    private readonly knobs: readonly Knob[],
    private readonly goals: readonly Goal[],
    private readonly mostChanges: number,
  ) {
    this.unchanged = knobs.map(({ now }) => now);
  }

  get tries(): number {
    return this.tried.size;
  }

  get failures(): number {
    return this.broken.size;
  }

  /** How many candidates there are in all. */
  get possible(): number {
    let byChanges = [1];
    for (const knob of this.knobs) {
      const others = this.othersOf(knob).length;
      const before = byChanges;
      byChanges = [...before, 0].map((ways, changes) => ways + others * (before[changes - 1] ?? 0));
    }
    return byChanges.slice(0, this.mostChanges + 1).reduce((sum, ways) => sum + ways, 0);
  }

  settingsOf(candidate: Candidate): KnobSetting[] {
    return this.knobs.flatMap((knob, at) =>
      sameValue(candidate[at], knob.now) ? [] : [{ knob, value: candidate[at]! }],
    );
  }

  /** Each changed value counts 1, and a number up to a half more for how far it has moved. */
  sizeOf(candidate: Candidate): number {
    return this.settingsOf(candidate).reduce((size, { knob: { now }, value }) => {
      if (typeof now !== "number" || typeof value !== "number") return size + 1.25;
      const moved = Math.abs(value - now);
      return size + 1 + moved / (2 * (moved + Math.max(1, Math.abs(now))));
    }, 0);
  }

  /** Lower is better. Whatever meets the target is below 0, the smallest change first. */
  costOf({ candidate, values }: Scored): number {
    const [miss, size] = [missOf(this.goals, values), this.sizeOf(candidate)];
    return miss > 0 ? miss + PRICE_OF_A_CHANGE * size : size + Math.max(-1, miss) / 1e6 - 2 * this.knobs.length;
  }

  ranked<Each extends Scored>(scored: readonly Each[]): Each[] {
    const costs = new Map(scored.map((each) => [each, this.costOf(each)]));
    return scored.toSorted((a, b) => costs.get(a)! - costs.get(b)!);
  }

  note(candidate: Candidate, values: readonly number[]): void {
    this.tried.add(JSON.stringify(candidate));
    this.measured.push({ candidate, values });
  }

  /** Its rules went wrong, so whatever figures it had no longer count. */
  strikeOut(candidate: Candidate): void {
    const key = JSON.stringify(candidate);
    this.tried.add(key);
    this.broken.add(key);
    this.measured = this.measured.filter((each) => JSON.stringify(each.candidate) !== key);
  }

  isStruckOut(candidate: Candidate): boolean {
    return this.broken.has(JSON.stringify(candidate));
  }

  wasTried(candidate: Candidate): boolean {
    return this.tried.has(JSON.stringify(candidate));
  }

  /** Whether, by its figures so far, any candidate meets the target. */
  get seemsReached(): boolean {
    return this.measured.some((each) => this.costOf(each) < 0);
  }

  /** Puts figures from more games in the place of a candidate's first. */
  correct({ candidate, values }: Scored): void {
    const key = JSON.stringify(candidate);
    const known = this.measured.find((each) => JSON.stringify(each.candidate) === key);
    if (known) known.values = values;
    else if (!this.broken.has(key)) this.note(candidate, values);
  }

  /** Each knob by itself: a number at the two ends of its range, and anything else at every value. */
  probes(): Candidate[] {
    return this.knobs.flatMap((knob, at) => {
      const others = this.othersOf(knob);
      const numbers = others.filter((value) => typeof value === "number");
      const ends = numbers.length > 0 ? [Math.min(...numbers), Math.max(...numbers)] : [];
      const values = new Set([...ends, ...others.filter((value) => typeof value !== "number")]);
      return [...values].map((value) => this.unchanged.with(at, value));
    });
  }

  /** The untried candidates that look best. Once the target is met, only smaller changes are worth a try. */
  next(count: number, isThorough: boolean): Candidate[] {
    const ranked = this.ranked(this.measured);
    const [best] = ranked;
    const largest = best && this.costOf(best) < 0 ? this.sizeOf(best.candidate) : Infinity;
    const effects = this.knobs.map((knob, at) => this.effectsOf(knob, at));
    const guesses = new Map<string, Scored>();
    for (const parent of isThorough ? ranked : ranked.slice(0, PARENTS)) {
      const start = this.straightened(parent.values);
      for (const [at, knob] of this.knobs.entries()) {
        const old = effects[at]!(parent.candidate[at]!);
        for (const value of [knob.now, ...this.othersOf(knob)]) {
          const candidate = parent.candidate.with(at, value);
          const key = JSON.stringify(candidate);
          if (this.tried.has(key) || guesses.has(key)) continue;
          if (this.settingsOf(candidate).length > this.mostChanges || this.sizeOf(candidate) >= largest) continue;
          const guess = effects[at]!(value).map((effect, goal) => start[goal]! + effect - old[goal]!);
          guesses.set(key, { candidate, values: this.bent(guess) });
        }
      }
    }
    const halved = best ? this.halved(best.candidate).flatMap((each) => guesses.get(JSON.stringify(each)) ?? []) : [];
    const order = new Set([...halved.slice(0, count >> 1), ...this.ranked([...guesses.values()])]);
    return [...order].slice(0, count).map(({ candidate }) => candidate);
  }

  /** The first, with the numbers that it changes moved part of the way to the second's. */
  between(from: Candidate, to: Candidate, part: number): Candidate {
    return this.knobs.map(({ now, values }, at) => {
      const [start, end] = [from[at]!, to[at]];
      if (start === now || typeof start !== "number" || typeof end !== "number") return start;
      const gap = (value: CellValue): number => Math.abs(Number(value) - start - part * (end - start));
      return values.reduce((nearest, value) => (gap(value) < gap(nearest) ? value : nearest), start);
    });
  }

  /** Where an effect is far from a line, guesses creep. So each changed number also goes halfway back to the nearest that was tried. */
  private halved(best: Candidate): Candidate[] {
    return this.knobs.flatMap((knob, at) => {
      const [now, value] = [knob.now, best[at]];
      if (typeof now !== "number" || typeof value !== "number") return [];
      const back = knob.values
        .filter((each) => typeof each === "number")
        .filter((each) => (each - now) * (value - each) > 0)
        .sort((a, b) => Math.abs(a - value) - Math.abs(b - value))
        .map((each) => best.with(at, each));
      const known = back.findIndex((each) => this.wasTried(each));
      const open = known < 0 ? back : back.slice(0, known);
      return open.slice(open.length >> 1).slice(0, 1);
    });
  }

  private othersOf({ values, now }: Knob): CellValue[] {
    return values.filter((value) => value !== now);
  }

  private straightened(values: readonly number[]): number[] {
    return values.map((value, goal) =>
      this.goals[goal]?.subject.is === "metric" ? value : Math.log((value + EDGE) / (1 - value + EDGE)),
    );
  }

  private bent(values: readonly number[]): number[] {
    return values.map((value, goal) =>
      this.goals[goal]?.subject.is === "metric" ? value : (1 + 2 * EDGE) / (1 + Math.exp(-value)) - EDGE,
    );
  }

  /** The figures with only this knob changed. For a number that was not tried, they lie on a line between two that were. */
  private effectsOf(knob: Knob, at: number): (value: CellValue) => number[] {
    const known = this.measured
      .filter(({ candidate }) => this.settingsOf(candidate).every((setting) => setting.knob === knob))
      .map(({ candidate, values }) => ({ value: candidate[at]!, figures: this.straightened(values) }));
    const numbers = known
      .filter(({ value }) => typeof value === "number")
      .sort((a, b) => Number(a.value) - Number(b.value));
    return (wanted) => {
      const exact = known.find(({ value }) => value === wanted);
      const below = numbers.findLast(({ value }) => Number(value) < Number(wanted));
      const above = numbers.find(({ value }) => Number(value) > Number(wanted));
      if (exact || !below || !above) return (exact ?? below ?? above ?? known[0]!).figures;
      const part = (Number(wanted) - Number(below.value)) / (Number(above.value) - Number(below.value));
      return below.figures.map((figure, goal) => figure + part * (above.figures[goal]! - figure));
    };
  }
}
