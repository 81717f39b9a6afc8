import { describe, expect, it } from "vitest";
import { folderWith } from "../../support/command.ts";

/** The first player takes a die's roll from the second, so their aims average 3.5 and -3.5. */
const TOLL = `
format: 1
name: Toll
players: 2
params: { extra: 0 }
variables: { coins: { per: player, start: 0 } }
outcomes: { over: { when: true } }
metrics: { seven: 7 }
labels: { high: first(players).coins > 3 }
scoring: { base: { points: 20 } }
aim: player.coins
rules: |
  rule play:
    let toll = roll(6) + params.extra
    first(players).coins += toll
    last(players).coins -= toll
`;

const run = (command) => folderWith({ "game.yaml": TOLL }).run(command);

describe("each seat's aim", () => {
  it.each(["fast", "reference"])("is averaged by simulate, with an interval, on the %s engine", (engine) => {
    const { aims, by } = run(`simulate game.yaml --games 4000 --by high --engine ${engine} --json`).json();
    expect(aims).toHaveLength(2);
    for (const [seat, truth] of [3.5, -3.5].entries()) {
      expect(aims[seat].low).toBeLessThan(truth);
      expect(aims[seat].high).toBeGreaterThan(truth);
      // A die's standard deviation is the root of 35/12.
      expect(aims[seat].high - aims[seat].low).toBeCloseTo(2 * 1.96 * Math.sqrt(35 / 12 / 4000), 1);
    }
    expect(by.values.true.aims[0].mean).toBeCloseTo(5, 1);
  });

  it("is printed only where the game declares one", () => {
    expect(run("simulate game.yaml --games 4000").stdout).toMatch(
      /Aim +mean +95% interval\nplayer 1 +3\.[45]\d +3\.\d+ to 3\.\d+\nplayer 2 +-3\.[45]/,
    );
    expect(run("simulate game.yaml --games 10 --set aim=none").stdout).not.toMatch(/^Aim/m);
    expect(run("simulate game.yaml --games 10 --set aim=none --json").json()).not.toHaveProperty("aims");
  });

  it("is compared by diff", () => {
    expect(run("diff game.yaml --bots random --games 500 --set params.extra=2").stdout).toMatch(
      /player 1's aim .* \+2\.00 .*higher\nplayer 2's aim .* -2\.00 .*lower/,
    );
    expect(run("diff game.yaml --games 50 --set aim=none --json").json().aims).toMatchObject([
      { only: "before" },
      { only: "before" },
    ]);
  });
});
