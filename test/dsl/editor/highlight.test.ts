import { expect, it } from "vitest";
import { highlight } from "../../../dsl/editor/highlight.ts";

/** Each coloured stretch, as `colour(text)`. */
function colours(path, text) {
  const lines = text.split(/\r?\n/);
  return highlight(path, text)
    .map(({ line, column, length, is }) => `${is}(${lines[line - 1].slice(column - 1, column - 1 + length)})`)
    .join(" ");
}

it("a word is a keyword only where it is meant as one", () => {
  expect(colours("a.rules", "rule move(rule):\r\n  move move to deck\r\n  move = count(rule.top) # at most 3")).toBe(
    "keyword(rule) heading(move) keyword(move) keyword(to) builtin(count) comment(# at most 3)",
  );
});

it("the holes of a text are formulas, even in a text that is not closed yet", () => {
  expect(colours("a.rules", 'rule a:\n  announce "#1 is {b or 2} if')).toBe(
    'keyword(rule) heading(a) keyword(announce) text("#1 is ) hole({) keyword(or) number(2) hole(}) text( if)',
  );
});

it("a YAML value is coloured as what the schema makes of it", () => {
  const yaml = [
    "about: This or that # note",
    "outcomes:",
    "  draw: { when: this or 2 }",
    "rules: |",
    "  after a:",
    "    stop # now",
  ];
  expect(colours("a.yaml", yaml.join("\n"))).toBe(
    "heading(about) text(This or that) comment(# note) heading(outcomes) key(draw) key(when) keyword(or) number(2) " +
      "heading(rules) keyword(after) heading(a) keyword(stop) comment(# now)",
  );
});

it("a table's cell may hold steps, and a text may run over several lines", () => {
  expect(colours("a.yaml", "cards:\n  a:\n    b:\n      effect: shuffle deck\n      about: one\n        two")).toBe(
    "heading(cards) key(a) key(b) key(effect) keyword(shuffle) key(about) text(one) text(        two)",
  );
});

it("a bracket left open does not spoil the lines after it", () => {
  expect(colours("a.yaml", "params: { a: [1\nmetrics:\n  b: not c")).toContain("heading(metrics) key(b) keyword(not)");
});
