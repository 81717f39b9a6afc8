import { expect, it } from "vitest";
import { openPlayground, openTab } from "../../support/browser.ts";
import { linesShown, typingAtEndOf } from "../../support/monaco.ts";

it("a typo is marked and fixed, names are completed and found, and the change shows beside the base game", async () => {
  const page = await openPlayground({ game: "infection2" });
  const { keyboard } = page;
  const panel = await typingAtEndOf(page, "setup.rules");
  const problems = panel.getByRole("region", { name: "Problems" });
  const text = () => expect.poll(() => linesShown(panel));
  const status = () => expect.poll(() => problems.getByRole("status").textContent());

  await keyboard.insertText("after setup: day = count(livng)");
  await status().toBe("1 error");
  expect(await problems.textContent()).toContain("Nothing here is called livngDid you mean living?");
  await panel.locator(".squiggly-error").waitFor();
  await keyboard.press("ArrowLeft");
  await keyboard.press("ControlOrMeta+.");
  await page.locator(".action-widget").getByText("Change to “living”").waitFor();
  await keyboard.press("Enter");
  await text().toContain("count(living)");
  await status().toBe("No problems");
  await panel.locator(".squiggly-error").waitFor({ state: "detached" });

  // The button in the list changes the text from outside Monaco, and that can be undone too.
  await keyboard.press("ControlOrMeta+z");
  await problems.getByRole("button", { name: "Change to “living”" }).click();
  await text().toContain("count(living)");
  await expect.poll(() => panel.locator(".monaco-editor.focused").count()).toBe(1);
  await keyboard.press("ControlOrMeta+z");
  await text().toContain("count(livng)");
  await keyboard.press("ControlOrMeta+Shift+z");
  await status().toBe("No problems");

  await keyboard.press("ControlOrMeta+End");
  await keyboard.type(" / params.");
  await panel.locator(".suggest-widget").getByText("stand_in_demon").first().waitFor();
  await keyboard.type("max");
  await keyboard.press("Tab");
  await text().toContain("params.max_days");
  await keyboard.press("F12");
  await text().toContain("max_days: 30");

  // The cursor is now on the parameter, and only a trial game shows that 0 is divided by.
  await expect.poll(() => panel.locator(".editor-flash").count()).toBe(0);
  await keyboard.press("End");
  await keyboard.press("Backspace");
  await keyboard.press("Backspace");
  await keyboard.insertText("0");
  await problems.getByRole("button", { name: /In a trial game with 4 players/ }).click();
  await text().toContain("after setup");

  const changes = await openTab(page, "Changes");
  await expect.poll(() => linesShown(changes.locator(".editor.modified"))).toContain("after setup");
  expect(await linesShown(changes.locator(".editor.original"))).not.toContain("after setup");
  await changes.locator(".line-insert").first().waitFor();
});
