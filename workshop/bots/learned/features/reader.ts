import type { Fact } from "./catalogue.ts";
import { evaluate, type Formula, formulasIn, OPERATORS, type Reading, readingsIn, rounded } from "./formula.ts";
import { GIVEN, type Rows, type Standpoint } from "./standpoint.ts";

/**
 * Writes each row's cell for each feature, and each row's score, which is the sum of the weights in those cells. A cell
 * is the top bits of the sum of a key and the facts' hashes.
 */
export type Read = (
  at: Standpoint,
  rows: Rows,
  weights: Float32Array,
  scores: Float64Array,
  cells: Int32Array,
  from: number,
) => void;

const CELL_BITS = 17;
const CELL_SHIFT = 32 - CELL_BITS;
/** All of a bot's weights lie in one table. The critic's have the second half, since they would drown any of the policy's that shared a cell. */
export const WEIGHTS = 2 * 2 ** CELL_BITS;

/** Where a model's weights lie. */
export interface Address {
  key: number;
  isCritic: boolean;
}

function firstCell({ isCritic }: Address): number {
  return isCritic ? WEIGHTS / 2 : 0;
}

export interface Reader {
  read: Read;
  /** Besides what its calls count for themselves. */
  work: { once: number; perRow: number };
}

const WORK = { perCall: 10, perOperation: 0.3, perWeight: 3 };

/** In the order in which they can be worked out. */
export function readingsOf(facts: readonly Fact[]): Reading[] {
  const needed = new Set(facts.flatMap(({ code }) => readingsIn(code)));
  for (const { formula } of needed) for (const reading of readingsIn(formula ?? 0)) needed.add(reading);
  return [...needed].filter(({ formula }) => formula !== undefined).sort((a, b) => a.slot - b.slot);
}

function offsetOf(key: number, facts: readonly Fact[]): number {
  return facts.reduce((total, { offset }) => (total + offset) | 0, key);
}

/** Of a word, nothing is known but which word it is. */
function interpreted(address: Address, features: Fact[][], readings: Reading[]): Read {
  return (at, rows, weights, scores, cells, from) => {
    const { values } = at;
    const readAll = (isOfOption: boolean): void => {
      for (const reading of readings)
        if (reading.isOfOption === isOfOption) values[reading.slot] = evaluate(reading.formula ?? 0, at);
    };
    const hashOf = (facts: Fact[], word: number): number =>
      facts.reduce(
        (total, fact) =>
          (total + Math.imul(fact.isOfOption && word !== 0 ? word : evaluate(fact.code, at), fact.key)) | 0,
        offsetOf(address.key, facts),
      );
    let next = from;
    readAll(false);

    for (let row = 0; row < rows.count; row++) {
      [values[GIVEN.option], values[GIVEN.holder], at.position] = [rows.values[row]!, rows.holders[row]!, row];
      if (rows.words[row] === 0) readAll(true);
      scores[row] = 0;
      for (const facts of features)
        scores[row]! +=
          weights[(cells[next++] = firstCell(address) + (hashOf(facts, rows.words[row]!) >>> CELL_SHIFT))]!;
    }
  };
}

/** Only whole numbers reach the code, and every name in it is numbered. */
function whole(value: number): string {
  if (!Number.isSafeInteger(value)) throw new Error("only whole numbers can be written in generated code");
  return String(value);
}

function textOf(formula: Formula, outside: object[]): string {
  if (typeof formula === "number") return whole(formula);
  const text = (part: Formula): string => textOf(part, outside);
  const named = (thing: object): string =>
    `x${outside.includes(thing) ? outside.indexOf(thing) : outside.push(thing) - 1}`;
  switch (formula.is) {
    case "reading":
      return `v${whole(formula.slot)}`;
    case "state":
      return `state[${text(formula.at)}]`;
    case "table":
      return `${named(formula.values)}[${text(formula.index)}]`;
    case "operate":
      return OPERATORS[formula.operator].text(text(formula.left), text(formula.right));
    case "call": {
      const handed = formula.needs.map((need) => `values[${whole(need.slot)}]=${text(need)},`).join("");
      return `(${handed}at.position=row,${named(formula.run)}(at)|0)`;
    }
  }
}

/** Makes a function from its text, in which `x0` and so on are the things outside. Undefined where generated code is forbidden. */
export function generate<Made>(text: string, outside: object[]): Made | undefined {
  const head = outside.map((_, number) => `const x${number}=outside[${number}];`).join("");
  try {
    // oxlint-disable-next-line typescript/no-implied-eval
    return new Function("outside", "rounded", `${head}return ${text}`)(outside, rounded) as Made;
  } catch (error) {
    if (error instanceof EvalError) return undefined;
    throw error;
  }
}

function generated(address: Address, own: Fact[][], facts: Fact[], readings: Reading[]): Read | undefined {
  const outside: object[] = [];
  const sorted = <Thing extends { isOfOption: boolean }>(things: Thing[], isOfOption: boolean): Thing[] =>
    things.filter((thing) => thing.isOfOption === isOfOption);
  const name = (fact: Fact): string => `h${facts.indexOf(fact)}`;
  const read = (isOfOption: boolean): string[] =>
    sorted(readings, isOfOption).map(({ slot, formula = 0 }) => `const v${whole(slot)}=${textOf(formula, outside)};`);
  const hashed = (isOfOption: boolean, code?: string): string[] =>
    sorted(facts, isOfOption).map(
      (fact) => `${name(fact)}=Math.imul(${code ?? textOf(fact.code, outside)},${whole(fact.key)});`,
    );
  const start = (feature: Fact[]): string =>
    [whole(offsetOf(address.key, feature)), ...sorted(feature, false).map(name)].join("+");
  const body = [
    `const {state,values}=at,v${GIVEN.seat}=at.seat,v${GIVEN.me}=at.seat+1;let row=0;`,
    ...facts.map((fact) => `let ${name(fact)}=0;`),
    ...read(false),
    ...hashed(false),
    ...own.map((feature, place) => `const s${place}=${start(feature)}|0;`),
    `for(;row<rows.count;row++,next+=${own.length}){`,
    "const word=rows.words[row];if(word!==0){",
    ...hashed(true, "word"),
    `}else{const v${GIVEN.option}=rows.values[row],v${GIVEN.holder}=rows.holders[row];`,
    ...read(true),
    ...hashed(true),
    "}",
    "let score=0;",
    ...own.map((feature, place) => {
      const hash = [`s${place}`, ...sorted(feature, true).map(name)].join("+");
      return `score+=weights[cells[next+${place}]=${firstCell(address)}+(${hash}>>>${CELL_SHIFT})];`;
    }),
    "scores[row]=score}",
  ];
  return generate<Read>(`function read(at,rows,weights,scores,cells,next){${body.join("\n")}}`, outside);
}

/** Generated code and plain evaluation give the same hashes, and count the same work. */
export function readerOf(address: Address, features: Fact[][], isGenerated: boolean): Reader {
  const facts = [...new Set(features.flat())];
  const readings = readingsOf(facts);
  const work = (isOfOption: boolean): number => {
    const formulas = [
      ...readings.filter((each) => each.isOfOption === isOfOption).map(({ formula = 0 }) => formula),
      ...facts.filter((each) => each.isOfOption === isOfOption).map(({ code }) => code),
    ];
    return Math.ceil(WORK.perCall + WORK.perOperation * formulas.flatMap((formula) => formulasIn(formula)).length);
  };
  const read =
    (isGenerated && generated(address, features, facts, readings)) || interpreted(address, features, readings);
  return { read, work: { once: work(false), perRow: work(true) + WORK.perWeight * features.length } };
}
