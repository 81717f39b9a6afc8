import { describe, expect, test } from "vitest";
import { openGame, sourcesOf } from "../../cli/files/locate.ts";
import { readYaml } from "../../dsl/data/yaml/read.ts";
import { formatDiagnostic } from "../../dsl/source/diagnostic.ts";
import { filesFrom } from "../../dsl/source/files.ts";
import { Problems } from "../../dsl/source/problems.ts";
import { sourceFile, wholeFile } from "../../dsl/source/spans.ts";
import { Parser } from "../../dsl/syntax/parser.ts";
import { Game } from "../../interpreter/game.ts";
import { trial } from "../../workshop/authoring/testing/trial.ts";
import { asSavedGame } from "../../workshop/table/play/saved-game.ts";
import { readPlaytests } from "../../workshop/table/playtests/read.ts";
import { expectScenariosToPass } from "../support/games.ts";
import { fencesOf, PAGES } from "./pages.ts";
import { QUOTATIONS } from "./quotations.ts";

/** What may follow a fence's backticks. */
const MARKS = [
  // Read for mistakes. A whole game, or a variant of the bundled game named, is also played.
  /^(rules|yaml( game| variant \S+)?)$/,
  // A sheet of cards, a sheet laid over a game's kind of card, a game's playtest log, a saved game.
  /^(csv (cards|variant \S+ \S+|playtests \S+)|json record)$/,
  // Writes the file named, adds to its end, or changes its `-` lines into the `+` lines.
  /^((yaml|rules|csv) (file|append)|diff) \S+$/,
  // Each line is run, and must end well, or with `fails` must end with status 1. Indented lines are `sh` too.
  /^sh( fails)?$/,
  // The `$` line is run, with these answers typed, and must print what follows. `vitest -u` quotes it afresh.
  /^console( \S+)*$/,
  // A program, which is run, and an editor's settings, whose command must be accepted.
  /^(ts|js|lua|toml)$/,
  // What no command prints has a check of its own in quotations.ts. A diagram is no example.
  new RegExp(`^(${Object.keys(QUOTATIONS).join("|")}|text diagram)$`),
];

const FENCES = PAGES.flatMap(fencesOf);

function marked(...words) {
  return FENCES.filter(({ marks }) => words.every((word, index) => marks[index] === word)).map((fence) => [
    fence.place,
    fence,
  ]);
}

function varied(game, texts) {
  const base = sourcesOf({ game, variants: [], set: [] });
  const read = (path) => texts[path] ?? base.files.read(path);
  return Game.from({ ...base, files: { read }, variants: ["example.yaml"] });
}

function gameWithSheet(sheet) {
  const yaml = `format: 1
players: 2
cards:
  action: { cure: {}, check: {}, kill: {} }
  character: { from: characters.csv }
outcomes: { over: { when: true } }
rules: "rule play: do nothing"`;
  return { files: filesFrom({ "game.yaml": yaml, "characters.csv": sheet }), game: "game.yaml" };
}

function faultsOf(game) {
  const failure = trial(game, { games: 5 });
  return [...game.warnings, ...(failure?.diagnostics ?? [])].map((found) => formatDiagnostic(found));
}

function mistakesIn(text, read) {
  const problems = new Problems();
  read(sourceFile("example", text), problems);
  return problems.list().map((found) => formatDiagnostic(found));
}

describe("the manual's examples", () => {
  test("carry only marks that some test looks for, as listed at the top of this file", () => {
    const strays = FENCES.filter(({ marks }) => !MARKS.some((known) => known.test(marks.join(" "))));
    expect(strays.map(({ place, marks }) => `${place} ${marks.join(" ")}`)).toEqual([]);
  });

  test.each(Object.keys(QUOTATIONS))("quote the product truly in `%s`", (marks) => {
    const fences = marked(...marks.split(" "));
    expect(fences).not.toEqual([]);
    for (const [, { body }] of fences) QUOTATIONS[marks](body);
  });

  test.each(marked("csv", "cards"))("the sheet at %s gives a card for each row", (_, { body }) => {
    const { rules } = Game.from(gameWithSheet(body));
    expect(rules.kinds.find(({ id }) => id === "character").members).toHaveLength(body.trim().split("\n").length - 1);
  });

  test.each(marked("csv", "variant"))("the sheet at %s plays as a variant, with no warning", (_, { marks, body }) => {
    const texts = { "example.yaml": `cards: { ${marks[3]}: { from: example.csv } }`, "example.csv": body };
    expect(faultsOf(varied(marks[2], texts))).toEqual([]);
  });

  test.each(marked("csv", "playtests"))("every row of the log at %s counts", (_, { marks, body }) => {
    const { outcomes } = openGame({ game: marks[2], variants: [], set: [] }).rules;
    const { playtests, problems } = readPlaytests("playtests.csv", body, { outcomes, versions: [] });
    expect(problems).toEqual([]);
    const known = expect.toBeOneOf(outcomes.map(({ id }) => id));
    expect(playtests.map(({ outcome }) => outcome)).toEqual(
      body
        .trim()
        .split("\n")
        .slice(1)
        .map(() => known),
    );
  });

  test.each(marked("json", "record"))("the record at %s replays", (_, { body }) => {
    const record = asSavedGame(body);
    expect(openGame(record).resume(record).record.steps).toEqual(record.steps);
  });

  test.each(marked("yaml", "game"))("the game at %s plays, with no warning", (_, { body }) => {
    const game = Game.from({ files: filesFrom({ "game.yaml": body }), game: "game.yaml" });
    expect(faultsOf(game)).toEqual([]);
    expectScenariosToPass(game);
  });

  test.each(marked("yaml", "variant"))("the variant at %s plays, with no warning", (place, { marks, body }) => {
    const game = varied(marks[2], { "example.yaml": body });
    expect(faultsOf(game)).toEqual([]);
    // Recipes are there to be copied, so each must also pass `houserules test`.
    if (place.startsWith("docs/cookbook.md")) expectScenariosToPass(game);
  });

  test.each(marked("yaml"))("the YAML at %s is well formed", (_, { body }) => {
    expect(mistakesIn(body, readYaml)).toEqual([]);
  });

  test.each(marked("rules"))("the rules at %s parse, as declarations or as steps", (_, { body }) => {
    const [asDeclarations, asSteps] = ["declarations", "sentences"].map((what) =>
      mistakesIn(body, (file, problems) => new Parser(problems)[what](wholeFile(file))),
    );
    expect(asDeclarations.length < asSteps.length ? asDeclarations : asSteps).toEqual([]);
  });
});
