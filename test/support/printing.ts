import UPNG from "@pdf-lib/upng";
import { sourcesOf } from "../../cli/files/locate.ts";
import { printoutOf } from "../../workshop/print/printout.ts";
import { sourcesFrom } from "./games.ts";

/** A bundled game, as it prints. */
export function printed(game, { variants = [] as string[], set = [] as string[], ...options } = {}) {
  return printoutOf(sourcesOf({ game, variants, set }), options);
}

/** The sources of a small game. It ends at once unless it is given rules. */
export function smallGame({ yaml = "", rules = "rule play:\n  end with done", ...parts }) {
  const sources = sourcesFrom({ yaml, rules, ...parts });
  const read = (path) =>
    path === "game.yaml" ? `${sources.files.read(path)}outcomes: { done: }\n` : sources.files.read(path);
  return { ...sources, files: { read } };
}

/** The same, as it prints. */
export function printedFrom(parts, options = {}) {
  return printoutOf(smallGame(parts), options);
}

export function pageOf({ documents }, id) {
  return documents.find((document) => document.id === id)?.html ?? "";
}

/** What a reader sees of some HTML. */
export function wordsOf(html) {
  return html
    .replace(/<head>[^]*<\/head>/, "")
    .replace(/<span class="symbol"[^>]*>[^<]*<\/span>|<div class="emblem[^>]*>[^<]*/g, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)))
    .replace(/\s+/g, " ")
    .replace(/ ([,.])/g, "$1")
    .trim();
}

/** Each paragraph of the rulebook that is marked as overruled, with its marks. */
export function overruledIn(printout) {
  return [...pageOf(printout, "rulebook").matchAll(/<p[^>]*>(.*?)<\/p>/g)]
    .map(([, inside]) => inside.split(/(?=<em class="overruled">)/).map(wordsOf))
    .filter((parts) => parts.length > 1);
}

/** Each card on the sheets, with the back that is printed in the same place of the next page. */
export function cardsOn(html) {
  const pages = html.split('<section class="sheet').slice(1);
  const [fronts, backs] = [0, 1].map((side) =>
    pages
      .filter((_, page) => page % 2 === side)
      .flatMap((page) =>
        page
          .split(/<svg class="cuts|<\/section>/)[0]
          .replace(/<\/div>$/, "")
          .split('<div class="card ')
          .slice(1),
      ),
  );
  return fronts.map((front, at) => ({
    key: /data-card="([^"]*)"/.exec(front)![1],
    words: wordsOf(`<${front}`),
    texts: [...front.matchAll(/<p class="text[^>]*>(.*?)<\/p>/g)].map(([, text]) => wordsOf(text)),
    back: backs[at],
  }));
}

/** The cards that are in both printouts, and lack in the second a text that they have in the first. */
export function lostTexts(...printouts) {
  const [before, after] = printouts.map(
    (each) => new Map(cardsOn(pageOf(each, "cards")).map(({ key, texts }) => [key, texts])),
  );
  return [...after]
    .filter(([key, texts]) => before.get(key)?.some((text) => !texts.includes(text)))
    .map(([key]) => key);
}

/** How many cards there are of each id, among those whose key starts so. */
export function tally(cards, prefix) {
  const counts = {};
  for (const { key } of cards)
    if (key.startsWith(prefix)) counts[key.slice(prefix.length)] = (counts[key.slice(prefix.length)] ?? 0) + 1;
  return counts;
}

/** A PNG of one colour. */
export function plainPng(width, height, colour: number[]) {
  return Buffer.from(
    UPNG.encode(
      [new Uint8Array(Buffer.alloc(4 * width * height, Buffer.from([...colour, 255]))).buffer],
      width,
      height,
      0,
    ),
  );
}

/** Gives the red, green and blue at any place in a PNG. */
export function pixelsOf(png: Uint8Array) {
  const image = UPNG.decode(new Uint8Array(png).buffer);
  const pixels = new Uint8Array(UPNG.toRGBA8(image)[0]);
  return (x, y) => [...pixels.subarray(4 * (y * image.width + x)).subarray(0, 3)];
}
