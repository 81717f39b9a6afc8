import { describe, expect, test } from "vitest";
import { load } from "../../../dsl/load.ts";
import { filesFrom } from "../../../dsl/source/files.ts";
import { LIMITS } from "../../../dsl/source/limits.ts";
import { Game } from "../../../interpreter/game.ts";

const GAME = `format: 1
players: 2
params: { goal: 1, tags: [1, 2] }
variables: { trail: { start: 0 } }
tables: { price: { wood: { coins: 1 }, clay: { coins: 2 } } }
outcomes: { done: {} }
metrics: { trail: trail, goal: params.goal, coins: sum(price.coins for each price) }
rules: |
  rule step: do nothing
  rule play:
    step
    end with done
`;

/** A variant that writes its digit at the end of the trail. */
const digit = (n, extended = "[]") => `extends: ${extended}\nrules: |\n  after step: trail = trail * 10 + ${n}\n`;

function sources(texts, variants: string[] = [], game = "lib/race/game.yaml", set: string[] = []) {
  const files = filesFrom({ "lib/race/game.yaml": GAME, ...texts });
  return { files: { ...files, bundled: new Map([["race", "lib/race/game.yaml"]]) }, game, variants, set };
}

const metrics = (...given: Parameters<typeof sources>) => Game.from(sources(...given)).start().result?.metrics;
const said = (...given: Parameters<typeof sources>) =>
  load(sources(...given)).diagnostics.map(({ file, line, message, hint }) => `${file}:${line} ${message} | ${hint}`);

describe("stacked variants", () => {
  test("apply in order, each after what it extends, and a shared ancestor once", () => {
    const texts = { "a.yaml": digit(1), "b.yaml": digit(2, "a"), "c.yaml": digit(3, "./a.yaml") };
    expect(metrics(texts, ["c.yaml", "b.yaml"])?.trail).toBe(132);
    expect(metrics(texts, ["b.yaml", "a.yaml"])?.trail).toBe(12);
  });

  test("one that names its game opens on its own, and may build on the game's variants", () => {
    const texts = { "lib/race/variants/long.yaml": digit(1), "my rules/long.yaml": digit(2, "[race, long]") };
    expect(metrics(texts, [], "my rules/long.yaml")?.trail).toBe(12);
    expect(metrics({ "v.yaml": digit(4, "lib/race") }, [], "v.yaml")?.trail).toBe(4);
    expect(metrics(texts, [], "lib/race/variants/long.yaml")?.trail).toBe(1);
  });

  test("the variants of a game that extends another build on it", () => {
    const texts = { "mine/game.yaml": digit(1, "race"), "mine/variants/more.yaml": digit(2) };
    expect(metrics(texts, [], "mine/variants/more.yaml")?.trail).toBe(12);
  });

  test("a circle is refused, and named", () => {
    const texts = { "a.yaml": digit(1, "[race, b]"), "b.yaml": digit(2, "c"), "c.yaml": digit(3, "b") };
    expect(said(texts, [], "a.yaml")).toEqual([expect.stringMatching(/^c.yaml:1 .*circle: b.yaml → c.yaml → b.yaml/)]);
    expect(said({ "a.yaml": digit(1, "a") }, ["a.yaml"])).toEqual([expect.stringContaining("a.yaml → a.yaml")]);
  });

  test("a chain past the limit is refused", () => {
    const chain = Array.from({ length: LIMITS.variants + 5 }, (_, n) => [`v${n}.yaml`, `extends: v${n + 1}`]);
    expect(said(Object.fromEntries(chain), ["v0.yaml"])).toEqual([expect.stringContaining("too many variants")]);
  });

  test.each([
    [{ "a.yaml": "extends: [race, lnog]", "long.yaml": "" }, /no game or variant called `lnog` \| did you mean `long`/],
    [{ "a.yaml": "params: { goal: 2 }" }, /does not say which game it is for/],
    [{ "a.yaml": "extends: rcae" }, /no game called `rcae` \| did you mean `race`/],
    [{ "a.yaml": "extends: [race, other]", "other/game.yaml": GAME }, /is for `other`, and is laid over another game/],
    [{ "a.yaml": "extends: race\ninclude: b.yaml", "b.yaml": "extends: race" }, /^b.yaml:1 .*included file/],
    [{ "a.yaml": "extends: race\nparams: { gaol: 2 }" }, /no parameter called `gaol` \| did you mean `goal`/],
  ])("a slip gets one message: %j", (texts, message) => {
    expect(said(texts, [], "a.yaml")).toEqual([expect.stringMatching(message)]);
  });
});

describe("two variants that touch the same thing", () => {
  const both = (a, b, more = {}, set: string[] = []) =>
    said({ "a.yaml": a, "b.yaml": b, ...more }, ["a.yaml", "b.yaml", ...Object.keys(more)], undefined, set);

  test.each([
    ["params: { goal: 2 }", "params: { goal: 3 }", "params.goal"],
    ["players: 3", "players: { max: 4 }", "players.max"],
    ["params: { tags: { add: [3] } }", "params: { tags: [1] }", "params.tags"],
    ["params: { tags: { add: [3] } }", "params: { tags: { remove: [3] } }", "params.tags.3"],
    ["tables: { price: { wood: { coins: 5 } } }", "tables: { price: { remove: [wood] } }", "tables.price.wood"],
    ["rules: 'replace rule step: trail = 1'", "rules: 'instead of step: trail = 2'", "rules.step"],
  ])("get a warning that names both places: %s, then %s", (a, b, path) => {
    expect(both(a, b)).toEqual([expect.stringContaining(`set \`${path}\` differently: a.yaml:1 and b.yaml:1`)]);
  });

  test.each([
    ["params: { goal: 1 + 1 }", "params: { goal: '(1+1)' }"],
    ["params: { goal: 2 }", "extends: a\nparams: { goal: 3 }"],
    ["params: { tags: { add: [3] } }", "params: { tags: { add: [4] } }"],
    ["rules: 'replace rule step: trail = 1'", "rules: 'instead of step: original'"],
  ])("get none where nothing is undone unawares: %s, then %s", (a, b) => {
    expect(both(a, b)).toEqual([]);
  });

  test("are settled by a variant that extends both, or by --set", () => {
    const [a, b] = ["params: { goal: 2 }", "params: { goal: 3 }"];
    expect(both(a, b, { "c.yaml": "extends: [a, b]\nparams: { goal: 4 }" })).toEqual([]);
    expect(both(a, b, {}, ["params.goal=4"])).toEqual([]);
  });
});
