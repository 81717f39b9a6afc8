import type { Catalogue, Fact } from "../features/catalogue.ts";
import type { Rows, Standpoint } from "../features/standpoint.ts";
import { type Batch, BatchReader } from "./batch-reader.ts";

/** A hash for each row. For a fact of the context, rows share their sample's. */
export interface Column {
  hashes: Int32Array;
  indexOfRow: Int32Array;
}

/** Every fact of a catalogue, written down at many decisions or positions, with how each row's score should have been nudged. */
export class Samples {
  readonly nudges: number[] = [];
  /** The game that each row was met in. */
  readonly games: number[] = [];
  count = 0;
  private readonly reader: BatchReader;
  private readonly batches: Batch[] = [];
  private readonly sampleOfRow: number[] = [];
  private indexes?: { ofContext: Int32Array; ofOption: Int32Array };

  constructor(catalogue: Catalogue) {
    this.reader = new BatchReader(catalogue);
  }

  /** Gives the number of the first row. */
  record(at: Standpoint, rows: Rows, game: number): number {
    const { reader } = this;
    const first = this.nudges.length;
    for (let row = 0; row < rows.count; row++) {
      this.nudges.push(0);
      this.games.push(game);
      this.sampleOfRow.push(this.count);
    }
    this.count++;
    if (reader.add(at, rows)) this.batches.push(reader.read());
    at.work += reader.work.once + rows.count * reader.work.perRow;
    return first;
  }

  /** Of at least the first so many rows. Ask only once the recording is over. */
  column(fact: Fact, rows = this.nudges.length): Column {
    const { reader, batches } = this;
    if (!this.indexes) batches.push(reader.read());
    const indexes = (this.indexes ??= {
      ofContext: new Int32Array(this.sampleOfRow),
      ofOption: new Int32Array(this.nudges.length).map((_, row) => row),
    });
    const [place, indexOfRow] = fact.isOfOption
      ? [reader.own.indexOf(fact), indexes.ofOption]
      : [reader.shared.indexOf(fact), indexes.ofContext];
    const hashes = new Int32Array(rows === 0 ? 0 : indexOfRow[rows - 1]! + 1);
    for (let [batch, filled] = [0, 0]; filled < hashes.length; batch++) {
      const { own, shared, rows: rowCount, positions } = batches[batch]!;
      const [all, count] = fact.isOfOption ? [own, rowCount] : [shared, positions];
      hashes.set(all.subarray(place * count, place * count + Math.min(count, hashes.length - filled)), filled);
      filled += count;
    }
    return { hashes, indexOfRow };
  }
}
