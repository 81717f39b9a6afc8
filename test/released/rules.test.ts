import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { sourcesOf, variantsOf } from "../../cli/files/locate.ts";
import { load } from "../../dsl/load.ts";
import { formatDiagnostic } from "../../dsl/source/diagnostic.ts";
import { Game } from "../../interpreter/game.ts";
import { versionStamp } from "../../workshop/authoring/stamp/version-stamp.ts";
import { expectScenariosToPass } from "../support/games.ts";
import { RELEASES, readIn, unpack } from "./releases.ts";

function opened(game, variants = []) {
  const origin = { game, variants, set: [] };
  const loaded = load(sourcesOf(origin));
  expect(
    loaded.diagnostics.filter(({ severity }) => severity === "error").map((each) => formatDiagnostic(each)),
  ).toEqual([]);
  return { loaded, game: new Game(loaded.game, origin) };
}

/** All that a house rule can refer to. */
function namesIn({ index, rules }) {
  return [
    ...index.symbols.map(({ what, id }) => `${what} ${id}`),
    ...[...rules.routines].map(
      ([id, { parameters }]) => `${id}(${parameters.map(({ name }) => name.text).join(", ")})`,
    ),
  ];
}

describe.each(RELEASES)("the rule files of release %s", (release) => {
  const stamps = Object.entries(JSON.parse(readIn(release, "stamps.json")));
  const games = stamps.map(([title]) => title).filter((title) => !title.includes(" "));
  let folder = "";
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), "houserules-release-"));
    unpack(release, folder);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test.each(stamps)("%s opens, keeps its stamp, and plays as its scenarios say", (title, stamp) => {
    const [id, variant] = title.split(" ");
    const { loaded, game } = opened(join(folder, `rules/${id}`), variant ? [variant] : []);
    expect(versionStamp(loaded)).toBe(stamp);
    // The game's own scenarios are run once, and not again under each variant.
    const isOwn = ({ span }) => !variant || span.file.path.includes("/variants/");
    expect(expectScenariosToPass(game, isOwn).filter(({ status }) => status === "passed")).not.toEqual([]);
  });

  test.each(games)("the bundled %s still has every name and variant that it had", (id) => {
    const then = join(folder, `rules/${id}`);
    const now = new Set(namesIn(opened(id).loaded));
    expect(namesIn(opened(then).loaded).filter((name) => !now.has(name))).toEqual([]);
    expect(variantsOf(id)).toEqual(expect.arrayContaining(variantsOf(then)));
  });

  test.each(["kept/market", "kept/slow-plague.yaml"])("a designer's own %s opens, and passes its scenarios", (path) => {
    const results = expectScenariosToPass(opened(join(folder, path)).game);
    expect(results.find(({ id }) => id === "as_it_was_written")).toMatchObject({ status: "passed" });
  });
});
