import { describe, expect, it } from "vitest";
import { chartsOf } from "../../../workshop/lab/sweep/charts.ts";
import { sweepReport } from "../../../workshop/lab/sweep/report.ts";
import { sweep } from "../../../workshop/lab/sweep/sweep.ts";
import { sweepRows, sweepTable } from "../../../workshop/lab/sweep/tables.ts";
import { expectNear } from "../../support/games.ts";
import { labFrom, WAGER } from "../../support/lab.ts";

describe("a sweep", () => {
  const lab = labFrom({ ...WAGER, players: "{ min: 2, max: 3, default: 2 }" });

  it("gives the odds for every pair of values and every number of players", async () => {
    const result = await sweep(lab, { vary: ["params.edge=10..50:20", "cards.piece.witch.can.curse"], players: "all" });
    expect(result.cells).toHaveLength(12);
    for (const { at, outcomes, seats } of result.cells) {
      const odds = Number(at["params.edge"]) + (at["cards.piece.witch.can.curse"] ? 30 : 0);
      expectNear(outcomes!.red, odds / 100, JSON.stringify(at));
      expect(seats).toHaveLength(Number(at.players));
    }
    const chart = chartsOf(result).find(({ title }) => title === "Red, 3 players")!;
    expect(chart.lines[1].points.map((point) => Math.round(point!.value * 10))).toEqual([4, 6, 8]);
  });

  it("says which cell fails, and goes on with the rest", async () => {
    const result = await sweep(lab, { vary: ["params.sides=0,20,100"], games: 200 });
    expect(result.cells.map(({ error }) => error?.file)).toEqual(["game.rules", undefined, undefined]);
    expect(sweepTable(result).rows.map(({ isNow }) => isNow)).toEqual([false, false, true]);
    const [heading, failed, sure] = sweepRows(result);
    expect(sure[heading.indexOf("red")]).toBe(1);
    expect([failed.length, failed.at(-1)]).toEqual([heading.length, result.cells[0].error!.message]);
    expect(sweepReport(result)).toContain("The rules fail");
    expect(sweepReport(result)).not.toContain("NaN");
  });

  it("keeps a game's name as text in the report", async () => {
    const result = await sweep(lab, { vary: [], games: 5 });
    expect(sweepReport({ ...result, name: "<script>" })).not.toContain("<script>");
  });

  it("keeps the cells that were finished when it is stopped", async () => {
    const controller = new AbortController();
    const onProgress = (_, doing) => doing.startsWith("Cells 1 ") || controller.abort();
    const { cells, interrupted } = await sweep(
      { ...lab, signal: controller.signal, onProgress },
      {
        vary: ["params.edge=1..40"],
        games: 1,
      },
    );
    expect(interrupted).toBe(true);
    expect(cells.map(({ at }) => at["params.edge"])).toEqual(cells.map((_, at) => at + 1));
  });

  it.each([
    [{ vary: ["params.edge=1..999999999999"] }, "more than 1,000 values"],
    [{ vary: ["params.edge=1..100", "params.idle=1..100"] }, "10,000 cells, and the limit is 500"],
    [{ vary: ["params.edge=1..100"], games: 10_000_000 }, "the limit with these bots"],
    [{ vary: ["params.*"] }, "one or two values"],
    [{ vary: ["params.egde=1"] }, "did you mean `params.edge`?"],
    [{ vary: ["params.edge=1..5:0"] }, "holds no value"],
    [{ vary: ["params.edge=1,,2"] }, "it needs a value"],
    [{ vary: ["cards.piece.charm.count=-1..2"] }, "the least is 0"],
    [{ vary: [], players: "2..4" }, "for 2 to 3 players, not 4"],
  ])("refuses %j before any game", async (options, message) => {
    const scheduler = { play: () => Promise.reject(new Error("games were played")) };
    await expect(sweep({ ...lab, scheduler }, options)).rejects.toThrow(message);
  });
});
