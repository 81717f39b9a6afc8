import { describe, expect, it } from "vitest";
import { load } from "../../dsl/load.ts";
import { Engine } from "../../interpreter/engine.ts";
import { aimOf, resultOf } from "../../interpreter/runtime.ts";
import { changesBetween } from "../../workshop/authoring/changes/changes.ts";
import { versionStamp } from "../../workshop/authoring/stamp/version-stamp.ts";
import { gameFrom, sourcesFrom } from "../support/games.ts";

/** Three players hold 10, 20 and 30 coins when the game ends. */
function parts({ aim = "", winners = "players[2]", variants = [] as string[], set = [] as string[] } = {}) {
  return {
    players: "3",
    yaml: `variables:\n  coins: { per: player, start: 0 }\noutcomes:\n  over: { ${winners && `winners: "${winners}"`} }\n${aim}`,
    rules: "rule play:\n  for each player:\n    player.coins = 10 * position(player)\n  end with over",
    variants,
    set,
  };
}

function ended(options, kind = "fast") {
  const engine = new Engine(gameFrom(parts(options)).program(3), kind);
  engine.playAtRandom(1, 0);
  return engine;
}

describe.each(["fast", "reference"])("a seat's aim in the %s engine", (kind) => {
  it.each([
    ["is 1 for a winner and 0 for a loser", {}, [0, 1, 0]],
    ["is 1 for all if all win", { winners: "players" }, [1, 1, 1]],
    ["is an equal share if nobody wins", { winners: "" }, [1 / 3, 1 / 3, 1 / 3]],
    ["is the declared formula", { aim: "aim: player.coins - 25" }, [-15, -5, 5]],
    ["counts true as 1", { aim: "aim: player.coins > 10 and outcome is over" }, [0, 1, 1]],
    ["is set by a variant", { aim: "aim: 1", variants: ["aim: player.coins"] }, [10, 20, 30]],
    ["is set by --set", { set: ["aim=0 - player.coins"] }, [-10, -20, -30]],
    ["goes back to winning with `none`", { aim: "aim: player.coins", variants: ["aim: none"] }, [0, 1, 0]],
  ])("%s", (_, options, aims) => {
    const engine = ended(options, kind);
    expect([0, 1, 2].map((seat) => aimOf(engine, seat))).toEqual(aims);
  });
});

describe("`aim`", () => {
  const loaded = (options) => load(sourcesFrom(parts(options)));

  it("is 0 for someone who plays alone and does not win", () => {
    const engine = new Engine(gameFrom({ ...parts({ winners: "" }), players: "1" }).program(1));
    engine.playAtRandom(1, 0);
    expect(aimOf(engine, 0)).toBe(0);
  });

  it("is in the result only where it is declared", () => {
    expect(resultOf(ended({ aim: "aim: player.coins" })).aims).toEqual([10, 20, 30]);
    expect(resultOf(ended({}))).not.toHaveProperty("aims");
  });

  it("is no part of the stamp, and is listed among the changes", () => {
    const [plain, greedy] = [loaded({}), loaded({ aim: "aim: player.coins" })];
    expect(versionStamp(greedy)).toBe(versionStamp(plain));
    expect(changesBetween(plain, greedy)).toMatchObject([
      { path: "aim", topic: "rules", words: "What bots play for: winning → player.coins" },
    ]);
    expect(changesBetween(plain, loaded({ aim: "aim: none" }))).toEqual([]);
  });

  it.each([
    ["aim: player.coin", /coin/],
    ["aim: players", /number/],
    ["aim: player.coins / 20", /the aim loses its fraction/],
    ["aim:", /empty|formula/],
    ["aim: { most: coins }", /formula/],
  ])("gets one located message for `%s`", (aim, message) => {
    expect(loaded({ aim }).diagnostics).toMatchObject([
      { file: "game.yaml", line: 8, message: expect.stringMatching(message) },
    ]);
  });
});
