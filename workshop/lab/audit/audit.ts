import { UsageError } from "../../../dsl/source/diagnostic.ts";
import { counted } from "../../../dsl/source/wording.ts";
import type { GameRecord } from "../../../interpreter/runtime/record.ts";
import { botsFor } from "../../bots/registry.ts";
import { type Seating } from "../../bots/seating.ts";
import { figuresOf } from "../../simulation/figures/figures.ts";
import { DEFAULT_BOTS, DEFAULT_SEED, isSearch } from "../../simulation/runner/defaults.ts";
import { Playouts } from "../../simulation/runner/playouts.ts";
import { playWhole } from "../../simulation/scheduler/scheduler.ts";
import {
  checkWork,
  collectedIn,
  invariantRun,
  type Lab,
  labRun,
  type Measurement,
  measure,
} from "../experiments/measure.ts";
import { type Audit, CHECKS, type Check, type Finding } from "./checks.ts";
import { deadWeight } from "./dead-weight.ts";
import { decidingDeals } from "./deals.ts";
import { faultsIn } from "./faults.ts";
import { type AuditContext, type CheckResult, FEWEST_FOR_NEVER, SCANNED, type Scan } from "./findings.ts";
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
  written: { decisions: 200_000, fewest: 500, most: 5_000 },
  search: { decisions: 1_200, fewest: 0, most: 300 },
  invariants: { decisions: 20_000, fewest: 5, most: 2_000 },
};
const FEWEST_RIVAL_GAMES = 10;
const PILOT = 100;

function budgetOf(bots: readonly string[]): keyof typeof BUDGETS {
  return bots.some(isSearch) ? "search" : bots.every((bot) => bot === "random") ? "random" : "written";
}

/** Goes by counts and never by the clock, so that an audit repeats exactly. */
function affordable(budget: keyof typeof BUDGETS, { endings }: Scan): number {
  const { decisions, fewest, most } = BUDGETS[budget];
  const each = endings.reduce((sum, ending) => sum + ending.decisions + 1, 1) / Math.max(1, endings.length);
  return Math.max(fewest, Math.min(most, Number(Math.floor(decisions / each).toPrecision(2))));
}

async function scanOf(lab: Lab, seating: Seating, wanted: number | undefined): Promise<Scan> {
  const first = Math.min(wanted ?? PILOT, seating.bots.some(isSearch) ? FEWEST_RIVAL_GAMES : PILOT);
  const { rules } = lab;
  const run = labRun(
    { rules, ...seating, collect: SCANNED, invariants: "at the end", onFailure: "count a few" },
    first,
  );
  await playWhole(lab, [run], "Playing the first games");
  const pilot = collectedIn(run);
  if (pilot.games < first || pilot.endings.length === 0) return pilot;
  run.games = Math.max(first, wanted ?? affordable(budgetOf(seating.bots), pilot));
  await playWhole(lab, [run], `Playing ${counted(run.games, "game")}`);
  return collectedIn(run);
}

/** The scan tests invariants when a game ends. This tests them at every decision, which is slower. */
async function brokenInPlay(lab: Lab, seating: Seating, scan: Scan): Promise<Finding[]> {
  if (lab.game.rules.invariants.length === 0 || scan.endings.length === 0) return [];
  const run = invariantRun({
    rules: lab.rules,
    ...seating,
    picks: scan.picks,
    games: Math.min(scan.games, affordable("invariants", scan)),
  });
  await playWhole(lab, [run], "Testing the invariants");
  const known = new Set(faultsIn(scan).map(({ message }) => message));
  return faultsIn(collectedIn(run)).filter(({ check, message }) => check === "invariant" && !known.has(message));
}

/** The scan has the figures already. Only an invariant that breaks in play, which it does not see, can take them away. */
async function measuredIn(lab: Lab, seating: Seating, scan: Scan, isBroken: boolean): Promise<Measurement> {
  if (!isBroken) return { figures: figuresOf(lab.game.program(seating.players), scan.tally) };
  return (
    await measure(
      lab,
      [{ rules: lab.rules, ...seating, picks: scan.picks, games: scan.games }],
      "Testing the invariants",
    )
  )[0]!;
}

/** A fault that was not met is not thereby absent, if the games were few. */
function unseenFaults({ game, scan: { games } }: AuditContext): Audit["unjudged"] {
  if (games >= FEWEST_FOR_NEVER) return [];
  const reason = `None in ${counted(games, "game")}, and it takes ${FEWEST_FOR_NEVER} to say "never".`;
  const checks: Check[] = game.rules.invariants.length > 0 ? ["endless", "error", "invariant"] : ["endless", "error"];
  return checks.map((check) => ({ check, reason }));
}

async function againstRival(
  context: AuditContext,
  { rival = DEFAULT_RIVAL, rivalGames }: AuditOptions,
): Promise<CheckResult> {
  const games = rivalGames ?? affordable(budgetOf([rival]), context.scan);
  const none = (reason: string): CheckResult => ({ findings: [], unjudged: [{ check: "skill", reason }] });
  if (rivalGames === 0) return none("The comparison was left out.");
  if (context.scan.failures.length > 0) return none("Some games failed.");
  if (rivalGames === undefined && games < FEWEST_RIVAL_GAMES)
    return none(`Games with ${rival} bots take long here, so none were played. Ask for a number of them.`);
  return disagreements(context, rival, games);
}

function recordOf(
  { game, seating: { players, seed, bots }, scan: { picks } }: AuditContext,
  index: number,
  check: Check,
): GameRecord {
  const invariants = check === "invariant" ? "always" : "never";
  return new Playouts(game, botsFor(game, bots, players), seed, { invariants, picks }).record(index);
}

/** Plays many games, and says what is wrong with the design. It knows nothing of a game but its rules. */
export async function audit(lab: Lab, options: AuditOptions = {}): Promise<Audit> {
  const { game } = lab;
  const { games, seed = DEFAULT_SEED, bots = DEFAULT_BOTS, rival = DEFAULT_RIVAL, rivalGames } = options;
  const seating = { players: game.program(options.players).players, seed, bots };
  if ((games ?? 0) > MOST_AUDITED_GAMES)
    throw new UsageError(`an audit plays at most ${counted(MOST_AUDITED_GAMES, "game")}`);
  checkWork(game, seating, games ?? 0);
  if (rivalGames !== 0) checkWork(game, { ...seating, bots: [rival] }, rivalGames ?? 0);
  const scan = await scanOf(lab, seating, games);
  const broken = await brokenInPlay(lab, seating, scan);
  const context: AuditContext = {
    ...lab,
    seating,
    scan,
    measured: await measuredIn(lab, seating, scan, broken.length > 0),
  };
  const checks = Object.keys(CHECKS) as Check[];
  const results: CheckResult[] = [{ findings: faultsIn(scan) }];
  if (scan.endings.length > 0) {
    results.push({ findings: broken }, stallsIn(context), decidingDeals(context), seatAdvantage(context));
    results.push(await deadWeight(context), await againstRival(context, options));
  } else {
    const others = checks.filter((check) => !results[0]?.findings.some((finding) => finding.check === check));
    results.push({
      findings: [],
      unjudged: others.map((check) => ({ check, reason: "No game came to a sound end." })),
    });
  }
  const inOrder = (a: { check: Check }, b: { check: Check }): number =>
    checks.indexOf(a.check) - checks.indexOf(b.check);
  const findings = results.flatMap((result) => result.findings).sort(inOrder);
  const doubts = results.flatMap((result) => result.unjudged ?? []);
  const unseen = unseenFaults(context).filter(
    ({ check }) => ![...findings, ...doubts].some((each) => each.check === check),
  );
  const unjudged = [...doubts, ...unseen].sort(inOrder);
  for (const finding of findings)
    if (finding.example !== undefined) finding.record = recordOf(context, finding.example, finding.check);
  const clean = checks.filter((check) => ![...findings, ...unjudged].some((each) => each.check === check));
  return { name: game.name, games: scan.games, ...seating, bots: [...bots], findings, unjudged, clean };
}
