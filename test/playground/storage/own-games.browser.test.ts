import { zipSync } from "fflate";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  button,
  downloaded,
  downloadedBytes,
  fromMenu,
  list,
  saveStatus,
  shareLink,
  storedDrafts,
  upload,
  variantsOn,
  withFullStore,
} from "../../support/app.ts";
import { openPlayground, openTab } from "../../support/browser.ts";
import { typingAtEndOf } from "../../support/monaco.ts";

const DUEL = "format: 1\nname: Duel\nplayers: 2\noutcomes: { over: {} }\nrules: |\n  rule play:\n    end with over\n";
const square = (colour) =>
  Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path fill="${colour}" d="M0 0h1v1H0z"/></svg>`,
  );
const ownGames = (page: Page) => list(page, "Game").locator('optgroup[label="Your games"] option').allTextContents();

test("games of one's own stand side by side under their names, and are renamed and deleted", async () => {
  const page = await openPlayground({ withoutOdds: true, game: "pig" });
  await upload(page, "duel.yaml", DUEL.replace("players", "playres"));
  await button(page, "Change to “players”").click();
  await upload(page, "duel.zip", zipSync({ "duel/game.yaml": Buffer.from(DUEL) }));
  await expect.poll(() => ownGames(page)).toEqual(["Duel", "Duel (copy)"]);
  await fromMenu(page, "Files", "Rename this game…");
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("Duel: the sequel");
  await page.keyboard.press("Enter");
  await page.getByRole("banner").locator("span", { hasText: "Duel: the sequel" }).waitFor();
  await list(page, "Game").selectOption({ label: "Duel" });
  await expect.poll(() => page.title()).toBe("Duel · houserules");
  expect(await ownGames(page)).toEqual(["Duel", "Duel: the sequel"]);

  await fromMenu(page, "Files", "Delete this game…");
  await Promise.all([page.waitForEvent("download"), button(page, "Download a zip first").click()]);
  await button(page, "Delete").click();
  await expect.poll(() => ownGames(page)).toEqual(["Duel: the sequel"]);

  await withFullStore(page);
  await upload(page, "third.zip", zipSync({ "third/game.yaml": Buffer.from(DUEL) }));
  await expect.poll(() => saveStatus(page)).toBe("Not saved");
  expect(await page.locator("body").innerHTML()).not.toMatch(/kept in this browser/i);
  page.on("dialog", (dialog) => void dialog.accept());
  await page.reload();
  await expect.poll(() => ownGames(page)).toEqual(["Duel: the sequel", "Duel"]);
});

test("a friend's house rule stands beside one's own, a last key outlives its tab, and stale rules are owned up to", async () => {
  const page = await openPlayground({ withoutOdds: true, game: "pig" });
  await button(page, "New house rule").click();
  await upload(page, "house-rule.yaml", "name: My house rule\nparams: { goal: 20 }\n");
  await button(page, "Keep both").click();
  await expect
    .poll(() => variantsOn(page))
    .toEqual(["My house rule (house-rule-2.yaml)", "My house rule (house-rule.yaml)"]);

  await typingAtEndOf(page, "house-rule.yaml");
  // The database takes nothing more, as if the tab were gone before it could.
  await page.evaluate(() => (IDBDatabase.prototype.transaction = () => new EventTarget() as never));
  await page.keyboard.insertText("# last");
  const next = await page.context().newPage();
  const address = page.url();
  await page.close();
  await next.addInitScript(() => history.replaceState("pig", ""));
  await next.goto(address);
  await expect.poll(async () => (await storedDrafts(next)).pig).toContain("name: My house rule\\n# last");

  const changes = await openTab(next, "Changes");
  await changes.getByText("100 → 20").waitFor();
  await upload(next, "broken.yaml", "name: Broken\nparams: { gaol: 1 }\n");
  await changes.getByText("up to the last rules that worked").waitFor();
  await button(next, "Share").click();
  await next.getByRole("dialog").getByText("The rules have an error").waitFor();
});

test("pictures are added, listed, replaced and removed, are kept, go into a zip, and stay out of a link", async () => {
  const page = await openPlayground({ withoutOdds: true, game: "pig" });
  const choose = async (name: string, files: Record<string, Buffer>) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
    await chooser.setFiles(Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "" })));
  };
  await fromMenu(page, "Files", "Pictures…");
  await choose("Add pictures…", { "one.svg": square("red"), "two.svg": square("blue"), "three.svg": square("tan") });
  await choose("Replace art/one.svg", { "other.svg": square("green") });
  await button(page, "Remove art/two.svg").click();
  await button(page, "Remove").click();
  await expect.poll(() => saveStatus(page)).toBe("Only in this browser");

  await page.reload();
  await fromMenu(page, "Files", "Pictures…");
  const pictures = page.getByRole("list", { name: "Pictures" }).locator("img");
  const drawn = () => pictures.evaluateAll((all: HTMLImageElement[]) => all.filter((each) => each.naturalWidth).length);
  await expect.poll(drawn).toBe(2);
  await button(page, "Close").click();
  const files = await downloadedBytes(page);
  const art = ["one", "two", "three"].map((name) => files[`pig/art/${name}.svg`]);
  expect(art.map((bytes) => bytes && Buffer.from(bytes))).toEqual([square("green"), undefined, square("tan")]);

  await button(page, "Share").click();
  await page.getByText("The link leaves out the game's 2 pictures").waitFor();
  await button(page, "Close").click();
  await page.goto(await shareLink(page));
  await page.getByText("This link leaves out the game's 2 pictures").waitFor();
  expect(Object.keys(await downloaded(page)).join()).not.toContain(".svg");

  await upload(page, "pig.zip", zipSync(files));
  await page.getByText("The uploaded game is kept").waitFor();
  await page.reload();
  expect(await downloadedBytes(page)).toEqual(files);
});
