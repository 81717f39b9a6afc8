import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { analyse } from "../../dsl/load.ts";
import { filesFrom, isRuleFile } from "../../dsl/source/files.ts";
import { isFormula } from "../../workshop/authoring/tweak/grid.ts";
import { readGrid } from "../../workshop/authoring/tweak/read-grid.ts";
import { ticked, withTweaks } from "../../workshop/authoring/tweak/tweaks.ts";

const paths = readdirSync("rules", { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll("\\", "/"));
const texts = Object.fromEntries(paths.filter(isRuleFile).map((path) => [path, readFileSync(`rules/${path}`, "utf8")]));

function cellsOf(game: string, houseRule: string, language: string) {
  const sources = { files: filesFrom({ ...texts, "mine.yaml": houseRule }), game, variants: ["mine.yaml"] };
  const loaded = analyse(sources);
  expect(loaded.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return readGrid({
    sources,
    loaded,
    base: analyse({ ...sources, variants: [] }),
    houseRule: "mine.yaml",
    players: 2,
    language,
  })
    .flatMap(({ rows }) => rows.flatMap(({ title, cells }) => [title ?? [], cells].flat()))
    .filter(({ value }) => !isFormula(value));
}

function anotherValue(cell) {
  const { type, value } = cell;
  if (type.is === "number") return value === "none" ? 1 : value + 1;
  if (type.is === "text") return `New: "${value}", #1`;
  if (type.is === "truth") return !value;
  if (type.is === "word") return type.options.find(({ id }) => id !== value).id;
  return type.is === "words" ? ticked(cell, type.options[0].id, !value.includes(type.options[0].id)) : [...value, "1"];
}

test.each([
  ["infection2/game.yaml", "en"],
  ["infection2/game.yaml", "it"],
  ["intrigue-city/game.yaml", "en"],
  ["crazy-eights/game.yaml", "en"],
])(
  "every plain cell of %s, in %s, can be tweaked at once, reads back, and leaves nothing when set back",
  (game, language) => {
    const before = cellsOf(game, "name: Mine\n", language);
    const tweaks = before.map((cell) => ({ cell, value: anotherValue(cell) }));
    const text = withTweaks("name: Mine\n", tweaks);
    const after = new Map(cellsOf(game, text, language).map((cell) => [cell.id, cell]));
    expect(before.length).toBeGreaterThan(50);
    expect(before.map(({ id }) => [id, after.get(id)?.value])).toEqual(
      tweaks.map(({ cell, value }) => [cell.id, value]),
    );
    const back = before.map(({ id, value }) => ({ cell: after.get(id), value }));
    expect(withTweaks(text, back)).toBe("name: Mine\n");
  },
);
