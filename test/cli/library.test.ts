import { join } from "node:path";
import { loadGame, RulesError, simulate, UsageError } from "houserules";
import { describe, expect, it } from "vitest";
import { folderWith } from "../support/command.ts";
import { STONES } from "./small-games.ts";

async function start() {
  const game = await loadGame("infection2", { variants: ["two-factions"], set: { "params.max_days": 10 } });
  return { game, match: game.start({ players: 5, seed: 1 }) };
}

describe("the built library", () => {
  it("plays a game from its start to a result", async () => {
    const { match } = await start();
    expect(match.result).toBeUndefined();
    expect(match.pending).toMatchObject([{ seat: expect.any(Number), prompt: "Which action?" }]);
    // If everyone always passes, nothing happens until the last day.
    while (match.pending.length > 0) match.choose(match.pending[0].seat, "pass");
    expect(match.result).toMatchObject({ outcome: "stalemate", winners: [], metrics: { days: 10 } });
  });

  it("throws at an illegal choice, says why, and changes nothing", async () => {
    const { match } = await start();
    const everything = () => JSON.stringify([match.pending, match.record, match.view("all-seeing")]);
    const [before, [{ seat }]] = [everything(), match.pending];
    expect(() => match.choose(seat, "fly")).toThrow("`fly` is not an option");
    expect(() => match.choose((seat + 1) % 5, "pass")).toThrow("nothing to choose");
    expect(everything()).toBe(before);
  });

  it("gives a seat plain JSON that holds its own character and no other", async () => {
    const view = (await start()).match.view(2);
    expect(JSON.parse(JSON.stringify(view))).toStrictEqual(view);
    expect(Object.keys(view.variables.character)).toEqual(["seat-2"]);
  });

  it("resumes a record that has been through JSON", async () => {
    const { game, match } = await start();
    match.choose(match.pending[0].seat, "pass");
    expect(game.resume(JSON.parse(JSON.stringify(match.record))).view(0)).toEqual(match.view(0));
  });

  it("gives the figures that the command gives", async () => {
    const figures = simulate(await loadGame("tic-tac-toe"), { games: 50, seed: 3 });
    expect(folderWith().run("simulate tic-tac-toe --games 50 --seed 3 --json").json()).toMatchObject(figures);
  });

  it("tells a game that is not there from one with mistakes", async () => {
    const { folder } = folderWith({ "game.yaml": STONES.replace("heap -=", "haep -=") });
    await expect(loadGame(join(folder, "absent"))).rejects.toThrow(UsageError);
    await expect(loadGame(folder)).rejects.toThrow(RulesError);
  });
});
