import { min } from "d3-array";
import { Composer, CST, type Document, isScalar, Lexer, Parser } from "yaml";
import { LIMITS } from "../../source/limits.ts";
import { neverClosed } from "./syntax-errors.ts";

export interface Parsed {
  document: Document;
  /** The offset at which YAML first gave up, if it did. */
  stuckAt?: number;
}

/** Why a text was not read to its end. */
export interface Refusal {
  offset: number;
  message: string;
  hint: string;
}

export const TOO_MUCH = `this file holds too much: the limit is ${LIMITS.yamlValues.toLocaleString("en-US")} values, nested ${LIMITS.yamlNesting} deep`;

/** Reading on past a broken bracket gives better messages, and is slow. Past these, the first is reported alone. */
const READS_ON = { length: 200_000, brackets: 1_000 };
/** The parser also keeps the document open, and the value that it is in. */
const DEEPEST_STACK = LIMITS.yamlNesting + 3;
/** A text has at least as many values as it has of any one of these. */
const MARKS = new Set(["[", "{", ",", ":", "-", "?"]);

export function isBlank(node: unknown): boolean {
  return node === null || (isScalar(node) && node.type === "PLAIN" && /^(?:|~|null)$/.test(String(node.value)));
}

function brokenBracket(token: string, { stack, offset }: Parser): Refusal | undefined {
  if (token !== CST.FLOW_END && token !== "]" && token !== "}") return undefined;
  const open = stack.findLast((each): each is CST.FlowCollection => each.type === "flow-collection" && !each.end[0]);
  if (token === CST.FLOW_END) return open && { offset: open.offset, ...neverClosed(open.start.source) };
  return open ? undefined : { offset, message: `this \`${token}\` closes nothing`, hint: "delete it" };
}

/** YAML's first stage, a token at a time, so that it can be stopped before it runs out of stack or takes seconds. */
function outlineOf(text: string): CST.Token[] | Refusal {
  const [parser, outline, marks] = [new Parser(), [] as CST.Token[], new Map<string, number>()];
  const broken: Refusal[] = [];
  let previous = "";
  for (const token of new Lexer().lex(text)) {
    const { offset } = parser;
    const mark = previous === CST.SCALAR ? "" : token;
    const bracket = brokenBracket(mark, parser);
    if (bracket && (broken.push(bracket) > READS_ON.brackets || text.length > READS_ON.length))
      return broken[0] ?? bracket;
    if (MARKS.has(mark)) marks.set(mark, (marks.get(mark) ?? 0) + 1);
    if ((marks.get(mark) ?? 0) > LIMITS.yamlValues)
      return { offset, message: TOO_MUCH, hint: "split it, and `include` the parts" };
    outline.push(...parser.next(token));
    if (parser.stack.length > DEEPEST_STACK)
      return {
        offset,
        message: `this is nested more than ${LIMITS.yamlNesting} deep`,
        hint: "look for brackets that are never closed, or flatten it",
      };
    previous = token;
  }
  return [...outline, ...parser.end()];
}

/** Every scalar is read as a text. A key that is written twice is a mistake only with `uniqueKeys`. */
export function parseYaml(text: string, uniqueKeys = false): Parsed | Refusal {
  const outline = outlineOf(text);
  if (!Array.isArray(outline)) return outline;
  const [first, second] = new Composer({ schema: "failsafe", uniqueKeys }).compose(outline, true, text.length);
  const document = first as Document;
  const offsets = [...document.errors.map(({ pos }) => pos[0]), ...(second ? [second.range[0]] : [])];
  return { document, stuckAt: min(offsets, (offset) => Math.min(offset, text.length)) };
}
