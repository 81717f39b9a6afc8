import { sourcesOf } from "../../cli/locate.ts";
import { printoutOf } from "../../workshop/print/printout.ts";
import { sourcesFrom } from "./games.ts";

/** A bundled game, as it prints. */
export function printed(game, { variants = [] as string[], set = [] as string[], ...options } = {}) {
  return printoutOf(sourcesOf({ game, variants, set }), options);
}

/** A small game, as it prints. It ends at once unless it is given rules. */
export function printedFrom({ yaml = "", rules = "rule play:\n  end with done", ...parts }, options = {}) {
  const sources = sourcesFrom({ yaml, rules, ...parts });
  const read = (path) =>
    path === "game.yaml" ? `${sources.files.read(path)}outcomes: { done: }\n` : sources.files.read(path);
  return printoutOf({ ...sources, files: { read } }, options);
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

/** Each card on the sheets, with the back that is printed in the same place of the next page. */
export function cardsOn(html) {
  const pages = html.split('<section class="sheet').slice(1);
  const [fronts, backs] = [0, 1].map((side) =>
    pages
      .filter((_, page) => page % 2 === side)
      .flatMap((page) =>
        page
          .split(/<svg|<\/section>/)[0]
          .replace(/<\/div>$/, "")
          .split('<div class="card ')
          .slice(1),
      ),
  );
  return fronts.map((front, at) => ({
    key: /data-card="([^"]*)"/.exec(front)![1],
    words: wordsOf(`<${front}`),
    back: backs[at],
  }));
}

/** How many cards there are of each id, among those whose key starts so. */
export function tally(cards, prefix) {
  const counts = {};
  for (const { key } of cards)
    if (key.startsWith(prefix)) counts[key.slice(prefix.length)] = (counts[key.slice(prefix.length)] ?? 0) + 1;
  return counts;
}
