import type { Catalogue, Fact } from "../features/catalogue.ts";
import { type Formula, formulasIn, OPERATORS, type Operator, type Reading } from "../features/formula.ts";
import { generate, readingsOf } from "../features/reader.ts";
import { GIVEN, type Rows, Standpoint } from "../features/standpoint.ts";

/**
 * Reads every fact of a catalogue at a batch of copied positions, one operation at a time across all of them. That needs
 * no code of its own, which for so many facts would take V8 longer to compile than it would ever save.
 */

const BATCH = { mostNumbers: 2 ** 17, mostPositions: 64 };
const WORK = { perOperation: 1.5, perCall: 60, perCopied: 1 / 16 };

type Loop = (left: Int32Array, right: Int32Array, count: number) => void;

const loops = new Map<Operator, Loop>();

/** It leaves its results in `left`. */
function loopOf(operator: Operator): Loop {
  const { run, text } = OPERATORS[operator];
  const plainly: Loop = (left, right, count) => {
    for (let index = 0; index < count; index++) left[index] = run(left[index]!, right[index]!);
  };
  if (!loops.has(operator))
    loops.set(operator, generate<Loop>(`(a,b,n)=>{for(let i=0;i<n;i++)a[i]=${text("a[i]", "b[i]")}}`, []) ?? plainly);
  return loops.get(operator)!;
}

/** The elements that formulas are worked out for: a batch's positions, or all their rows. */
interface Lane {
  count: number;
  /** For each element, its position in the batch, and its row there. */
  owners: Int32Array;
  rows: Int32Array;
  words: Int32Array;
  /** By the slot of each reading. */
  values: (Int32Array | undefined)[];
  spare: Int32Array[];
}

/** The hashes of each fact, end to end. */
export interface Batch {
  positions: number;
  rows: number;
  shared: Int32Array;
  own: Int32Array;
}

export class BatchReader {
  readonly shared: Fact[];
  readonly own: Fact[];
  /** For each position. */
  readonly work: { once: number; perRow: number };
  private readonly readings: Reading[];
  private readonly size: number;
  private readonly states: Int32Array;
  private readonly standpoints: Standpoint[];
  private positions = 0;
  private held = {
    owners: [] as number[],
    rows: [] as number[],
    values: [] as number[],
    words: [] as number[],
    holders: [] as number[],
  };

  constructor({ facts, program }: Catalogue) {
    const size = (this.size = program.layout.size);
    const most = Math.max(1, Math.min(BATCH.mostPositions, Math.floor(BATCH.mostNumbers / size)));
    this.shared = [...facts.values()].filter(({ isOfOption }) => !isOfOption);
    this.own = [...facts.values()].filter(({ isOfOption }) => isOfOption);
    this.readings = readingsOf([...facts.values()]);
    const work = (facts: Fact[], isOfOption: boolean): number =>
      [
        ...facts.map(({ code }) => code),
        ...this.readings.filter((each) => each.isOfOption === isOfOption).map(({ formula = 0 }) => formula),
      ]
        .flatMap((formula) => formulasIn(formula))
        .reduce<number>(
          (total, part) => total + (typeof part !== "number" && part.is === "call" ? WORK.perCall : WORK.perOperation),
          0,
        );
    this.work = {
      once: Math.ceil(size * WORK.perCopied + work(this.shared, false)),
      perRow: Math.ceil(work(this.own, true)),
    };
    this.states = new Int32Array(most * size);
    this.standpoints = Array.from(
      { length: most },
      (_, place) => new Standpoint({ program, state: this.states.subarray(place * size, (place + 1) * size) }),
    );
  }

  /** Says whether the batch is now full. */
  add(at: Standpoint, rows: Rows): boolean {
    const { held } = this;
    const copy = this.standpoints[this.positions]!;
    copy.state.set(at.state);
    copy.moveTo(at.seat);
    for (let row = 0; row < rows.count; row++) {
      held.owners.push(this.positions);
      held.rows.push(row);
      held.values.push(rows.values[row]!);
      held.words.push(rows.words[row]!);
      held.holders.push(rows.holders[row]!);
    }

    return ++this.positions === this.standpoints.length;
  }

  /** Empties the batch. */
  read(): Batch {
    const { held, positions, standpoints } = this;
    const lane = (owners: Int32Array, rows: Int32Array, words: Int32Array): Lane => ({
      count: owners.length,
      owners,
      rows,
      words,
      values: [],
      spare: [],
    });
    const nothing = new Int32Array(positions);
    const context = lane(
      nothing.map((_, place) => place),
      nothing,
      nothing,
    );
    const options = lane(new Int32Array(held.owners), new Int32Array(held.rows), new Int32Array(held.words));
    context.values[GIVEN.seat] = context.owners.map((place) => standpoints[place]!.seat);
    context.values[GIVEN.me] = context.owners.map((place) => standpoints[place]!.seat + 1);
    options.values[GIVEN.option] = new Int32Array(held.values);
    options.values[GIVEN.holder] = new Int32Array(held.holders);
    const batch = {
      positions,
      rows: options.count,
      shared: this.hashes(this.shared, context, context),
      own: this.hashes(this.own, options, context),
    };
    for (const list of Object.values(held)) list.length = 0;

    this.positions = 0;
    return batch;
  }

  private hashes(facts: readonly Fact[], lane: Lane, context: Lane): Int32Array {
    const { count, words } = lane;
    const readings = this.readings.filter(({ isOfOption }) => isOfOption === (lane !== context));
    const numbers = new Int32Array((facts.length + readings.length + 1) * count);
    readings.forEach(({ slot, formula = 0 }, place) => {
      const values = (lane.values[slot] = numbers.subarray(
        (facts.length + 1 + place) * count,
        (facts.length + 2 + place) * count,
      ));
      this.fill(values, formula, lane, context, 0);
    });
    const codes = numbers.subarray(facts.length * count, (facts.length + 1) * count);
    facts.forEach(({ code, key, offset }, place) => {
      this.fill(codes, code, lane, context, 0);
      for (let index = 0; index < count; index++)
        numbers[place * count + index] = Math.imul(words[index] || codes[index]!, key) + offset;
    });

    return numbers.slice(0, facts.length * count);
  }

  private valuesOf({ slot }: Reading, lane: Lane, context: Lane): Int32Array {
    return (lane.values[slot] ??= lane.owners.map((owner) => context.values[slot]![owner]!));
  }

  private fill(out: Int32Array, formula: Formula, lane: Lane, context: Lane, depth: number): void {
    const { count, owners } = lane;
    const { states, size } = this;
    if (typeof formula === "number") return void out.fill(formula);
    switch (formula.is) {
      case "reading":
        return out.set(this.valuesOf(formula, lane, context));
      case "state":
        this.fill(out, formula.at, lane, context, depth);
        for (let index = 0; index < count; index++) out[index] = states[owners[index]! * size + out[index]!]!;
        return;
      case "table": {
        const { values } = formula;
        this.fill(out, formula.index, lane, context, depth);
        for (let index = 0; index < count; index++) out[index] = values[out[index]!]!;
        return;
      }
      case "operate": {
        const right = (lane.spare[depth] ??= new Int32Array(count));
        this.fill(out, formula.left, lane, context, depth);
        this.fill(right, formula.right, lane, context, depth + 1);
        return loopOf(formula.operator)(out, right, count);
      }
      case "call":
        return this.fillByCalls(out, formula, lane, context);
    }
  }

  private fillByCalls(
    out: Int32Array,
    { needs, run }: Extract<Formula, { is: "call" }>,
    lane: Lane,
    context: Lane,
  ): void {
    const { count, owners, rows, words } = lane;
    const columns = needs.map((need) => this.valuesOf(need, lane, context));
    for (let index = 0; index < count; index++) {
      const at = this.standpoints[owners[index]!]!;
      for (let need = 0; need < needs.length; need++) at.values[needs[need]!.slot] = columns[need]![index]!;
      at.position = rows[index]!;
      out[index] = words[index] === 0 ? run(at) : 0;
    }
  }
}
