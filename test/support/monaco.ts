import type { Page } from "playwright-core";
import { openFile } from "./browser.ts";

/** Opens a file in Monaco, with the cursor on a new line at its end. */
export async function typingAtEndOf(page: Page, path: string) {
  await openFile(page, path);
  const panel = page.getByRole("tabpanel", { name: "Edit", exact: true });
  await panel.locator(".view-line .editor-heading").first().waitFor();
  await panel.getByRole("textbox", { name: /^Rules/ }).focus();
  await page.keyboard.press("ControlOrMeta+End");
  return panel;
}

/** The lines that Monaco has drawn, in order. */
export function linesShown(panel) {
  return panel.locator(".view-line").evaluateAll((lines) =>
    lines
      .sort((a, b) => a.offsetTop - b.offsetTop)
      .map((line) => line.textContent.replaceAll("\u00A0", " ").trimEnd())
      .join("\n"),
  );
}
