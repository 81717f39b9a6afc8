import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openGame } from "../../../../cli/files/locate.ts";
import { addPlaytest } from "../../../../cli/servers/host/playtest-file.ts";
import { load } from "../../../../dsl/load.ts";
import { filesFrom, isRuleFile } from "../../../../dsl/source/files.ts";
import { withPlaytest } from "../../../../workshop/table/playtests/append.ts";
import { readPlaytests } from "../../../../workshop/table/playtests/read.ts";
import { groupsOf, medianMinutes, playedShare, scopesOf } from "../../../../workshop/table/playtests/results.ts";
import { folderWith } from "../../../support/command.ts";

const { outcomes } = openGame({ game: "infection2", variants: [], set: [] }).rules;
const read = (...lines) => readPlaytests("playtests.csv", lines.join("\n"), { outcomes, versions: ["01a2b3"] });
const GAME = {
  date: "2026-03-01",
  version: "01a2b3",
  variants: "",
  players: 5,
  outcome: "humans",
  minutes: 20,
  notes: "Zoë",
};

describe("reading", () => {
  test("an outcome is known by its id, or its name in any language", () => {
    const { playtests, problems } = read("outcome", "Humans", "the infected prevail", "PREVALGONO I DEMONI.", "Stallo");
    expect(playtests.map(({ outcome }) => outcome)).toEqual(["humans", "infected", "demons", "stalemate"]);
    expect(problems).toEqual([]);
  });

  test("a spreadsheet's titles, gaps, Italian headings and extra columns are no trouble", () => {
    const header = "Note;Dove;Esito;Durata (min);Giocatori;Versione;Data";
    const row = "Zoë;club;humans;20,0;5;O1A2B3;2026-03-01";
    expect(read("\uFEFFGiovedì sera;;", ";;", header, "", `${row}\r`, ";;;", header, row)).toEqual({
      playtests: [GAME, GAME],
      problems: [],
    });
  });

  test.each([
    ["minutes", "45 min", 45],
    ["minutes", "12,5", 12.5],
    ["minutes", "4.0E+01", 40],
    ["minutes", "２５", 25],
    ["minutes", "1h 30", 90],
    ["minutes", "1:05:00", 65],
    ["minutes", "?", undefined],
    ["players", "Ann, Bo and Cy", 3],
    ["players", "6 giocatori", 6],
    ["version", "1234", "001234"],
  ])("%s written as %j", (column, text, value) => {
    const { playtests, problems } = read(`outcome;${column}`, `humans;${text}`);
    expect([playtests[0][column], problems]).toEqual([value, []]);
  });

  test("a row that cannot be read is located, and the rest count", () => {
    const rows = ["5,humens,20", "5,,20", "5,demons,all night", '5,demons,"20', "4,infected,30"];
    const { playtests, problems } = read("players,outcome,minutes", ...rows);
    expect(playtests).toMatchObject([
      { outcome: "demons", minutes: undefined },
      { outcome: "infected", minutes: 30 },
    ]);
    expect(problems).toMatchObject([
      { severity: "error", cell: { row: 2, column: "B" }, hint: "did you mean `humans`?" },
      { severity: "error", cell: { row: 3, column: "B" } },
      { severity: "warning", cell: { row: 4, column: "C" } },
      { severity: "error", line: 5, message: "the quote that opens this cell is never closed" },
    ]);
  });

  test("an unknown outcome counts only under other rules, which may have had it", () => {
    const { playtests, problems } = read("version,outcome", "zzzzzz,truce", "01a2b3,truce", ",truce", "zzzzzz,humens");
    expect(playtests).toMatchObject([{ version: "zzzzzz", outcome: "truce" }]);
    expect(problems.map(({ line }) => line)).toEqual([3, 4, 5]);
  });

  test("a file with no outcomes says so, and an empty one is an empty log", () => {
    expect(read("name,count", "medic,2").problems).toMatchObject([
      { message: "this log has no column headed `outcome`" },
    ]);
    expect(read("")).toEqual({ playtests: [], problems: [] });
  });
});

describe("adding", () => {
  test("a row reads back as it was, and never as a formula", () => {
    const game = { ...GAME, variants: "+two", notes: '=SUM(A1), "so"\nthey say' };
    const text = withPlaytest("", game);
    expect(text).toContain(`'+two,5,humans,20,"'=SUM`);
    expect(read(text).playtests).toEqual([game]);
  });

  test.each([
    ["Windows-1252", (text) => Buffer.from(text, "latin1")],
    ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ])("a log in %s keeps its encoding, separator, line ends and columns", (_, encode) => {
    const path = join(folderWith().folder, "playtests.csv");
    const old = "Note\tDove\tEsito\tGiocatori\r\nperché\tclub\tStallo\t4";
    writeFileSync(path, encode(old));
    addPlaytest(path, GAME);
    expect(readFileSync(path)).toEqual(encode(`${old}\r\nZoë\t\thumans\t5\r\n`));
  });

  test("a designer's own columns are left as they are, even those with a heading like one of the log's", () => {
    const path = join(folderWith().folder, "playtests.csv");
    const old = 'Day,Result,date,outcome,Fun,players\r\nThursday,"close,\nvery",2026-02-26,demons,=5*2,6\r\n';
    writeFileSync(path, old);
    addPlaytest(path, GAME);
    expect(readFileSync(path, "utf8")).toBe(`${old},,2026-03-01,humans,,5\r\n`);
    expect(read(readFileSync(path, "utf8"))).toMatchObject({
      playtests: [
        { date: "2026-02-26", outcome: "demons" },
        { date: "2026-03-01", outcome: "humans" },
      ],
      problems: [],
    });
  });

  test("a log in a newer format is neither read nor added to", () => {
    const log = (format) => `houserules log format ${format},\noutcome,players\nhumans,5\n`;
    expect(read(log(1)).playtests).toHaveLength(1);
    expect(read(log(2))).toMatchObject({ playtests: [], problems: [{ line: 1, hint: "upgrade to open it" }] });
    expect(() => withPlaytest(log(2), GAME)).toThrow("this log is in format 2");
  });

  test("nothing is added where it could not be read back", () => {
    expect(() => withPlaytest('outcome,notes\nhumans,"so', GAME)).toThrow("in line 2, the quote");
    expect(() => withPlaytest("name,count\n", GAME)).toThrow("no column headed");
  });
});

test("results are grouped by rules and players, with an interval", () => {
  const games = [GAME, { ...GAME, outcome: "demons", minutes: 50, variants: "plain" }, { ...GAME, players: 6 }];
  const groups = groupsOf([...games, { ...GAME, version: "zzzzzz" }]);
  expect(groups.map(({ version, players, playtests }) => [version, players, playtests.length])).toEqual([
    ["zzzzzz", 5, 1],
    ["01a2b3", 6, 1],
    ["01a2b3", 5, 2],
  ]);
  expect(medianMinutes(groups[2].playtests)).toBe(35);
  // A share of 63.2% gives none in 3 games one time in twenty.
  expect(playedShare(games, "infected")).toEqual({ value: 0, low: 0, high: expect.closeTo(1 - 0.05 ** (1 / 3), 4) });
});

describe("games with bots", () => {
  const botsIn = (...lines) => read(...lines).playtests.map(({ bots }) => bots ?? 0);

  test("are known by their column, or by the notes that release 1.0 wrote", () => {
    expect(botsIn("outcome,bots", "humans,5", "humans,", "humans,0", "humans,no", "humans,2 random")).toEqual([
      5, 0, 0, 0, 2,
    ]);
    const notes = [
      "Played by Ann and 5 random bots. Won by Bot 2 and Bot 3. infection2.record.json",
      "Played by Ann, Bo, 1 search bot and 2 random bots. Won by nobody. infection2-2.record.json",
      "Played by Ann and Robot. Won by Ann. infection2-3.record.json",
      "Ann says that 2 random bots play better",
    ];
    expect(botsIn("outcome;notes", ...notes.map((each) => `humans;${each}`))).toEqual([5, 3, 0, 0]);
    expect(read("outcome,bots", "humans,some")).toMatchObject({ playtests: [], problems: [{ severity: "error" }] });
  });

  test("can be told in any log that they are added to", () => {
    expect(botsIn(withPlaytest("", { ...GAME, bots: 4 }))).toEqual([4]);
    const bare = "Our games\noutcome;players\ndemons;6;a remark\n";
    expect(withPlaytest(bare, GAME)).toBe(`${bare}humans;5\n`);
    expect(withPlaytest(bare, { ...GAME, bots: 4 })).toBe(
      "Our games\noutcome;players;;bots\ndemons;6;a remark\nhumans;5;;4\n",
    );
  });

  test("are never counted or grouped with what people played", () => {
    const games = [GAME, { ...GAME, bots: 4 }, { ...GAME, version: "zzzzzz" }];
    expect(scopesOf(games, GAME.version, 5).map(({ name, games: { length } }) => [name, length])).toEqual([
      ["These rules, 5 players", 1],
      ["These rules", 1],
      ["All without bots", 2],
      ["With bots", 1],
    ]);
    expect(groupsOf(games)).toHaveLength(3);
  });
});

test.each(["G49lAF-k3x", "g491af k3x", "g491afk3x"])(
  "the printed stamp %s counts by its first six characters",
  (stamp) => {
    expect(read("outcome,version", `humans,${stamp}`).playtests).toMatchObject([{ version: "g491af" }]);
  },
);

test("a log is not taken for a part of the rules", () => {
  expect(["a/playtests.csv", "Pig.Playtests.CSV", "myplaytests.csv"].map(isRuleFile)).toEqual([false, false, true]);
  const texts = {
    "game.yaml": "format: 1\nplayers: 2\ncards:\n  card: { from: playtests.csv }\n",
    "playtests.csv": "id,outcome\na,b\n",
  };
  expect(load({ files: filesFrom(texts), game: "game.yaml" }).diagnostics[0].message).toBe(
    "`playtests.csv` is a playtest log, not a part of the rules",
  );
});
