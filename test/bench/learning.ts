import { parseArgs } from "node:util";
import { mean } from "d3-array";
import { ROWS } from "./learning-rows.ts";

/** Holds the learnt bots to their targets. Each seed has one training of each game. */

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seeds: { type: "string", default: "4" } },
});
const seeds = Array.from({ length: Number(values.seeds) }, (_, index) => index + 1);
const unknown = positionals.find((name) => !ROWS.some(({ id }) => id.startsWith(name)));
if (unknown) throw new Error(`there is no row called ${unknown}: the rows are ${ROWS.map(({ id }) => id).join(", ")}`);

const line = (...cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);

line("row", "what", "figure", "by seed", "target", "");
line(...Array<string>(6).fill("---"));
for (const { id, what, measure, shown, least = -Infinity, most = Infinity, isBestOfSeeds } of ROWS) {
  if (positionals.length > 0 && !positionals.some((name) => id.startsWith(name))) continue;
  const figures = seeds.map(measure);
  const figure = isBestOfSeeds ? Math.max(...figures) : (mean(figures) as number);
  const isMet = figure >= least && figure <= most;
  const target = least > -Infinity ? `at least ${shown(least)}` : `at most ${shown(most)}`;
  line(id, what, shown(figure), figures.map(shown).join(", "), target, isMet ? "met" : "missed");
  if (!isMet) process.exitCode = 1;
}
