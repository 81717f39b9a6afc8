import { LARGEST_NUMBER } from "../../../dsl/source/limits.ts";
import { type Operator } from "../../ir/operations.ts";
import { countBits, HELPERS } from "../helpers.ts";
import { type Live, liveIn } from "./liveness.ts";
import { isComparison, isConstant, type Memory, type Node } from "./nodes.ts";
import { bodiesOf, type Routine, readBy, type Statement } from "./statements.ts";

/** The names by which generated code knows what it is given. */
export const GIVEN = {
  state: "s",
  scratch: "r",
  table: "t",
  words: "k",
  bytes: "b",
  allowance: "a",
  deepest: "d",
} as const;

const MEMORIES: Record<Memory, string> = GIVEN;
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
    default:
      return `${a}${operator}${b}`;
  }
}

function unaliased(node: Node): Node {
  return node.shape.is === "narrowed" ? unaliased(node.args[0] as Node) : node;
}

/** Writes one function. A plain value that is read once, in the same loop, is written where it is read. */
class Printer {
  readonly calls: number[] = [];
  private readonly lines: string[] = [];
  private readonly live: Live;
  private readonly readers = new Map<Node, (Statement | undefined)[]>();
  private readonly depths = new Map<Node, number>();

  constructor(
    private readonly routine: Routine,
    private readonly pools: Pools,
  ) {
    this.live = liveIn(routine.body);
    this.noteReaders(routine.body);
  }

  private noteReaders(body: readonly Statement[], loop?: Statement): void {
    for (const statement of body.filter((each) => this.live.statements.has(each))) {
      for (const node of this.readIn(statement).map(unaliased))
        this.readers.set(node, [...(this.readers.get(node)?.slice(0, 1) ?? []), loop]);
      for (const inner of bodiesOf(statement)) this.noteReaders(inner, statement.is === "loop" ? statement : loop);
    }
  }

  private readIn(statement: Statement): Node[] {
    if (statement.is === "move") return this.movesOf(statement).map(([, value]) => value);
    if (statement.is !== "bind") return readBy(statement);
    const { shape, args } = statement.node;
    const isReadTwice = shape.is === "select" || shape.is === "raised";
    return shape.is === "narrowed" ? [] : isReadTwice ? [...args, args.at(-1) as Node] : args;
  }

  private movesOf({ moves }: Statement & { is: "move" }): [Node, Node][] {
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
        if (node.ones === 1 && first >= 0 && first + values.length <= WORD_BITS && node.curve)
          return `${numeral(values.reduce((bits, value, place) => bits | (value << (first + place)), 0))}>>${a}&1`;
        const [pool, start] = this.pools.place(values, node);
        return start === first ? `${pool}[${a}]` : `${pool}[${a}+${numeral(start - first)}|0]`;
      }
      case "load":
        return `${MEMORIES[shape.memory]}[${a}]`;
      case "help": {
        const { takes } = HELPERS[shape.helper];
        const { ones } = node.args[0] ?? node;
        if (shape.helper === "countBits" && ones >= 0 && ones < BIT_COUNTS.length)
          return `${GIVEN.bytes}[${a}+${this.pools.place(BIT_COUNTS, node)[1]}|0]`;
        return `${shape.helper}(${[...(takes ? [GIVEN[takes]] : []), ...args].join()})`;
      }
      case "call":
        this.calls.push(shape.routine);
        return `f${shape.routine}(${args.join()})`;
      default:
        throw new Error(`a ${shape.is} is never worked out`);
    }
  }

  private bind(node: Node, loop: Statement | undefined): void {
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

  private nested(opening: string, body: readonly Statement[], loop: Statement | undefined): void {
    this.lines.push(`${opening}{`);
    for (const statement of body) if (this.live.statements.has(statement)) this.statement(statement, loop);
    this.lines.push("}");
  }

  private statement(statement: Statement, loop: Statement | undefined): void {
    const { lines } = this;
    switch (statement.is) {
      case "bind":
        return this.bind(statement.node, loop);
      case "move":
        return this.move(this.movesOf(statement));
      case "guard":
        return void lines.push(`if(${this.test(statement.failed)})giveUp(${statement.site ?? ""});`);
      case "store": {
        const { memory, address, value } = statement;
        return void lines.push(`${MEMORIES[memory]}[${this.value(address)}]=${this.value(value)};`);
      }
      case "if":
        this.nested(`if(${this.test(statement.condition)})`, statement.body, loop);
        if (statement.otherwise.some((each) => this.live.statements.has(each)))
          this.nested("else", statement.otherwise, loop);
        return;
      case "switch":
        lines.push(`switch(${this.value(statement.on)}){`);
        for (const { values, body } of statement.cases)
          this.nested(values.map((value) => `case ${numeral(value)}:`).join(""), body, loop);
        return void lines.push("}");
      case "block":
        return this.nested(`l${statement.label}:`, statement.body, loop);
      case "loop":
        return this.nested("for(;;)", statement.body, statement);
      case "leave":
        return void lines.push(`break l${statement.block.label};`);
      case "return":
        return void lines.push(`return ${this.value(statement.value)};`);
    }
  }

  print(): string {
    const { number, parameters, body } = this.routine;
    this.nested(`function f${number}(${parameters.map(({ id }) => `v${id}`).join()})`, body, undefined);
    return this.lines.join("\n");
  }
}

/** The text of one function, and of each that it leads to. */
export function printRoutines(routines: readonly Routine[], first: number, pools: Pools): string[] {
  const wanted = new Set([first]);
  const texts: string[] = [];
  for (const number of wanted) {
    const printer = new Printer(routines[number] as Routine, pools);
    texts.push(printer.print());
    for (const called of printer.calls) wanted.add(called);
  }
  return texts;
}
