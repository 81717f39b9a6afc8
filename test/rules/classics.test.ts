import { describe, expect, it } from "vitest";
import { sourcesOf } from "../../cli/files/locate.ts";
import { Game } from "../../interpreter/game.ts";
import { trial } from "../../workshop/authoring/testing/trial.ts";
import { explore } from "../../workshop/simulation/explore/explore.ts";
import { simulate } from "../../workshop/simulation/simulate.ts";
import { folderWith } from "../support/command.ts";
import { dedent, expectNear, expectScenariosToPass, gameAt } from "../support/games.ts";

// Each known figure names where it is reported to come from.

const exactly = (value) => expect.closeTo(value, 12);

/** The long runs go through the built command, which plays faster than the sources do under the test runner. */
function figuresOf(command) {
  const { status, stderr, json } = folderWith().run(`${command} --json`);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return json();
}

describe("tic-tac-toe", () => {
  it("has 255,168 ended games and 294,778 decisions (OpenSpiel's tests), and the enumerated odds of random play", () => {
    expect(figuresOf("explore tic-tac-toe")).toMatchObject({
      terminals: 255_168,
      decisions: 294_778,
      outcomes: { first: exactly(737 / 1260), second: exactly(121 / 420), draw: exactly(8 / 63) },
    });
  });
});

describe("connect four", () => {
  /** The odds of random play, from a model that scans the whole grid after every disc. */
  function oddsByScanning({ columns, rows, line }) {
    const odds = { first: 0, second: 0, draw: 0 };
    const upTo = (length) => Array.from({ length }, (_, index) => index);
    const grid = upTo(columns).map((): string[] => []);
    const lines = upTo(columns * rows).flatMap((at) =>
      [0, 1, 2, 3].map((way) => {
        const [right, up] = way === 3 ? [0, 1] : [1, way - 1];
        return upTo(line).map((step) => [(at % columns) + step * right, Math.floor(at / columns) + step * up]);
      }),
    );
    const visit = (mover, other, chance) => {
      const open = grid.filter((column) => column.length < rows);
      if (open.length === 0) odds.draw += chance;
      for (const column of open) {
        column.push(mover);
        if (lines.some((slots) => slots.every(([x, y]) => grid[x]?.[y] === mover))) odds[mover] += chance / open.length;
        else visit(other, mover, chance / open.length);
        column.pop();
      }
    };
    visit("first", "second", 1);
    return odds;
  }

  it("has the move counts of Regular Games' tests, to depth 8", { timeout: 600_000 }, () => {
    const { perft } = figuresOf("explore connect-four --depth 8");
    expect(perft).toEqual([7, 49, 343, 2_401, 16_807, 117_649, 823_536, 5_673_234]);
  });

  it.each([
    { columns: 3, rows: 3, line: 3 },
    { columns: 4, rows: 2, line: 3 },
    { columns: 2, rows: 5, line: 4 },
    { columns: 5, rows: 3, line: 2 },
  ])("on $columns × $rows with lines of $line, agrees with a scan of the whole grid", (params) => {
    const set = Object.fromEntries(Object.entries(params).map(([id, value]) => [`params.${id}`, value]));
    const { first, second, draw } = oddsByScanning(params);
    expect(explore(gameAt("connect-four", { set })).outcomes).toEqual({
      first: exactly(first),
      second: exactly(second),
      draw: exactly(draw),
    });
  });
});

describe("Kuhn poker", () => {
  it("for two has 30 ended games, 24 decisions, 12 information states and pays the first +1/8 (OpenSpiel's tests)", () => {
    expect(explore(gameAt("kuhn-poker"))).toMatchObject({
      players: 2,
      terminals: 30,
      decisions: 24,
      informationStates: 12,
      metrics: { first_payoff: exactly(1 / 8) },
    });
  });

  it("for three has the tree that its rules imply", () => {
    // Nobody bets, or one of three opens and the other two each answer. Before an answer come 1 + 2 decisions.
    const [cards, deals, endings, turns] = [4, 4 * 3 * 2, 1 + 3 * 4, 3 + 3 * (1 + 2)];
    const someoneBets = 7 / 8;
    expect(explore(gameAt("kuhn-poker"), { players: 3 })).toMatchObject({
      terminals: deals * endings,
      decisions: deals * turns,
      informationStates: cards * turns,
      outcomes: { fold: exactly(someoneBets / 4), showdown: exactly(1 - someoneBets / 4) },
    });
  });
});

describe("Pig", () => {
  it("gives the first of two players who hold at 20 a 53.47% chance (Neller's Pig exercises)", () => {
    const [first] = figuresOf("simulate pig --games 6000 --players 2 --seed 1 --bots hold-at-20").seats;
    expectNear(first, 0.5347, "the first seat's share");
    expect(first.low).toBeGreaterThan(0.5);
  });
});

describe("Mafia", () => {
  it("with one mafioso in four, the town wins 1/3 of random games (Mafiascum's Numbers)", () => {
    const { outcomes } = explore(gameAt("mafia"), { players: 4 });
    expect(outcomes).toEqual({ town: exactly(1 / 3), mafia: exactly(2 / 3) });
  });

  it("with one mafioso in six, the town wins 7/15 of random games (Mafiascum's Numbers)", () => {
    const { players, outcomes } = simulate(gameAt("mafia"), { games: 20_000, seed: 1 });
    expect(players).toBe(6);
    expectNear(outcomes.town, 7 / 15, "the town's share");
  });

  /** Games of six with two mafiosi, as they stand on the first night. */
  function firstNights() {
    const game = gameAt("mafia", { set: { "params.mafiosi": 2 } });
    return Array.from({ length: 80 }, (_, seed) => {
      const match = game.start({ seed });
      const roles = Object.values(match.view("all-seeing").variables.role as object);
      return { match, mafiosi: roles.flatMap((role, seat) => (role === "mafioso" ? [seat] : [])) };
    });
  }

  it("tells the mafiosi who they are, and nobody else", () => {
    for (const { match, mafiosi } of firstNights()) {
      expect(mafiosi).toHaveLength(2);
      const news = `In the mafia: ${mafiosi.map((seat) => `Player ${seat + 1}`).join(" and ")}.`;
      const told = [0, 1, 2, 3, 4, 5].filter((seat) => match.view(seat).log.some(({ text }) => text === news));
      expect(told).toEqual(mafiosi);
    }
  });

  it("shows a townsperson the same night, whoever the mafiosi are", () => {
    const [witness, victim] = [0, 5];
    const nights = firstNights().filter(({ mafiosi }) => !mafiosi.includes(witness) && !mafiosi.includes(victim));
    const seen = nights.map(({ match, mafiosi }) => {
      const during = match.view(witness);
      match.choose(mafiosi[0], `seat-${victim}`);
      return JSON.stringify([during, match.view(witness), match.observations(witness)]);
    });
    expect(new Set(nights.map(({ mafiosi }) => mafiosi.join())).size).toBe(6);
    expect(new Set(seen).size).toBe(1);
  });
});

describe("crazy eights", () => {
  const houseRules = ["twos-draw-two", "queens-skip", "aces-reverse"];
  const orders = (ids) =>
    ids.length < 2
      ? [ids]
      : ids.flatMap((id) => orders(ids.filter((other) => other !== id)).map((rest) => [id, ...rest]));

  it("deals from 52 cards to four players unless told otherwise", () => {
    const { hand, draw_pile, discards } = gameAt("crazy-eights").start().view("onlooker").zones;
    expect(Object.values(hand).map(({ size }) => size)).toEqual([5, 5, 5, 5]);
    expect(draw_pile.size + discards.size).toBe(52 - 4 * 5);
  });

  it("ends under random play, blocked if need be, when the discards are never reshuffled", () => {
    const game = gameAt("crazy-eights", { set: { "params.max_reshuffles": 0 } });
    const { shed, blocked } = simulate(game, { games: 1_000, players: 5, seed: 1 }).outcomes;
    expect(blocked.count).toBeGreaterThan(0);
    expect(shed.count + blocked.count).toBe(1_000);
  });

  const together = dedent(`
    rules: |
      scenario after_an_ace_twos_and_queens_work_backwards(ann, bob, cat, dan):
        deal_and_start_on(five_hearts, ace_hearts)
        give(dan, [two_hearts])
        give(cat, [queen_hearts])
        play
        ann picks ace_hearts
        dan picks two_hearts
        expect count(cat.hand) is 4 and count(ann.hand) is 1
        cat picks queen_hearts
        expect ann is told "Bob misses a turn"
        expect ann is asked
  `);

  it.each(orders(houseRules))("stacks %s, %s and %s", (...variants) => {
    const sources = sourcesOf({ game: "crazy-eights", variants, set: [] });
    const game = Game.from({
      ...sources,
      files: { read: (path) => (path === "together.yaml" ? together : sources.files.read(path)) },
      variants: [...(sources.variants ?? []), "together.yaml"],
    });
    const passed = expectScenariosToPass(game).filter(({ status }) => status === "passed");
    expect(passed.map(({ id }) => id)).toContain("after_an_ace_twos_and_queens_work_backwards");
    expect(trial(game, { games: 25 })).toBeUndefined();
  });

  it("plays the same games whatever the order of its house rules", () => {
    const played = (variants) => {
      const { outcomes, seats } = simulate(gameAt("crazy-eights", { variants }), { games: 200, seed: 1 });
      return JSON.stringify({ outcomes, seats });
    };
    const stacked = new Set(orders(houseRules).map(played));
    expect(stacked.size).toBe(1);
    expect(stacked).not.toContain(played([]));
  });
});
