import { counted } from "../../../dsl/source.ts";
import { figuresOfTable } from "../../simulation/figures/figures.ts";
import { isSearch, speedOf } from "../../simulation/runner/defaults.ts";
import { Runner } from "../../simulation/runner/runner.ts";
import { playSome, playWhole, unlessStopped } from "../../simulation/scheduler/scheduler.ts";
import { collectedIn, type Experiment, invariantRun, type Lab, labRun, measureSome } from "../experiments/measure.ts";
import { type Finding, type TrainedSeating, WEIGHT } from "../report/section.ts";
import { isFault, type Sighting } from "./checks.ts";
import { faultsIn } from "./faults.ts";
import { type AuditContext, SCANNED, type Scan, stoppedBefore } from "./findings.ts";

/** How many decisions each part of a usual audit gets, and the fewest and the most games that it makes of them. */
const BUDGETS = {
  "in place": { decisions: 1_000_000, fewest: 500, most: 20_000 },
  search: { decisions: 1_200, fewest: 0, most: 300 },
  invariants: { decisions: 20_000, fewest: 5, most: 2_000 },
};
export const FEWEST_RIVAL_GAMES = 10;
const PILOT = 100;

/** Goes by counts and never by the clock, so that an audit repeats exactly. */
export function affordable(budget: keyof typeof BUDGETS, { endings }: Scan, part = 1): number {
  const { decisions, fewest, most } = BUDGETS[budget];
  const each = endings.reduce((sum, ending) => sum + ending.decisions + 1, 1) / Math.max(1, endings.length);
  return Math.max(fewest, Number(Math.floor(part * Math.min(most, decisions / each)).toPrecision(2)));
}

export interface ScanOptions {
  /** By default, as many as `part` of the usual budget pays for. */
  games?: number;
  part?: number;
  /** For the progress bar, such as "with random bots". */
  who?: string;
}

async function scanOf(lab: Lab, seating: TrainedSeating, { games, part, who }: ScanOptions): Promise<Scan> {
  const first = Math.min(games ?? PILOT, seating.bots.some(isSearch) ? FEWEST_RIVAL_GAMES : PILOT);
  const { rules } = lab;
  const run = labRun(
    { rules, ...seating, collect: SCANNED, invariants: "at the end", onFailure: "count a few" },
    first,
  );
  await playSome(lab, [run], ["Playing the first games", who ?? []].flat().join(" "));
  if (run.played === 0) lab.signal?.throwIfAborted();
  const pilot = collectedIn(run);
  if (pilot.games < first || pilot.endings.length === 0) return pilot;
  run.games = Math.max(first, games ?? affordable(speedOf(seating.bots), pilot, part));
  await playSome(lab, [run], [`Playing ${counted(run.games, "game")}`, who ?? []].flat().join(" "));
  return collectedIn(run);
}

/** The scan tests invariants when a game ends. This tests them at every decision, which is slower. */
async function brokenInPlay(lab: Lab, again: Experiment, scan: Scan, part?: number): Promise<Sighting[]> {
  if (lab.game.rules.invariants.length === 0 || scan.endings.length === 0) return [];
  const run = invariantRun({ ...again, games: Math.min(scan.games, affordable("invariants", scan, part)) });
  await playWhole(lab, [run], "Testing the invariants");
  const known = new Set(faultsIn(scan).map(({ message }) => message));
  return faultsIn(collectedIn(run)).filter(({ check, message }) => check === "invariant" && !known.has(message));
}

/** Plays the games of one table. If it is stopped it gives those so far, or throws the signal's reason if there are none. */
export async function scanTable(lab: Lab, seating: TrainedSeating, options: ScanOptions): Promise<AuditContext> {
  const scan = await scanOf(lab, seating, options);
  const again = { rules: lab.rules, ...seating, picks: scan.picks, games: scan.games };
  const broken = await unlessStopped(lab, brokenInPlay(lab, again, scan, options.part));
  // The scan has the figures already. Only an invariant that breaks in play, which it does not see, can take them away.
  const figures = figuresOfTable(lab.game.program(seating.players), scan);
  const [measured = { figures }] = broken?.length ? await measureSome(lab, [again], "Testing the invariants") : [];
  const findings = [...faultsIn(scan), ...(broken ?? [])];
  const isUntested = !broken && !findings.some(({ check }) => check === "invariant");
  return { ...lab, seating, scan, measured, faults: { findings, ...(isUntested && stoppedBefore("invariant")) } };
}

/** With its weight, and the record of its example. */
export function findingOf({ game, seating, scan: { picks } }: AuditContext, sighting: Sighting): Finding {
  const {
    example,
    cause: _,
    brief: __,
    weight = isFault(sighting) ? WEIGHT.fault : WEIGHT.blemish,
    ...finding
  } = sighting;
  if (example === undefined) return { ...finding, weight };
  const invariants = sighting.check === "invariant" ? "always" : "never";
  const record = new Runner({ ...seating, invariants, picks, collect: {} }, { game }).record(example);
  return { ...finding, weight, record };
}
