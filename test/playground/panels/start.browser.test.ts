import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { button, downloaded } from "../../support/app.ts";
import { openPlayground, openTab } from "../../support/browser.ts";
import { folderWith } from "../../support/command.ts";

const SHEET = `Title,Qty,Cost,Rules,Image
River Otter,12,2,"Draw 1 card, then rest.",otter.svg
Grey Heron,9,X,Roll 1d6.,heron.svg
`;
const picture = (colour: string) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><rect width="4" height="3" fill="${colour}"/></svg>`;

/** As the system does it, so that a folder arrives as one. */
async function drop(page: Page, paths: string[]) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
}

const gameShown = (page: Page) => expect.poll(() => page.title());

test("a sheet and a folder of pictures are dropped, played, tweaked and printed, with no YAML typed", async () => {
  const { folder } = folderWith({
    "river-life.csv": SHEET,
    "art/otter.svg": picture("peru"),
    "art/heron.svg": picture("slategrey"),
  });
  const page = await openPlayground({ withoutOdds: true, game: "pig" });
  await page.getByRole("textbox", { name: "Goal" }).waitFor();
  await drop(page, [join(folder, "river-life.csv"), join(folder, "art")]);
  const dialog = page.getByRole("dialog", { name: "Start a game" });
  await dialog.getByText("21 cards, 2 different. 2 pictures found.").waitFor();
  await dialog.frameLocator("iframe").getByText("Draw 1 card, then rest.").waitFor();
  const roles = await dialog.getByRole("combobox").evaluateAll((all) => all.map((each) => each.value));
  expect(roles).toEqual(["name", "count", "cost", "text", "art"]);
  await button(page, "Start the game").click();
  await gameShown(page).toBe("River life · houserules");

  const table = await openTab(page, "Table");
  await table.getByRole("combobox", { name: "Pace" }).selectOption("instant");
  await table.locator('img[src^="blob:"]').first().waitFor();
  const played = async () => (await table.getByRole("log").innerText()).match(/Player 1 chooses/g)?.length;
  // Once a hand holds only like cards the rest are played unasked, so a card may be gone before it is clicked.
  const card = table.getByRole("button", { name: /River Otter|Grey Heron/ }).first();
  const playedAfterClick = () => card.click({ timeout: 2_000 }).then(played, played);
  await expect.poll(playedAfterClick).toBe(5);
  await button(page, "Play again").waitFor();

  await page.getByRole("textbox", { name: "Grey Heron count" }).click();
  await page.keyboard.type("10\n");
  const print = await openTab(page, "Print");
  const herons = () => print.frameLocator("iframe").getByText("Roll 1d6.").count();
  await print.getByRole("button", { name: "Cards", exact: true }).click();
  await expect.poll(herons).toBe(10);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    print
      .getByRole("button", { name: /^Download/ })
      .first()
      .click(),
  ]);
  const bytes = readFileSync(await download.path());
  const pages = download.suggestedFilename().endsWith(".zip") ? unzipSync(bytes) : { "cards.html": bytes };
  const cards = strFromU8(Object.entries(pages).find(([path]) => path.endsWith("cards.html"))![1]);
  expect(cards.match(/Roll 1d6\./g)).toHaveLength(10);
  expect(cards.match(/data:image\/svg/g)).toHaveLength(2);
});

test("pasted cells are previewed, and a heading that was taken wrongly is corrected there", async () => {
  const page = await openPlayground({ withoutOdds: true, game: "pig" });
  await button(page, "Start a game").click();
  const dialog = page.getByRole("dialog", { name: "Start a game" });
  await dialog.getByRole("textbox", { name: "Name" }).fill("Orchard: 2");
  await dialog.getByRole("textbox", { name: "Pasted cells" }).fill("Name\tPips\nApple\t7\nPear\t8\nPlum\t9\n");
  await dialog.getByText("3 cards, all different.").waitFor();
  await dialog.getByRole("combobox", { name: "What Pips is taken for" }).selectOption("count");
  await dialog.getByText("24 cards, 3 different.").waitFor();
  await button(page, "Start the game").click();
  await gameShown(page).toBe("Orchard: 2 · houserules");
  expect(await page.getByRole("textbox", { name: "Plum count" }).inputValue()).toBe("9");
});

test("a blank game is the one that the command makes, and one like a bundled game has its own name", async () => {
  const page = await openPlayground({ withoutOdds: true, game: "pig" });
  await button(page, "Start a game").click();
  await button(page, "Start a blank game").click();
  await gameShown(page).toBe("My game · houserules");
  const { run, read } = folderWith();
  run("new my-game");
  expect((await downloaded(page))["my-game/game.yaml"]).toBe(read("my-game/game.yaml"));

  await button(page, "Start a game").click();
  await page.getByRole("dialog").getByRole("textbox", { name: "Name" }).fill("Wild nines");
  await page.getByRole("combobox", { name: "Game to start from" }).selectOption("crazy-eights");
  await button(page, "Start from a copy").click();
  await gameShown(page).toBe("Wild nines · houserules");
  await page.getByText("Changes go into the game itself.").waitFor();
  expect((await downloaded(page))["wild-nines/play.rules"]).toBe(readFileSync("rules/crazy-eights/play.rules", "utf8"));
});
