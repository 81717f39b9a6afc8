import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { withChanges } from "../../../dsl/data/yaml/edit.ts";

const withValue = (text, path, value) => withChanges(text, [{ path, value }]);
const withoutValue = (text, path) => withChanges(text, [{ path }]);

const COUNT = ["cards", "action", "infect", "count"];

describe("setting a value", () => {
  test.each([
    ["an empty file", "", "cards:\n  action:\n    infect: { count: 1 }\n"],
    ["a file of comments", "# mine\n", "# mine\ncards:\n  action:\n    infect: { count: 1 }\n"],
    ["a heading with nothing under it", "cards: # soon\n", "cards: # soon\n  action:\n    infect: { count: 1 }\n"],
    [
      "a file with rules",
      "name: A\nrules: |\n  # hook\n  x\n",
      "name: A\ncards:\n  action:\n    infect: { count: 1 }\nrules: |\n  # hook\n  x\n",
    ],
    [
      "a row on one line",
      "cards:\n  action:\n    infect:   { on_self: true }  # why\n",
      "cards:\n  action:\n    infect:   { on_self: true, count: 1 }  # why\n",
    ],
    [
      "a row on several lines",
      "cards:\r\n    action:\r\n        infect:\r\n            count:   3 # was 4\r\n",
      "cards:\r\n    action:\r\n        infect:\r\n            count:   1 # was 4\r\n",
    ],
    [
      "a file indented by four, with a byte-order mark and no last line end",
      "\uFEFFparams:\n    a: 1",
      "\uFEFFparams:\n    a: 1\ncards:\n    action:\n        infect: { count: 1 }",
    ],
    ["empty braces", "cards: {}\n", "cards: { action: { infect: { count: 1 } } }\n"],
  ])("fits into %s", (_, before, after) => {
    expect(withValue(before, COUNT, 1)).toBe(after);
  });

  test("keeps the comments of a list that it replaces", () => {
    expect(withValue("params:\n  a:\n    - x # first\n    - y\n  b: 2\n", ["params", "a"], { add: ["z"] })).toBe(
      "params:\n  # first\n  a: { add: [z] }\n  b: 2\n",
    );
  });

  test.each([
    ["broken YAML", "cards: { action\n", /mistake/],
    [
      "a value that an alias repeats",
      "cards:\n  action:\n    infect: &a { count: 2 }\n    kill: *a\n",
      /something else/,
    ],
    ["a value where entries belong", "cards: 3\n", /`cards` is not written out/],
  ])("refuses %s", (_, text, message) => {
    expect(() => withValue(text, COUNT, 1)).toThrow(message);
  });
});

describe("taking a value out", () => {
  test("takes out what it leaves empty, but no comment", () => {
    expect(withoutValue("name: A\ncards:\n  action:\n    infect: { count: 1 } # too strong\n", COUNT)).toBe(
      "name: A\n# too strong\n",
    );
  });

  test("leaves an entry that must stay", () => {
    const path = ["cards", "action", "add", "spy", "count"];
    expect(withChanges("cards:\n  action:\n    add:\n      spy:\n        count: 2\n", [{ path, keeps: 4 }])).toBe(
      "cards:\n  action:\n    add:\n      spy: {}\n",
    );
  });
});

describe("on random files", () => {
  const key = fc.constantFrom("a", "b", "città", "__proto__", "constructor", "null", "no", "7", "a: b", "x #y", "- z");
  const word = fc.oneof(fc.integer(), key, fc.constantFrom("f(a, b)", "{x} + 1", "", "two\nlines", " pad ", "*a", "~"));
  const value = fc.oneof(word, fc.array(word, { maxLength: 3 }));
  const path = fc.array(key, { minLength: 4, maxLength: 4 });
  const looks = fc.array(fc.nat(11), { minLength: 40, maxLength: 40 });
  const file = fc.record({ entries: fc.array(fc.tuple(path, value), { maxLength: 7 }), looks, crlf: fc.boolean() });
  const asRead = (each) => (Array.isArray(each) ? each.map(String) : String(each));

  function treeOf(entries) {
    const root = new Map();
    for (const [steps, each] of entries) {
      let map = root;
      for (const step of steps.slice(0, -1)) map = map.get(step) ?? map.set(step, new Map()).get(step);
      map.set(steps.at(-1), asRead(each));
    }
    return root;
  }

  /** Writes a tree in a mixture of styles, with numbered comments. */
  function textOf({ entries, looks, crlf }) {
    let [turn, comments] = [0, 0];
    const pick = (size) => looks[turn++ % looks.length] % size;
    const note = () => (pick(3) === 0 ? ` # note${comments++}.` : "");
    const quote = (text) => (/^\w+$/.test(text) && text !== "null" ? text : JSON.stringify(text));
    const flow = (node, indent) => {
      if (!(node instanceof Map)) return Array.isArray(node) ? `[${node.map(quote).join(",")}]` : quote(node);
      const items = [...node].map(([id, each]) => `${quote(id)}: ${flow(each, indent)}`);
      if (pick(3) > 0) return `{ ${items.join(", ")} }`;
      return `{${items.map((item) => `\n${indent}  ${item},${note()}`).join("")}\n${indent} }`;
    };
    const after = (node, indent) => {
      if (node instanceof Map && pick(3) > 0) return `${note()}\n${block(node, indent + " ".repeat(1 + pick(4)))}`;
      if (Array.isArray(node) && node.length > 0 && pick(2) > 0)
        return `\n${node.map((item) => `${indent}- ${quote(item)}${note()}\n`).join("")}`;
      if (node === "two\nlines") return ` |-\n${indent}      two\n${indent}      lines\n`;
      return ` ${flow(node, indent)}${note()}\n`;
    };
    const block = (map, indent) =>
      [...map]
        .map(([id, node]) => {
          const above = ["", "", "\n", `${indent}# note${comments++}.\n`][pick(4)];
          return `${above}${indent}${quote(id)}:${after(node, indent)}`;
        })
        .join("");
    return block(treeOf(entries), "").replaceAll("\n", crlf ? "\r\n" : "\n");
  }

  const read = (text) => parse(text, { schema: "failsafe", mapAsMap: true }) || new Map();
  const notes = (text) => (text.match(/# note\d+\./g) ?? []).sort();
  const check = (property: fc.IProperty<unknown>) => fc.assert(property, { seed: 4, numRuns: 300 });
  const isAt = (steps) => (entry) => entry[0].join("\0") === steps.join("\0");

  test("any mixture of changes gives the values asked for, and keeps every comment and the line ends", () => {
    const change = fc.record({ near: fc.nat(), shared: fc.nat(4), path, value: fc.option(value, { nil: undefined }) });
    check(
      fc.property(file, fc.array(change, { maxLength: 5 }), (made, wishes) => {
        let { entries } = made;
        const changes = wishes.map(({ near, shared, path, value }) => {
          const start = made.entries[near % made.entries.length]?.[0].slice(0, shared) ?? [];
          return { path: [...start, ...path.slice(start.length)], value };
        });
        for (const { path, value } of changes)
          entries = [...entries.filter((entry) => !isAt(path)(entry)), ...(value === undefined ? [] : [[path, value]])];
        const before = textOf(made);
        const after = withChanges(before, changes);
        expect(read(after)).toEqual(treeOf(entries));
        expect(notes(after)).toEqual(notes(before));
        expect(after).not.toMatch(before.includes("\r") ? /(?<!\r)\n/ : /\r/);
      }),
    );
  });

  test("a new value only adds text, and taking it out gives back the same bytes", () => {
    check(
      fc.property(file, path, fc.nat(3), value, (made, fresh, shared, each) => {
        const start = made.entries[0]?.[0].slice(0, shared) ?? [];
        const steps = [...start, ...fresh.slice(start.length)];
        fc.pre(!made.entries.some(isAt(steps)));
        const before = textOf(made);
        const after = withValue(before, steps, each);
        let same = 0;
        while (same < before.length && before[same] === after[same]) same++;
        expect(after.endsWith(before.slice(same))).toBe(true);
        expect(withoutValue(after, steps)).toBe(before);
      }),
    );
  });
});
