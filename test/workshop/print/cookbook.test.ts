import { expect, test } from "vitest";
import { sourcesOf } from "../../../cli/files/locate.ts";
import { formatDiagnostic } from "../../../dsl/source/diagnostic.ts";
import { filesFrom } from "../../../dsl/source/files.ts";
import { printoutOf } from "../../../workshop/print/printout.ts";
import { fencesOf } from "../../docs/pages.ts";
import { lostTexts, printed } from "../../support/printing.ts";

const RECIPES = fencesOf("docs/cookbook.md")
  .filter(({ marks }) => marks[0] === "yaml")
  .map(({ marks: [, , game], body }) => ({ name: /^name: (.*)/m.exec(body)![1], game, body }));
const games = new Set(RECIPES.flatMap(({ game }) => game ?? []));
const PLAIN = new Map([...games].map((game) => [game, printed(game)]));

function sourcesFor({ game, body }) {
  if (!game) return { files: filesFrom({ "game.yaml": body }), game: "game.yaml" };
  const base = sourcesOf({ game, variants: [], set: [] });
  return {
    ...base,
    files: { read: (path) => (path === "mine.yaml" ? body : base.files.read(path)) },
    variants: ["mine.yaml"],
  };
}

test.each(RECIPES)("the recipe $name prints in words, and no card loses its text", (recipe) => {
  const printout = printoutOf(sourcesFor(recipe));
  expect(printout.warnings.map((warning) => formatDiagnostic(warning))).toEqual([]);
  expect(printout.documents.filter(({ html }) => html.includes("<pre")).map(({ id }) => id)).toEqual(
    recipe.name === "Open hands" ? ["tonight"] : [],
  );
  expect(lostTexts(PLAIN.get(recipe.game) ?? printout, printout)).toEqual([]);
});
