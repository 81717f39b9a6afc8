import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { GAME_FOLDERS, inSpreadsheets, textsIn } from "./data/spreadsheet/support.ts";
import { check, INFECTION } from "./mistakes-support.ts";

/** For a longer search: MUTATIONS=3000 MUTATION_SEED=7 npx vitest run test/dsl/mutations */
const RUNS = Number(process.env.MUTATIONS ?? 80);
const SEED = Number(process.env.MUTATION_SEED ?? 1);
const GAMES = GAME_FOLDERS.map(textsIn);
const MARKS = [
  ..."{}[]():,\"'#-*&!|>\t\n\\.=0".split(""),
  "  ",
  "none",
  "not ",
  "player",
  "add",
  "remove",
  "<<: ",
  "? ",
  ...";“”„–■%/\0".split(""),
  "from",
  "id",
  "constructor",
  "99999999999",
];

function written(path, text, texts = INFECTION) {
  return {
    texts: { ...texts, [path]: text },
    variants: /^variants\/[^/]+\.(?:yaml|csv)$/.test(path) ? [path.replace(/csv$/, "yaml")] : [],
  };
}

const mutation = fc.record({
  at: fc.noBias(fc.nat(100_000)),
  cut: fc.oneof(fc.nat(2), fc.nat(60)),
  put: fc.oneof(fc.constant(""), fc.constantFrom(...MARKS)),
});

const CHANGES = {
  "variants/sheet.yaml": "cards:\n  character: { from: sheet.csv }\n",
  "variants/sheet.csv": `id,change,name: it,faction,count,can: hide,can: check,after
abomination,,,,3,,,
occultist,,Mago,,,x,no,
scout,add,,human,,x,x,medic
reaper,replace,,demon,1,x,,
`,
};

const filesOf = (games, pattern) =>
  games.flatMap((texts) => Object.keys(texts).flatMap((path) => (pattern.test(path) ? [() => ({ texts, path })] : [])));

test.each([
  ["rule file", () => filesOf(GAMES, /^(?!variants.*rules$)/)],
  [
    "table",
    () => [
      ...filesOf(
        GAMES.map((texts) => inSpreadsheets(texts)),
        /csv$/,
      ),
      ...Array(4).fill(filesOf([{ ...INFECTION, ...CHANGES }], /csv$/)[0]),
    ],
  ],
])(
  "a damaged %s gives a game that can be tried, or messages that point into the files",
  (_, files) => {
    const changes = fc.array(mutation, { minLength: 1, maxLength: 3 });
    const property = fc.property(fc.noBias(fc.constantFrom(...files())), changes, (pick, edits) => {
      const { texts, path } = pick();
      const text = edits.reduce((sofar, { at, cut, put }) => {
        const start = at % (sofar.length + 1);
        return sofar.slice(0, start) + put + sofar.slice(start + cut);
      }, texts[path]);
      const game = written(path, text, texts);
      for (const { file, line, column, message, hint } of check(game, 1)) {
        expect(column - 1, text).toBeLessThanOrEqual(game.texts[file].split("\n")[line - 1].length);
        expect(column, text).toBeGreaterThanOrEqual(1);
        expect(`${message} ${hint}`, text).not.toMatch(/undefined|\[object|NaN/);
      }
    });
    fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true });
  },
  RUNS * 2_000,
);

describe("on any line of a table of cards, one message on that line follows", () => {
  const lines = INFECTION["actions.yaml"].split("\n");
  const inRows = [...lines.keys()].filter((index) => /^ {4,}\w/.test(lines[index])).slice(0, 13);
  test.each([
    ["a lost colon", (line) => line.replace(":", "")],
    ["a space too many", (line) => ` ${line}`],
    ["a space too few", (line) => line.slice(1)],
    ["two spaces too many", (line) => `  ${line}`],
    ["a tab", (line) => `\t${line.trimStart()}`],
  ])("%s", (_, slip) => {
    for (const index of inRows) {
      const found = check(written("actions.yaml", lines.with(index, slip(lines[index])).join("\n")));
      expect(found, slip(lines[index])).toMatchObject([{ file: "actions.yaml", line: index + 1 }]);
    }
  });
});
