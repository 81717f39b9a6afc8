import { execFileSync } from "node:child_process";
import fs, { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { replaceFile } from "../../../cli/files/writing.ts";
import { folderWith } from "../../support/command.ts";
import { commitAll } from "../../support/git.ts";
import { runInProcess } from "../../support/in-process.ts";
import { needChromium } from "../../support/needs.ts";

const GAME = `
  format: 1
  name: Toss
  players: 2
  params: { sides: 2 }
  cards: { card: { from: cards.csv } }
  outcomes: { heads: , tails: }
  rules: |
    rule play:
      "Toss a coin with {params.sides} sides."
      if random(1..params.sides) is 1:
        end with heads
      end with tails
`;
const CARDS = "id,count\nace,3\nking,1\n";

function workspace(files = {}) {
  const made = folderWith({ "g/game.yaml": GAME, "g/cards.csv": CARDS, ...files });
  return {
    ...made,
    run: (line, answers = []) =>
      runInProcess(
        made.folder,
        line.split(" ").map((word) => word.replaceAll("_", " ")),
        { answers },
      ),
  };
}

function untracked(folder) {
  return execFileSync("git", ["status", "--porcelain", "--untracked-files=all"], { cwd: folder, encoding: "utf8" });
}

const OTHER_RULES = "--set params.sides=9";

describe.each([
  ["print g --html-only --out .", "rulebook.html"],
  ["sweep g --games 40 --csv odds.csv", "odds.csv"],
  ["sweep g --games 40 --html odds.html", "odds.html"],
  ["play g --humans 0 --seed 2 --save a.record.json", "a.record.json"],
])("%s", (line, file) => {
  test("leaves a designer's file alone, unless forced", async () => {
    const { run, read } = workspace({ [file]: "my notes" });
    const refused = await run(line);
    expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining(`${file} is already there`)]);
    expect(read(file)).toBe("my notes\n");
    expect((await run(`${line} --force`)).status).toBe(0);
    expect(read(file)).not.toContain("my notes");
  });

  test("replaces its own output, also after git has changed the line ends", async () => {
    const { run, read, write, folder } = workspace();
    await run(line);
    const first = read(file);
    write(file, first.replaceAll("\n", "\r\n"));
    expect((await run(`${line} ${OTHER_RULES}`)).status).toBe(0);
    expect(read(file).replaceAll("\r", "")).not.toBe(first);
    expect(existsSync(join(folder, ".houserules/replaced"))).toBe(false);
  });

  test("leaves its own output alone once one digit has been edited", async () => {
    const { run, read, write } = workspace();
    await run(line);
    const edited = read(file).replace(/2(?![^]*2)/, "3");
    write(file, edited);
    const { status, stderr } = await run(line);
    expect([status, stderr, read(file)]).toEqual([2, expect.stringContaining("has been changed since"), edited]);
  });

  test("replaces an output that came without its list, as from a clone, and keeps a copy", async () => {
    const { run, read, folder } = workspace();
    await run(line);
    const first = read(file);
    rmSync(join(folder, ".houserules"), { recursive: true });
    const { status, stderr } = await run(`${line} ${OTHER_RULES}`);
    expect([status, stderr]).toEqual([0, expect.stringContaining(`kept as .houserules/replaced/${file}`)]);
    expect(read(`.houserules/replaced/${file}`)).toBe(first);
    expect(read(file)).not.toBe(first);
  });
});

describe.each([
  ["show g cards.card --csv table.csv", "table.csv"],
  ["tune g --games 200 --vary params.sides=1,2 --target heads_happens_at_least_90% --out easy.yaml", "easy.yaml"],
])("%s", (line, file) => {
  test("leaves even its own output alone, which a game may read, unless forced", async () => {
    const { run, read, write } = workspace();
    expect((await run(line)).status).toBe(0);
    const first = read(file);
    expect(await run(line)).toMatchObject({ status: 2, stderr: expect.stringContaining("--force") });
    write(file, "mine");
    expect([(await run(`${line} --force`)).status, read(file)]).toEqual([0, first]);
  });
});

describe("sweep", () => {
  test.each([
    "--csv g/cards.csv",
    "--html g/game.yaml",
    "--csv new.csv --html g/cards.csv",
    "--csv new.csv --html ./new.csv",
  ])("refuses %s, and writes nothing", async (flags) => {
    const { run, read, folder } = workspace();
    const game = read("g/game.yaml");
    expect((await run(`sweep g --games 10 ${flags}`)).status).toBe(2);
    expect([read("g/cards.csv"), read("g/game.yaml"), readdirSync(folder)]).toEqual([CARDS, game, ["g"]]);
  });

  test("does not take another command's output for its own, listed or not", async () => {
    const { run, folder } = workspace();
    await run("print g --html-only --out .");
    expect((await run("sweep g --games 10 --html cards.html")).status).toBe(2);
    rmSync(join(folder, ".houserules"), { recursive: true });
    expect((await run("sweep g --games 10 --html cards.html")).status).toBe(2);
  });

  test("replaces a sheet in the form of 1.0, but not one with a designer's column or row", async () => {
    const [heading, row] = ["players,games,heads,heads low,heads high,error", "2,10,0.5,0.23659,0.76341,"];
    const { run } = workspace({
      "plain.csv": `${heading}\n${row}\n`,
      "column.csv": `${heading},notes\n${row},too even\n`,
      "row.csv": `${heading}\n${row}\ntotal,=SUM(B2),,,,\n`,
    });
    const statusOf = async (name) => (await run(`sweep g --games 10 --csv ${name}.csv`)).status;
    expect([await statusOf("plain"), await statusOf("column"), await statusOf("row")]).toEqual([0, 2, 2]);
  });
});

test("play keeps a finished game of people's before it uses the name again", async () => {
  const { run, read } = workspace();
  await run("play g --seed 1 --save friday.record.json");
  const first = read("friday.record.json");
  expect((await run("play g --seed 2 --save friday.record.json")).status).toBe(0);
  expect([read("friday-2.record.json"), JSON.parse(read("friday.record.json")).seed]).toEqual([first, 2]);
});

describe("print", () => {
  test("names every file in its way, and writes none of the kit", async () => {
    const { run, folder } = workspace({ "kit/cards.html": "mine", "kit/rulebook.html": "mine" });
    const { stderr } = await run("print g --html-only --out kit --players 2");
    expect(stderr).toMatch(/kit\/cards\.html is already there/);
    expect(stderr).toMatch(/kit\/rulebook\.html is already there/);
    rmSync(join(folder, "kit/rulebook.html"));
    await run("print g --html-only --out kit");
    expect(readdirSync(join(folder, "kit"))).toEqual(["cards.html"]);
  });

  test("does not write through a link to the game's own file", async () => {
    const { run, read, folder } = workspace();
    symlinkSync("g/cards.csv", join(folder, "cards.html"));
    expect([(await run("print g --html-only --out .")).status, read("g/cards.csv")]).toEqual([2, CARDS]);
  });

  test("knows its PDFs and deck sheets from a designer's, with its list and without", async () => {
    needChromium();
    const { run, folder, write } = workspace();
    await run("print g --out kit");
    cpSync(join(folder, "kit"), join(folder, "copy"), {
      recursive: true,
      filter: (path) => !path.includes(".houserules"),
    });
    write("kit/tabletop-simulator/cards-card.png", "my art");
    expect((await run("print g --out kit")).stderr).toMatch(/^error: \S+cards-card\.png has been changed[^\n]*\n$/m);

    const pdf = readFileSync(join(folder, "copy/cards.pdf"));
    write("copy/cards.pdf", Buffer.concat([pdf, Buffer.from("\n9 0 obj (a note) endobj\n%%EOF")]));
    expect((await run("print g --out copy")).stderr).toMatch(/^error: copy\/cards\.pdf is already there[^\n]*\n$/m);
    write("copy/cards.pdf", pdf);
    expect((await run("print g --out copy")).status).toBe(0);
    expect(readFileSync(join(folder, "copy/.houserules/replaced/cards.pdf")).equals(pdf)).toBe(true);
  });
});

describe("git", () => {
  test("is offered the output, and not the list of it", async () => {
    const { run, folder } = workspace();
    commitAll(folder, "Start");
    await run("print g --html-only --out kit");
    expect(untracked(folder)).toBe("?? kit/cards.html\n?? kit/rulebook.html\n");
  });

  test("is not offered what a crash would leave of a file that was being written", () => {
    const { folder } = workspace();
    commitAll(folder, "Start");
    const seen = [];
    const rename = vi.spyOn(fs, "renameSync").mockImplementation((from) => {
      seen.push(readFileSync(from, "utf8"), untracked(folder));
    });
    syncBuiltinESMExports();
    onTestFinished(() => [rename.mockRestore(), syncBuiltinESMExports()]);
    replaceFile(join(folder, "table.json"), "a secret");
    expect(seen).toEqual(["a secret", ""]);
  });
});
