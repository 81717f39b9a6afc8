import { keyOfName } from "../../../../interpreter/runtime.ts";
import type { Catalogue, Fact } from "./catalogue.ts";
import { FactReader } from "./reader.ts";
import type { Rows, Standpoint } from "./standpoint.ts";

/** A feature is a few facts taken together, by their names. Each way that they can stand has a weight of its own. */
export type Feature = string[];

const WEIGHT_BITS = 18;
/** All of a bot's weights lie in one table, at the hashes of their features. */
export const WEIGHTS = 2 ** WEIGHT_BITS;

export const MOST_OPTION_FACTS = 3;
const WORK_PER_WEIGHT = 4;

/** The weights that were last looked up, row by row. While a game is learnt from, they are kept until its end. */
export class Trail {
  cells = new Int32Array(1024);
  length = 0;

  reserve(count: number): void {
    if (this.length + count <= this.cells.length) return;
    const cells = new Int32Array(2 * (this.length + count));
    cells.set(this.cells);
    this.cells = cells;
  }
}

/** Scores rows, each as a sum of one weight for each feature. Features whose facts the rules no longer have are left out. */
export class Model {
  readonly features: Fact[][];
  private readonly key: number;
  private readonly reader: FactReader;
  /** The slots of each feature's facts of the context, each run ending in 0. */
  private readonly contextSlots: Int32Array;
  private readonly optionSlots: Int32Array;
  private readonly sums: Int32Array;

  constructor(
    readonly id: string,
    readonly catalogue: Catalogue,
    features: readonly Feature[],
  ) {
    const found = features.map((names) => names.map((name) => catalogue.facts.get(name)));
    this.features = found.filter((facts): facts is Fact[] => facts.every(Boolean));
    this.key = keyOfName(id);
    this.reader = new FactReader([...new Set(this.features.flat())], catalogue.program.players);
    const slotsOf = (facts: Fact[], isOfOption: boolean): number[] =>
      facts.filter(({ reading }) => reading.isOfOption === isOfOption).map(({ slot }) => slot);
    this.contextSlots = Int32Array.from(this.features.flatMap((facts) => [...slotsOf(facts, false), 0]));
    this.optionSlots = Int32Array.from(
      this.features.flatMap((facts) => [...slotsOf(facts, true), 0, 0, 0].slice(0, MOST_OPTION_FACTS)),
    );
    this.sums = new Int32Array(this.features.length);
  }

  /** Writes each row's score, and adds the weights' cells to the trail. */
  score(at: Standpoint, rows: Rows, weights: Float32Array, scores: Float64Array, trail: Trail): void {
    const { reader, contextSlots, optionSlots, sums } = this;
    const { hashes } = at;
    const width = sums.length;
    trail.reserve(rows.count * width);
    const { cells } = trail;
    let { length } = trail;
    reader.readContext(at);
    for (let feature = 0, next = 0; feature < width; feature++) {
      let sum = this.key;
      for (let slot = contextSlots[next++]!; slot !== 0; slot = contextSlots[next++]!) sum = (sum + hashes[slot]!) | 0;
      sums[feature] = sum;
    }
    for (let row = 0; row < rows.count; row++) {
      reader.readRow(at, rows, row);
      let score = 0;
      for (let feature = 0, next = 0; feature < width; feature++, next += MOST_OPTION_FACTS) {
        const own = hashes[optionSlots[next]!]! + hashes[optionSlots[next + 1]!]! + hashes[optionSlots[next + 2]!]!;
        const cell = (sums[feature]! + own) >>> (32 - WEIGHT_BITS);
        cells[length++] = cell;
        score += weights[cell]!;
      }
      scores[row] = score;
    }
    trail.length = length;
    at.work += WORK_PER_WEIGHT * width * (rows.count + 1);
  }
}
