import { LARGEST_NUMBER } from "../../../dsl/source.ts";
import type { Operator } from "../../ir/operations.ts";
import { countBits, INTRINSICS } from "../../runtime/intrinsics.ts";
import { bodiesOf, type Instruction, readBy, type SsaFunction } from "../ssa/instructions.ts";
import { type Live, liveIn } from "../ssa/liveness.ts";
import { type AddressSpace, isComparison, isConstant, type Node, operandsOf } from "../ssa/nodes.ts";

/** The names by which generated code knows what it is given. */
export const GIVEN = {
  state: "s",
  scratch: "r",
  host: "t",
  words: "k",
  bytes: "b",
  allowance: "a",
  deepest: "d",
} as const;

const ADDRESS_SPACES: Record<AddressSpace, string> = GIVEN;
const DEEPEST_EXPRESSION = 12;
const WORD_BITS = 31;
const BIT_COUNTS = Int32Array.from({ length: 2048 }, (_, bits) => countBits(bits));

/** The only way by which anything from a game's files comes into the code. */
function numeral(value: number): string {
  if (!Number.isInteger(value)) throw new TypeError("generated code holds only whole numbers");
  return value < 0 ? `(${value})` : `${value}`;
}

/** The tables of a program, end to end: in bytes where they fit, so that more of them stay in the cache. */
export class Pools {
  readonly words: number[] = [];
  readonly bytes: number[] = [];
  private readonly starts = new Map<Int32Array, number>();

  place(values: Int32Array, { low, high }: Node): [name: string, start: number] {
    const pool = low >= 0 && high < 256 ? "bytes" : "words";
    const start = this.starts.get(values) ?? this[pool].length;
    if (!this.starts.has(values)) for (const value of values) this[pool].push(value);
    this.starts.set(values, start);
    return [GIVEN[pool], start];
  }
}

function operation(operator: Operator, a: string, b: string, isPositive: boolean): string {
  switch (operator) {
    case "is":
      return `${a}===${b}`;
    case "is not":
      return `${a}!==${b}`;
    case "+":
    case "-":
    case ">>>":
      return `${a}${operator}${b}|0`;
    case "*":
      return `Math.imul(${a},${b})`;
    case "/":
      return isPositive ? `${a}/${b}|0` : `Math.floor(${a}/${b})|0`;
    case "mod":
      return isPositive ? `${a}%${b}|0` : `floorMod(${a},${b})|0`;
    case "min":
    case "max":
      return `Math.${operator}(${a},${b})`;
    case "<":
    case "<=":
    case ">":
    case ">=":
    case "&":
    case "|":
    case "^":
    case "<<":
    case ">>":
      return `${a}${operator}${b}`;
  }
}

function unaliased(node: Node): Node {
  return node.shape.is === "narrowed" ? unaliased(node.args[0] as Node) : node;
}

/** Writes one function. A plain value that is read once, in the same loop, is written where it is read. */
export class Printer {
  readonly calls: number[] = [];
  private readonly lines: string[] = [];
  private readonly live: Live;
  private readonly readers = new Map<Node, (Instruction | undefined)[]>();
  private readonly depths = new Map<Node, number>();

  constructor(
    private readonly ssa: SsaFunction,
    private readonly pools: Pools,
  ) {
    this.live = liveIn(ssa.body);
    this.noteReaders(ssa.body);
  }

  private noteReaders(body: readonly Instruction[], loop?: Instruction): void {
    for (const instruction of body.filter((each) => this.live.instructions.has(each))) {
      for (const node of this.readIn(instruction).map(unaliased))
        this.readers.set(node, [...(this.readers.get(node)?.slice(0, 1) ?? []), loop]);
      for (const inner of bodiesOf(instruction))
        this.noteReaders(inner, instruction.is === "loop" ? instruction : loop);
    }
  }

  private readIn(instruction: Instruction): Node[] {
    if (instruction.is === "move") return this.movesOf(instruction).map(([, value]) => value);
    if (instruction.is !== "bind") return readBy(instruction);
    const { shape, args } = instruction.node;
    const isReadTwice = shape.is === "select" || shape.is === "raised";
    return shape.is === "narrowed" ? [] : isReadTwice ? [...args, args.at(-1) as Node] : args;
  }

  private movesOf({ moves }: Instruction & { is: "move" }): [Node, Node][] {
    return moves.filter(([variable, value]) => this.live.nodes.has(variable) && unaliased(value) !== variable);
  }

  private value(given: Node): string {
    const node = unaliased(given);
    if (isConstant(node)) return numeral(node.low);
    return this.depths.has(node) ? `(${this.expression(node)})` : `v${node.id}`;
  }

  private test(given: Node): string {
    const node = unaliased(given);
    return this.depths.has(node) ? this.expression(node, true) : this.value(node);
  }

  /** A guard's test always goes the same way, so a jump for each part of it is cheaper than adding the parts up. */
  private failure(given: Node): string {
    const node = unaliased(given);
    const sides = this.depths.has(node) ? operandsOf(node, "|") : undefined;
    return sides ? sides.map((side) => `(${this.failure(side)})`).join("||") : this.test(node);
  }

  private expression(node: Node, isTest = false): string {
    const { shape } = node;
    const args = node.args.map((arg) => this.value(arg));
    const [a = "", b = "", c = ""] = args;
    switch (shape.is) {
      case "operate": {
        const isPositive = node.args.every(({ low }) => low >= 0);
        const text = operation(shape.operator, a, b, isPositive);
        return isComparison(shape.operator) && !isTest ? `(${text})|0` : text;
      }
      case "checked":
        if (shape.operator === "mod") return `floorMod(${a},${b})`;
        return shape.operator === "/" ? `Math.floor(${a}/${b})` : `${a}${shape.operator}${b}`;
      case "raised":
        return `${a}|(${a}===0)`;
      case "limit":
        return GIVEN[shape.name];
      case "select":
        return `${c}^(${b}^${c})&(0-${a}|0)`;
      case "table": {
        const { values, first } = shape;
        if (node.ones === 1 && first >= 0 && first + values.length <= WORD_BITS && node.lookup)
          return `${numeral(values.reduce((bits, value, place) => bits | (value << (first + place)), 0))}>>${a}&1`;
        const [pool, start] = this.pools.place(values, node);
        return start === first ? `${pool}[${a}]` : `${pool}[${a}+${numeral(start - first)}|0]`;
      }
      case "load":
        return `${ADDRESS_SPACES[shape.memory]}[${a}]`;
      case "intrinsic": {
        const { takes } = INTRINSICS[shape.intrinsic];
        const { ones } = node.args[0] ?? node;
        if (shape.intrinsic === "countBits" && ones >= 0 && ones < BIT_COUNTS.length)
          return `${GIVEN.bytes}[${a}+${this.pools.place(BIT_COUNTS, node)[1]}|0]`;
        return `${shape.intrinsic}(${[...(takes ? [GIVEN[takes]] : []), ...args].join()})`;
      }
      case "call":
        this.calls.push(shape.callee);
        return `f${shape.callee}(${args.join()})|0`;
      case "constant":
      case "variable":
      case "narrowed":
        throw new Error(`a ${shape.is} is never worked out`);
    }
  }

  private bind(node: Node, loop: Instruction | undefined): void {
    const { shape, id } = node;
    if (shape.is === "narrowed") return;
    const readers = this.readers.get(node) ?? [];
    const depth = 1 + Math.max(0, ...node.args.map((arg) => this.depths.get(unaliased(arg)) ?? 0));
    const isPlain = ["operate", "select", "table", "raised", "limit"].includes(shape.is);
    if (isPlain && readers.length === 1 && readers[0] === loop && depth <= DEEPEST_EXPRESSION) {
      this.depths.set(node, depth);
    } else if (shape.is === "checked") {
      const fits = `v${id}<=${LARGEST_NUMBER}&&v${id}>=-${LARGEST_NUMBER}`;
      this.lines.push(`var v${id}=${this.expression(node)};if(!(${fits}))giveUp(${node.site ?? ""});v${id}|=0;`);
    } else {
      this.lines.push(`${readers.length > 0 ? `var v${id}=` : ""}${this.expression(node)};`);
    }
  }

  /** Every value is read before any variable is written, since a loop's turn may swap two. */
  private move(moves: [Node, Node][]): void {
    const values = moves.map(([, value]) => this.value(value));
    const last = values.length - 1;
    const read = values.slice(0, -1).map((value, index) => `m${index}=${value}`);
    const written = moves.map(([{ id }], index) => `v${id}=${index === last ? values[last] : `m${index}`}`).reverse();
    if (moves.length > 0) this.lines.push(`var ${[...read, ...written].join()};`);
  }

  private nested(opening: string, body: readonly Instruction[], loop: Instruction | undefined): void {
    this.lines.push(`${opening}{`);
    this.statements(body, loop);
  }

  private statements(body: readonly Instruction[], loop: Instruction | undefined): void {
    for (const instruction of body) if (this.live.instructions.has(instruction)) this.instruction(instruction, loop);
    this.lines.push("}");
  }

  private instruction(instruction: Instruction, loop: Instruction | undefined): void {
    const { lines } = this;
    switch (instruction.is) {
      case "bind":
        return this.bind(instruction.node, loop);
      case "move":
        return this.move(this.movesOf(instruction));
      case "guard":
        return void lines.push(`if(${this.failure(instruction.failed)})giveUp(${instruction.site ?? ""});`);
      case "store": {
        const { memory, address, value } = instruction;
        return void lines.push(`${ADDRESS_SPACES[memory]}[${this.value(address)}]=${this.value(value)};`);
      }
      case "if":
        this.nested(`if(${this.test(instruction.condition)})`, instruction.body, loop);
        if (instruction.otherwise.some((each) => this.live.instructions.has(each)))
          this.nested("else", instruction.otherwise, loop);
        return;
      case "switch":
        lines.push(`switch(${this.value(instruction.on)}){`);
        for (const { values, body } of instruction.cases)
          this.nested(values.map((value) => `case ${numeral(value)}:`).join(""), body, loop);
        return void lines.push("}");
      case "block":
        return this.nested(`l${instruction.label}:`, instruction.body, loop);
      case "loop":
        return this.nested("for(;;)", instruction.body, instruction);
      case "leave":
        return void lines.push(`break l${instruction.block.label};`);
      case "return":
        return void lines.push(`return ${this.value(instruction.value)};`);
    }
  }

  print(): string {
    const { number, parameters, body } = this.ssa;
    const names = parameters.map(({ id }) => `v${id}`);
    // Unless V8 is told that an argument is whole, it multiplies by way of a float.
    this.lines.push(`function f${number}(${names.join()}){${names.map((name) => `${name}|=0;`).join("")}`);
    this.statements(body, undefined);
    return this.lines.join("\n");
  }
}
