import { describe, expect, it } from "vitest";
import { folderWith } from "../../support/command.ts";
import { dedent } from "../../support/games.ts";
import { runInProcess } from "../../support/in-process.ts";
import { WAGER } from "../../support/lab.ts";

const FILES = {
  "wager/game.yaml": `format: 1\nplayers: 2\ninclude: [game.rules]\n${dedent(WAGER.yaml)}`,
  "wager/game.rules": WAGER.rules,
};

describe("the lab's commands", () => {
  it("sweep gives the same figures on any number of threads, and writes its files", () => {
    const { run, read } = folderWith(FILES);
    const line = "sweep wager --vary params.edge=0,50,100 --games 6000 --json";
    const alone = run(`${line} --workers 1 --csv s.csv --html s.html`).json();
    expect(run(`${line} --workers 2`).json()).toEqual({ ...alone, files: [] });
    expect(alone.files).toEqual(["s.csv", "s.html"]);
    expect(read("s.csv")).toMatch(/^params\.edge,players,games,red,.*\s+0,2,6000,0,/);
    expect(read("s.html")).toContain("<svg");
  });

  it("tune writes a new variant, and never over a file unasked", () => {
    const { run, read } = folderWith({ ...FILES, "wager/variants/tuned.yaml": "name: Mine" });
    const line = ["tune", "wager", "--vary", "cards.piece.witch.can", "--target", "red wins about half"];
    const { stdout } = run(line);
    expect(stdout).toContain("houserules simulate wager --variant wager/variants/tuned-2.yaml");
    expect(stdout).toContain("houserules test wager --variant wager/variants/tuned-2.yaml");
    expect(read("wager/variants/tuned-2.yaml")).toContain("witch: { can: { add: [curse] } }");
    expect(run([...line, "--out", "wager/variants/tuned.yaml"]).status).toBe(2);
    expect(read("wager/variants/tuned.yaml")).toBe("name: Mine\n");
  });

  it("audit says at once what random bots show, writes Markdown and HTML, and replaces no file of a designer's", () => {
    const { run, read } = folderWith({ ...FILES, "mine.html": "Mine" });
    const line = "audit wager --bots panel:1 --games 500 --workers 1 --markdown --html";
    expect([run(`${line} mine.html`).status, read("mine.html")]).toEqual([2, "Mine\n"]);
    const { status, stdout, stderr } = run(`${line} report.html`);
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^At first sight, from 500 games of random bots/)]);
    expect(stdout).toMatch(/^## .*### Worth knowing first.*Player 2 has an advantage over player 1/s);
    expect(read("report.html")).toContain("Player 2 has an advantage over player 1");
  });

  it("audit fails if the rules do, and says how to watch the game", () => {
    const { run } = folderWith(FILES);
    const { status, stdout } = run("audit wager --set params.sides=0");
    expect(status).toBe(1);
    expect(stdout).toContain("No game came to a sound end.");
    expect(run(["replay", /houserules replay '?([^'\n]+)/.exec(stdout)![1]]).stderr).toContain("game.rules:3");
  });
});

it("sweep prints its sheet when --csv has no file, and then cannot print JSON", async () => {
  const { folder } = folderWith(FILES);
  const args = "sweep wager --vary params.edge=0,50 --games 10 --csv".split(" ");
  expect((await runInProcess(folder, args)).stdout).toMatch(/^params\.edge,players,.*\n0,2,10,.*\n50,2,10,.*\n$/);
  expect((await runInProcess(folder, [...args, "--json"])).status).toBe(2);
});

it("tune writes a bundled game's variant in the working folder, even beside a folder of that game's name", async () => {
  const { folder } = folderWith({ "pig/notes.txt": "Not a game." });
  const args = [
    "tune",
    "pig",
    "--vary",
    "params.goal=1,100",
    "--target",
    "player 1 wins at least 56%",
    "--games",
    "400",
  ];
  expect(JSON.parse((await runInProcess(folder, [...args, "--json"])).stdout).files).toEqual(["tuned.yaml"]);
});
