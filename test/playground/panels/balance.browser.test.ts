import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { openPlayground, openTab } from "../../support/browser.ts";
import { folderWith } from "../../support/command.ts";
import { linesShown, typingAtEndOf } from "../../support/monaco.ts";

async function paste(page: Page, into: Locator, text: string) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((cells) => navigator.clipboard.writeText(cells), text);
  await into.focus();
  await page.keyboard.press("ControlOrMeta+V");
}

async function houseRuleText(page: Page) {
  const panel = await openTab(page, "Edit");
  return () => linesShown(panel);
}

async function typeAtEnd(page: Page, text: string) {
  await page.locator(".view-lines").click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.insertText(text);
}

async function openBalance(page: Page) {
  const panel = await openTab(page, "Balance");
  await panel.getByRole("combobox", { name: "Games" }).selectOption("1000");
  return panel;
}

test("a stepper writes the house rule and moves the chart, and a bar opens such a game", async () => {
  const page = await openPlayground();
  const outcomes = (await openBalance(page)).getByRole("figure", { name: "Outcomes" });
  const grid = await openTab(page, "Tweak");
  await grid.getByRole("button", { name: "Lower Infect count" }).click({ clickCount: 3 });
  await grid.getByRole("button", { name: "Set Infect count back to 3" }).waitFor();

  // With no Infect card nobody becomes a demon, and an interval wholly below 0 says that this is not luck.
  const odds = page.getByRole("status", { name: "The odds" });
  await expect
    .poll(() => odds.textContent())
    .toMatch(/The demons prevail: 0\.0%, -[\d.]+ points \(-[\d.]+ to -[\d.]+\)\./);
  const bar = (name: string) => outcomes.getByRole("button", { name });
  await bar("The demons prevail, Your rules: 0.0%").waitFor();
  expect(await outcomes.textContent()).toMatch(/\d games each · 6 players · random bots · seed 0/);
  await expect.poll(await houseRuleText(page)).toContain("infect: { count: 0 }");

  await bar("Extinction, Base game").focus();
  for (let step = 0; step < 6; step++) await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  const table = page.getByRole("tabpanel", { name: "Table", exact: true });
  expect(await table.getByRole("status", { name: "Watching" }).textContent()).toContain(
    "Outcomes: The demons prevail · Base game · 6 players · random bots.",
  );
  await table.getByRole("slider", { name: "Move" }).press("End");
  await expect.poll(() => table.textContent()).toContain("The demons prevail");
});

test("the grid takes keys and pastes, follows what is typed, and leaves nothing behind when set back", async () => {
  const page = await openPlayground({ withoutOdds: true });
  const grid = await openTab(page, "Tweak");
  const count = (card: string) => grid.getByRole("textbox", { name: `${card} count`, exact: true });
  const tick = (name: string) => grid.getByRole("checkbox", { name, exact: true });

  await count("Soldier").focus();
  for (const key of ["+", "ArrowDown", "ArrowRight", "Space"]) await page.keyboard.press(key);
  expect([await count("Soldier").inputValue(), await tick("Occultist can Kill").isChecked()]).toEqual(["2", true]);

  await paste(page, tick("Medic can Kill"), "x\tperhaps\n");
  await grid.getByText("perhaps is not a tick").waitFor();
  expect(await tick("Medic can Kill").isChecked()).toBe(false);
  await paste(page, tick("Medic can Kill"), "Character\tcount\tHide\nMedic\t3\t■\n");
  await grid.getByText("The paste changed 2 cells.").waitFor();
  const text = await houseRuleText(page);
  await expect.poll(text).toContain("medic: { count: 3, can: { add: [hide] } }");

  await typeAtEnd(page, "params: { max_days: 12 } # shorter");
  await openTab(page, "Tweak");
  await expect.poll(() => grid.getByRole("textbox", { name: "Max days" }).inputValue()).toBe("12");
  await grid.getByRole("button", { name: "Set 4 changes back" }).click();
  await openTab(page, "Edit");
  await expect.poll(text).not.toContain("cards");
  expect(await text()).toContain("params: { max_days: 12 } # shorter");
});

test("each seat's aim is charted, and games that fail are counted, with their place, and can be watched", async () => {
  const page = await openPlayground({ game: "kuhn-poker" });
  const balance = await openBalance(page);
  const [{ mean, low, high }] = folderWith().run("simulate kuhn-poker --games 1000 --json").json().aims;
  const aim = `Player 1: ${mean.toFixed(2)} (${low.toFixed(2)} to ${high.toFixed(2)})`;
  await balance.getByRole("figure", { name: "Aim" }).getByRole("button", { name: aim }).waitFor();

  await typingAtEndOf(page, "play.rules");
  await page.keyboard.insertText("before play: let share = 1 / (random(1..2) - 1)");
  await expect.poll(() => balance.textContent()).toMatch(/Your rules: \d{3} of 1,000 games with 2 players failed/);
  await balance.getByRole("button", { name: /^play\.rules:\d+$/ }).waitFor();
  await balance.getByRole("button", { name: "Watch one" }).click();
  await page.getByRole("status", { name: "Watching" }).waitFor();
  await expect.poll(() => page.getByRole("alert", { name: "Error in the rules" }).textContent()).toMatch(/by zero/);
});

test("a side's wins are totalled once a house rule gives it a second outcome", async () => {
  const page = await openPlayground({ game: "mafia" });
  const balance = await openBalance(page);
  await page.getByRole("button", { name: "New house rule" }).click();
  await expect.poll(await houseRuleText(page)).toContain("My house rule");
  await typeAtEnd(
    page,
    "outcomes: { add: { rout: { before: mafia, when: count(living) > 2 and count(living_mafiosi) > 0 and count(living) < count(players), winners: townspeople } } }",
  );
  const sides = balance.getByRole("figure", { name: "Wins by side" });
  await sides.getByRole("button", { name: /^Town \(town \+ rout\), Your rules/ }).waitFor();
  await expect
    .poll(() => page.getByRole("status", { name: "The odds" }).textContent())
    .toMatch(/Town \(town \+ rout\): [\d.]+%, \+[\d.]+ points/);
});
