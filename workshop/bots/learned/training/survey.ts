import { absorb } from "../../../../interpreter/runtime.ts";
import type { Fact } from "../features/catalogue.ts";
import { FACT } from "../features/catalogues.ts";
import { hasCall, turnsOn } from "../features/formula.ts";
import type { Model } from "../features/model.ts";
import { type Evidence, explain, gainOf, independence } from "./gains.ts";
import type { Column, Samples } from "./samples.ts";
import { SETTINGS } from "./settings.ts";

const MOST_FACTS = 6;
const WORK = { row: 5, column: 5, compared: 10 };
/** Facts that split the first so many rows alike are taken to be the same. */
const ROWS_COMPARED = 2000;
/** Of the candidates that were judged on some of the rows, one in so many goes on to be judged on all. */
const THINNING = 8;
const FIRST_ROUND = { share: 0.3, fewestRows: 2000, fewestCandidates: 60 };
const FINALISTS = 8;
/** A fact is narrow if it has at most this many values to a sample. */
const MOST_DISTINCT = 0.7;
const NO_FACTS: Fact[] = [];

interface Parent {
  facts: Fact[];
  /** Whether the model has it, so that only what is gained beyond it counts. */
  isFeature: boolean;
  /** The sum of its facts' hashes, row by row. */
  hashes: Int32Array;
  gain: number;
}

interface Candidate {
  parent: Parent;
  added: Fact[];
  /** What its gain is divided by, since it takes time to read. */
  cost: number;
  gain: number;
}

export interface Finding {
  facts: Fact[];
  /** The feature that it grew from. */
  parent: Fact[];
  gain: number;
}

function isWhole({ name }: Fact): boolean {
  return name === FACT.table || name === FACT.history;
}

/** Looks through samples for features that a model lacks. The candidates are those that it has, each with one more fact. */
export class Survey {
  work = 0;
  private readonly rows: number;
  private readonly evidence: Evidence;
  private readonly columns = new Map<Fact | Fact[], Column>();

  constructor(
    private readonly model: Model,
    private readonly samples: Samples,
    /** The given readings that every feature must turn on, by their slots. */
    private readonly needed: readonly number[],
  ) {
    this.rows = samples.nudges.length;
    const nudges = new Float64Array(samples.nudges);
    const meanSquare = nudges.reduce((sum, nudge) => sum + nudge * nudge, 0) / Math.max(1, this.rows);
    this.evidence = { nudges, games: new Int32Array(samples.games), damping: SETTINGS.surveyDamping * meanSquare || 1 };
  }

  /** The best few, each judged on what those before it leave unexplained. It takes about so much work. */
  findings(work: number, most: number): Finding[] {
    const { rows } = this;
    if (rows === 0 || most <= 0) return [];
    const firstRows = Math.min(rows, Math.max(FIRST_ROUND.fewestRows, Math.ceil(rows * FIRST_ROUND.share)));
    let candidates = this.candidates(Math.max(FIRST_ROUND.fewestCandidates, (0.6 * work) / WORK.row / firstRows));
    if (firstRows < rows)
      candidates = this.judged(candidates, firstRows).slice(0, Math.max(FINALISTS, candidates.length / THINNING));
    const findings: Finding[] = [];
    while (findings.length < most) {
      const [best, ...rest] = this.discounted(this.judged(candidates, rows).slice(0, FINALISTS));
      if (!best || best.gain <= SETTINGS.leastGain) break;
      findings.push({ facts: [...best.parent.facts, ...best.added], parent: best.parent.facts, gain: best.gain });
      explain(best.parent.hashes, this.columnOf(best.added), this.evidence.nudges);
      candidates = rest;
    }
    return findings;
  }

  /** Whether the catalogue has a fact, with so few values that each is met often. */
  isNarrow(name: string): boolean {
    const fact = this.model.catalogue.facts.get(name);
    return fact !== undefined && new Set(this.columnOf([fact]).hashes).size < MOST_DISTINCT * this.samples.count;
  }

  private judged(candidates: Candidate[], rows: number): Candidate[] {
    const { evidence } = this;
    const parents = new Set(candidates.map(({ parent }) => parent).filter(({ isFeature }) => isFeature));
    for (const parent of parents)
      parent.gain = Math.max(0, gainOf(parent.hashes, this.columnOf(NO_FACTS), evidence, rows).gain);
    for (const each of candidates) {
      const { gain, spread } = gainOf(each.parent.hashes, this.columnOf(each.added), evidence, rows);
      each.gain = (gain - each.parent.gain - SETTINGS.significance * spread) / each.cost;
    }
    this.work += (candidates.length + parents.size) * WORK.row * rows;
    return candidates.sort((a, b) => b.gain - a.gain);
  }

  private discounted(candidates: Candidate[]): Candidate[] {
    for (const each of candidates)
      each.gain *= independence(each.parent.hashes, this.columnOf(each.added), this.evidence);
    this.work += 2 * candidates.length * WORK.row * this.rows;
    return candidates.sort((a, b) => b.gain - a.gain);
  }

  private columnOf(facts: Fact[]): Column {
    const [only] = facts.length === 1 ? facts : [];
    let column = this.columns.get(only ?? facts);
    if (!column) {
      column = only
        ? this.samples.column(only)
        : { hashes: this.summed(facts), indexOfRow: new Int32Array(this.rows).map((_, row) => row) };
      this.columns.set(only ?? facts, column);
      this.work += WORK.column * column.hashes.length;
    }
    return column;
  }

  private summed(facts: readonly Fact[]): Int32Array {
    const sums = new Int32Array(this.rows);
    for (const { hashes, indexOfRow } of facts.map((fact) => this.columnOf([fact])))
      for (let row = 0; row < sums.length; row++) sums[row]! += hashes[indexOfRow[row]!]!;
    this.work += facts.length * this.rows;
    return sums;
  }

  /** Those that vary, and not just as an earlier one does. */
  private distinctFacts(): Fact[] {
    const rows = Math.min(ROWS_COMPARED, this.rows);
    const splits = new Set([0]);
    const numbers = new Int32Array(2 ** 12);
    return [...this.model.catalogue.facts.values()].filter((fact) => {
      const { hashes, indexOfRow } = this.samples.column(fact, rows);
      let [split, count] = [0, 0];
      numbers.fill(0);
      for (let row = 0; row < rows; row++)
        split = (Math.imul(split, 0x01000193) + (numbers[hashes[indexOfRow[row]!]! >>> 20] ||= ++count) - 1) | 0;
      this.work += WORK.compared * rows;
      return !isWhole(fact) && !splits.has(split) && splits.add(split);
    });
  }

  /** If there are too many, a fact that comes early in the catalogue is likelier to be among them, and more so by itself. */
  private candidates(most: number): Candidate[] {
    const { features, catalogue } = this.model;
    const { situation } = catalogue;
    const keyOf = (facts: readonly Fact[]): number => facts.reduce((sum, { key }) => (sum + key) | 0, 0);
    const known = new Set(features.map(keyOf));
    const roots = [NO_FACTS, situation, ...features.filter((facts) => !facts.some(isWhole))];
    const parents = [...new Map(roots.map((facts) => [keyOf(facts), facts])).values()].map(
      (facts): Parent => ({ facts, isFeature: known.has(keyOf(facts)), hashes: this.summed(facts), gain: 0 }),
    );
    const distinct = this.distinctFacts().sort((a, b) => Number(b.isOfOption) - Number(a.isOfOption));
    const additions = [...distinct.map((fact) => [fact]), ...(situation.length > 1 ? [situation] : [])];
    const turningOn = this.needed.map(
      (slot) => new Set([...catalogue.facts.values()].filter(({ code }) => turnsOn(code, slot))),
    );
    const slow = new Set(additions.flat().filter(({ code }) => hasCall(code)));
    const all = parents.flatMap((parent) =>
      additions.flatMap((added, place) => {
        const facts = [...parent.facts, ...added];
        const isSound =
          facts.length <= MOST_FACTS &&
          turningOn.every((some) => facts.some((fact) => some.has(fact))) &&
          !added.some((fact) => parent.facts.some(({ reading }) => reading === fact.reading));
        if (!isSound || known.has(keyOf(facts))) return [];
        known.add(keyOf(facts));
        const luck = absorb(absorb(keyOf(facts), this.rows), 0) >>> 0;
        const rank =
          luck *
          (added.length > 1 ? 0 : 1 + place / 16) *
          (parent.facts.length <= 1 || parent.facts === situation ? 1 : 3);
        return [{ parent, added, cost: added.some((fact) => slow.has(fact)) ? SETTINGS.slowFact : 1, gain: 0, rank }];
      }),
    );
    return all.sort((a, b) => a.rank - b.rank).slice(0, most);
  }
}
