import { expect, test } from "vitest";
import { openPlayground, openTab } from "../../support/browser.ts";

test("a game has its chart of the chances once it is over, and not before", async () => {
  const page = await openPlayground({ game: "kuhn-poker", withTraining: true });
  const table = await openTab(page, "Table");
  const button = (name: string) => table.getByRole("button", { name, exact: true });
  await table.getByRole("combobox", { name: "Pace" }).selectOption("instant");
  const option = table.locator("button[data-option]:enabled").first();
  await option.waitFor();
  expect(await button("Turning points").count()).toBe(0);
  await table.locator('button[data-option="bet"]').click();
  await button("Turning points").click();
  const dialog = page.getByRole("dialog", { name: "The chances of winning" });
  const chart = dialog.getByRole("img", {
    name: /^Player 1, from .* to (100%; Player 2, .* to 0%|0%; Player 2, .* to 100%)$/,
  });
  await chart.waitFor();
  expect(await chart.locator("polyline").count()).toBe(2);
  await button("Done").click();
  await button("Step back").click();
  await expect.poll(() => button("Turning points").count()).toBe(0);
});
