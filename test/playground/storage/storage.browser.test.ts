import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { zipOf } from "../../../playground/storage/archive.ts";
import {
  button,
  downloaded,
  fromMenu,
  list,
  saveStatus,
  shareLink,
  storedDrafts,
  switchOn,
  upload,
  variantsOn,
  withFullStore,
} from "../../support/app.ts";
import { openPlayground, openTab } from "../../support/browser.ts";
import { folderWith } from "../../support/command.ts";
import { linesShown } from "../../support/monaco.ts";

const SLOW = "name: Slow plague\ncards:\n  action:\n    infect: { count: 1 }\n";
const quick = (goal) => `name: Quick\nparams: { goal: ${goal} }\n`;
const table = (page: Page) => page.getByRole("tabpanel", { name: "Table" });
const log = (page: Page) => table(page).getByRole("log").innerText();

/** The bots have moved, and the game waits for the person or is over. */
async function untilStill(page: Page) {
  await table(page)
    .getByRole("button", { name: "Pass", exact: true })
    .or(table(page).getByText("Game over"))
    .first()
    .waitFor();
}

test("a draft survives a reload, and a share link opens the same state in a fresh profile", async () => {
  const page = await openPlayground({ withoutOdds: true });
  await list(page, "Pace").selectOption("instant");
  await upload(page, "slow.yaml", SLOW);
  await switchOn(page, "Last words");
  await list(page, "Players").selectOption("4");
  await expect.poll(() => log(page)).not.toContain("Player 6");
  await untilStill(page);
  const opening = await log(page);
  await table(page).getByRole("button", { name: "Pass", exact: true }).click();
  await expect.poll(() => log(page)).toContain("Player 1 passes");
  await untilStill(page);
  const stateOf = async (each: Page) => {
    await untilStill(each);
    const [on, players] = [await variantsOn(each), await list(each, "Players").inputValue()];
    return { on, players, log: await log(each), files: await downloaded(each) };
  };
  const state = await stateOf(page);
  expect(state).toMatchObject({ on: ["Last words", "Slow plague"], players: "4" });
  expect(state.log.length).toBeGreaterThan(opening.length);
  expect(state.files["infection2/variants/slow.yaml"]).toBe(SLOW);

  const link = await shareLink(page);
  await page.reload();
  expect(await stateOf(page)).toEqual(state);

  const visitor = await openPlayground({ withoutOdds: true, address: link });
  expect(await stateOf(visitor)).toEqual(state);
  expect([await visitor.evaluate(() => localStorage.length), await storedDrafts(visitor)]).toEqual([0, {}]);
});

test("a link leaves the visitor's draft alone, even when it is edited or damaged", async () => {
  const page = await openPlayground({ withoutOdds: true, game: "pig" });
  await upload(page, "quick.yaml", quick(20));
  await expect.poll(() => variantsOn(page)).toEqual(["Quick"]);
  const link = await shareLink(page);
  await fromMenu(page, "Files", "Reset to the bundled files…");
  await button(page, "Reset").click();
  await expect.poll(() => variantsOn(page)).toEqual([]);
  await button(page, "New house rule").click();

  await page.goto(link.slice(0, -40));
  expect(await page.getByRole("alert").textContent()).toContain("cut short");
  await fromMenu(page, "Files", "Open a share link…");
  await page.getByRole("textbox", { name: "Link" }).fill(`<https://elsewhere.test/${new URL(link).hash}>`);
  await button(page, "Open").click();
  await expect.poll(() => variantsOn(page)).toEqual(["Quick"]);
  await button(page, "New house rule").click();
  await page.reload();
  await expect.poll(() => variantsOn(page)).toEqual(["Quick", "My house rule"]);
  expect(await list(page, "Game").locator("option:checked").textContent()).toBe("Pig (copy)");
  await list(page, "Game").selectOption("pig");
  await expect.poll(() => variantsOn(page)).toEqual(["My house rule"]);
});

test("two tabs share their edits, and a full store or a clash loses nothing silently", async () => {
  const one = await openPlayground({ withoutOdds: true, game: "pig" });
  const other = await one.context().newPage();
  await other.goto(one.url());
  await upload(one, "quick.yaml", quick(20));
  await expect.poll(() => variantsOn(other)).toEqual(["Quick"]);

  const makeRoom = await withFullStore(one);
  const long = `${quick(30)}# ${"A long remark. ".repeat(400)}\n`;
  await upload(one, "quick.yaml", long);
  await button(one, "Replace").click();
  await one.getByRole("alert").getByText("store is full").waitFor();
  expect(await saveStatus(one)).toBe("Not saved");

  await upload(other, "quick.yaml", quick(9));
  await button(other, "Replace").click();
  await one.getByRole("alert").getByText("was changed in another tab").waitFor();
  await makeRoom();
  await button(one, "Keep mine").click();
  await expect.poll(() => saveStatus(one)).toBe("Only in this browser");
  await expect.poll(async () => (await downloaded(other))["pig/variants/quick.yaml"]).toBe(long);
});

test("a draft from a newer playground is not written over", async () => {
  const prepare = (fresh) => fresh.addInitScript(() => localStorage.setItem("houserules:draft:pig", '{"format":2}'));
  const page = await openPlayground({ withoutOdds: true, game: "pig", prepare });
  const stored = async () => (await storedDrafts(page)).pig;
  await button(page, "New house rule").click();
  await page
    .getByRole("alert")
    .getByText(/is in format 2.*upgrade houserules/)
    .waitFor();
  await expect.poll(() => saveStatus(page)).toBe("Not saved");
  expect(await stored()).toBe('{"format":2}');
  await button(page, "Download it and start afresh").click();
  await expect.poll(stored).toContain("My house rule");
});

test("an uploaded folder opens as a game of its own, is there after a reload, and takes a new main file", async () => {
  const { folder, run, read } = folderWith();
  run("new night-market");
  const page = await openPlayground({ withoutOdds: true, game: "pig" });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), fromMenu(page, "Files", "Upload a folder…")]);
  await chooser.setFiles(join(folder, "night-market"));
  await expect.poll(() => page.title()).toContain("Night market");
  await page.reload();
  await list(page, "Players").waitFor();
  expect(Object.keys(await downloaded(page))).toEqual(["night-market/game.yaml"]);

  const amended = `${read("night-market/game.yaml")}# Amended\n`;
  await upload(page, "game.yaml", amended);
  await button(page, "Replace").click();
  expect(await downloaded(page)).toEqual({ "night-market/game.yaml": amended });
});

test("undo never brings a link's text into the visitor's file of the same name", async () => {
  const page = await openPlayground({ withoutOdds: true, game: "pig" });
  await upload(page, "house-rule.yaml", quick(20));
  await expect.poll(() => variantsOn(page)).toEqual(["Quick"]);
  const link = await shareLink(page);
  const panel = await openTab(page, "Edit");
  const press = async (...keys) => {
    await panel.locator(".view-lines").click();
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("ControlOrMeta+End", "#");
  await page.goto(link);
  await expect.poll(() => linesShown(panel)).toBe(quick(20));
  await press("ControlOrMeta+z");
  await button(page, "Back to my work").click();
  await expect.poll(() => linesShown(panel)).toBe(`${quick(20)}#`);
  await press("ControlOrMeta+z", "ControlOrMeta+End", "!");
  expect((await downloaded(page))["pig/variants/house-rule.yaml"]).toBe(`${quick(20)}#!`);
  await press("ControlOrMeta+z");
  await expect.poll(() => linesShown(panel)).toBe(`${quick(20)}#`);
});

test("work that is only in the browser asks to be kept, and its zip comes back with the house rule on", async () => {
  const prepare = (fresh) =>
    fresh.addInitScript(() => {
      StorageManager.prototype.persist = async () => !(document.body.dataset.asked = "yes");
    });
  const page = await openPlayground({ withoutOdds: true, game: "pig", prepare });
  const hasAsked = () => page.locator("body[data-asked]").count();
  await list(page, "Players").selectOption("3");
  expect([await saveStatus(page), await hasAsked()]).toEqual(["", 0]);
  await upload(page, "quick.yaml", quick(20));
  await button(page, "Only in this browser").click();
  await page.getByText("Safari does after a week").waitFor();
  expect(await hasAsked()).toBe(1);
  const [zip] = await Promise.all([page.waitForEvent("download"), button(page, "Download them as a zip").click()]);

  await upload(page, "pig.zip", readFileSync(await zip.path()));
  await page.getByText("The uploaded game is kept").waitFor();
  await (await openTab(page, "Changes")).getByText("100 → 20").waitFor();
  expect([await variantsOn(page), await list(page, "Players").inputValue()]).toEqual([["Quick"], "3"]);

  const { "pig/houserules-playground.json": _, ...filesAlone } = await downloaded(page);
  await upload(page, "pig.zip", zipOf(filesAlone));
  await button(page, "Switch on Quick").click();
  expect(await variantsOn(page)).toEqual(["Quick"]);
});

test("a draft whose files have an error opens whole at that error, and is compared with once mended", async () => {
  const sound =
    "format: 1\nname: Duel\nplayers: 2\noutcomes: { over: { name: Over } }\nrules: |\n  rule play:\n    end with over\n";
  const files = { "duel/game.yaml": sound.replace("with over", "with ovr") };
  const edits = { "duel/variants/mine.yaml": "name: Mine\nplayers: 3\n" };
  const draft = JSON.stringify({ format: 1, game: "duel/game.yaml", files, edits, variants: Object.keys(edits) });
  const prepare = (fresh) =>
    fresh.addInitScript((json) => localStorage.setItem("houserules:draft:copy 1", json), draft);
  const page = await openPlayground({ withoutOdds: true, game: "copy 1", prepare });
  const fix = button(page, "Change to “over”");
  await fix.waitFor();
  expect(await downloaded(page)).toMatchObject({ ...files, ...edits });
  await fix.click();
  await (await openTab(page, "Changes")).getByText("Most players: 2 → 3").waitFor();

  await upload(page, "game.yaml", sound.replace("name: Over", "name: Done"));
  await button(page, "Replace").click();
  await page.getByText("Uploaded game.yaml").waitFor();
  await page.reload();
  const changes = await openTab(page, "Changes");
  await changes.getByText("Most players: 2 → 3").waitFor();
  expect(await changes.textContent()).toMatch(/Over.*→.*Done/);
});
