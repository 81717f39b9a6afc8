import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { expect, it } from "vitest";
import { openPlayground, openTab } from "../../support/browser.ts";
import { pixelsOf } from "../../support/printing.ts";

const PATIENCE = { timeout: 60_000 };

it("previews, prints and downloads the kit, in a frame that runs no script", async () => {
  const page = await openPlayground({ game: "infection2" });
  const panel = await openTab(page, "Print");
  const frame = panel.frameLocator("iframe");
  await frame.getByRole("heading", { name: "Placing" }).waitFor();
  expect(await panel.locator("iframe").getAttribute("sandbox")).not.toContain("allow-scripts");
  expect(await panel.getByLabel("Only what has changed").isDisabled()).toBe(true);

  await panel.getByRole("button", { name: "Cards", exact: true }).click();
  await expect.poll(() => frame.locator('[data-card^="cards.action."]').count(), PATIENCE).toBe(32);
  await panel.getByLabel("Just for 6 players").check();
  await expect.poll(() => frame.locator('[data-card^="kit.turn."]').count(), PATIENCE).toBe(6);

  await panel.locator("iframe").evaluate(({ contentWindow }: HTMLIFrameElement) => {
    contentWindow!.print = () => (document.title = "printed");
  });
  await panel.getByRole("button", { name: "Print or save as PDF" }).click();
  expect(await page.title()).toBe("printed");

  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    panel.getByRole("button", { name: "Download all" }).click(),
  ]);
  expect(Object.keys(unzipSync(readFileSync(await saved.path())))).toEqual(["rulebook.html", "cards.html"]);

  await page.getByRole("button", { name: "Lower Infect count" }).first().click();
  await panel.getByLabel("Only what has changed").check();
  await expect.poll(() => panel.getByRole("status").textContent(), PATIENCE).toContain("Take out 1 × Infect.");
  await panel.getByRole("button", { name: "Tonight" }).click();
  await frame.getByRole("heading", { name: "What is different tonight" }).waitFor();
});

it("lays the cards out in another size, and downloads their images and a saved object", async () => {
  const page = await openPlayground({ game: "kuhn-poker" });
  const panel = await openTab(page, "Print");
  const frame = panel.frameLocator("iframe");
  await panel.getByRole("button", { name: "Cards", exact: true }).click();
  await expect.poll(() => frame.locator(".backs").count(), PATIENCE).toBe(1);
  await panel.getByLabel("Card size").selectOption("other");
  await panel.getByLabel("Width and height").fill("2 x 3 in");
  await panel.getByLabel("Bleed").selectOption("3.175");
  await panel.getByLabel("Fronts only").check();
  await expect.poll(() => frame.locator(".backs").count(), PATIENCE).toBe(0);

  const downloaded = async (name) => {
    const [saved] = await Promise.all([page.waitForEvent("download"), panel.getByRole("button", { name }).click()]);
    return unzipSync(readFileSync(await saved.path()));
  };
  const images = await downloaded("Download card images");
  expect(Object.keys(images)).toEqual(["card-jack.png", "card-queen.png", "card-king.png", "card-ace.png"]);
  const png = Buffer.from(images["card-king.png"]);
  expect([png.readUInt32BE(16), png.readUInt32BE(20), png.includes("pHYs")]).toEqual([675, 975, true]);
  const colourAt = pixelsOf(png);
  const across = Array.from({ length: 675 }, (_, x) => colourAt(x, 700).join() !== "255,255,255");
  // The frame is as far from one edge as from the other.
  expect(across.indexOf(true)).toBeGreaterThan(60);
  expect(Math.abs(across.indexOf(true) - across.toReversed().indexOf(true))).toBeLessThan(3);

  await panel.getByRole("button", { name: "For Tabletop Simulator" }).click();
  await panel.getByLabel("Where you will unzip").fill('"C:\\My decks"');
  const decks = await downloaded("Download sheets and saved object");
  const [{ CustomDeck }] = JSON.parse(strFromU8(decks["Kuhn-poker-decks.json"])).ObjectStates;
  expect(CustomDeck[1].FaceURL).toBe("file:///C:/My decks/cards-card.png");
  expect(Object.keys(decks)).toContain("cards-card.png");
});
