import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { check, INFECTION } from "./mistakes-support.ts";

const FILES = Object.keys(INFECTION).filter((path) => !path.includes("scenarios"));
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
];

function written(path, text) {
  return {
    texts: { ...INFECTION, [path]: text },
    variants: path.startsWith("variants/") && path.endsWith(".yaml") ? [path] : [],
  };
}

const mutation = fc.record({
  at: fc.noBias(fc.nat(100_000)),
  cut: fc.oneof(fc.nat(2), fc.nat(60)),
  put: fc.oneof(fc.constant(""), fc.constantFrom(...MARKS)),
});

test("a damaged file gives a game that can be tried, or messages that point into the files", () => {
  const property = fc.property(
    fc.noBias(fc.constantFrom(...FILES)),
    fc.array(mutation, { minLength: 1, maxLength: 3 }),
    (path, changes) => {
      const text = changes.reduce((sofar, { at, cut, put }) => {
        const start = at % (sofar.length + 1);
        return sofar.slice(0, start) + put + sofar.slice(start + cut);
      }, INFECTION[path]);
      const game = written(path, text);
      for (const { file, line, column, message, hint } of check(game, 1)) {
        expect(column - 1).toBeLessThanOrEqual(game.texts[file].split("\n")[line - 1].length);
        expect(column).toBeGreaterThanOrEqual(1);
        expect(`${message} ${hint}`).not.toMatch(/undefined|\[object/);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
});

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
