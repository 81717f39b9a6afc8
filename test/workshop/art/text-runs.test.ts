import fc from "fast-check";
import { expect, test } from "vitest";
import { runsOf, wordsOfRuns } from "../../../workshop/art.ts";

const isIcon = (word) => ["wood", "victory_point"].includes(word);

/** Bold is «so», italics ‹so›, an icon is [so] and a new line is ¶. */
function marked(text) {
  return runsOf(text, isIcon)
    .map((run) => {
      if (run.is !== "text") return run.is === "icon" ? `[${run.word}]` : "¶";
      const inner = run.isItalic ? `‹${run.text}›` : run.text;
      return run.isBold ? `«${inner}»` : inner;
    })
    .join("");
}

test.each([
  ["Gain 2{wood}, then {Wood}{wood}.", "Gain 2[wood], then [wood][wood]."],
  ["{Victory point} or {victory-point}", "[victory_point] or [victory_point]"],
  ["**Haste.** Draw *two* or _three_.", "«Haste.» Draw ‹two› or ‹three›."],
  ["***Now***, **a *b* c**", "«‹Now›», «a »«‹b›»« c»"],
  ["**Pay {wood} now**", "«Pay »[wood]« now»"],
  ["<b>One\ntwo</B> <em>three</em>", "«One»¶«two» ‹three›"],
  ["造成**2点**伤害和*火*球", "造成«2点»伤害和‹火›球"],
  ["a\r\nb\n\nc\\nd<br />e%nf\\13\\g", "a¶b¶¶c¶d¶e¶f¶g"],
  ["\\*not so\\*", "*not so*"],
])("%j is read as %j", (text, expected) => expect(marked(text)).toBe(expected));

test.each([
  "{stone}, {2}, {}, {a, b}, { wood, {{ name }}",
  "2 * 3 * 4, 2*3*4 and 2**3**4",
  "a 5* card beats a 4* card",
  "snake_case_name and a blank: ____ or _ or __",
  "**never closed",
  "<b>never closed, </i> never opened, <script>alert(1)</script>",
  "50%needed",
])("%j stays as it was typed", (text) => expect(marked(text)).toBe(text));

test("stars that start lines are no emphasis", () => {
  expect(marked("* one\n* two\n*Footnote\nSee above*")).toBe("* one¶* two¶*Footnote¶See above*");
});

test("in plain words an icon is its name, set apart from its neighbours", () => {
  expect(wordsOfRuns(runsOf("**Pay** 2{wood}{Wood}s, or ({wood}).", isIcon))).toBe("Pay 2 wood Wood s, or (wood).");
});

test("no letter or digit is ever lost", () => {
  const texts = fc.string({ unit: fc.constantFrom("*", "**", "_", " ", "\n", "{", "}", "wood", "a", "2", "א") });
  const letters = (text) => text.replace(/[^\p{L}\d]/gu, "");
  fc.assert(
    fc.property(texts, (text) => {
      expect(letters(wordsOfRuns(runsOf(text, isIcon)))).toBe(letters(text));
    }),
    { seed: 1, numRuns: 500 },
  );
});
