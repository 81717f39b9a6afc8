import fc from "fast-check";
import { expect, test } from "vitest";
import { readDelimited, writeDelimited } from "../../../../dsl/data/spreadsheet/delimited.ts";
import { tickOf } from "../../../../dsl/data/spreadsheet/ticks.ts";
import { columnLetters } from "../../../../dsl/source/spans.ts";

const textsOf = (...args: Parameters<typeof readDelimited>) =>
  readDelimited(...args).rows.map((row) => row.map(({ text }) => text));

test("a cell knows its row, its column and its place in the text", () => {
  const text = 'é😀,"two\nlines"\r\n\r\n a , "b ""c"""\n,z';
  const cells = readDelimited(text).rows.flat();
  expect(cells.map(({ row, column, start, end }) => [row, column, text.slice(start, end)])).toEqual([
    [1, 1, "é😀"],
    [1, 2, '"two\nlines"'],
    [3, 1, "a"],
    [3, 2, '"b ""c"""'],
    [4, 1, ""],
    [4, 2, "z"],
  ]);
  expect(cells[3].text).toBe('b "c"');
});

test.each([",", ";", "\t"])("the delimiter %j is found, whatever the cells hold", (delimiter) => {
  const rows = [
    ["id", "", "can"],
    ["a", "", delimiter === "," ? "x; y" : "x, y"],
  ];
  expect(textsOf(rows.map((row) => row.join(delimiter)).join("\n"))).toEqual(rows);
});

test("between tabs, a quote may be part of the text", () => {
  expect(textsOf('"Hi" she said\t2', "\t")).toEqual([['"Hi" she said', "2"]]);
});

test("a quote that is never closed is a fault at its cell", () => {
  expect(readDelimited('a,b\nc,"d\ne,f').fault).toMatchObject({
    offset: 6,
    message: expect.stringContaining("never closed"),
  });
});

test("what a spreadsheet would run is written behind an apostrophe, and a negative number is left a number", () => {
  expect(writeDelimited([["=1+1", "+a", "-a", "@a", "-1+1", -3, "-0.5"]])).toBe("'=1+1,'+a,'-a,'@a,'-1+1,-3,-0.5\n");
});

test("any cells read back as they were written", () => {
  const cell = fc.string({ unit: fc.constantFrom(..."a1'\"=-+@,;\t\n\r é".split("")), maxLength: 5 });
  const rows = fc.array(fc.array(cell, { minLength: 2, maxLength: 3 }), { minLength: 1, maxLength: 3 });
  const property = fc.property(rows, fc.constantFrom(",", ";", "\t"), (cells, delimiter) => {
    expect(textsOf(writeDelimited(cells, delimiter), delimiter)).toEqual(cells);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("columns are lettered as in a spreadsheet", () => {
  expect([1, 26, 27, 702, 703].map(columnLetters)).toEqual(["A", "Z", "AA", "ZZ", "AAA"]);
});

test("a mark is a tick, no tick, or neither", () => {
  for (const mark of ["x", "X", "■", "yes", "TRUE", "1", " ✔️ "]) expect(tickOf(mark), mark).toBe(true);
  for (const mark of ["", "no", "FALSE", "0", "-"]) expect(tickOf(mark), mark).toBe(false);
  for (const mark of ["xx", "2", "maybe"]) expect(tickOf(mark), mark).toBeUndefined();
});
