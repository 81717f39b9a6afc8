import { expect, test } from "vitest";
import { button, downloaded, fromMenu, list, switchOn, upload, variantsOn } from "../../support/app.ts";
import { openPlayground, openTab } from "../../support/browser.ts";

test("the page opens on Infection², stacks variants in order, and fetches the editor only when it is needed", async () => {
  const page = await openPlayground({ withoutOdds: true });
  expect(await page.title()).toContain("houserules");
  await expect.poll(() => list(page, "Players").inputValue()).toBe("6");
  expect(await list(page, "Game").inputValue()).toBe("infection2");
  const sizes = await page.evaluate(() =>
    performance.getEntriesByType("resource").map((each) => (each as PerformanceResourceTiming).decodedBodySize),
  );
  expect(Math.max(...sizes)).toBeLessThan(1_500_000);

  await button(page, "New house rule").click();
  await switchOn(page, "Last words");
  await switchOn(page, "Two factions");
  expect(await variantsOn(page)).toEqual(["Last words", "Two factions", "My house rule"]);
  await expect.poll(() => list(page, "Players").inputValue()).toBe("5");
  await fromMenu(page, "Variants", "Apply Two factions earlier");
  await list(page, "Language").selectOption("it");
  expect(await variantsOn(page)).toEqual(["Due fazioni", "Ultime parole", "My house rule"]);

  const panel = await openTab(page, "Edit");
  await fromMenu(page, "This file", "Rename…");
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("Vote.yaml");
  expect(await page.getByRole("dialog").textContent()).toContain("already a file called variants/vote.yaml");
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("mine.yaml");
  await page.keyboard.press("Enter");
  await panel.getByRole("tab", { name: "mine.yaml", selected: true }).waitFor();
  expect((await downloaded(page))["infection2/variants/mine.yaml"]).toBe("name: My house rule\n");
  await fromMenu(page, "This file", "Delete…");
  await button(page, "Delete").click();
  await expect.poll(() => variantsOn(page)).toEqual(["Due fazioni", "Ultime parole"]);
});

test("hostile text stays text, an error marks the game as stale, and the page may not run what it did not bring", async () => {
  const page = await openPlayground({ withoutOdds: true, game: "pig", expectedErrors: /Content Security Policy/ });
  const markup = "<img src=x class=hostile onerror=alert(1)>";
  const variant = `name: "${markup}"\nabout: "${markup}"\nrules: |\n  before play:\n    announce "${markup}"\n`;
  await upload(page, "<i class=hostile>.yaml", variant);
  await expect.poll(() => variantsOn(page)).toEqual([markup]);
  await page.getByRole("tabpanel", { name: "Table" }).getByText(markup).first().waitFor();
  await (await openTab(page, "Changes")).getByText("1 change to the rules").waitFor();
  await button(page, "Variants").click();
  expect(await page.locator(".hostile").count()).toBe(0);

  await upload(page, "broken.yaml", `name: Broken\nparams: { "${markup}": 1 }\n`);
  await page.getByRole("button", { name: /^Stale/ }).click();
  await page
    .getByRole("tabpanel", { name: "Edit" })
    .getByRole("tab", { name: "broken.yaml", selected: true })
    .waitFor();
  expect(await page.locator(".hostile").count()).toBe(0);

  const hasRun = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { text: "document.body.id = 'ran'" }));
    return document.body.id === "ran";
  });
  expect(hasRun).toBe(false);
});

test("a menu opens under its button and within the window, and closes on Escape, a click outside or tabbing past it", async () => {
  const page = await openPlayground({ withoutOdds: true, game: "pig", viewport: { width: 380, height: 700 } });
  const [opener, menu] = [button(page, "Files"), page.getByRole("group", { name: "Files", exact: true })];
  const focused = () => page.evaluate(() => document.activeElement!.textContent);
  const openByKeys = async () => {
    await opener.press("Enter");
    await menu.getByRole("button").first().waitFor();
  };

  await openByKeys();
  const [above, box] = [(await opener.boundingBox())!, (await menu.boundingBox())!];
  expect(box.y - (above.y + above.height)).toBeCloseTo(6, 0);
  expect([box.x >= 0, box.x + box.width <= 380]).toEqual([true, true]);
  await page.keyboard.press("Tab");
  expect(await focused()).toBe("Download all as a zip");
  await page.keyboard.press("Escape");
  expect([await menu.isVisible(), await focused()]).toEqual([false, "Files"]);

  await openByKeys();
  await menu.getByRole("button").last().press("Tab");
  expect([await menu.isVisible(), await focused()]).toEqual([false, "Share"]);

  await openByKeys();
  await page.mouse.click(2, 690);
  expect(await menu.isVisible()).toBe(false);

  await openByKeys();
  await button(page, "Open a share link…").press("Enter");
  await page.getByRole("dialog").press("Escape");
  await expect.poll(focused).toBe("Files");
  expect(await menu.isVisible()).toBe(false);
});
