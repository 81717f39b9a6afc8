import { CODING, type Fact, type Reading } from "./catalogue.ts";
import { GIVEN, type Rows, type Standpoint } from "./standpoint.ts";

const WORK = { reading: 8, fact: 4 };

function scrambled(value: number): number {
  const bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  return Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
}

/** Keeps a number's sign and its first few binary digits. */
function rounded(value: number, digits: number): number {
  const size = Math.abs(value) >>> 0;
  const dropped = Math.max(0, 32 - Math.clz32(size) - digits);
  const kept = (size >>> dropped) << dropped;
  return value < 0 ? -kept : kept;
}

/** Works out some facts that all go with the option, or that all do not. */
class Stage {
  readonly work: number;
  private readonly reads: ((at: Standpoint) => number)[];
  private readonly slots: Int32Array;

  constructor(
    private readonly facts: readonly Fact[],
    readings: readonly Reading[],
    private readonly players: number,
  ) {
    this.reads = readings.map(({ read }) => read as (at: Standpoint) => number);
    this.slots = Int32Array.from(readings, ({ slot }) => slot);
    this.work = WORK.reading * readings.length + WORK.fact * facts.length;
  }

  read(at: Standpoint): void {
    const { reads, slots, facts } = this;
    const { values, hashes, seat } = at;
    for (let index = 0; index < reads.length; index++) values[slots[index]!] = reads[index]!(at);
    for (let index = 0; index < facts.length; index++) {
      const fact = facts[index]!;
      const { coding } = fact;
      let code = values[fact.reading.slot]!;
      if (coding === CODING.named) code = fact.names[code]!;
      else if (coding === CODING.fine) code = rounded(code, 4);
      else if (coding === CODING.coarse) code = rounded(code, 2);
      else if (coding === CODING.isMe) code = code && (code === seat + 1 ? 1 : 2);
      else if (coding === CODING.seat) code = code && (code > seat ? code - seat : code + this.players - seat);
      hashes[fact.slot] = scrambled(code ^ fact.key);
    }
  }

  /** Of a word, nothing is known but which word it is. */
  readWord({ hashes }: Standpoint, word: number): void {
    const { facts } = this;
    for (let index = 0; index < facts.length; index++) hashes[facts[index]!.slot] = scrambled(word ^ facts[index]!.key);
  }
}

/** Puts the hashes of some facts in a standpoint: first those of the context, and then those of one row at a time. */
export class FactReader {
  private readonly context: Stage;
  private readonly option: Stage;

  constructor(facts: readonly Fact[], players: number) {
    const needed = new Set(facts.map(({ reading }) => reading));
    for (const { needs } of needed) for (const need of needs) needed.add(need);
    const readings = [...needed].filter(({ read }) => read).sort((a, b) => a.slot - b.slot);
    const stage = (isOfOption: boolean): Stage =>
      new Stage(
        facts.filter(({ reading }) => reading.isOfOption === isOfOption),
        readings.filter((reading) => reading.isOfOption === isOfOption),
        players,
      );
    [this.context, this.option] = [stage(false), stage(true)];
  }

  readContext(at: Standpoint): void {
    this.context.read(at);
    at.work += this.context.work;
  }

  readRow(at: Standpoint, rows: Rows, row: number): void {
    const word = rows.words[row]!;
    if (word !== 0) return this.option.readWord(at, word);
    at.values[GIVEN.option] = rows.values[row]!;
    at.values[GIVEN.holder] = rows.holders[row]!;
    at.position = row;
    this.option.read(at);
    at.work += this.option.work;
  }
}
