import { counted, UsageError } from "../../../dsl/source.ts";
import { LEARNING_STRENGTH } from "../../bots/learned/training/training.ts";
import type { Seating } from "../../bots/seating.ts";
import { learnedStrength } from "../../bots/trainings.ts";
import { panelStrength } from "../../simulation/panel/members.ts";
import { type SeatingOptions, seatingOf } from "../../simulation/runner/defaults.ts";
import { trainingsOfTable } from "../../simulation/scheduler/trainings.ts";
import { checkWork, type Lab } from "../experiments/measure.ts";
import type { SectionContext } from "../report/section.ts";
import { type Audit, CHECKS, type Check } from "./checks.ts";
import { deadWeight } from "./dead-weight.ts";
import { decidingDeals } from "./deals.ts";
import type { CheckResult } from "./findings.ts";
import { auditPanel, contextWithPanel, type PanelOptions } from "./panel-audit.ts";
import { againstRival, DEFAULT_RIVAL } from "./rival.ts";
import { findingOf, scanTable } from "./scan.ts";
import { seatAdvantage } from "./seats.ts";
import { stallsIn } from "./stalls.ts";
import { silencesAt, verdictsOn } from "./verdicts.ts";
import { figuresAt } from "./who-wins.ts";

export type AuditOptions = SeatingOptions & PanelOptions;

export const MOST_AUDITED_GAMES = 1_000_000;

/** With the bots that were asked for and no others, so all that they show is a finding. */
async function auditTable(lab: Lab, table: Seating, options: AuditOptions): Promise<Audit> {
  const { game, rules } = lab;
  const trainings = await trainingsOfTable(lab, { ...table, rules, game });
  const context = await scanTable(lab, { ...table, trainings }, options);
  const results: CheckResult[] = [context.faults];
  if (context.scan.endings.length > 0) {
    results.push(stallsIn(context), decidingDeals(context), seatAdvantage(context), await deadWeight([context]));
    results.push(await againstRival(context, options));
  }
  const checks = Object.keys(CHECKS) as Check[];
  const findings = results.flatMap((result) => result.findings ?? []).map((each) => findingOf(context, each));
  const doubts = results.flatMap((result) => result.unjudged ?? []);
  const figures = figuresAt(context);
  return {
    name: game.name,
    games: context.scan.games,
    ...table,
    bots: [...table.bots],
    ...(figures.learning && { trainings: figures.trainings, learning: figures.learning }),
    ...verdictsOn(checks, findings, doubts, silencesAt(context, checks)),
    ...(lab.signal?.aborted && { interrupted: true }),
  };
}

/** The table that was named, and the strength of the panel if it plays: by default, by name, or round a learnt bot. */
function asked({ game }: Lab, options: SeatingOptions): { table: Seating; strength?: number } {
  const { bots } = options;
  const ofPanel = bots ? panelStrength(game, bots) : LEARNING_STRENGTH.usual;
  if (ofPanel !== undefined) return { table: seatingOf(game, { ...options, bots: undefined }), strength: ofPanel };
  return {
    table: seatingOf(game, options),
    strength: bots?.length === 1 ? learnedStrength(game, bots[0]!) : undefined,
  };
}

/** Plays many games, and says what is wrong with the design. It knows nothing of a game but its rules. */
export async function audit(lab: Lab, options: AuditOptions = {}): Promise<Audit> {
  const { games = 0, rival = DEFAULT_RIVAL, rivalGames } = options;
  const { table, strength } = asked(lab, options);
  if (games > MOST_AUDITED_GAMES) throw new UsageError(`an audit plays at most ${counted(MOST_AUDITED_GAMES, "game")}`);
  checkWork(lab.game, table, games);
  if (rivalGames !== 0) checkWork(lab.game, { ...table, bots: [rival] }, rivalGames ?? 0);
  return strength === undefined ? auditTable(lab, table, options) : auditPanel(lab, table, strength, options);
}

/** Plays the panel, and gives what a section is handed, for running one by itself. */
export function sectionContext(lab: Lab, options: SeatingOptions & { games?: number } = {}): Promise<SectionContext> {
  const { table, strength = LEARNING_STRENGTH.usual } = asked(lab, options);
  return contextWithPanel(lab, table, strength, options.games);
}
