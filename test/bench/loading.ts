import { spawnSync } from "node:child_process";
import { sourcesFrom } from "../../dsl/source/files.ts";
import { Game } from "../../interpreter/game.ts";
import { bigGame, type Size } from "./big-game.ts";
import { median } from "./rounds.ts";

const STARTS = 11;
const LOADS = 3;

function secondsToRun(args: string[]): number {
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  if (status !== 0) throw new Error(`node ${args.join(" ")} failed: ${stderr}`);
  return (performance.now() - start) / 1000;
}

/** The two take turns, so that a busy moment slows both. */
function coldStart(): void {
  const pairs = Array.from({ length: STARTS }, () => [
    secondsToRun(["-e", "0"]),
    secondsToRun(["dist/houserules.js", "check", "infection2", "--no-variants"]),
  ]);
  const [bare = 0, check = 0] = [0, 1].map((side) => median(pairs.map((pair) => pair[side] ?? 0)));
  console.log(
    `check infection2 --no-variants: ${check.toFixed(2)} s, which is ${(check - bare).toFixed(2)} s more than node -e 0 (${(check / bare).toFixed(1)} times; medians of ${STARTS})`,
  );
}

/** The least CPU time that checking and lowering take, so that the compiler's warming up flatters neither size. */
function secondsToLoad(size: Size): number {
  const sources = sourcesFrom(bigGame(size));
  const once = (): number => {
    const before = process.cpuUsage();
    Game.from(sources).program();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1e6;
  };
  return Math.min(...Array.from({ length: LOADS }, once));
}

function growth(what: string, small: Size, large: Size): void {
  const [many, few] = [secondsToLoad(large), secondsToLoad(small)];
  console.log(`${what}: ${few.toFixed(2)} s → ${many.toFixed(2)} s of CPU, ${(many / few).toFixed(1)} times`);
}

const wanted = process.argv.slice(2);
const wants = (part: string): boolean => wanted.length === 0 || wanted.includes(part);
if (wants("start")) coldStart();
if (wants("cards")) growth("400 → 4,000 cards", { cards: 400, rules: 1 }, { cards: 4_000, rules: 1 });
if (wants("sheet"))
  growth(
    "400 → 4,000 cards in CSV",
    { cards: 400, rules: 1, inSheet: true },
    { cards: 4_000, rules: 1, inSheet: true },
  );
if (wants("rules")) growth("200 → 2,000 rules", { cards: 20, rules: 200 }, { cards: 20, rules: 2_000 });
