import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { expect, it } from "vitest";
import { openPlayground, openTab } from "../../support/browser.ts";
import { pageOf, printed, printedFrom } from "../../support/printing.ts";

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

  // The size of type is worked out without a browser, so one is asked whether each text that was said to fit does.
  const rows = [20, 45, 70, 100, 140, 180, 220].map(
    (words) => `    c${words}: { about: ${"Wyrm ate it. ".repeat(words / 3)}}`,
  );
  const long = printedFrom({ yaml: `cards:\n  card:\n${rows.join("\n")}` });
  const printouts = [
    printed("infection2", { language: "it" }),
    printed("intrigue-city", { language: "it", players: 2 }),
    long,
  ];
  const blank = await page.context().newPage();
  for (const printout of printouts) {
    await blank.setContent(pageOf(printout, "cards"));
    const overfull = await blank
      .locator(".frame")
      .evaluateAll((frames) =>
        frames
          .filter((each) =>
            [each, ...each.querySelectorAll(".art")].some((part) => part.scrollHeight > part.clientHeight + 1),
          )
          .map((each) => each.querySelector("h2")?.textContent),
      );
    expect(
      overfull.filter((name) => !printout.warnings.some(({ message }) => message.includes(`\`${name}\``))),
    ).toEqual([]);
  }
});
