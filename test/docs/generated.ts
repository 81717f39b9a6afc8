import { resolve } from "node:path";
import { expect } from "vitest";
import { readPage } from "./pages.ts";

/** A stretch of a page that is made from the source: from `<!-- generated: NAME -->` to `<!-- end of generated -->`. */
const STRETCH = /(<!-- generated: (.+?) -->\n)[^]*?(<!-- end of generated -->)/g;

export function markdownTable(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |\n`;
  return `${line(headings)}|${"---|".repeat(headings.length)}\n${rows.map(line).join("")}`;
}

/** Fails if a stretch is stale, and rewrites it under `vitest -u`. One call takes all of a page's, so none undoes another. */
export async function expectGenerated(page: string, stretches: Record<string, string>): Promise<void> {
  const text = readPage(page);
  expect([...text.matchAll(STRETCH)].map(({ 2: name }) => name).sort()).toEqual(Object.keys(stretches).sort());
  const fresh = text.replace(STRETCH, (_, opening, name, closing) => `${opening}\n${stretches[name]}\n${closing}`);
  await expect(fresh).toMatchFileSnapshot(resolve(page));
}
