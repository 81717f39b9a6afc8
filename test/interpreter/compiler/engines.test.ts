import { describe, expect, it } from "vitest";
import { openGame } from "../../../cli/files/locate.ts";
import { sourcesFrom } from "../../../dsl/source/files.ts";
import { atRandom, Engine, STOP } from "../../../interpreter/engine.ts";
import { Game } from "../../../interpreter/game.ts";
import { digestOf, runningHashes } from "../../../interpreter/runtime/digests.ts";
import { INTRINSICS } from "../../../interpreter/runtime/intrinsics.ts";
import { playOut } from "../../../workshop/bots/seating.ts";
import { bigGame } from "../../bench/big-game.ts";
import { gameFrom } from "../../support/games.ts";
import { generate } from "../../support/generated-code.ts";
import { compareEngines } from "../../support/lockstep.ts";

const OVER = "outcomes: { over: { when: true } }";
const programOf = (rules, yaml = "", players = "2") => gameFrom({ yaml: `${OVER}\n${yaml}`, rules, players }).program();

describe("the fast engine's errors are the reference interpreter's", () => {
  const ASKED = "rule play:\n  players[1] chooses n from 0..3\n";
  it.each([
    ["an overflow", `${ASKED}  let big = 1000000000 * n`],
    ["a division by zero", `${ASKED}  announce "{7 / n}"`],
    ["a value that is none", `${ASKED}  let who = if n > 1 then players[1] else nobody\n  who chooses m from [1]`],
    ["a place outside a list", `${ASKED}  let item = [4, 5][n]`],
    ["a choice with no option", `${ASKED}  players[2] chooses m from 1..n`],
    ["a loop that never ends", `${ASKED}  while n > 1:\n    do nothing`],
    ["a game that never ends", `${ASKED}  while n > 1:\n    players[2] chooses m from [1]`],
    ["a rule that never returns", `${ASKED}  down(n)\nrule down(n):\n  if n is not 0:\n    down(n - 2)`],
  ])("for %s", (_, rules) => {
    const { difference, errors, givenUp } = compareEngines(
      programOf(rules, "limits: { steps: 20000, decisions: 50 }"),
      { directed: 6 },
    );
    expect({ difference, givenUp }).toEqual({ difference: undefined, givenUp: 0 });
    expect(errors).toBeGreaterThan(0);
    expect(errors).toBeLessThan(16);
  });

  it("to the very step at which a budget runs out", () => {
    const rules =
      "rule play:\n  players[1] chooses n from 2995..3004\n  let turns = 0\n  while turns < n:\n    turns += 1";
    const { difference, errors } = compareEngines(programOf(rules, "limits: { steps: 3001 }"), { random: 40 });
    expect(difference).toBeUndefined();
    expect(errors).toBeGreaterThan(8);
    expect(errors).toBeLessThan(34);
  });
});

describe("a guess of the fast engine's that proves wrong costs one game, and changes none", () => {
  it("that a check can be made before it is known to be needed", () => {
    const program = programOf(
      `rule play:
  players[1] chooses n from 0..1
  if n is 1:
    leader = players[1]
  total = if n is 1 then leader.coins else 0`,
      "variables: { leader: { type: player }, coins: { per: player, start: 2 }, total: { start: 0 } }",
    );
    expect(compareEngines(program, { directed: 0, random: 30 })).toEqual({ errors: 0, givenUp: 1 });
  });

  it("that the cards in a pile to choose from bear no marks", () => {
    const program = programOf(
      `rule play:
  repeat 3 times:
    players[1] chooses card from hand
    card.wear += 1`,
      `cards: { card: { a: { count: 2 }, b: { count: 2 } } }
zones: { hand: { holds: card, starts_with: every card, seen_by: everyone } }
variables: { wear: { per: card, start: 0 } }`,
    );
    expect(compareEngines(program, { directed: 3, random: 30 })).toEqual({ errors: 0, givenUp: 2 });
  });
});

it("the fast engine plays a rule whose names are given each other's values", () => {
  const yaml = `
    variables: { total: { start: 0 } }
    outcomes: { over: { when: true } }
  `;
  const rules = `
    rule trade(mine: number, yours: number):
      let kept = mine
      mine = yours
      yours = kept
      let shares = mine for each player
      total = sum(shares)

    rule play:
      trade(roll(6), roll(6))
  `;
  expect(compareEngines(gameFrom({ yaml, rules }).program())).toEqual({ errors: 0, givenUp: 0, notice: undefined });
});

it("the fast engine offers a large pile's faces as they run out and come back", () => {
  const program = programOf(
    `rule play:
  repeat 3 times:
    repeat 11 times:
      players[1] chooses card from supply
      move card to used
    move top 2 of used to bottom of supply
    move used to supply`,
    `cards: { card: { a: { count: 1 }, b: { count: 3 }, c: { count: 8 } } }
zones: { supply: { holds: card, starts_with: every card, seen_by: everyone }, used: { holds: card, seen_by: nobody } }`,
  );
  expect(compareEngines(program, { directed: 3 })).toEqual({ errors: 0, givenUp: 0 });
});

describe("a large game is cut into functions that V8 will still optimise", () => {
  const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("\n");
  const LONG_RULE = `rule play:
  let seen = shuffled([1, 2, 3]) + [40]
  total = long(seen) + count(seen)
rule long(list):
  let kept = list + [roll(6)]
${lines(400, (n) => `  players[1] chooses n${n} from 0..${99 + n}\n  total += n${n}\n  if n${n} is 7 and total > 40000:\n    return total`)}
  return sum(kept) + n0 + n250`;

  it.each([
    ["many cards, each with an effect", () => Game.from(sourcesFrom(bigGame({ cards: 1000, rules: 10 }))).program()],
    ["one long rule", () => programOf(LONG_RULE, "variables: { total: { start: 0 } }")],
  ])("%s", (_, make) => {
    const program = make();
    const functions = generate(program, "random", "all").source.split("function");
    expect(Math.max(...functions.map((text) => text.split("\n").length))).toBeLessThan(3000);
    const { givenUp, ...rest } = compareEngines(program, { directed: 1, random: 8 });
    expect(rest).toEqual({ errors: 0 });
    expect(givenUp).toBeLessThanOrEqual(2);
  });
});

describe("a director", () => {
  const game = openGame({ game: "infection2", variants: [], set: [] });

  it.each(["fast", "reference"])("is given each seat's running hash by the %s engine", (name) => {
    const engine = new Engine(game.program(), name);
    const match = playOut(game.start({ seed: 3, index: 5 }));
    expect(engine.play(atRandom(6, 3, 5), 0b100100)).toBe(true);
    for (const seat of [2, 5]) {
      const seen = match.observations(seat);
      expect([engine.observed(seat), engine.hash(seat)]).toEqual([seen.length, runningHashes(seen).at(-1)]);
    }
  });

  it("can stop a game, and the next is none the worse", () => {
    const [engine, fresh] = [new Engine(game.program()), new Engine(game.program())];
    expect(engine.play({ decide: () => STOP, chance: () => 0 }, 1)).toBe(false);
    for (const each of [engine, fresh]) each.play(atRandom(6, 1, 1), 1);
    expect(engine.hash(0)).toBe(fresh.hash(0));
  });

  it("can tell observations apart by event, id, arguments and their order", () => {
    const digests = [
      ["say", 1, [1, 2]],
      ["say", 1, [2, 1]],
      ["say", 2, [1, 2]],
      ["chose", 1, [1, 2]],
      ["say", 1, [1, 2, 0]],
    ].map(([event, id, args]) => digestOf({ event, id, args }));
    expect(new Set(digests).size).toBe(5);
  });
});

describe("generated code", () => {
  const sourcesFor = (word, text) => {
    const game = gameFrom({
      yaml: `name: ${JSON.stringify(text)}
cards: { card: { ${word}: { name: ${JSON.stringify(text)}, count: 2, points: 1 }, other: { points: 2 } } }
zones: { deck: { name: ${JSON.stringify(text)}, holds: card, starts_with: every card, seen_by: everyone } }
variables: { ${word}_total: { start: 0 } }
outcomes: { ${word}_wins: { name: ${JSON.stringify(text)}, when: true } }`,
      rules: `rule play:
  do_${word}(players[1])
rule do_${word}(player):
  player chooses card from deck, or passes, asking "${text} {player}"
  if card is ${word}:
    ${word}_total += 10 / card.points
  announce "${text} {card}"`,
    });
    return ["random", "directed"].map((mode) => generate(game.program(), mode).source);
  };

  it("is the same whatever the cards, rules and texts are called", () => {
    const plain = sourcesFor("plain", "Plain");
    expect(sourcesFor("constructor", "'); process.exit(1); /* ` */ </script>")).toEqual(plain);
    expect(sourcesFor("eval", "*/ globalThis.taken = 1 //")).toEqual(plain);
  });

  it("holds no word but JavaScript's own, its intrinsics' and numbered names", () => {
    const own =
      "use strict function var if else for switch case break return Math imul floor min max s r t k b a d".split(" ");
    const { source } = generate(openGame({ game: "intrigue-city", variants: [], set: [] }).program(), "directed");
    const words = new Set(source.match(/[A-Za-z_$]\w*/g).filter((word) => !/^[vflm]\d+$/.test(word)));
    expect([...words].filter((word) => !own.includes(word) && !Object.hasOwn(INTRINSICS, word))).toEqual([]);
    expect(source.replace('"use strict"', "")).toMatch(/^[\w\s(){}[\];:,.=!<>+\-*/%&|^]*$/);
  });
});
