import { expect, it } from "vitest";
import { load } from "../../../dsl/load.ts";
import { BUILTINS } from "../../../dsl/model/builtins.ts";
import { Constants, unknownBeforePlay } from "../../../dsl/model/constants.ts";
import { nodesIn } from "../../../dsl/model/walk.ts";
import { Stream } from "../../../interpreter/runtime/random.ts";
import { jsonOf } from "../../../interpreter/text/ids.ts";
import { gameFrom, sourcesFrom } from "../../support/games.ts";

const THINGS = `
sets: { suit: [clubs, diamonds, hearts, spades] }
cards:
  card: { ace: { worth: 11 }, king: { worth: 4 }, queen: { worth: 4 }, two: { worth: 0 } }
outcomes: { over: { when: true } }
`;

/** By sort of value. Capitals are lists. */
const LEAVES = {
  n: ["0", "2", "5", "-3"],
  t: ["true", "false"],
  s: ["clubs", "hearts", "spades"],
  p: ["players[1]", "players[3]"],
  c: ["ace", "queen", "two"],
  N: ["[3, 1, 3, -2]", "[4]", "[2, 5, 0]"],
  S: ["[spades, clubs, spades]", "[hearts, diamonds]"],
  P: ["players", "[players[3], players[2]]"],
  C: ["[king, two, queen, ace, king]", "[queen, king]"],
};
const NAMES = { n: "number", t: "truth", s: "suit", p: "player", c: "card" };

const anyItem = (x, X = x.toUpperCase()) => [
  `(if <t> then <${x}> else <${x}>)`,
  `(first(<${X}>) otherwise <${x}>)`,
  `(last(<${X}>) otherwise <${x}>)`,
  `(<${X}> + [<${x}>, <${x}>])[2]`,
  `min(<${X}> + [<${x}>])`,
  `max(<${x}>, <${x}>)`,
];
const inRing = (x, X = x.toUpperCase()) => [
  `next(<${x}>)`,
  `previous(<${x}>)`,
  `(next(<${x}>, <${X}>) otherwise <${x}>)`,
  `(previous(<${x}>, <${X}>) otherwise <${x}>)`,
];
const anyList = (x, X = x.toUpperCase()) => [
  `[<${x}>, <${x}>]`,
  `(<${X}> + <${X}>)`,
  `(<${X}> - <${X}>)`,
  `(if <t> then <${X}> else <${X}>)`,
  `(@ in <${X}> where @ is not <${x}>)`,
  ...["reversed", "distinct", "sorted", "highest", "lowest"].map((name) => `${name}(<${X}>)`),
  ...(x === "n" ? [] : [`(<${X}> starting with <${x}>)`, `(<${X}> starting after <${x}>)`]),
];
const rankings = (...selections) =>
  ["sorted", "highest", "lowest"].flatMap((name) => selections.map((each) => `${name}(${each})`));

/** `<n>` is another formula of that sort, and `@` a fresh name. None of these can go wrong. */
const FORMS = {
  n: [
    ...anyItem("n"),
    ...["+", "-", "*"].map((operator) => `(<n> ${operator} <n>)`),
    "rounded_down(<n> / (abs(<n>) + 1))",
    "(<n> mod -4)",
    "abs(first(<N> + [<n>]))",
    "sum(<N>)",
    "count(<C>)",
    "position(<n>, <N>)",
    "position(<s>)",
    "position(<c>, <C>)",
    "<c>.worth",
  ],
  t: [
    ...["is", "is not", "<", "<=", ">", ">="].flatMap((operator) => [`(<n> ${operator} <n>)`, `(<s> ${operator} <s>)`]),
    "(<t> and <t>)",
    "(<t> or not <t>)",
    "(<p> in <P>)",
    "(<N> is <N>)",
    "(<S> is empty)",
    "any(@ in <N> where @ > <n>)",
    "all(@ > <n> for each @ in <N>)",
  ],
  s: [...anyItem("s"), ...inRing("s")],
  p: [...anyItem("p"), ...inRing("p")],
  c: [...anyItem("c"), ...inRing("c"), "any_copy(<c>)"],
  N: [
    ...anyList("n"),
    "(1..(<n> mod 4))",
    "([@, <n>] for each @ in <N>)",
    ...rankings("@ in <N> by @ mod 2 then 0 - @", "@ in <N> by reversed(1..(@ mod 3)) + <N>"),
  ],
  S: anyList("s"),
  P: anyList("p"),
  C: [...anyList("c"), ...rankings("@ in <C> by @.worth")],
};

/** A formula twice: with its values written in, and reading them from variables, so that nothing is folded. */
function formulaMaker(seed) {
  const stream = new Stream(seed, 0, 0);
  let turn = 0;
  const pick = (options) => stream.below(options.length, turn++);
  return function make(sort, depth, form = FORMS[sort][pick(FORMS[sort])]) {
    const leaf = pick(LEAVES[sort]);
    if (depth === 0) return [`(${LEAVES[sort][leaf]})`, variableFor(sort, leaf)];
    const named = form.replaceAll("@", `item${turn}`);
    const parts = [...named.matchAll(/<(\w)>/g)].map(([, inner]) => make(inner, depth - 1));
    return [0, 1].map((side) => parts.reduce((text, part) => text.replace(/<\w>/, part[side]), named));
  };
}

function typeOf(sort) {
  return NAMES[sort] ?? `list of ${NAMES[sort.toLowerCase()]}`;
}

function variableFor(sort, leaf) {
  return `${typeOf(sort).replaceAll(" ", "_")}_${leaf}`;
}

const LEAF_VARIABLES = Object.entries(LEAVES).flatMap(([sort, leaves]) =>
  leaves.map((start, leaf) => `  ${variableFor(sort, leaf)}: { type: ${typeOf(sort)}, start: "${start}" }`),
);

it("a formula that needs no play has the same value as a parameter as it has in play", () => {
  const used = new Set();
  for (let seed = 0; seed < 6; seed++) {
    const make = formulaMaker(seed);
    const formulas = Object.entries(FORMS).flatMap(([sort, forms]) =>
      forms.map((form) => [typeOf(sort), ...make(sort, 1 + (seed % 2), form)]),
    );
    const lines = (line) => formulas.map((formula, index) => line(`answer${index}`, ...formula)).join("\n");
    const game = gameFrom({
      players: "3",
      yaml: `${THINGS}params:\n${lines((id, _, fixed) => `  ${id}: "${fixed}"`)}\nvariables:\n${LEAF_VARIABLES.join("\n")}
${lines((id, type) => `  ${id}: { type: ${type}${type.startsWith("list") ? ", size: 200" : ""} }`)}`,
      rules: `rule play:\n${lines((id, _, __, live) => `  ${id} = ${live}`)}`,
    });
    const { variables } = game.start().view("all-seeing");
    for (const [index, { id, value }] of game.rules.params.entries()) {
      const fixed = new Constants(3).value(value);
      const json = Array.isArray(fixed) ? fixed.map((item) => jsonOf(value.type.of, item)) : jsonOf(value.type, fixed);
      expect(json, formulas[index][1]).toEqual(variables[id]);
      for (const node of nodesIn([value])) if (node.is === "builtin") used.add(node.name);
    }
    const [play] = game.program().procedures.filter(({ routine }) => routine.id === "play");
    expect(play.routine.body.filter(({ value }) => !unknownBeforePlay(value))).toEqual([]);
  }
  const constant = Object.keys(BUILTINS).filter((name) => typeof BUILTINS[name] === "function");
  expect(
    constant.filter((name) => !used.has(name)),
    "builtins that FORMS does not try",
  ).toEqual([]);
});

const gameWith = (yaml, step = "") => ({
  yaml: `sets: { rank: [low, middle, high] }\nvariables: { found: { type: rank } }\noutcomes: { over: { when: true } }\n${yaml}`,
  rules: `rule play:\n  ${step || "found = low"}`,
});
const messagesOf = (yaml) => load(sourcesFrom(gameWith(yaml))).diagnostics.map(({ message }) => message);

it("a count and a cell may sort, reverse and go round", () => {
  const game = gameFrom(
    gameWith(`params: { sizes: "reversed([1, 2, 3])" }
cards:
  card:
    pawn: { above: next(low), count: "params.sizes[1]" }
    rook: { above: previous(low), count: "last(sorted([1, position(card.above), 2]))" }`),
  );
  expect([...game.program().layout.components.copies.values()]).toEqual([[3, 3]]);
});

it("a parameter may not use chance, and may not go round from none", () => {
  expect(messagesOf("params: { die: roll(6) }")).toHaveLength(1);
  expect(messagesOf('params: { lost: "next(first([low] - [low]))" }')).toEqual(["`first([low] - [low])` is none here"]);
});

it("a column that goes round may have no value for some cards, so long as play never reads it there", () => {
  const yaml = `cards:
  card:
    defaults: { above: next(card.rank), place: "[10, 20, 30][position(card.above)]" }
    pawn: { rank: low }
    joker: { rank: none }`;
  expect(gameFrom(gameWith(yaml, "if pawn.place is 20:\n    found = pawn.above")).start().view(0).variables.found).toBe(
    "middle",
  );
  expect(() => gameFrom(gameWith(yaml, "found = joker.above")).start()).toThrow("`card.rank` is none here");
});
