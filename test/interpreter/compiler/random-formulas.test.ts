import { expect, it } from "vitest";
import { Stream } from "../../../interpreter/runtime/random.ts";
import { playOut } from "../../../workshop/bots/seating.ts";
import { gameFrom } from "../../support/games.ts";

const HELPERS = `
define same(n) = n
define copy(list) = list
define backwards(list) gives list of number = if list is empty then [] else backwards(list - first(list)) + [first(list)]
rule asked(n):
  players[1] chooses answer from [n]
  return answer
rule shown(list):
  let die = roll(2)
  players[2] chooses answer from [die]
  return list
`;

const sum = (list) => list.reduce((a, b) => a + b, 0);
const without = (list, others) =>
  others.reduce((left, item) => (left.includes(item) ? left.toSpliced(left.indexOf(item), 1) : left), list);

/** Makes formulas as [text, meaning], where the meaning is plain JavaScript over the names in scope. */
function generator(seed) {
  const stream = new Stream(seed, 0, 0);
  let turn = 0;
  const pick = (options) => options[stream.below(options.length, turn++)];
  const make = (template, meaning, ...parts) => [
    parts.reduce((text, [part]) => text.replace("_", part), template),
    (names) => meaning(...parts.map(([, part]) => part(names))),
  ];
  const over = (depth, scope, template, inner, meaning) => {
    const name = `n${scope.length}`;
    const [[list, items], [text, value]] = [many(depth - 1, scope), inner(depth - 1, [...scope, name])];
    return [template(name, list, text), (names) => meaning(items(names), (item) => value({ ...names, [name]: item }))];
  };

  function number(depth, scope) {
    const [n, l, t] = [number, many, truth].map((kind) => () => kind(depth - 1, scope));
    const leaf = () =>
      pick([
        ["2", () => 2],
        ["one", () => 1],
        ["(-3)", () => -3],
        ...scope.map((name) => [name, (names) => names[name]]),
      ]);
    if (depth <= 0) return leaf();
    return pick([
      leaf,
      () => make("(_ + _)", (a, b) => a + b, n(), n()),
      () => make("(_ - _)", (a, b) => a - b, n(), n()),
      () => make("(if _ then _ else _)", (c, a, b) => (c ? a : b), t(), n(), n()),
      () => make("sum(_)", sum, l()),
      () => make("count(_)", (list) => list.length, l()),
      () => make("max(_ + [_])", (list, a) => Math.max(...list, a), l(), n()),
      () => make("(first(_) otherwise _)", (list, a) => list[0] ?? a, l(), n()),
      () => make("(last(_) otherwise _)", (list, a) => list.at(-1) ?? a, l(), n()),
      () => make("position(_, _)", (a, list) => list.indexOf(a) + 1, n(), l()),
      () => make(scope.length > 0 ? "same(_)" : "asked(_)", (a) => a, n()),
    ])();
  }

  function truth(depth, scope) {
    const [n, l, t] = [number, many, truth].map((kind) => () => kind(depth - 1, scope));
    if (depth <= 0) return make("(_ < _)", (a, b) => a < b, n(), n());
    return pick([
      () => make("(_ <= _)", (a, b) => a <= b, n(), n()),
      () => make("(_ and _)", (a, b) => a && b, t(), t()),
      () => make("(_ or not _)", (a, b) => a || !b, t(), t()),
      () => make("(_ in _)", (a, list) => list.includes(a), n(), l()),
      () => make("(_ is _)", (a, b) => a.join() === b.join(), l(), l()),
      () =>
        over(
          depth,
          scope,
          (name, list, test) => `any(${name} in ${list} where ${test})`,
          truth,
          (list, test) => list.some(test),
        ),
      () =>
        over(
          depth,
          scope,
          (name, list, test) => `all(${test} for each ${name} in ${list})`,
          truth,
          (list, test) => list.every(test),
        ),
    ])();
  }

  function many(depth, scope) {
    const [n, l, t] = [number, many, truth].map((kind) => () => kind(depth - 1, scope));
    if (depth <= 0)
      return pick([
        ["numbers", () => [3, 1, 3]],
        ["(one..2)", () => [1, 2]],
        ["[4]", () => [4]],
      ]);
    return pick([
      () => make("[_, _]", (a, b) => [a, b], n(), n()),
      () => make("(_ + _)", (a, b) => [...a, ...b], l(), l()),
      () => make("(_ - _)", without, l(), l()),
      () => make("(if _ then _ else _)", (c, a, b) => (c ? a : b), t(), l(), l()),
      () => make("distinct(_)", (list) => [...new Set(list)], l()),
      () => make(pick(["reversed(_)", "backwards(_)"]), (list) => list.toReversed(), l()),
      () => make(scope.length > 0 ? "copy(_)" : "shown(_)", (list) => list, l()),
      () =>
        over(
          depth,
          scope,
          (name, list, test) => `(${name} in ${list} where ${test})`,
          truth,
          (list, test) => list.filter(test),
        ),
      () =>
        over(
          depth,
          scope,
          (name, list, value) => `(${value} for each ${name} in ${list})`,
          number,
          (list, value) => list.map(value),
        ),
      () =>
        over(
          depth,
          scope,
          (name, list, more) => `(${more} for each ${name} in ${list})`,
          many,
          (list, more) => list.flatMap(more),
        ),
      () =>
        over(
          depth,
          scope,
          (name, list, key) => `sorted(${name} in ${list} by ${key})`,
          number,
          (list, key) => list.toSorted((a, b) => key(a) - key(b)),
        ),
    ])();
  }

  return many;
}

it("random formulas, with calls and pauses inside them, mean what the same JavaScript does", () => {
  for (let seed = 0; seed < 40; seed++) {
    const list = generator(seed);
    const formulas = Array.from({ length: 8 }, () => list(4, [])).filter(([, meaning]) => meaning({}).length <= 50);
    const game = gameFrom({
      yaml: `variables:\n  one: { start: 1 }\n  numbers: { start: [3, 1, 3] }\n  found: { per: place, type: list of number }\nsets: { place: 1..8 }\nlimits: { nesting: 60 }\noutcomes: { over: { when: true } }`,
      rules: `rule play:\n  let first_use = same(1) + count(copy([1]) + backwards([1]) + shown([asked(1)]))\n${formulas.map(([text], index) => `  found[${index + 1}] = ${text}`).join("\n")}\n${HELPERS}`,
    });
    const { found } = playOut(game.start()).view(0).variables;
    formulas.forEach(([text, meaning], index) => expect(found[index + 1], text).toEqual(meaning({})));
  }
});
