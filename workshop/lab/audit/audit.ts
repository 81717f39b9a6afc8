import { counted, UsageError } from "../../../dsl/source.ts";
import type { GameRecord } from "../../../interpreter/runtime.ts";
import { figuresOfTable } from "../../simulation/figures/figures.ts";
import { isSearch, type SeatingOptions, seatingOf, speedOf } from "../../simulation/runner/defaults.ts";
import { Runner } from "../../simulation/runner/runner.ts";
import { playSome, playWhole, unlessStopped } from "../../simulation/scheduler/scheduler.ts";
import { trainingsOfTable } from "../../simulation/scheduler/trainings.ts";
import {
  checkWork,
  collectedIn,
  type Experiment,
  invariantRun,
  type Lab,
  labRun,
  measureSome,
} from "../experiments/measure.ts";
import { type Audit, CHECKS, type Check, type Finding } from "./checks.ts";
import { deadWeight } from "./dead-weight.ts";
import { decidingDeals } from "./deals.ts";
import { faultsIn } from "./faults.ts";
import {
  type AuditContext,
  type CheckResult,
  cannotJudge,
  FEWEST_FOR_NEVER,
  SCANNED,
  type Scan,
  stoppedBefore,
  type TrainedSeating,
} from "./findings.ts";
import { seatAdvantage } from "./seats.ts";
import { disagreements } from "./skill.ts";
import { stallsIn } from "./stalls.ts";

export interface AuditOptions extends SeatingOptions {
  /** By default, as many as make a fixed number of decisions. */
  games?: number;
  /** The bot whose figures are compared with those of `bots`. */
  rival?: string;
  /** 0 leaves the comparison out. */
  rivalGames?: number;
}

export const DEFAULT_RIVAL = "search:20";
export const MOST_AUDITED_GAMES = 1_000_000;
/** How many decisions each part of a usual audit gets, and the fewest and the most games that it makes of them. */
const BUDGETS = {
  "in place": { decisions: 1_000_000, fewest: 500, most: 20_000 },
  search: { decisions: 1_200, fewest: 0, most: 300 },
  invariants: { decisions: 20_000, fewest: 5, most: 2_000 },
};
const FEWEST_RIVAL_GAMES = 10;
const PILOT = 100;

/** Goes by counts and never by the clock, so that an audit repeats exactly. */
function affordable(budget: keyof typeof BUDGETS, { endings }: Scan): number {
  const { decisions, fewest, most } = BUDGETS[budget];
  const each = endings.reduce((sum, ending) => sum + ending.decisions + 1, 1) / Math.max(1, endings.length);
  return Math.max(fewest, Math.min(most, Number(Math.floor(decisions / each).toPrecision(2))));
}

async function scanOf(lab: Lab, seating: TrainedSeating, wanted: number | undefined): Promise<Scan> {
  const first = Math.min(wanted ?? PILOT, seating.bots.some(isSearch) ? FEWEST_RIVAL_GAMES : PILOT);
  const { rules } = lab;
  const run = labRun(
    { rules, ...seating, collect: SCANNED, invariants: "at the end", onFailure: "count a few" },
    first,
  );
  await playSome(lab, [run], "Playing the first games");
  if (run.played === 0) lab.signal?.throwIfAborted();
  const pilot = collectedIn(run);
  if (pilot.games < first || pilot.endings.length === 0) return pilot;
  run.games = Math.max(first, wanted ?? affordable(speedOf(seating.bots), pilot));
  await playSome(lab, [run], `Playing ${counted(run.games, "game")}`);
  return collectedIn(run);
}

/** The scan tests invariants when a game ends. This tests them at every decision, which is slower. */
async function brokenInPlay(lab: Lab, again: Experiment, scan: Scan): Promise<Finding[]> {
  if (lab.game.rules.invariants.length === 0 || scan.endings.length === 0) return [];
  const run = invariantRun({ ...again, games: Math.min(scan.games, affordable("invariants", scan)) });
  await playWhole(lab, [run], "Testing the invariants");
  const known = new Set(faultsIn(scan).map(({ message }) => message));
  return faultsIn(collectedIn(run)).filter(({ check, message }) => check === "invariant" && !known.has(message));
}

/** A fault that was not met is not thereby absent, if the games were few. */
function unseenFaults({ game, scan: { games } }: AuditContext): CheckResult {
  if (games >= FEWEST_FOR_NEVER) return {};
  const checks: Check[] = game.rules.invariants.length > 0 ? ["endless", "error", "invariant"] : ["endless", "error"];
  return cannotJudge(checks, `None in ${counted(games, "game")}, and it takes ${FEWEST_FOR_NEVER} to say "never".`);
}

async function againstRival(context: AuditContext, rival: string, wanted: number | undefined): Promise<CheckResult> {
  const games = wanted ?? affordable(speedOf([rival]), context.scan);
  if (wanted === 0) return cannotJudge(["skill"], "The comparison was left out.");
  if (context.scan.failures.length > 0) return cannotJudge(["skill"], "Some games failed.");
  if (wanted === undefined && games < FEWEST_RIVAL_GAMES)
    return cannotJudge(
      ["skill"],
      `Games with ${rival} bots take long here, so none were played. Ask for a number of them.`,
    );
  return disagreements(context, rival, games);
}

function recordOf({ game, seating, scan: { picks } }: AuditContext, index: number, check: Check): GameRecord {
  const invariants = check === "invariant" ? "always" : "never";
  return new Runner({ ...seating, invariants, picks, collect: {} }, { game }).record(index);
}

/** Plays many games, and says what is wrong with the design. It knows nothing of a game but its rules. */
export async function audit(lab: Lab, options: AuditOptions = {}): Promise<Audit> {
  const { game } = lab;
  const { games, rival = DEFAULT_RIVAL, rivalGames } = options;
  const table = seatingOf(game, options);
  if ((games ?? 0) > MOST_AUDITED_GAMES)
    throw new UsageError(`an audit plays at most ${counted(MOST_AUDITED_GAMES, "game")}`);
  checkWork(game, table, games ?? 0);
  if (rivalGames !== 0) checkWork(game, { ...table, bots: [rival] }, rivalGames ?? 0);
  const seating = { ...table, trainings: await trainingsOfTable(lab, { ...table, rules: lab.rules, game }) };
  const scan = await scanOf(lab, seating, games);
  const again = { rules: lab.rules, ...seating, picks: scan.picks, games: scan.games };
  const broken = await unlessStopped(lab, brokenInPlay(lab, again, scan));
  // The scan has the figures already. Only an invariant that breaks in play, which it does not see, can take them away.
  const figures = figuresOfTable(game.program(seating.players), scan);
  const [measured = { figures }] = broken?.length ? await measureSome(lab, [again], "Testing the invariants") : [];
  const context: AuditContext = { ...lab, seating, scan, measured };
  const checks = Object.keys(CHECKS) as Check[];
  const results: CheckResult[] = [{ findings: [...faultsIn(scan), ...(broken ?? [])] }];
  if (!broken && !faultsIn(scan).some(({ check }) => check === "invariant")) results.push(stoppedBefore("invariant"));
  if (scan.endings.length > 0) {
    results.push(stallsIn(context), decidingDeals(context), seatAdvantage(context), await deadWeight(context));
    results.push((await unlessStopped(lab, againstRival(context, rival, rivalGames))) ?? stoppedBefore("skill"));
  }
  const inOrder = (a: { check: Check }, b: { check: Check }): number =>
    checks.indexOf(a.check) - checks.indexOf(b.check);
  const findings = results.flatMap((result) => result.findings ?? []).sort(inOrder);
  const doubts = results.flatMap((result) => result.unjudged ?? []);
  const silence = scan.endings.length > 0 ? unseenFaults(context) : cannotJudge(checks, "No game came to a sound end.");
  const unseen = silence.unjudged?.filter(
    ({ check }) => ![...findings, ...doubts].some((each) => each.check === check),
  );
  const unjudged = [...doubts, ...(unseen ?? [])].sort(inOrder);
  for (const finding of findings)
    if (finding.example !== undefined) finding.record = recordOf(context, finding.example, finding.check);
  const clean = checks.filter((check) => ![...findings, ...unjudged].some((each) => each.check === check));
  return {
    name: game.name,
    games: scan.games,
    ...table,
    bots: [...table.bots],
    ...(figures.learning && { trainings: figures.trainings, learning: figures.learning }),
    findings,
    unjudged,
    clean,
    ...(lab.signal?.aborted && { interrupted: true }),
  };
}
