import { Stream } from "../../interpreter/runtime/random.ts";

const RULES = ["one", "two", "three"];

/** A game of rules that call one another from inside loops, with values and lists that outlive each call. */
export function randomRecursion(seed: number) {
  const luck = new Stream(seed, 0, 0);
  let [drawn, named] = [0, 0];
  const below = (size: number): number => luck.below(size, drawn++);
  const any = <Item>(items: Item[]): Item => items[below(items.length)];

  /** `values` are formulas that can be used here. */
  function block(outer: string[], room: number, hasLists: boolean, isInLoop: boolean): string[] {
    const values = [...outer];
    const inner = (isLoop: boolean, ...more: string[]): string[] =>
      block([...values, ...more], room - 1, hasLists, isInLoop || isLoop).map((line) => `  ${line}`);
    const giving = (value: string, ...lines: string[]): string[] => (values.push(value), lines);
    const call = (name: string): string[] => [
      `let ${name} = ${below(9)}`,
      "if depth > 0:",
      `  ${name} = ${any(RULES)}(depth - 1)`,
    ];
    const plain = [
      (name) => giving(name, `let ${name} = roll(4)`),
      (name) => giving(name, `players[${1 + below(2)}] chooses ${name} from 0..2`),
      (name) => giving(name, ...call(name)),
      (name) => giving(name, ...call(name)),
      () => [`kept = (kept + ${any(values)}) mod 50`],
      () => [`if ${any(values)} mod 4 is 0:`, isInLoop && below(2) ? "  stop repeating" : `  return ${any(values)}`],
    ];
    const lists = [
      (name) => giving(`sum(${name})`, `let ${name} = [${any(values)} + 40, ${any(values)}]`),
      (name) => giving(`sum(${name})`, `let ${name} = n for each n in 1..6 where (n + ${any(values)}) mod 3 > 0`),
    ];
    const nesting = [
      () => [`if ${any(values)} mod 2 is 0:`, ...inner(false), "else:", ...inner(false)],
      (name) => [`for each ${name} in 1..2:`, ...inner(true, name)],
      (name) => [`let ${name} = 0`, `while ${name} < 2:`, `  ${name} += 1`, ...inner(true, name)],
    ];
    const kinds = [...plain, ...(hasLists ? lists : []), ...(room > 0 ? nesting : [])];
    const lines = Array.from({ length: 2 + below(2) }, () => any(kinds)(`v${named++}`)).flat();
    return [...lines, `total = (total * 3 + ${values.join(" + ")}) mod 997`];
  }

  const rules = RULES.flatMap((rule) => [
    `rule ${rule}(depth: number) gives number:`,
    ...["let kept = roll(6)", ...block(["depth", "kept"], 2, below(2) === 0, false), "return kept"].map(
      (line) => `  ${line}`,
    ),
  ]);
  return {
    yaml: "variables: { total: { start: 0 } }\noutcomes: { over: { when: true } }",
    rules: ["rule play:", "  let sum_of_all = one(2) + two(2) + three(2)", "  total += sum_of_all", ...rules].join(
      "\n",
    ),
  };
}
