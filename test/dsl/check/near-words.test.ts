import { expect, test } from "vitest";
import { check, marksIn, placesOf, tiny } from "../mistakes-support.ts";

function sides(words, more = "") {
  const rows = words.split(" ").map((word, index) => `    c${index}: { side: ${word} }\n`);
  return tiny(`cards:\n  unit:\n${rows.join("")}${more}metrics:\n  same: c0.side is c1.side\n`);
}

test.each([
  ["human ‸humans demon", "human"],
  ["humans ‸human", "humans"],
  ["‸humans human human", "human"],
  ["human human human ‸humans humans", "human"],
  ["‸Human human", "human"],
  ["human ‸ｈｕｍａｎ", "human"],
  ["wolf ‸wolves", "wolf"],
  ["spy ‸spies", "spy"],
  ["umano ‸umani", "umano"],
  ["città ‸citta", "città"],
  ["wild_beast ‸wildbeast", "wild_beast"],
  ["demon ‸demno", "demon"],
  ["villager ‸vilager", "villager"],
  ["big big ‸bgi", "big"],
])("among the words %s, the odd one is pointed out", (words, meant) => {
  const found = check(sides(words));
  expect(found).toMatchObject([{ severity: "warning", replacements: [meant] }]);
  expect(placesOf(found)).toEqual(marksIn(sides(words)));
});

test("so is one that is near a word of another kind's column", () => {
  const written = sides("human demon", "  hero:\n    ann: { side: ‸humans }\n");
  expect(placesOf(check(written))).toEqual(marksIn(written));
});

test.each([
  "north south east west",
  "light night",
  "tier_a tier_b",
  "level1 level2 level12",
  "word sword",
  "かき かぎ",
])("%s are different words", (words) => expect(check(sides(words))).toEqual([]));

test("words that are listed under `sets` are meant", () => {
  expect(check(sides("human humans", "sets:\n  side: [human, humans]\n"))).toEqual([]);
});
