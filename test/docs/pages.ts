import { existsSync, readdirSync, readFileSync } from "node:fs";

const FENCE = /^```(.*)\n([^]*?)^```$/gm;

export function readPage(path) {
  return readFileSync(path, "utf8").replaceAll("\r\n", "\n");
}

/** The README, the manual, and each bundled game's own page. */
export const PAGES = [
  "README.md",
  ...readdirSync("docs").map((name) => `docs/${name}`),
  ...readdirSync("rules").map((game) => `rules/${game}/README.md`),
].filter((path) => path.endsWith(".md") && existsSync(path));

/** `marks` are the words after the backticks. `start` is where `body` begins in the page. */
export function fencesOf(page) {
  const text = readPage(page);
  return [...text.matchAll(FENCE)].map(({ 1: info, 2: body, index }) => ({
    marks: info.trim().split(/\s+/),
    body,
    start: text.indexOf("\n", index) + 1,
    place: `${page}:${text.slice(0, index).split("\n").length}`,
  }));
}

export function proseOf(page) {
  return readPage(page).replace(FENCE, "");
}
