import { expect, test } from "vitest";
import { openPlayground } from "../support/browser.ts";

test("the page opens on Infection²", async () => {
  const page = await openPlayground();
  expect(await page.getByRole("combobox", { name: "Game", exact: true }).inputValue()).toBe("infection2");
});
