import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { carriedBack, cleanMerge, mergeWith } from "../../../playground/storage/merge.ts";

/** Each word is a line. */
const texts = (...all: string[]) => all.map((words) => `${words.replaceAll(" ", "\n")}\n`) as [string, string, string];
const text = (words: string) => texts(words)[0];

describe("a three-way merge", () => {
  test.each([
    ["lines far apart", "a b c d", "A b c d", "a b c D", "A b c D"],
    ["neighbouring rows", "a b c d", "a B c d", "a b C d", "a B C d"],
    ["a line added and another deleted", "a b c d", "new a b c d", "a b d", "new a b d"],
    ["one change made by both, beside another", "a b c", "A B c", "A b c", "A B c"],
  ])("takes both sides of %s", (_, base, mine, theirs, both) => {
    expect(cleanMerge(...texts(base, mine, theirs))).toBe(text(both));
  });

  test.each([
    ["one line changed in two ways", "a b c", "a mine c", "a theirs c"],
    ["a line changed and deleted", "a b c", "a mine c", "a c"],
    ["a step added to a rule that was deleted", "one x two y", "one x two y z", "one x"],
  ])("does not guess at %s", (_, base, mine, theirs) => {
    expect(cleanMerge(...texts(base, mine, theirs))).toBeUndefined();
  });

  test.each([
    ["mine", "A mine C"],
    ["theirs", "A theirs C"],
  ] as const)("that chooses %s keeps the other side's other lines", (choice, result) => {
    expect(mergeWith(choice, ...texts("a b c", "A mine c", "a theirs C"))).toBe(text(result));
  });

  test("that keeps both marks two wordings of a line, and lets added lines follow one another", () => {
    expect(mergeWith("both", ...texts("a b c", "a mine c x", "a theirs c y"))).toBe(
      "a\n<<<<<<< this page\nmine\n=======\ntheirs\n>>>>>>> elsewhere\nc\ny\nx\n",
    );
  });
});

test.each([
  ["far from the edit", "a b c", "A b c", "A b c theirs", "a b c theirs"],
  ["right after added lines", "a", "a x y", "a x y theirs", "a theirs"],
  ["among added lines", "a b", "a x y b", "a x theirs y b", "a theirs b"],
  ["over one of two changed rows", "a b c", "A B c", "A theirs c", "a theirs c"],
  ["where a line was deleted", "a b c", "a c", "a theirs c", "a b theirs c"],
])("an edit is taken out from under a line that was written %s", (_, older, base, theirs, result) => {
  expect(carriedBack(...texts(older, base, theirs))).toBe(text(result));
});

test("no line that a side wrote is lost, by keeping both or by taking the other's edits out", () => {
  const base = ["a", "b", "", "c", "d", "", "e"];
  const fates = fc.array(fc.constantFrom("keep", "keep", "change", "delete", "add"), { minLength: 7, maxLength: 7 });
  const edit = (side, chosen) =>
    base.flatMap((line, at) => ({ keep: line, change: side + at, delete: [], add: [line, side + at] })[chosen[at]]);
  const writtenBy = (side, lines) => lines.filter((line) => line.startsWith(side));
  fc.assert(
    fc.property(fates, fates, (one, other) => {
      const [mine, theirs] = [edit("mine", one), edit("theirs", other)];
      const both = mergeWith("both", base.join("\n"), mine.join("\n"), theirs.join("\n")).split("\n");
      const carried = carriedBack(mine.join("\n"), base.join("\n"), theirs.join("\n")).split("\n");
      expect(writtenBy("mine", both)).toEqual(writtenBy("mine", mine));
      for (const lines of [both, carried]) expect(writtenBy("theirs", lines)).toEqual(writtenBy("theirs", theirs));
    }),
    { seed: 8, numRuns: 500 },
  );
});
