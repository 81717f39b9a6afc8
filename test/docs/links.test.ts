import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { PAGES, proseOf } from "./pages.ts";

/** As GitHub makes them: lower case, no punctuation, and a number after a repeated heading. */
function anchorsOf(page) {
  const slugs = [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{Nd}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier > 0 ? `${slug}-${earlier}` : slug;
  });
}

function isBroken(page, link) {
  const [path, anchor] = decodeURI(link).split("#");
  const target = path ? join(dirname(page), path) : page;
  return !existsSync(target) || (anchor !== undefined && target.endsWith(".md") && !anchorsOf(target).includes(anchor));
}

test("the manual's index lists every page of it", () => {
  const index = proseOf("docs/README.md");
  const names = PAGES.filter((page) => dirname(page) === "docs").map((page) => basename(page));
  expect(names.filter((name) => name !== "README.md" && !index.includes(`](${name})`))).toEqual([]);
});

test.each(PAGES)("every relative link in %s leads to a file, and to a heading if it names one", (page) => {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, "");
  const links = [...prose.matchAll(/\]\(([^)\s]+)[^)]*\)/g)].map(([, link]) => link);
  expect(links.filter((link) => !/^[a-z]+:/.test(link) && isBroken(page, link))).toEqual([]);
});

test.each(["docs/architecture.md", "docs/design-notes.md"])("every source path that %s names is there", (page) => {
  const paths = proseOf(page).match(
    /(?<=`)(dsl|interpreter|workshop|cli|library|playground|build|test)\/[^`*\s]*(?=`)/g,
  );
  expect(paths.length).toBeGreaterThan(20);
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
});
