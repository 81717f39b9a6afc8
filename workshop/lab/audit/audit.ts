import { UsageError } from "../../../dsl/source/diagnostic.ts";
import { counted } from "../../../dsl/source/wording.ts";
import type { GameRecord } from "../../../interpreter/runtime/record.ts";
import { botsFor } from "../../bots/registry.ts";
import { type Seating } from "../../bots/seating.ts";
import { isSearch } from "../../simulation/runner/defaults.ts";
import { Playouts } from "../../simulation/runner/playouts.ts";
import { checkWork, type Lab } from "../experiments/measure.ts";
import { inPieces } from "../orders.ts";
import { type Audit, CHECKS, type Check } from "./checks.ts";
import { deadWeight } from "./dead-weight.ts";
import { decidingDeals } from "./deals.ts";
import { addAttempts } from "./failures.ts";
import { faultsIn } from "./faults.ts";
import { type Case, FEWEST_FOR_NEVER, type Opinion } from "./findings.ts";
import { addScans, type Scan } from "./scan.ts";
import { seatAdvantage } from "./seats.ts";
import { disagreements } from "./skill.ts";
import { stallsIn } from "./stalls.ts";

export interface AuditOptions {
  players?: number;
  /** By default, as many as make a fixed number of decisions. */
  games?: number;
  seed?: number;
  bots?: readonly string[];
  /** The bot whose figures are compared with those of `bots`. */
  rival?: string;
  /** 0 leaves the comparison out. */
  rivalGames?: number;
}

export const DEFAULT_RIVAL = "search:20";
export const MOST_AUDITED_GAMES = 1_000_000;
/** How many decisions each part of a usual audit gets, and the fewest and the most games that it makes of them. */
const BUDGETS = {
  random: { decisions: 1_000_000, fewest: 500, most: 20_000 },
  scripted: { decisions: 200_000, fewest: 500, most: 5_000 },
  search: { decisions: 1_200, fewest: 0, most: 300 },
  invariants: { decisions: 20_000, fewest: 5, most: 2_000 },
};
const FEWEST_RIVAL_GAMES = 10;
const PILOT = 100;

function budgetOf(bots: readonly string[]): keyof typeof BUDGETS {
  return bots.some(isSearch) ? "search" : bots.every((bot) => bot === "random") ? "random" : "scripted";
}

/** Goes by counts and never by the clock, so that an audit repeats exactly. */
function affordable(budget: keyof typeof BUDGETS, { endings }: Scan): number {
  const { decisions, fewest, most } = BUDGETS[budget];
  const each = endings.reduce((sum, ending) => sum + ending.decisions + 1, 1) / Math.max(1, endings.length);
  return Math.max(fewest, Math.min(most, Number(Math.floor(decisions / each).toPrecision(2))));
}

async function scanOf({ rules, bench }: Lab, seating: Seating, wanted: number | undefined): Promise<Scan> {
  const scans = (from: number, to: number, doing: string): Promise<Scan[]> =>
    bench(inPieces({ is: "scan", rules, ...seating, from, to }), doing);
  const first = Math.min(wanted ?? PILOT, seating.bots.some(isSearch) ? FEWEST_RIVAL_GAMES : PILOT);
  const pilot = addScans(await scans(0, first, "Playing the first games"));
  if (pilot.games < first || pilot.endings.length === 0) return pilot;
  const games = Math.max(first, wanted ?? affordable(budgetOf(seating.bots), pilot));
  return addScans([pilot, ...(await scans(first, games, `Playing ${counted(games, "game")}`))]);
}

/** The scan tests invariants when a game ends. This tests them at every decision, which is slower. */
async function brokenInPlay({ game, rules, seating, scan, bench }: Case): Promise<Opinion> {
  if (game.rules.invariants.length === 0) return { findings: [] };
  const to = Math.min(scan.games, affordable("invariants", scan));
  const orders = inPieces({ is: "invariants", rules, ...seating, from: 0, to });
  const known = new Set(faultsIn(scan).map(({ message }) => message));
  const found = faultsIn(addAttempts(await bench(orders, "Testing the invariants")));
  return { findings: found.filter(({ check, message }) => check === "invariant" && !known.has(message)) };
}

/** A fault that was not met is not thereby absent, if the games were few. */
function unseenFaults({ game, scan: { games } }: Case): Audit["unjudged"] {
  if (games >= FEWEST_FOR_NEVER) return [];
  const reason = `None in ${counted(games, "game")}, and it takes ${FEWEST_FOR_NEVER} to say "never".`;
  const checks: Check[] = game.rules.invariants.length > 0 ? ["endless", "error", "invariant"] : ["endless", "error"];
  return checks.map((check) => ({ check, reason }));
}

async function againstRival(given: Case, { rival = DEFAULT_RIVAL, rivalGames }: AuditOptions): Promise<Opinion> {
  const games = rivalGames ?? affordable(budgetOf([rival]), given.scan);
  const none = (reason: string): Opinion => ({ findings: [], unjudged: [{ check: "skill", reason }] });
  if (rivalGames === 0) return none("The comparison was left out.");
  if (given.scan.failures.length > 0) return none("Some games failed.");
  if (rivalGames === undefined && games < FEWEST_RIVAL_GAMES)
    return none(`Games with ${rival} bots take long here, so none were played. Ask for a number of them.`);
  return disagreements(given, rival, games);
}

function recordOf({ game, seating: { players, seed, bots } }: Case, index: number, check: Check): GameRecord {
  return new Playouts(
    game,
    botsFor(game, bots, players),
    seed,
    check === "invariant" ? { checksInvariants: true } : { ignoresInvariants: true },
  ).record(index);
}

/** Plays many games, and says what is wrong with the design. It knows nothing of a game but its rules. */
export async function audit(lab: Lab, options: AuditOptions = {}): Promise<Audit> {
  const { game } = lab;
  const { games, seed = 0, bots = ["random"], rival = DEFAULT_RIVAL, rivalGames } = options;
  const seating = { players: game.program(options.players).players, seed, bots };
  if ((games ?? 0) > MOST_AUDITED_GAMES)
    throw new UsageError(`an audit plays at most ${counted(MOST_AUDITED_GAMES, "game")}`);
  checkWork(game, seating, games ?? 0);
  if (rivalGames !== 0) checkWork(game, { ...seating, bots: [rival] }, rivalGames ?? 0);
  const given: Case = { ...lab, seating, scan: await scanOf(lab, seating, games) };
  const checks = Object.keys(CHECKS) as Check[];
  const opinions: Opinion[] = [{ findings: faultsIn(given.scan) }];
  if (given.scan.endings.length > 0) {
    opinions.push(await brokenInPlay(given), stallsIn(given), decidingDeals(given), seatAdvantage(given));
    opinions.push(await deadWeight(given), await againstRival(given, options));
  } else {
    const others = checks.filter((check) => !opinions[0]?.findings.some((finding) => finding.check === check));
    opinions.push({
      findings: [],
      unjudged: others.map((check) => ({ check, reason: "No game came to a sound end." })),
    });
  }
  const inOrder = (a: { check: Check }, b: { check: Check }): number =>
    checks.indexOf(a.check) - checks.indexOf(b.check);
  const findings = opinions.flatMap((opinion) => opinion.findings).sort(inOrder);
  const doubts = opinions.flatMap((opinion) => opinion.unjudged ?? []);
  const unseen = unseenFaults(given).filter(
    ({ check }) => ![...findings, ...doubts].some((each) => each.check === check),
  );
  const unjudged = [...doubts, ...unseen].sort(inOrder);
  for (const finding of findings)
    if (finding.example !== undefined) finding.record = recordOf(given, finding.example, finding.check);
  const clean = checks.filter((check) => ![...findings, ...unjudged].some((each) => each.check === check));
  return { name: game.name, games: given.scan.games, ...seating, bots: [...bots], findings, unjudged, clean };
}
