import { existsSync, readdirSync, readFileSync } from "node:fs";

/** A fence, or else lines indented by four spaces after an empty one. */
const BLOCK = /^( *)```(.*)\n([^]*?)^\1```$|(?<=\n\n)(?: {4}.*\n)+/gm;

export function readPage(path) {
  return readFileSync(path, "utf8").replaceAll("\r\n", "\n");
}

/** The README, the manual, and each bundled game's own page. */
export const PAGES = [
  "README.md",
  ...readdirSync("docs").map((name) => `docs/${name}`),
  ...readdirSync("rules").map((game) => `rules/${game}/README.md`),
].filter((path) => path.endsWith(".md") && existsSync(path));

/** In the order of reading. From the second on, each page goes on in the folder that the one before it left. */
export const GUIDE = ["tutorial", "house-rules", "balance", "playtest"].map((name) => `docs/${name}.md`);

/** `marks` are the words after the backticks, and indented lines count as `sh`. `start` is where `body` begins in the page. */
export function fencesOf(page) {
  const text = readPage(page);
  return [...text.matchAll(BLOCK)].map(({ 0: whole, 2: info, 3: body, index }) => ({
    marks: (info ?? "sh").trim().split(/\s+/),
    body: body ?? whole,
    start: info === undefined ? index : text.indexOf("\n", index) + 1,
    place: `${page}:${text.slice(0, index).split("\n").length}`,
  }));
}

export function proseOf(page) {
  return readPage(page).replace(BLOCK, "");
}

/** A `…` on a line of its own stands for any lines, and inside a line for any part of it. */
export function isQuotationOf(quoted, printed) {
  const escaped = quoted.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`^${escaped.replace(/^…\n/gm, "(?:.*\n)*").replaceAll("…", ".*")}$`).test(printed);
}
