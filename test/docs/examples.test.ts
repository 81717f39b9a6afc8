import { describe, expect, test } from "vitest";
import { sourcesOf } from "../../cli/locate.ts";
import { formatDiagnostic } from "../../dsl/diagnostic.ts";
import { filesFrom } from "../../dsl/files.ts";
import { Problems } from "../../dsl/problems.ts";
import { sourceFile, wholeFile } from "../../dsl/source.ts";
import { Parser } from "../../dsl/syntax/parser.ts";
import { readYaml } from "../../dsl/yaml/read.ts";
import { Game } from "../../interpreter/game.ts";
import { trial } from "../../workshop/testing/trial.ts";
import { expectScenariosToPass } from "../support/games.ts";
import { fencesOf, PAGES } from "./pages.ts";

const FENCES = PAGES.flatMap(fencesOf);

function marked(...words) {
  return FENCES.filter(({ marks }) => words.every((word, index) => marks[index] === word)).map((fence) => [
    fence.place,
    fence,
  ]);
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
  test("carry only marks that some test looks for", () => {
    const known = /^(yaml( game| variant \S+)?|rules|(yaml|rules) (file|append) \S+)$/;
    const strays = [...marked("yaml"), ...marked("rules")].filter(([, { marks }]) => !known.test(marks.join(" ")));
    expect(strays.map(([place]) => place)).toEqual([]);
  });

  test.each(marked("yaml", "game"))("the game at %s plays, with no warning", (_, { body }) => {
    const game = Game.from({ files: filesFrom({ "game.yaml": body }), game: "game.yaml" });
    expect(faultsOf(game)).toEqual([]);
    expectScenariosToPass(game);
  });

  test.each(marked("yaml", "variant"))("the variant at %s plays, with no warning", (place, { marks, body }) => {
    const base = sourcesOf({ game: marks[2], variants: [], set: [] });
    const read = (path) => (path === "example.yaml" ? body : base.files.read(path));
    const game = Game.from({ ...base, files: { read }, variants: ["example.yaml"] });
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
