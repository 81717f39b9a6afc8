import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const { engines } = JSON.parse(readFileSync("package.json", "utf8"));
const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));

/** Reads ranges made of `^` and `>=`, and throws on any other. */
function allows(range: string, major: number, minor: number) {
  return range.split("||").some((part) => {
    const [, sign, from, fromMinor = 0] = /^\s*(\^|>=)\s*(\d+)(?:\.(\d+))?(?:\.\d+)?\s*$/.exec(part);
    return major === Number(from) ? minor >= Number(fromMinor) : sign === ">=" && major > Number(from);
  });
}

test("every Node that the package allows is one that all its tools allow", () => {
  const versions = Array.from({ length: 12 * 30 }, (_, at) => [18 + Math.floor(at / 30), at % 30]);
  const allowed = versions.filter((version) => allows(engines.node, ...version));
  expect(allowed).toEqual(
    expect.arrayContaining([
      [20, 19],
      [22, 12],
      [24, 0],
    ]),
  );
  const needs = Object.entries(packages).filter(([, each]) => each.engines?.node && !each.optional);
  expect(needs.map(([path]) => path)).toContain("node_modules/vite");
  for (const [path, { engines: theirs }] of needs)
    expect(
      allowed.filter((version) => !allows(theirs.node, ...version)),
      path,
    ).toEqual([]);
});
