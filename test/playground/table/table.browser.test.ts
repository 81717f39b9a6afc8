import { build, preview } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { iconShapes } from "../../../build/icon-shapes.ts";
import { schemaValidator } from "../../../build/schema-validator.ts";
import { openGame } from "../../../cli/files/locate.ts";
import { openPlayground } from "../../support/browser.ts";
import { gameFrom } from "../../support/games.ts";
import { GAMES, randomPlay, sceneFor } from "../../support/scenes.ts";

const SIZES = [
  [360, 640],
  [700, 600],
  [1400, 860],
];
const open = (game) => openGame({ game, variants: [], set: [] });
let server;

beforeAll(async () => {
  const config = {
    configFile: false,
    root: import.meta.dirname,
    logLevel: "silent",
    plugins: [schemaValidator(), iconShapes()],
    build: { outDir: "../../../.cache/table", emptyOutDir: true, target: "es2023" },
    preview: { host: "127.0.0.1", port: 0 },
  } as const;
  await build(config);
  server = await preview(config);
});

afterAll(() => server?.close());

async function openTable() {
  const page = await openPlayground({ address: server.resolvedUrls.local[0], reducedMotion: "reduce" });
  return {
    page,
    show: (scene) => page.evaluate((each) => window["show"](each, 700, 600), scene),
    clicks: () => page.evaluate(() => window["clicks"].splice(0)),
  };
}

/** The last time that each of a game's choices came up, with as many players as it takes. */
function fullestScenes(id) {
  const game = open(id);
  const scenes = new Map();
  for (const { match, decision } of randomPlay(game, game.players.max, 1, 120))
    scenes.set(decision.choice, sceneFor(game, match, decision.seat));
  return [...scenes.values()];
}

test("every option of every game can be clicked, from a phone to a full screen", async () => {
  const { page } = await openTable();
  const scenes = GAMES.flatMap(fullestScenes);
  const faults = await page.evaluate(
    ([json, sizes]) => sizes.flatMap((size) => JSON.parse(json).flatMap((scene) => window["faultsOf"](scene, ...size))),
    [JSON.stringify(scenes), SIZES] as const,
  );
  expect(scenes.length).toBeGreaterThan(GAMES.length);
  expect(faults).toEqual([]);
});

test("a square is chosen by pointer, by keys or from the list, and a taken one can be asked about", async () => {
  const { page, show, clicks } = await openTable();
  const game = open("tic-tac-toe");
  const match = game.start();
  match.choose(0, "square_2_1");
  await show(sceneFor(game, match, 1));
  await page.getByRole("button", { name: "(3, 3)", exact: true }).click();
  await page.getByRole("button", { name: "Why not: (2, 1)?" }).click();
  expect(await clicks()).toEqual(["1 chooses square_3_3", "1 asks about square_2_1"]);

  await page.getByRole("button", { name: "(1, 1)", exact: true }).focus();
  for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  expect(await clicks()).toEqual(["1 chooses square_2_2"]);

  match.choose(1, "square_2_2");
  await show(sceneFor(game, match, 0));
  await page.keyboard.press("Enter");
  expect(await clicks(), "the keyboard keeps its place on the table").toEqual(["0 chooses square_1_1"]);

  await page.getByRole("button", { name: "List the options" }).click();
  await page.getByRole("group", { name: "Options" }).getByRole("button", { name: "(1, 3)" }).click();
  expect(await clicks()).toEqual(["0 chooses square_1_3"]);
});

test("a magnified card goes with its scene, and a designer's text stays text", async () => {
  const { page, show } = await openTable();
  const name = "<img src=x onerror=alert(1)>";
  const game = gameFrom({
    yaml: `
      cards: { card: { spy: { name: "${name}", about: A secret. } } }
      variables: { role: { per: player, start: "if player is players[1] then spy else none", seen_by: owner } }
      outcomes: { done: { when: true } }`,
    rules: "rule play:\n  players[1] chooses player where player is players[2]",
  });
  const match = game.start();
  await show(sceneFor(game, match, 0));
  await page.getByRole("img", { name }).hover();
  await expect.poll(() => page.getByText(name, { exact: true }).filter({ visible: true }).count()).toBe(2);
  expect(await page.locator("img").count()).toBe(0);

  const next = sceneFor(game, match, 1);
  const html = await page.evaluate((scene) => (window["show"](scene, 700, 600), document.body.innerHTML), next);
  expect(html).not.toContain("onerror");
});
