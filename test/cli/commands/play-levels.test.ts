import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { COMMAND, folderWith } from "../../support/command.ts";
import { until } from "../../support/hosting.ts";
import { COINS } from "../small-games.ts";

const AS_A_TERMINAL = "data:text/javascript,process.stdin.isTTY = process.stdout.isTTY = true";

function tableWithCache() {
  const place = folderWith({ "coins.yaml": COINS });
  const cache = join(place.folder, "cache");
  const env = { HOUSERULES_CACHE: cache, TERM: "dumb" };
  /** Someone who sits at a terminal, and answers when they please. */
  const sitDown = async (args: string) => {
    const words = ["--import", AS_A_TERMINAL, COMMAND, "play", "coins.yaml", ...args.split(" ")];
    const child = spawn(process.execPath, words, { cwd: place.folder, env: { ...process.env, ...env } });
    const exit = once(child, "exit");
    onTestFinished(() => void child.kill());
    let said = "";
    child.stdout.on("data", (data) => (said += data));
    await until(() => said.includes("How many?"));
    const type = (...lines) => child.stdin.write(lines.map((line) => `${line}\n`).join(""));
    return { said: () => said, type, exit };
  };
  return { ...place, cache, sitDown, run: (args, lines = []) => place.run(args, lines, env) };
}

test("a seeded game against a learnt bot is the same with a cache or none, through an undo and a resume", () => {
  const { run, cache, readJson } = tableWithCache();
  const play = "play coins.yaml --seed 1 --bots learned:2 --json";
  const whole = run(play, ["1", "2", "3"]).json().record;
  expect(whole).toMatchObject({ bots: ["human", "learned:2"], outcome: "counted" });
  expect(run(`${play} --save half.json`, ["1", "3", "undo", "quit"]).status).toBe(0);
  rmSync(cache, { recursive: true });
  run("play --resume half.json", ["2", "3"]);
  expect(readJson("half.json").steps).toEqual(whole.steps);
});

test("at a terminal, random bots stand in until the practised ones are ready, unless a seed or a bot is given", async () => {
  const { sitDown, cache, readJson, run } = tableWithCache();
  const hasty = await sitDown("--save hasty.json");
  expect(hasty.said()).toContain("Random bots play until the practised ones have learnt the game.");
  hasty.type("quit");
  await hasty.exit;
  expect([readJson("hasty.json").bots, existsSync(cache)]).toEqual([["human", "random"], false]);

  const patient = await sitDown("--save patient.json");
  await until(() => existsSync(cache));
  for (let turns = 1; !patient.said().includes("The practised bots play from now on."); turns++) {
    patient.type("1", "undo");
    await until(() => patient.said().split("Taken back.").length > turns);
  }
  patient.type("quit");
  await patient.exit;
  expect(readJson("patient.json").bots).toEqual(["human", "practised"]);

  for (const [flags, bot] of [
    ["", "practised"],
    [" --seed 1", "random"],
    [" --bots random", "random"],
  ]) {
    const later = await sitDown(`--save later.json --force${flags}`);
    later.type("quit");
    await later.exit;
    expect(readJson("later.json").bots[1]).toBe(bot);
  }
  expect(run("play coins.yaml --json", ["1", "1", "1"]).json().record.bots[1]).toBe("random");
});
