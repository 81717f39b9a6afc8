import { expect, test } from "vitest";
import { openPlayground, openTab } from "../../support/browser.ts";

/** Counts the slices of the panel's four trainings. A table's own bots need only the first. */
function spy() {
  const seen = Object.assign(globalThis, { slices: 0 });
  Worker.prototype.postMessage = new Proxy(Reflect.get(Worker.prototype, "postMessage"), {
    apply(post, worker, args) {
      if (args[0]?.args?.[0]?.course?.index > 0) seen.slices++;
      return Reflect.apply(post, worker, args);
    },
  });
}

test("Balance gives a verdict across the panel, and trains for it only while it is open", async () => {
  const page = await openPlayground({
    game: "kuhn-poker",
    withTraining: true,
    prepare: (blank) => void blank.addInitScript(spy),
  });
  const bet = (await openTab(page, "Tweak")).getByRole("textbox", { name: "Bet", exact: true });
  await bet.fill("3");
  await bet.press("Enter");
  await page.locator('[aria-label="The odds"][aria-busy="false"]').getByText("same results").first().waitFor();
  expect(await page.evaluate(() => globalThis.slices)).toBe(0);

  const balance = await openTab(page, "Balance");
  const bots = balance.getByRole("combobox", { name: "Bots" });
  expect(await bots.inputValue()).toBe("panel");
  await bots.selectOption("panel:10");
  const card = balance.getByRole("figure", { name: "By kind of player" });
  await card.getByText("Random bots come first").waitFor();
  await card.locator('[role="status"][aria-busy="false"]').waitFor();
  expect(await card.getByRole("columnheader").allTextContents()).toContain("Random");
});
