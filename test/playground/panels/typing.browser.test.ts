import { expect, test } from "vitest";
import { upload } from "../../support/app.ts";
import { openPlayground, openTab } from "../../support/browser.ts";
import { fruitGame } from "../../support/fruit-game.ts";
import { linesShown, typingAtEndOf } from "../../support/monaco.ts";

const FRUIT = fruitGame([
  "apple: { count: 8, worth: 1 }",
  "pear: { count: 8, worth: 2 }",
  "plum: { count: 8, worth: 3 }",
]);

test("the grid is typed in as a spreadsheet is", async () => {
  const page = await openPlayground({ withoutOdds: true, game: "pig" });
  await upload(page, "game.yaml", FRUIT);
  const grid = await openTab(page, "Tweak");
  const cell = (name) => grid.getByRole("textbox", { name, exact: true });
  const after = async (name, keys) => {
    await cell("Apple worth").focus();
    await cell(name).click();
    for (const key of keys.split(" ")) await page.keyboard.press(key);
    return grid
      .getByRole("textbox", { name: /count|worth/ })
      .evaluateAll((all) => all.map((each) => each.value).join(" "));
  };

  expect(await after("Pear count", "+ 2 Enter")).toBe("8 1 2 2 8 3");
  expect(await after("Apple count", "4 Enter 5 Enter")).toBe("4 1 5 2 8 3");
  expect(await after("Plum count", "4 Enter 5 ArrowDown 6 Enter")).toBe("4 1 5 2 6 3");
  expect(await after("Apple count", "7 Tab 9 Tab Tab 3 Tab - 4 ArrowLeft 2 Enter")).toBe("7 9 2 -4 6 3");
  expect(await after("Apple count", "+ + - 1 Escape Alt+ArrowUp")).toBe("10 9 2 -4 6 3");
  expect(await after("Plum count", "F2 ArrowLeft 1 Enter")).toBe("10 9 2 -4 16 3");

  expect(await after("Apple count", "Delete Enter")).toBe("10 9 2 -4 16 3");
  await grid.getByText("write 0 for none").waitFor();
  expect(await after("Apple count", "- 2 Enter")).toBe("10 9 2 -4 16 3");
  await grid.getByText("-2 is too small").waitFor();
  expect(await after("Apple count", "Escape Tab Enter")).toBe("8 9 2 -4 16 3");
  const editor = await openTab(page, "Edit");
  await expect.poll(() => linesShown(editor)).toMatch(/pear: \{ count: 2, worth: -4 \}/);
});

test("Enter in the editor makes a new line, unless a suggestion was picked", async () => {
  const page = await openPlayground({ withoutOdds: true, game: "infection2" });
  const panel = await typingAtEndOf(page, "setup.rules");
  const typeUntilOffered = async (text, offer) => {
    await page.keyboard.type(text);
    await panel.locator(".suggest-widget.visible").getByText(offer).first().waitFor();
  };
  const end = () => expect.poll(async () => (await linesShown(panel)).split("after setup:").at(-1));

  await page.keyboard.insertText("after setup:");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("day = params.max_");
  await typeUntilOffered("days", "max_days");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("day = params.");
  await typeUntilOffered("max", "max_days");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("day = params");
  await typeUntilOffered(".", "max_days");
  for (const key of ["ArrowDown", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await end().toMatch(/^\n {2}day = params\.max_days\n {2}day = params\.max\n {2}day = params\.\w+$/);
});
