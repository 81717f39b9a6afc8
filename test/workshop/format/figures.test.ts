import fc from "fast-check";
import { expect, it } from "vitest";
import { axisTicks, PERCENT, percent, wholePercent } from "../../../workshop/format/figures.ts";

it("only what never happened is written as a share of nothing", () => {
  const shares = [0, 1 / 1_000_000, 1 / 30_000, 1 / 2_000, 1 / 1_000, 1 / 3, 1];
  expect(shares.map(percent)).toEqual(["0.0%", "0.0001%", "0.003%", "0.05%", "0.1%", "33.3%", "100.0%"]);
});

it("rounding error does not make a whole per cent look uncertain, or rare", () => {
  const blurred = [0.9999999999999986, 1.0000000000000002, 1e-16, 0.01 - 1e-17, 0.99 + 1e-15];
  expect(blurred.map(wholePercent)).toEqual(["100%", "100%", "0%", "1%", "99%"]);
  expect([1e-6, 1 - 1e-6].map(wholePercent)).toEqual(["<1%", ">99%"]);
});

it("only what always happened is written as all", () => {
  expect([0.999, 0.9995, 0.9999, 1 - 1 / 1_000_000].map(percent)).toEqual(["99.9%", "99.95%", "99.99%", "99.9999%"]);
});

it("a change that is not 0 is never written as 0", () => {
  expect([0.086, -0.0002, 0].map(PERCENT.change)).toEqual(["+8.6", "-0.02", "0"]);
});

it("an axis holds 0 and every value", () => {
  const value = fc.integer({ min: -1e9, max: 1e9 }).chain((whole) => fc.constantFrom(whole, whole / 1e4, whole / 1e9));
  const holds = (values, count) => {
    const marks = axisTicks(values, count);
    expect(marks).toContain(0);
    expect(values.filter((each) => each < marks[0] || each > marks.at(-1))).toEqual([]);
    expect(marks.length).toBeGreaterThan(1);
  };
  fc.assert(fc.property(fc.array(value), fc.constantFrom(3, 4), holds), { seed: 1, numRuns: 1000 });
});
