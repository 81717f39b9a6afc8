import { afterEach, describe, expect, it, vi } from "vitest";
import { openGame } from "../../../cli/files/locate.ts";
import { sourcesFrom } from "../../../dsl/source/files.ts";
import { atRandom, ENGINES, Engine, STOP } from "../../../interpreter/engine.ts";
import { Game } from "../../../interpreter/game.ts";
import { HEAD } from "../../../interpreter/ir/layout.ts";
import { runningHashes } from "../../../interpreter/runtime/digests.ts";
import { botStream, CHANCE_STREAM, Stream } from "../../../interpreter/runtime/random.ts";
import { resultOf } from "../../../interpreter/runtime/results.ts";
import { letBotChoose, playOut } from "../../../workshop/bots/seating.ts";
import { bigGame } from "../../bench/big-game.ts";
import { dedent, gameFrom } from "../../support/games.ts";
import { compareResumed, moveByMove, positionAfter, tableOf } from "../../support/lockstep.ts";

const OVER = "outcomes: { over: { when: true } }";
const TOTAL = "variables: { total: { start: 0 } }";
const DECKS = `cards: { card: { a: { points: 1, count: 3 }, b: { points: 2, count: 3 }, c: { points: 3, count: 3 } } }
zones: { deck: { holds: card, per: player, starts_with: every card, seen_by: everyone } }`;
const programOf = (rules, yaml = TOTAL, players = "2") =>
  gameFrom({ yaml: `${OVER}\n${dedent(yaml)}`, rules, players }).program();
const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("\n");
const totalIn = ({ program, state }) => state[[...program.layout.variables.values()][0].slot.at];

describe("a game goes on alike from wherever it is stopped", () => {
  it.each([
    [
      "in a rule that calls itself, with a list and a set of its own at each depth",
      `rule play:
        dig(3, [7])
      rule dig(depth: number, trail):
        let odd = n for each n in 1..9 where (n + depth) mod 2 is 1
        let longer = trail + [depth * 50 + roll(6)]
        for each n in odd where n < 5:
          players[1] chooses way from 0..2
          if way > 0 and depth > 0:
            dig(depth - 1, longer)
          total = (total * 3 + n + sum(odd) + sum(longer) + way) mod 9973`,
    ],
    [
      "in rules that call each other, and have no lists",
      `rule play:
        total = ping(4) + 1
      rule ping(depth: number):
        let mine = roll(6)
        if depth is 0:
          return mine
        let first = pong(depth - 1)
        return (first * 7 + mine + ping(depth - 1)) mod 9973
      rule pong(depth: number):
        players[2] chooses n from 1..3
        return ping(depth) * n mod 9973`,
    ],
    [
      "in loops that are left early",
      `rule play:
        repeat 4 times:
          total = total * 2 + search()
      rule search:
        let last = 0
        for each player:
          while true:
            player chooses n from 0..5
            if n is 0:
              stop repeating
            if n is 1:
              return last
            while true:
              last = roll(9)
              if last > 4:
                stop repeating
            total += last
        return 100`,
    ],
    [
      "among choices made at once, with chance between the offers",
      `rule play:
        repeat 3 times:
          for each player:
            shuffle player.deck
          at once for each player:
            player chooses n from 1..(top of player.deck).points, or passes
            player chooses m from 1..2
            total = (total * 5 + (n otherwise 0) + m) mod 9973`,
    ],
    [
      "between an answer and the steps that read it",
      `rule play:
        for each player:
          shuffle player.deck
          player secretly chooses n from 1..6, seen by players[(top of player.deck).points]
          total = total * 7 + n`,
    ],
    [
      "while a list is given back through several rules",
      `rule play:
        let all = hand_of(players[1]) + hand_of(players[2])
        total = all[1] * 100 + all[4] * 10 + count(all)
      rule hand_of(player):
        let small = evens(player)
        return shuffled(small + [roll(6) + 40])
      rule evens(player):
        player chooses most from 4..12
        return n for each n in 1..12 where n mod 2 is 0 and n <= most`,
    ],
  ])("%s", (_, rules) => {
    const program = programOf(rules.replaceAll("\n      ", "\n"), `${TOTAL}\n${DECKS}`, "3");
    const { stops, ...rest } = compareResumed(program, { games: 8 });
    expect(rest).toEqual({ errors: 0, givenUp: 0 });
    expect(stops).toBeGreaterThan(20);
  });

  it("in a table of effects that is cut in parts", () => {
    const program = Game.from(sourcesFrom(bigGame({ cards: 120, rules: 1 }))).program();
    expect(compareResumed(program, { games: 2 })).toMatchObject({ errors: 0, givenUp: 0 });
  });

  it("by the reference interpreter, where a rule has too many values to store", () => {
    const names = Array.from({ length: 120 }, (_, n) => `n${n}`);
    const rules = `rule play:\n${lines(120, (n) => `  let n${n} = roll(6)`)}\n  total = sum([${names.join(", ")}])`;
    const { errors, givenUp } = compareResumed(programOf(rules), { games: 2, rollouts: 1 });
    expect(errors).toBe(0);
    expect(givenUp).toBeGreaterThan(0);
  });
});

describe("an error after a stop is the one that the unbroken game meets", () => {
  const LIMITS = `${TOTAL}\nlimits: { steps: 2000, decisions: 40 }`;
  const stoppedAtEveryPick = (program, name) => {
    const engine = new Engine(program, name);
    return moveByMove(engine, 1, 0, 0, () => engine).at(-1);
  };

  it.each([
    [
      "the loop that has turned most is blamed, though a younger one is running",
      "rule play:\n  while true:\n    let left = if total > 34 then 9 else 1\n    while left > 0:\n      players[1] chooses n from [1]\n      left -= 1\n      total += 1",
      2,
    ],
    [
      "a loop that has been left is not blamed",
      "rule play:\n  warm_up\n  while total < 30:\n    ask\n  while true:\n    ask\nrule warm_up:\n  while true:\n    ask\n    if total is 15:\n      stop\nrule ask:\n  players[1] chooses n from [1]\n  total += 1",
      5,
    ],
    ["a loop of nothing but chance is still caught", "rule play:\n  while true:\n    total = roll(6)", 2],
  ])("%s", (_, rules, line) => {
    const program = programOf(rules, LIMITS);
    const unbroken = moveByMove(new Engine(program, "reference"), 1, 0, 0).at(-1);
    expect(JSON.parse(unbroken)).toEqual([
      [expect.stringContaining("this loop never ends"), expect.any(String), "game.rules", line, 3],
    ]);
    for (const name of ENGINES) expect(stoppedAtEveryPick(program, name)).toBe(unbroken);
  });

  it("to the very step, where the reference interpreter has stopped at chance", () => {
    const rules = (turns) =>
      `rule play:\n  repeat 2 times:\n    repeat ${turns} times:\n      total += 1\n    total += roll(6)`;
    const endings = [975, 976, 977, 978, 979, 980].map((turns) => {
      const program = programOf(rules(turns), LIMITS);
      const unbroken = moveByMove(new Engine(program, "reference"), 1, 0, 0).at(-1);
      expect(stoppedAtEveryPick(program, "reference")).toBe(unbroken);
      return unbroken.includes("goes on too long");
    });
    expect([endings[0], endings.at(-1)]).toEqual([false, true]);
  });

  it("and names the rules that led there", () => {
    const program = programOf(
      "rule play:\n  outer(2)\nrule outer(depth: number):\n  players[1] chooses n from [0]\n  if depth > 0:\n    inner(depth)\n  total = 7 / n\nrule inner(depth: number):\n  outer(depth - 1)",
    );
    const unbroken = moveByMove(new Engine(program, "reference"), 1, 0, 0).at(-1);
    expect(unbroken).toContain("in `outer`, run by `inner` (game.rules:9), run by `outer` (game.rules:6)");
    expect(stoppedAtEveryPick(program, "fast")).toBe(unbroken);
  });
});

describe("a position that the fast engine's guesses do not fit costs one game, and changes none", () => {
  function resumedTwice(program, picks) {
    const position = positionAfter(new Engine(program, "reference"), 1, 0, picks);
    const [fast, reference] = ENGINES.map((name) => new Engine(program, name));
    const seen = (engine) => {
      const asked = [];
      const last = (size) => (asked.push(size), size - 1);
      engine.state.set(position);
      engine.resume({ decide: (_, options) => last(options), chance: last });
      return [asked, tableOf(engine)];
    };
    expect([seen(fast), seen(fast)]).toEqual([seen(reference), seen(reference)]);
    return fast.givenUp;
  }

  it("for a large number on the table", () => {
    const rules = `rule play:\n  total = 50000\n  players[1] chooses n from 0..1\n  if total > 40000:\n    players[2] chooses m from 0..4`;
    expect(resumedTwice(programOf(rules), 0)).toBe(1);
  });

  it("for a large number that a loop has made", () => {
    const rules = `rule play:\n  let big = 1\n  while big < 100000:\n    players[1] chooses n from 0..1\n    if big > 40000:\n      players[2] chooses m from 0..4\n    big = big * 300`;
    expect(resumedTwice(programOf(rules), 2)).toBe(1);
  });

  it("for a mark on a card in a pile to choose from", () => {
    const program = programOf(
      "rule play:\n  players[1] chooses worn from hand\n  worn.wear += 1\n  repeat 2 times:\n    players[1] chooses card from hand",
      `cards: { card: { a: { count: 2 }, b: { count: 2 } } }
zones: { hand: { holds: card, starts_with: every card, seen_by: everyone } }
variables: { wear: { per: card, start: 0 } }`,
    );
    expect(resumedTwice(program, 1)).toBe(1);
  });

  it("for a number that grows large after the stop, without asking for any pick twice", () => {
    const rules =
      "rule play:\n  repeat 5 times:\n    players[1] chooses n from 1..9\n    total = total * 20 + n + roll(4)";
    expect(resumedTwice(programOf(rules), 1)).toBe(1);
  });
});

describe.each(ENGINES)("the %s engine", (name) => {
  const game = openGame({ game: "infection2", variants: [], set: [] });

  it("goes on from a match's position, with its hashes and its luck", () => {
    const match = game.start({ seed: 3, index: 5 });
    const engine = new Engine(match.program, name);
    while (match.decisionsMade() < 9) {
      engine.state.set(match.position());
      letBotChoose(match, match.pending[0].seat);
    }
    playOut(match);
    const below = (stream, size, turn) => new Stream(3, 5, stream).below(size, turn);
    const director = {
      decide: (seat, options) => below(botStream(seat), options, engine.decisionsMade(seat)),
      chance: (size) => below(CHANCE_STREAM, size, engine.draws),
    };
    expect(engine.resume(director, 0b100)).toBe(true);
    expect(resultOf(engine)).toEqual(match.result);
    const seen = match.observations(2);
    expect([engine.observed(2), engine.hash(2)]).toEqual([seen.length, runningHashes(seen).at(-1)]);
  });

  it("takes a seat's hash at a stop, in place of having watched it", () => {
    const [watching, engine] = [0, 1].map(() => new Engine(game.program(), name));
    positionAfter(watching, 1, 0, 12, 1);
    positionAfter(engine, 1, 0, 12, 0);
    engine.setHash(0, watching.hash(0), watching.observed(0));
    for (const each of [watching, engine]) each.resume(atRandom(6, 2, 0), 1);
    expect([engine.observed(0), engine.hash(0)]).toEqual([watching.observed(0), watching.hash(0)]);
  });

  it("rolls out exactly as many picks as it may, and then has no position", () => {
    const engine = new Engine(
      programOf(
        "rule play:\n  repeat 5 times:\n    players[1] chooses n from 1..6\n    total += 1\n    let m = roll(6)\n    total += 1",
      ),
      name,
    );
    const position = positionAfter(engine, 1, 0, 3);
    const rolledOut = (most) => (engine.state.set(position), [engine.resumeAtRandom(5, most), totalIn(engine)]);
    expect([7, 0, 1, 6].map(rolledOut)).toEqual([
      [true, 10],
      [false, 3],
      [false, 4],
      [false, 9],
    ]);
    expect(engine.state[HEAD.decisions]).toBe(5);
    expect(() => engine.resume(atRandom(2, 1, 0))).toThrow("only a game that waits for a pick can be resumed");
  });

  it("rolls out fairly from one key to the next", () => {
    const engine = new Engine(
      programOf("rule play:\n  players[1] chooses n from 0..3\n  total = n * 4 + roll(4) - 1"),
      name,
    );
    const [position, counts] = [positionAfter(engine, 1, 0, 0), Array(16).fill(0)];
    for (let key = 0; key < 3200; key++) {
      engine.state.set(position);
      engine.resumeAtRandom(key, Infinity);
      counts[totalIn(engine)]++;
    }
    // Chi-squared with 15 degrees of freedom passes this one time in a thousand.
    expect(counts.reduce((sum, count) => sum + (count - 200) ** 2 / 200, 0)).toBeLessThan(37.7);
  });

  it("asks nothing of a game that is over", () => {
    const engine = new Engine(game.program(), name);
    engine.play(atRandom(6, 1, 0));
    expect([engine.resume({ decide: () => STOP, chance: () => STOP }), engine.resumeAtRandom(0, 0)]).toEqual([
      true,
      true,
    ]);
  });
});

describe("the code for resuming", () => {
  afterEach(() => vi.unstubAllGlobals());

  function codeToResumeEverywhere(choices) {
    const body = lines(choices, (n) => `    players[1] chooses n${n} from 0..3\n    total += n${n}`);
    const engine = new Engine(programOf(`rule play:\n  while total < 1:\n${body}`));
    let length = 0;
    const construct = (target, args) => ((length += args.at(-1).length), new target(...args));
    vi.stubGlobal("Function", new Proxy(Function, { construct }));
    moveByMove(engine, 1, 0, 0, () => engine);
    vi.unstubAllGlobals();
    expect(engine.givenUp).toBe(0);
    return length;
  }

  it("grows no faster than the rules", () => {
    expect(codeToResumeEverywhere(90) / codeToResumeEverywhere(30)).toBeLessThan(4);
  });

  it("is done without where code generation is forbidden", () => {
    const program = programOf("rule play:\n  total = roll(6) + roll(6)");
    const construct = () => {
      throw new EvalError();
    };
    vi.stubGlobal("Function", new Proxy(Function, { construct }));
    const { errors, givenUp, notice } = compareResumed(program);
    expect({ errors, givenUp }).toEqual({ errors: 0, givenUp: 0 });
    expect(notice).toContain("code generation is forbidden here");
  });
});
