import { join } from "node:path";
import {
  explore,
  formatDiagnostic,
  loadGame,
  PlayError,
  ReplayError,
  RulesError,
  simulate,
  solve,
  TreeTooLargeError,
  UsageError,
} from "houserules";
import { describe, expect, it } from "vitest";
import { STONES } from "../cli/small-games.ts";
import { folderWith } from "../support/command.ts";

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

  it("is not changed by what a program does to the things that it is given", async () => {
    const match = (await loadGame("tic-tac-toe")).start();
    match.pending[0].options.reverse();
    match.view(0).decisions[0].options.pop();
    expect(match.view(0).decisions[0].options).toHaveLength(9);
    match.choose(0, "square_1_1");
    match.view(0).log.length = 0;
    expect(match.view(0).variables.mark).toMatchObject({ square_1_1: 0, square_3_3: null });
    expect(match.view(0).log).not.toEqual([]);
  });

  it("copies a match, and takes back its decisions", async () => {
    const match = (await loadGame("tic-tac-toe")).start();
    match.choose(0, "square_2_2");
    const copy = match.copy();
    match.undo();
    expect([match.pending[0].seat, copy.pending[0].seat]).toEqual([0, 1]);
    expect(copy.trace()).toContainEqual(expect.objectContaining({ event: "chose", seenBy: [0, 1] }));
  });

  it("throws errors that a program can tell apart", async () => {
    const { folder } = folderWith({ "game.yaml": STONES.replace("heap -=", "heap -= 0 / 0 +") });
    const [broken, pig] = [await loadGame(folder), await loadGame("pig")];
    const match = broken.start();
    expect(() => match.choose(0, match.pending[0].options[0].id)).toThrow(PlayError);
    expect(match.failure.diagnostics.map(formatDiagnostic).join()).toContain("0 / 0");
    expect(() => simulate(broken, { games: 1 })).toThrow(PlayError);
    expect(() => explore(pig, { limit: 10 })).toThrow(TreeTooLargeError);
    expect(() => solve(pig)).toThrow(TreeTooLargeError);
    expect(() => solve(pig, { iterations: 0 })).toThrow(UsageError);
    expect(() => pig.resume(match.record)).toThrow(ReplayError);
    expect(() => simulate("pig", { games: 1 })).toThrow("pass what `await loadGame(…)` gives");
    expect(() => simulate(pig)).toThrow(UsageError);
    await expect(loadGame("pig", { variants: "quick" })).rejects.toThrow("`variants` is a list");
  });

  it("measures a bot that is a function", async () => {
    const kuhn = await loadGame("kuhn-poker");
    const always = (id) => (view) => view.decisions[0].options.find((option) => option.id === id).id;
    // Whoever always bets takes the ante of one who always passes.
    expect(solve(kuhn, { bots: [always("bet"), always("pass")] }).value).toEqual([
      expect.closeTo(1, 9),
      expect.closeTo(-1, 9),
    ]);
    expect(() => solve(kuhn, { bots: [() => "raise"] })).toThrow(UsageError);
    expect(() => solve(kuhn, { bots: [7] })).toThrow(UsageError);
    expect(() => solve(kuhn, { bots: "random" })).toThrow("`bots` is a list");
  });

  it("resumes a record that has been through JSON", async () => {
    const { game, match } = await start();
    match.choose(match.pending[0].seat, "pass");
    expect(game.resume(JSON.parse(JSON.stringify(match.record))).view(0)).toEqual(match.view(0));
  });

  it("resumes a record by edited rules only when asked to", async () => {
    const { folder, write, read } = folderWith({ "game.yaml": STONES });
    const first = await loadGame(folder);
    const match = first.start();
    match.choose(0, "2");
    expect(match.record.version).toBe(first.version);
    const heapBy = (game, options) => game.resume(match.record, options).view(0).variables.heap;
    expect(heapBy(await loadGame(folder, { set: { "params.stones": 20 } }))).toBe(18);

    write("game.yaml", read("game.yaml").replace("How many?", "How many stones?"));
    expect(heapBy(await loadGame(folder))).toBe(7);
    write("game.yaml", read("game.yaml").replace("stones: 9", "stones: 12"));
    const edited = await loadGame(folder);
    expect(() => heapBy(edited)).toThrow(ReplayError);
    expect(() => heapBy(edited)).toThrow(`version ${first.version} of the rules, while these are ${edited.version}`);
    expect(heapBy(edited, { otherRules: true })).toBe(10);
  });

  it("gives the figures that the command gives", async () => {
    const figures = simulate(await loadGame("tic-tac-toe"), { games: 50, seed: 3 });
    expect(folderWith().run("simulate tic-tac-toe --games 50 --seed 3 --json").json()).toMatchObject(figures);
  });

  it("seats a function as a bot", async () => {
    const pig = await loadGame("pig");
    const holdAt20 = ({ viewer, variables: { turn_points, banked } }) =>
      turn_points >= 20 || banked[`seat-${viewer}`] + turn_points >= 100 ? "hold" : "roll";
    const [own, written] = [holdAt20, "hold-at-20"].map((bot) => simulate(pig, { games: 10, bots: [bot, "random"] }));
    expect(own).toEqual({ ...written, bots: ["holdAt20", "random"] });
  });

  it("hands a bot luck that follows from the seed", async () => {
    const game = await loadGame("tic-tac-toe");
    const anyOption = ({ decisions: [{ options }] }, random) => options[Math.floor(random() * options.length)].id;
    const play = (bots, seed) => ({ ...simulate(game, { games: 40, seed, bots }), bots: [] });
    expect(play([anyOption], 1)).toEqual(play(["random"], 1));
    expect(play([anyOption], 1).outcomes).not.toEqual(play([anyOption], 2).outcomes);
  });

  it("gives a bot its own seat's view, and no other seat's secret", async () => {
    const game = await loadGame("kuhn-poker");
    const calls = [];
    const noting = (...args) => (
      calls.push(structuredClone(args[0])), expect(args).toHaveLength(2), args[0].decisions[0].options[0].id
    );
    simulate(game, { games: 12, seed: 4, bots: [noting] });
    const views = Array.from({ length: 12 }, (_, index) => {
      const [match, seen] = [game.start({ seed: 4, index }), []];
      for (let [open] = match.pending; open; [open] = match.pending) {
        seen.push(match.view(open.seat));
        match.choose(open.seat, open.options[0].id);
      }
      return seen;
    }).flat();
    expect(calls).toEqual(views);
    for (const view of calls) {
      const own = view.zones.hand[`seat-${view.viewer}`].cards[0].card;
      const named = JSON.stringify(view)
        .toLowerCase()
        .match(/\b(jack|queen|king)\b/g);
      expect(new Set(named)).toEqual(new Set([own]));
    }
  });

  it("says what is wrong with a bot, or with its answer", async () => {
    const pig = await loadGame("pig");
    const playing = (bots) => () => simulate(pig, { games: 1, bots });
    expect(playing([() => "fly"])).toThrow(UsageError);
    expect(playing([() => "fly"])).toThrow(/seat 0 answered `take_turn.move` with `fly`: .*`roll`/);
    expect(playing([() => 0])).toThrow("the number 0");
    expect(playing([async () => "roll"])).toThrow("a promise");
    expect(playing([() => {}])).toThrow("with nothing");
    expect(playing(() => "roll")).toThrow("`bots` is a list");
    expect(playing([7])).toThrow("a bot's name, or a function");
  });

  it("tells a game that is not there from one with mistakes", async () => {
    const { folder } = folderWith({ "game.yaml": STONES.replace("heap -=", "haep -=") });
    await expect(loadGame(join(folder, "absent"))).rejects.toThrow(UsageError);
    await expect(loadGame(folder)).rejects.toThrow(RulesError);
  });
});
