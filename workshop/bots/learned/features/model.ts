import { keyOfName } from "../../../../interpreter/runtime.ts";
import type { Catalogue, Fact } from "./catalogue.ts";
import { type Reader, readerOf } from "./reader.ts";
import type { Rows, Standpoint } from "./standpoint.ts";

/** A feature is a few facts taken together, by their names. Each way that they can stand has a weight of its own. */
export type Feature = string[];

export { WEIGHTS } from "./reader.ts";

const MOST_MODELS_KEPT = 32;

const kept = new WeakMap<Catalogue, Map<string, Model>>();

/** The cells that were last looked up, row by row. While a game is learnt from, they are kept until its end. */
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
  private readonly reader: Reader;

  private constructor(
    readonly id: string,
    readonly catalogue: Catalogue,
    features: readonly Feature[],
    isGenerated: boolean,
  ) {
    const found = features.map((names) => names.map((name) => catalogue.facts.get(name)));
    this.features = found.filter((facts): facts is Fact[] => facts.every(Boolean));
    this.reader = readerOf({ key: keyOfName(id), isCritic: catalogue.isAllSeeing }, this.features, isGenerated);
  }

  /** The last few are kept, because generated code takes a while to get fast. */
  static of(id: string, catalogue: Catalogue, features: readonly Feature[], isGenerated: boolean): Model {
    const models = kept.get(catalogue) ?? new Map<string, Model>();
    const key = JSON.stringify([isGenerated, features]);
    const model = models.get(key) ?? new Model(id, catalogue, features, isGenerated);
    models.delete(key);
    kept.set(catalogue, models.set(key, model));
    if (models.size > MOST_MODELS_KEPT) models.delete(models.keys().next().value as string);
    return model;
  }

  /** Writes each row's score, and adds the weights' cells to the trail. */
  score(at: Standpoint, rows: Rows, weights: Float32Array, scores: Float64Array, trail: Trail): void {
    const { read, work } = this.reader;
    const { count } = rows;
    const width = this.features.length;
    trail.reserve(count * width);
    read(at, rows, weights, scores, trail.cells, trail.length);
    trail.length += count * width;
    at.work += work.once + count * work.perRow;
  }
}
