import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { button, downloaded, fromMenu, servedAddress, switchOn, upload, variantsOn } from "../../support/app.ts";
import { openPlayground, openTab } from "../../support/browser.ts";
import { folderWith } from "../../support/command.ts";
import { fruitGame } from "../../support/fruit-game.ts";

const cell = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const focused = (page: Page) => expect.poll(() => page.evaluate(() => document.activeElement?.ariaLabel));

async function press(page: Page, keys: string) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

async function answer(page: Page, name: string) {
  await page.getByRole("dialog").getByRole("textbox", { name: "Name" }).fill(name);
  await page.keyboard.press("Enter");
}

test("a tick is undone and redone, and a count that broke the rules is taken back after a reload", async () => {
  const page = await openPlayground({ withoutOdds: true, game: "infection2" });
  const grid = await openTab(page, "Tweak");
  const tick = grid.getByRole("checkbox", { name: "Occultist can Hide" });
  await tick.click();
  await press(page, "Control+z");
  expect([await tick.isChecked(), await variantsOn(page)]).toEqual([false, []]);
  await press(page, "Control+Shift+z");
  expect([await tick.isChecked(), await variantsOn(page)]).toEqual([true, ["My house rule"]]);

  const count = await cell(page, "Kill count").inputValue();
  await cell(page, "Kill count").click();
  await press(page, "9 0 0 0 Enter");
  await grid.getByText("too many cards").waitFor();
  await page.getByText("Only in this browser").waitFor();
  await page.reload();
  await grid.getByRole("button", { name: /^Set it back to/ }).click();
  await grid.getByText("too many cards").waitFor({ state: "detached" });
  expect([await cell(page, "Kill count").inputValue(), await tick.isChecked()]).toEqual([count, true]);
});

test("a house rule that is switched off and on goes on taking the tweaks, after a reload too", async () => {
  const { folder, read } = folderWith({ "house-rule.yaml": "name: Mine\nextends: pig\n" });
  const page = await openPlayground({ withoutOdds: true, address: await servedAddress(folder) });
  await switchOn(page, "Mine");
  await button(page, "Switch off Mine").click();
  await switchOn(page, "Mine");
  await cell(page, "Goal").click();
  await press(page, "4 0 Enter");
  await expect.poll(() => read("house-rule.yaml")).toContain("goal: 40");
  expect(await variantsOn(page)).toEqual(["Mine"]);
});

test("cards and columns are added, copied, renamed and removed in a game of one's own", async () => {
  const page = await openPlayground({
    withoutOdds: true,
    game: "pig",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await upload(page, "game.yaml", fruitGame(["apple: { count: 8, worth: 1 }", "pear: { count: 8, worth: 2 }"]));
  await button(page, "Add a card").click();
  await answer(page, "Blood orange");
  await focused(page).toBe("Blood orange count");
  await press(page, "3 Tab 5 Tab S o u r Alt+Enter O w Enter");
  await focused(page).toBe("Blood orange count");
  await fromMenu(page, "More for Pear", "Make a copy…");
  await answer(page, "Quince");
  await focused(page).toBe("Quince count");
  await press(page, "Control+Home C r a b Enter");
  await fromMenu(page, "More for Pear", "Remove");
  await page.getByText("Pear was removed.").waitFor();

  await fromMenu(page, "More for the column worth", "Remove");
  await page.getByText("The rules read the column worth, so it stays.").waitFor();
  await fromMenu(page, "More for the column worth", "Rename…");
  await answer(page, "Price");
  await cell(page, "Blood orange price").waitFor();
  await cell(page, "Blood orange count").click();
  await press(page, "Shift+ArrowRight Control+c ArrowUp Control+v");
  await page.getByText("The paste changed 2 cells.").waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("3\t5\n");

  const [, game] = Object.entries(await downloaded(page)).find(([path]) => path.endsWith("game.yaml"))!;
  expect(game).toBe(
    fruitGame([
      "apple: { count: 3, price: 5, name: Crab }",
      'blood_orange: { name: Blood orange, count: 3, price: 5, about: "Sour\\nOw" }',
      "quince: { name: Quince, count: 8, price: 2 }",
    ]).replace("fruit.worth", "fruit.price"),
  );
});

test("of 500 cards only those in view are drawn, and keys and the search reach the rest", async () => {
  const page = await openPlayground({ withoutOdds: true, game: "pig" });
  await upload(page, "game.yaml", fruitGame(Array.from({ length: 500 }, (_, at) => `fig_${at + 1}: { worth: ${at} }`)));
  await cell(page, "Fig 1 count").click();
  await press(page, "Control+ArrowDown ArrowUp 7");
  await cell(page, "Fig 480 count").waitFor();
  await press(page, "Enter");
  await focused(page).toBe("Fig 500 count");
  expect(await page.getByRole("tabpanel", { name: "Tweak" }).getByRole("row").count()).toBeLessThan(60);
  await page.getByRole("searchbox", { name: "Find a card" }).fill("fig 499");
  expect(await page.getByRole("textbox", { name: /count$/ }).inputValue()).toBe("7");
});
