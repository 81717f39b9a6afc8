import fc from "fast-check";
import { expect, it } from "vitest";
import { completion } from "../../../dsl/editor/completion.ts";
import { definition } from "../../../dsl/editor/definition.ts";
import { highlight } from "../../../dsl/editor/highlight.ts";
import { hover } from "../../../dsl/editor/hover.ts";
import { editsBetween } from "../../../dsl/editor/text-edits.ts";
import { GAME, marked } from "./cursor.ts";

const VARIANT = `name: { en: "Rich {round}", it: Ricco }
cards:
  spell:
    add:
      constructor: { cost: 3, colour: red }
rules: |
  after take_turn(player) when any(card in deck where card.cost > 1):
    tell player "You have {player.coins}." # __proto__
`;

it.each(Object.entries({ ...GAME, "house.yaml": VARIANT }))(
  "every service answers while %s is typed",
  (file, whole) => {
    for (let cut = 0; cut < whole.length; cut += 11) {
      const text = whole.slice(0, cut) + "‸" + whole.slice(whole.indexOf("\n", cut));
      const [sources, cursor] = marked({ [file]: text });
      const { place, offers } = completion(sources, cursor);
      expect(place.column + place.length, text).toBe(cursor.column);
      expect(JSON.stringify([offers, hover(sources, cursor), definition(sources, cursor)]), text).not.toMatch(
        /zzCursor/i,
      );
      const lines = sources.files.read(file).split("\n");
      const outside = highlight(file, lines.join("\n")).filter(
        ({ line, column, length }) => column + length - 1 > lines[line - 1].length,
      );
      expect(outside, text).toEqual([]);
    }
  },
);

it("the edits between two texts turn one into the other", () => {
  const text = fc.array(fc.constantFrom("a", "b", "c", "dd", "", "🎲", "🎳")).map((lines) => lines.join("\n"));
  const property = fc.property(text, text, (before, after) => {
    const edits = editsBetween(before, after);
    expect(edits.reduceRight((so, { start, end, text }) => so.slice(0, start) + text + so.slice(end), before)).toBe(
      after,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it("they leave alone the lines between two changes", () => {
  expect(editsBetween("a: 1\nb: 2\nc: 3\n", "a: 5\nb: 2\nc: 30\n")).toEqual([
    { start: 3, end: 4, text: "5" },
    { start: 14, end: 14, text: "0" },
  ]);
});
