import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { COMMAND, folderWith } from "../../support/command.ts";
import { FRAGILE, SPIES, STONES } from "../small-games.ts";

const GAMES = { "stones.yaml": STONES, "spies.yaml": SPIES, "fragile.yaml": FRAGILE };
const ones = (count = 600) => Array(count).fill("1");
const chosen = (record) => record.steps.flatMap((step) => step.option ?? []);
const covers = (text) => [...text.matchAll(/Pass the keyboard to (.*)\./g)].map(([, name]) => name);

/** In a pipe, a rule across the page stands where a terminal is wiped. */
function screens(text) {
  return text.split(/─{20,}/).map((screen) => ({ holder: covers(screen)[0], screen }));
}

describe("playing", () => {
  it("plays to the end, and with --json keeps the dialogue off standard output", () => {
    const { status, json, stderr } = folderWith(GAMES).run("play stones.yaml --humans 2 --json", ["3", "3", "3"]);
    expect(status).toBe(0);
    expect(json()).toMatchObject({ result: { outcome: "emptied", winners: [0] }, saved: null });
    expect(stderr).toContain("Player 2 takes 3.");
  });

  it("reads a number as the option of that name where the options are numbers", () => {
    const { json, stderr } = folderWith(GAMES).run("play stones.yaml --humans 2 --json", ["1", "2", "quit"]);
    expect(stderr).toContain("`1` is not an option");
    expect(chosen(json().record)).toEqual(["2"]);
  });

  it.each(["2", "goodbye", "GOODBYE"])("takes %s for the second option", (reply) => {
    const { json } = folderWith(GAMES).run("play spies.yaml --json", ["godbye", "7", "", reply]);
    expect(chosen(json().record)[0]).toBe("goodbye");
  });

  it("gives an option its name before a command, and the command after a slash", () => {
    const { run } = folderWith({ "game.yaml": SPIES.replace("hello, goodbye", "hello, help") });
    const { json, stderr } = run("play . --json", ["/help", "help"]);
    expect(stderr.match(/take back the last decision/g)).toHaveLength(1);
    expect(chosen(json().record)[0]).toBe("help");
  });

  it("takes a single option for the player", () => {
    const { json } = folderWith(GAMES).run("play stones.yaml --set params.most=2 --json");
    expect(chosen(json().record)).toEqual(["2", "2", "2", "2", "2"]);
  });

  it("keeps details out of the news until the log is asked for", () => {
    const { run } = folderWith(GAMES);
    expect(run("play stones.yaml --humans 2", ["3"]).stdout).not.toContain("Heap: 6.");
    expect(run("play stones.yaml --humans 2", ["3", "log"]).stdout).toContain("Heap: 6.");
  });

  it("shows an onlooker's log when only bots play", () => {
    const { status, stdout } = folderWith(GAMES).run("play spies.yaml --humans 0");
    expect(status).toBe(0);
    expect(stdout).toMatch(/Night falls[^]*Day breaks[^]*Game over/);
    expect(stdout).not.toMatch(/walnut|quince|medlar|harbour|station/i);
  });

  it("deals afresh when there is no seed, and never shows the seed", () => {
    const { run } = folderWith();
    const [first, second] = [1, 2].map(() => run("play infection2 --json", ["log", "table", "help"]));
    expect(first.json().record.seed).not.toBe(second.json().record.seed);
    expect(first.stderr).not.toContain(String(first.json().record.seed));
  });

  it("speaks the language asked for, and calls the players by their names", () => {
    const { stdout } = folderWith().run("play infection2 --lang it --names Ada --seed 1");
    expect(stdout).toMatch(/Il tuo personaggio[^]*Ada: Quale azione\?/);
  });

  it("says its own words in Italian too, and takes commands in either language", () => {
    const { stdout } = folderWith().run("play infection2 --lang it --seed 1", ["aiuto", "boh", "undo", "esci"]);
    expect(stdout).toContain("Al tavolo: Giocatore 1 e 5 bot.");
    expect(stdout).toMatch(/annulla +ritira[^]*`boh` non è un'opzione[^]*niente da ritirare[^]*La partita è salvata/);
    expect(stdout).not.toMatch(/\b(?:the|Player|chooses|passes|face down|yes|empty)\b/i);
  });

  it("shows a fault in the rules, and keeps a record that leads to it", () => {
    const { run, readJson } = folderWith(GAMES);
    const { status, stderr } = run("play fragile.yaml --save cake.json", ["0"]);
    expect(status).toBe(1);
    expect(stderr).toMatch(/fragile\.yaml:12:[^]*houserules replay cake\.json --trace/);
    expect(chosen(readJson("cake.json"))).toEqual(["0"]);
    expect(run("play fragile.yaml --json", ["0"]).json()).toMatchObject({ result: null, diagnostics: [{ line: 12 }] });
  });

  it.each([
    ["play", "name a game"],
    ["play stones.yaml --humans 3", "3 people"],
    ["play stones.yaml --bots humna,random", "did you mean `human`?"],
    ["play stones.yaml --bots human,random --humans 2", "--humans says 2"],
    ["play spies.yaml --names A,B", "--names has 2 names"],
    ["play stones.yaml --names Al,al", "two players are called"],
    ["play stones.yaml --lang fr", "no texts in `fr`"],
    ["play stones.yaml --save nowhere/game.json", "its folder is not there"],
    ["play --resume game.json --seed 1", "cannot be used with"],
  ])("refuses `%s`", (args, message) => {
    const { status, stderr } = folderWith(GAMES).run(args);
    expect(stderr).toContain(message);
    expect(status).toBe(2);
  });
});

describe("undo", () => {
  it("goes back past the bots to the person's last decision", () => {
    const { json } = folderWith(GAMES).run("play stones.yaml --json", ["3", "undo"]);
    expect(json().record.steps).toEqual([]);
  });

  it("leaves no mark on the rest of the game", () => {
    const { run } = folderWith();
    const play = (lines) => run("play infection2 --seed 5 --json", lines).json().record;
    expect(play(["1", "undo", ...ones()])).toEqual(play(ones()));
  });

  it("passes over a decision that had one option", () => {
    const forced = STONES.replace("heap -= amount", "player chooses nod from 1..1\n          heap -= amount");
    const { json } = folderWith({ "game.yaml": forced }).run("play . --json", ["2", "undo"]);
    expect(json().record.steps).toEqual([]);
  });

  it("can be asked for instead of handing over", () => {
    const lines = ["", "", "", "", "", "hello", "undo", "goodbye"];
    const { json } = folderWith(GAMES).run("play spies.yaml --humans 3 --json", lines);
    expect(chosen(json().record)).toEqual(["goodbye"]);
  });

  it("says so when there is nothing to take back", () => {
    expect(folderWith(GAMES).run("play stones.yaml", ["undo"]).stdout).toContain("nothing to take back");
  });
});

describe("saving", () => {
  it("resumes exactly as an unbroken game goes on, with the same people and names", () => {
    const { run, readJson } = folderWith();
    const start = "play infection2 --seed 5 --bots random,human,random,random,random --names Ada";
    const unbroken = run(`${start} --json`, ones()).json();
    expect(run(`${start} --save game.json --json`, ones(1)).json().result).toBeNull();
    const resumed = run("play --resume game.json --json", ones());
    expect(unbroken.result).not.toBeNull();
    expect(resumed.json().record).toEqual(unbroken.record);
    expect(resumed.stderr).toContain("Ada: ");
    expect(readJson("game.json")).toEqual(unbroken.record);
  });

  it("saves under a new name each time that people quit or the input ends", () => {
    const { run, readJson } = folderWith(GAMES);
    expect(run("play stones.yaml --humans 2", ["2", "quit"]).stdout).toContain("--resume stones.record.json");
    expect(run("play stones.yaml --humans 2", ["3"]).stdout).toContain("--resume stones-2.record.json");
    expect(["stones", "stones-2"].map((stem) => chosen(readJson(`${stem}.record.json`)))).toEqual([["2"], ["3"]]);
  });

  it("leaves no file behind after a finished game", () => {
    const { run, folder } = folderWith({ "stones.yaml": STONES });
    run("play stones.yaml --humans 0");
    expect(readdirSync(folder)).toEqual(["stones.yaml"]);
  });

  it("saves at the prompt, and the file opens from another folder", () => {
    const { run, write, read } = folderWith({ ...GAMES, "old games/note.txt": "x" });
    const { stdout } = run("play stones.yaml --humans 2", ["2", "save old games/one.json", "3"]);
    expect(stdout).toContain("--resume 'old games/one.json'");
    expect(JSON.parse(read("old games/one.json")).game).toBe("../stones.yaml");
    write("saves/one.json", read("old games/one.json"));
    expect(run("replay saves/one.json").stdout).toContain("Player 2 takes 3.");
  });

  it("writes over neither another file nor an unfinished game", () => {
    const { run, read } = folderWith(GAMES);
    run("play stones.yaml --save first.json");
    const before = [read("stones.yaml"), read("first.json")];
    const { stdout } = run("play stones.yaml", ["save stones.yaml", "save first.json"]);
    expect(stdout.match(/Not saved/g)).toHaveLength(2);
    expect(run("play stones.yaml --save first.json").status).toBe(2);
    expect([read("stones.yaml"), read("first.json")]).toEqual(before);
  });

  it.each([
    ["SIGINT", []],
    ["SIGKILL", ["--save", "stones.record.json"]],
  ])("loses nothing to %s with the flags %j", async (signal, flags) => {
    const { folder, readJson } = folderWith(GAMES);
    const child = spawn(process.execPath, [COMMAND, "play", "stones.yaml", "--humans", "2", ...flags], { cwd: folder });
    let heard = "";
    child.stdout.on("data", (text) => {
      heard += text;
      if (heard.includes("Player 2: How many?") && !child.killed) child.kill(signal);
    });
    child.stdin.write("3\n");
    await once(child, "close");
    expect(chosen(readJson("stones.record.json"))).toEqual(["3"]);
  });
});

describe("sharing the keyboard", () => {
  const PASSWORDS = { Ann: "walnut", Bo: "quince", Cy: "medlar" };
  const spies = (flags) => folderWith(GAMES).run(`play spies.yaml --names Ann,Bo,Cy ${flags}`, ones()).stdout;

  it("has no cover in a game with no secrets", () => {
    const { stdout } = folderWith(GAMES).run("play stones.yaml --humans 2", ["3", "3", "3"]);
    expect(stdout).toContain("Game over");
    expect(covers(stdout)).toEqual([]);
  });

  it("shows a screen only the secrets of the person who holds it", () => {
    const all = screens(spies("--humans 3"));
    for (const { holder, screen } of all) {
      const others = Object.entries(PASSWORDS).filter(([name]) => name !== holder);
      expect(others.filter(([, word]) => screen.toLowerCase().includes(word))).toEqual([]);
    }
    expect(all.filter(({ screen }) => /harbour/i.test(screen)).map(({ holder }) => holder)).toEqual(["Bo"]);
  });

  it("lets everyone read their last secret, even one who never decides, and then shows all the ending", () => {
    const text = spies("--humans 3");
    for (const word of Object.values(PASSWORDS)) expect(text.toLowerCase()).toContain(`farewell, ${word}`);
    expect(screens(text).at(-1)).toEqual({ holder: undefined, screen: expect.stringContaining("Game over") });
  });

  it.each([3, 2])("hands over in the same order whoever takes the hidden step, with %i people", (humans) => {
    const [first, ...others] = [1, 2, 3].map((spy) => covers(spies(`--humans ${humans} --set params.spy=${spy}`)));
    expect(first.length).toBeGreaterThan(humans);
    expect(others).toEqual([first, first]);
  });

  it("shows a person the same, whether the hidden step is another person's or a bot's", () => {
    const seenByAnn = (spy) =>
      screens(spies(`--humans 2 --set params.spy=${spy}`)).filter(({ holder }) => holder === "Ann");
    expect(seenByAnn(2)).toEqual(seenByAnn(3));
  });

  it("hands over even for a single option, or skipping the turn would show that it was forced", () => {
    const { run } = folderWith({ "one.yaml": SPIES.replace("hello, goodbye", "hello"), "two.yaml": SPIES });
    const [forced, free] = ["one", "two"].map((game) => covers(run(`play ${game}.yaml --humans 3`, ones()).stdout));
    expect(forced).toContain("Player 1");
    expect(forced).toEqual(free);
  });

  it("goes straight to a player whose secret choice is about to show that it was their turn", () => {
    const { stdout } = folderWith().run("play infection2 --players 4 --humans 4 --seed 2", ones(3000));
    expect(stdout).toContain("Game over");
    expect(stdout).not.toContain("goes round");
  });
});
