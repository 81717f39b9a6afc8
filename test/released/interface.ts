import { readFileSync } from "node:fs";
import { programFor } from "../../cli/program.ts";
import * as library from "../../library/index.ts";
import { wordsOf } from "../docs/command-lines.ts";
import { folderWith } from "../support/command.ts";
import { runInProcess } from "../support/in-process.ts";
import { unpack } from "./releases.ts";

/** Run on the first release's files. Each gives the same fields and status whatever the luck. */
const RUNS = [
  "new mine",
  "check mine",
  "check rules/pig --set params.gaol=5",
  "check nowhere",
  "play rules/kuhn-poker --humans 0 --seed 1 --save played.record.json",
  "replay played.record.json --trace",
  "replay played.record.json --seat 1",
  "replay played.record.json --set params.ante=2",
  "simulate kept/market --games 200 --workers 1 --by best --cards",
  "simulate rules/tic-tac-toe --games 1 --workers 1 --bots search:2",
  "explore rules/kuhn-poker",
  "sweep rules/kuhn-poker --vary params.bet=1..2 --games 20 --workers 1 --csv swept.csv",
  'tune rules/pig --target "player 1 wins at least 60%" --vary params.goal=1,100 --games 400 --workers 1 --out tuned.yaml',
  "audit kept/market --bots random --games 200 --rival-games 0 --workers 1",
  "show rules/pig params",
  "diff kept/market --set cards.flower.rose.points=4 --games 20 --workers 1",
  "test kept/market --games 1 --trace --workers 1",
  "print rules/kuhn-poker --out kit --html-only",
];

/** Under these, keys are a game's own ids, or a game's own values stand. */
const BY_ID = ["outcomes", "metrics", "scoring", "labels", "variables", "zones", "values", "dealt", "played", "at"];
const GAMES_OWN = [
  "labels.*",
  "variables.*",
  "zones.*",
  "scores[]",
  "dealt.*",
  "played.*",
  "findings[].record",
  "quoted",
];

function fieldsOf(value, path = ""): string[] {
  if (value === null || value === undefined) return [];
  const own = `${path || "."}: ${Array.isArray(value) ? "list" : typeof value}`;
  if (typeof value !== "object" || GAMES_OWN.some((end) => path.endsWith(end))) return [own];
  if (Array.isArray(value)) return [own, ...value.flatMap((item) => fieldsOf(item, `${path}[]`))];
  const isById = BY_ID.some((key) => path.endsWith(`.${key}`));
  return [own, ...Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, `${path}.${isById ? "*" : key}`))];
}

async function flags() {
  const { commands } = await programFor([]);
  return commands.flatMap((command) => [
    `${command.name()} takes ${command.registeredArguments.filter(({ required }) => required).length} required`,
    ...command.registeredArguments.map((_, place) => `${command.name()} argument ${place + 1}`),
    ...command.options.map(
      ({ long, required, optional }) => `${command.name()} ${long}${required || optional ? " VALUE" : ""}`,
    ),
  ]);
}

async function answers() {
  const { folder } = folderWith();
  unpack("1.0", folder);
  const lines = [];
  for (const line of RUNS) {
    const { status, stdout } = await runInProcess(folder, [...wordsOf(line), "--json"]);
    const run = `${line.split(" ")[0]} --json, status ${status},`;
    lines.push(...fieldsOf(JSON.parse(stdout)).map((field) => `${run} ${field}`));
  }
  return lines;
}

/** Each type's fields, as they are declared. */
function types() {
  const source = readFileSync("library/shapes.ts", "utf8");
  return [...source.matchAll(/^export (?:type (\w+).*|interface (\w+).*\{\n([^]*?)^\})$/gm)].flatMap(
    ([, alias, name = alias, body = ""]) => [
      `type ${name}`,
      ...Array.from(body.matchAll(/^ {2}(?:readonly )?(\w+\??)[:(]/gm), ([, field]) => `type ${name}.${field}`),
    ],
  );
}

/** One line for each thing that a program may rely on. */
export async function todaysInterface() {
  const { exports, bin } = JSON.parse(readFileSync("package.json", "utf8"));
  const packaged = [
    ...Object.keys(bin).map((name) => `command ${name}`),
    ...Object.keys(exports).map((path) => `import ${path}`),
    ...Object.keys(library).map((name) => `export ${name}`),
  ];
  return [...new Set([...packaged, ...types(), ...(await flags()), ...(await answers())])];
}
