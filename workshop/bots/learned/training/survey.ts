import type { Catalogue, Fact } from "../features/catalogue.ts";
import { FACT } from "../features/catalogues.ts";
import { type Feature, MOST_OPTION_FACTS, type Model } from "../features/model.ts";
import { FactReader } from "../features/reader.ts";
import type { Rows, Standpoint } from "../features/standpoint.ts";
import { SETTINGS } from "./settings.ts";

/**
 * How features are found. For a while, every fact is written down at each decision, and then how each option's score
 * should have been nudged. A feature is worth adding if the nudges in its cells agree more than luck would have them:
 *
 *     gain = Σ over cells of (G² − V) / V      G is a cell's sum of nudges, and V the sum of the squares of each game's
 *
 * The candidates are the features that the model has, each with one more fact.
 */

const CELL_BITS = 12;
const MOST_FACTS = 6;
const MOST_NUMBERS = 4_000_000;
const WORK_PER_ROW = 4;
/** Facts that split the first so many rows alike are taken to be the same. */
const ROWS_COMPARED = 1500;

/** For each cell: G, V, the sum in the game that last came to it, and that game. */
const tally = new Float64Array(4 << CELL_BITS);

interface Candidate {
  parent: Parent;
  added: Fact[];
  gain: number;
}

interface Parent {
  facts: Fact[];
  /** The sum of its facts' hashes, row by row. */
  hashes: Int32Array;
  gain: number;
}

export interface Finding {
  feature: Feature;
  gain: number;
}

function grown(numbers: Int32Array, length: number): Int32Array {
  if (length <= numbers.length) return numbers;
  const larger = new Int32Array(2 * length);
  larger.set(numbers);
  return larger;
}

function namesOf(facts: readonly Fact[]): Feature {
  return facts.map(({ name }) => name).sort();
}

export class Survey {
  /** What each row's score should have been nudged by. */
  readonly nudges: number[] = [];
  work = 0;
  private readonly catalogue: Catalogue;
  private readonly reader: FactReader;
  private readonly contextFacts: Fact[];
  private readonly optionFacts: Fact[];
  private contexts: Int32Array = new Int32Array(0);
  private options: Int32Array = new Int32Array(0);
  private samples = 0;
  private readonly sampleOfRow: number[] = [];
  private readonly gameOfRow: number[] = [];

  constructor(
    readonly model: Model,
    /** Whether a feature is of no use without a fact that tells the rows apart. */
    private readonly needsOption: boolean,
  ) {
    this.catalogue = model.catalogue;
    const facts = [...this.catalogue.facts.values()];
    this.optionFacts = facts.filter(({ reading }) => reading.isOfOption);
    this.contextFacts = facts.filter(({ reading }) => !reading.isOfOption);
    this.reader = new FactReader(facts, this.catalogue.program.players);
  }

  /** Gives the number of the first row, or -1 if there is no more room. */
  record(at: Standpoint, rows: Rows, game: number): number {
    const { contextFacts, optionFacts, reader, samples } = this;
    const first = this.nudges.length;
    if (samples * contextFacts.length + first * optionFacts.length > MOST_NUMBERS) return -1;
    const contexts = (this.contexts = grown(this.contexts, (samples + 1) * contextFacts.length));
    const options = (this.options = grown(this.options, (first + rows.count) * optionFacts.length));
    reader.readContext(at);
    for (let fact = 0; fact < contextFacts.length; fact++)
      contexts[samples * contextFacts.length + fact] = at.hashes[contextFacts[fact]!.slot]!;
    for (let row = 0; row < rows.count; row++) {
      reader.readRow(at, rows, row);
      for (let fact = 0; fact < optionFacts.length; fact++)
        options[(first + row) * optionFacts.length + fact] = at.hashes[optionFacts[fact]!.slot]!;
      this.nudges.push(0);
      this.sampleOfRow.push(samples);
      this.gameOfRow.push(game);
    }
    this.samples++;
    return first;
  }

  /** The best few new features, each judged on what those before it leave unexplained. */
  findings(work: number, most: number): Finding[] {
    const rows = this.nudges.length;
    if (rows === 0 || most <= 0) return [];
    const [nudges, games] = [Float64Array.from(this.nudges), Int32Array.from(this.gameOfRow)];
    const columns = new Map<Fact, Int32Array>();
    const columnOf = (fact: Fact): Int32Array =>
      columns.get(fact) ?? columns.set(fact, this.column(fact, rows)).get(fact)!;
    const summed = (facts: readonly Fact[]): Int32Array => {
      const sums = new Int32Array(rows);
      for (const column of facts.map(columnOf)) for (let row = 0; row < rows; row++) sums[row]! += column[row]!;
      return sums;
    };
    const bundles = new Map<Fact[], Int32Array>();
    const addedBy = ({ added }: Candidate): Int32Array =>
      added.length === 1 ? columnOf(added[0]!) : (bundles.get(added) ?? bundles.set(added, summed(added)).get(added)!);
    const nothing = new Int32Array(rows);
    const parents = this.parents().map((facts) => ({ facts, hashes: summed(facts), gain: 0 }));
    const judged = (candidates: Candidate[], count: number): Candidate[] => {
      for (const parent of new Set(candidates.map((each) => each.parent)))
        parent.gain = Math.max(0, gainOf(parent.hashes, nothing, nudges, games, count).gain);
      for (const each of candidates) {
        const { gain, spread } = gainOf(each.parent.hashes, addedBy(each), nudges, games, count);
        each.gain =
          gain - (this.has(each.parent.facts) ? each.parent.gain : 0) - SETTINGS.significance * spread * (count / rows);
      }
      this.work += candidates.length * (WORK_PER_ROW * count + (4 << CELL_BITS));
      return candidates.sort((a, b) => b.gain - a.gain);
    };
    let candidates = this.candidates(parents);
    const affordable = (): number =>
      Math.min(rows, Math.ceil(work / 3 / WORK_PER_ROW / Math.max(1, candidates.length)));
    for (let count = affordable(); count < rows; count = affordable())
      candidates = judged(candidates, count).slice(0, Math.floor(candidates.length / 5));
    const findings: Finding[] = [];
    while (findings.length < most) {
      const [best, ...rest] = judged(candidates, rows);
      if (!best || best.gain <= SETTINGS.significance) break;
      findings.push({ feature: namesOf([...best.parent.facts, ...best.added]), gain: best.gain });
      explain(best.parent.hashes, addedBy(best), nudges);
      candidates = rest.slice(0, 24);
    }
    return findings;
  }

  /** Whether a fact has so few values that each is met often. */
  isNarrow(name: string): boolean {
    const fact = this.catalogue.facts.get(name);
    return fact !== undefined && new Set(this.column(fact, this.nudges.length)).size < 0.4 * this.samples;
  }

  private has(facts: readonly Fact[]): boolean {
    return this.model.features.some(
      (feature) => feature.length === facts.length && facts.every((fact) => feature.includes(fact)),
    );
  }

  private column(fact: Fact, rows: number): Int32Array {
    const { contextFacts, optionFacts, contexts, options, sampleOfRow } = this;
    const column = new Int32Array(rows);
    const [ofOption, ofContext] = [optionFacts.indexOf(fact), contextFacts.indexOf(fact)];
    if (ofOption >= 0) for (let row = 0; row < rows; row++) column[row] = options[row * optionFacts.length + ofOption]!;
    else
      for (let row = 0; row < rows; row++) column[row] = contexts[sampleOfRow[row]! * contextFacts.length + ofContext]!;
    this.work += 3 * rows;
    return column;
  }

  /** Those that vary, and not just as an earlier one does. */
  private distinctFacts(): Fact[] {
    const rows = Math.min(ROWS_COMPARED, this.nudges.length);
    const splits = new Set([0]);
    return [...this.catalogue.facts.values()].filter((fact) => {
      const firsts = new Map<number, number>();
      let split = 0;
      for (const hash of this.column(fact, rows)) {
        if (!firsts.has(hash)) firsts.set(hash, firsts.size);
        split = (Math.imul(split, 0x01000193) + firsts.get(hash)!) | 0;
      }
      this.work += 20 * rows;
      return fact.name !== FACT.table && fact.name !== FACT.history && !splits.has(split) && splits.add(split);
    });
  }

  private parents(): Fact[][] {
    const { situation } = this.catalogue;
    const isWhole = ({ name }: Fact): boolean => name === FACT.table || name === FACT.history;
    const own = this.model.features.filter((facts) => facts.length > 0 && !facts.some(isWhole));
    return [[], ...(situation.length > 0 ? [situation] : []), ...own];
  }

  private candidates(parents: Parent[]): Candidate[] {
    const { situation } = this.catalogue;
    const additions = [...this.distinctFacts().map((fact) => [fact]), ...(situation.length > 1 ? [situation] : [])];
    const keyOf = (facts: readonly Fact[]): number => facts.reduce((sum, { key }) => (sum + key) | 0, 0);
    const tried = new Set(this.model.features.map(keyOf));
    return parents.flatMap((parent) =>
      additions.flatMap((added) => {
        const facts = [...parent.facts, ...added];
        const ofOption = facts.filter(({ reading }) => reading.isOfOption).length;
        const isSound =
          facts.length <= MOST_FACTS &&
          ofOption <= MOST_OPTION_FACTS &&
          (ofOption > 0 || !this.needsOption) &&
          !added.some((fact) => parent.facts.some(({ reading }) => reading === fact.reading));
        return isSound && !tried.has(keyOf(facts)) && tried.add(keyOf(facts)) ? [{ parent, added, gain: 0 }] : [];
      }),
    );
  }
}

/** Also gives the standard deviation that the gain would have by luck alone. */
function gainOf(
  one: Int32Array,
  other: Int32Array,
  nudges: Float64Array,
  games: Int32Array,
  rows: number,
): { gain: number; spread: number } {
  tally.fill(0);
  for (let row = 0; row < rows; row++) {
    const cell = ((one[row]! + other[row]!) >>> (32 - CELL_BITS)) << 2;
    const [nudge, game] = [nudges[row]!, games[row]!];
    const before = tally[cell + 2]! * Number(tally[cell + 3] === game);
    tally[cell]! += nudge;
    tally[cell + 1]! += nudge * (nudge + 2 * before);
    tally[cell + 2] = before + nudge;
    tally[cell + 3] = game;
  }
  let [gain, variance] = [0, 0];
  for (let cell = 0; cell < tally.length; cell += 4) {
    const squares = tally[cell + 1]!;
    if (squares <= 0) continue;
    const weight = 1 / (squares + SETTINGS.damping);
    gain += (tally[cell]! * tally[cell]! - squares) * weight;
    variance += 2 * squares * weight * squares * weight;
  }
  return { gain, spread: Math.sqrt(variance) };
}

/** Takes away from the nudges what a feature would learn of them. */
function explain(one: Int32Array, other: Int32Array, nudges: Float64Array): void {
  const cellOf = (row: number): number => ((one[row]! + other[row]!) >>> (32 - CELL_BITS)) << 2;
  tally.fill(0);
  for (let row = 0; row < nudges.length; row++) {
    tally[cellOf(row)]! += nudges[row]!;
    tally[cellOf(row) + 1]! += Math.abs(nudges[row]!);
  }
  for (let row = 0; row < nudges.length; row++)
    if (nudges[row] !== 0) nudges[row]! -= (Math.abs(nudges[row]!) * tally[cellOf(row)]!) / tally[cellOf(row) + 1]!;
}
