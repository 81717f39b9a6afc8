import { spawnSync } from "node:child_process";
import { openGame } from "../../cli/files/locate.ts";
import { sourcesFrom } from "../../dsl/source/files.ts";
import { Game } from "../../interpreter/game.ts";
import { bigGame, type Size } from "./big-game.ts";
import { connectFour } from "./hand-written/connect-four.ts";
import { infection2 } from "./hand-written/infection2.ts";
import { intrigueCity } from "./hand-written/intrigue-city.ts";
import { ticTacToe } from "./hand-written/tic-tac-toe.ts";
import { KNOWLEDGE_PARTS, measureKnowledge } from "./knowledge.ts";
import { costsOfResuming, RESUMING_HEADINGS } from "./resuming.ts";
import { median, ratesOf } from "./rounds.ts";
import { measureSearch, SEARCH_PARTS } from "./searching.ts";
import { simulationPlayer } from "./simulation-player.ts";
import { measureSolving } from "./solve.ts";
import { measureWrittenBots, WRITTEN_BOTS } from "./written-bots.ts";

const GAMES = {
  "tic-tac-toe": { players: 2, byHand: ticTacToe },
  "connect-four": { players: 2, byHand: connectFour },
  infection2: { players: 6, byHand: infection2 },
  "intrigue-city": { players: 4, byHand: intrigueCity },
};
const GROWTH: Record<string, [Size, Size]> = {
  cards: [
    { cards: 400, rules: 1 },
    { cards: 4_000, rules: 1 },
  ],
  rules: [
    { cards: 20, rules: 200 },
    { cards: 20, rules: 2_000 },
  ],
};
/** V8 optimises a function only after many calls, and a game of 2,000 rules calls each just four times. */
const GAMES_TO_WARM_EVERY_RULE = 8_000;
const RESUMING = "resuming:";
const PAIRS_OF_RUNS = 3;
/** Prints the whole process's peak memory, in kB, as it ends. */
const PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

const whole = (value: number): string => Math.round(value).toLocaleString("en");
const row = (...cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);

function node(...args: string[]): { stdout: string; stderr: string } {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed: ${stderr}`);
  return { stdout, stderr };
}

function measureGame(id: string): void {
  const { players, byHand } = GAMES[id];
  const game = openGame({ game: id, variants: [], set: [] });
  const [hand, fast, reference] = ratesOf([
    (from, to) => byHand(to - from, from),
    simulationPlayer(game, { players, engine: "fast" }),
    simulationPlayer(game, { players, engine: "reference" }),
  ]);
  row(
    `${id}, ${players} players`,
    ...[hand, fast, reference].map(whole),
    (fast / hand).toFixed(2),
    whole(fast / reference),
  );
}

function measureResuming(id: string): void {
  const { players } = GAMES[id];
  const costs = costsOfResuming(openGame({ game: id, variants: [], set: [] }).program(players));
  row(`${id}, ${players} players`, ...costs.map((cost) => (cost < 10 ? cost.toFixed(1) : whole(cost))));
}

function measureGrowth(what: string): void {
  const sizes = GROWTH[what];
  const rates = ratesOf(
    sizes.map((size) => simulationPlayer(Game.from(sourcesFrom(bigGame(size))), { players: 2 })),
    GAMES_TO_WARM_EVERY_RULE,
  );
  // Each of a game's four turns has a choice of card, and a choice in every rule.
  const [small, large] = rates.map((rate, side) => 1e9 / rate / (4 * (1 + sizes[side].rules)));
  const [few, many] = sizes.map((size) => whole(size[what]));
  console.log(
    `${few} → ${many} ${what}: ${whole(small)} → ${whole(large)} ns a decision, ${(large / small).toFixed(1)} times`,
  );
}

/** What V8 learns from one game must not slow the next. */
function inOwnProcess(part: string): void {
  process.stdout.write(node(process.argv[1], "--alone", part).stdout);
}

function simulated(
  games: number,
  workers: number,
  what = "infection2 --players 6",
): { seconds: number; megabytes: number } {
  const command = `dist/houserules.js simulate ${what} --games ${games} --workers ${workers} --json`;
  const { stdout, stderr } = node("--import", PEAK_MEMORY, ...command.split(" "));
  return { seconds: JSON.parse(stdout).seconds, megabytes: Number(stderr.trim().split("\n").at(-1)) / 1024 };
}

function compareWorkers(): void {
  const games = 3_000_000;
  const pairs = Array.from({ length: PAIRS_OF_RUNS }, () => [1, 2].map((workers) => simulated(games, workers).seconds));
  const [one, two] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
  console.log(
    `${whole(games)} games of infection2: ${one.toFixed(1)} s with one worker, ${two.toFixed(1)} s with two, ${(one / two).toFixed(2)} times as fast (by the clock; medians of ${PAIRS_OF_RUNS})`,
  );
}

function compareMemory(): void {
  for (const workers of [1, 2]) {
    const [few, many] = [1e6, 1e7].map((games) => whole(simulated(games, workers).megabytes));
    console.log(
      `peak memory with --workers ${workers}: ${few} MB for a million games of infection2, ${many} MB for ten million`,
    );
  }
  const [few, many] = [3e5, 3e6].map((games) => whole(simulated(games, 1, "pig --bots hold-at-20").megabytes));
  console.log(`peak memory with hold-at-20: ${few} MB for 300,000 games of pig, ${many} MB for three million`);
}

function main(wanted: string[]): void {
  const parts = [
    "games",
    ...Object.keys(GAMES),
    ...Object.keys(GROWTH),
    "resuming",
    "knowledge",
    "bots",
    ...Object.keys(WRITTEN_BOTS),
    "search",
    "solve",
    "workers",
    "memory",
  ];
  const unknown = wanted.find((part) => !parts.includes(part));
  if (unknown) throw new Error(`there is no part called ${unknown}: choose from ${parts.join(", ")}`);
  const wants = (part: string): boolean => wanted.length === 0 || wanted.includes(part);
  const games = Object.keys(GAMES).filter((id) => wants("games") || wants(id));
  if (games.length > 0) {
    row("games a CPU second", "hand-written", "fast", "reference", "fast ÷ hand-written", "fast ÷ reference");
    row("---", ...Array<string>(5).fill("--:"));
    games.forEach(inOwnProcess);
    console.log();
  }
  Object.keys(GROWTH).filter(wants).forEach(inOwnProcess);
  if (wants("resuming")) {
    row(...RESUMING_HEADINGS);
    row("---", ...RESUMING_HEADINGS.slice(1).map(() => "--:"));
    for (const id of Object.keys(GAMES)) inOwnProcess(`${RESUMING}${id}`);
    console.log();
  }
  if (wants("knowledge")) KNOWLEDGE_PARTS.forEach(inOwnProcess);
  Object.keys(WRITTEN_BOTS)
    .filter((part) => wants("bots") || wants(part))
    .forEach(inOwnProcess);
  if (wants("search")) SEARCH_PARTS.forEach(inOwnProcess);
  if (wants("solve")) inOwnProcess("solve");
  if (wants("workers")) compareWorkers();
  if (wants("memory")) compareMemory();
}

const [first, part] = process.argv.slice(2);
if (first !== "--alone") main(process.argv.slice(2));
else if (part in GAMES) measureGame(part);
else if (part.startsWith(RESUMING)) measureResuming(part.slice(RESUMING.length));
else if (KNOWLEDGE_PARTS.includes(part)) measureKnowledge(part);
else if (part in WRITTEN_BOTS) measureWrittenBots(WRITTEN_BOTS[part]);
else if (SEARCH_PARTS.includes(part)) measureSearch(part);
else if (part === "solve") measureSolving();
else measureGrowth(part);
