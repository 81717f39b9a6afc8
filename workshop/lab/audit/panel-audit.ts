import { RulesError } from "../../../dsl/source.ts";
import { PlayError } from "../../../interpreter/match.ts";
import { LEARNING_STRENGTH } from "../../bots/learned/training/training.ts";
import type { Seating } from "../../bots/seating.ts";
import { type Member, memberInWords, panelOf } from "../../simulation/panel/members.ts";
import { firstError } from "../../simulation/runner/collected.ts";
import { unlessStopped } from "../../simulation/scheduler/scheduler.ts";
import { trainingsOfTable } from "../../simulation/scheduler/trainings.ts";
import type { Lab } from "../experiments/measure.ts";
import type { Finding, Section, SectionContext, SectionResult, Unjudged } from "../report/section.ts";
import { faultsAcross, judgedAcross, OF_PLAY, type PanelTable, panelTable, unmetAtRandom } from "./across-panel.ts";
import { type Audit, type AuditSection, CHECKS, type Check, FAULTS } from "./checks.ts";
import { DEAD_WEIGHT, deadWeight } from "./dead-weight.ts";
import { faultInTraining } from "./faults.ts";
import { type CheckResult, STOPPED } from "./findings.ts";
import { againstRival, type RivalOptions } from "./rival.ts";
import { findingOf, scanTable } from "./scan.ts";
import { contextOfSections, hasChoices, isSkilled, practisedTable } from "./section-context.ts";
import { SECTIONS } from "./sections.ts";
import { silencesAt, verdictsOn } from "./verdicts.ts";
import { figuresAt, whoWins } from "./who-wins.ts";

export interface PanelOptions extends RivalOptions {
  /** For each member of the panel. By default, as many as make a fixed number of decisions. */
  games?: number;
  /** All of them by default. */
  sections?: readonly Section[];
  /** Called with what is known so far, first once the random bots have played. It is what stopping then would give. */
  onPart?: (soFar: Audit) => void;
}

/** The part of the usual budget that each of the game's own bots gets. */
const WRITTEN_PART = 0.25;
const RULES_FAIL = "The rules go wrong in some games. Mend that first.";
const NOTHING_LEARNT = "The learnt bots played no better than random ones, so their games say nothing of skilled play.";

/** All that the audit has come to so far. */
interface Progress {
  tables: PanelTable[];
  /** The table whose findings are flaws. */
  judge?: PanelTable;
  /** Why what is not yet known will stay so, if not because the audit is stopped. */
  hindrance?: string;
  findings: Finding[];
  doubts: Unjudged[];
  /** The checks that have been made, of those that are made once for the whole panel. */
  made: string[];
  sections: AuditSection[];
}

function wantsRival({ rival, rivalGames }: RivalOptions): boolean {
  return rivalGames !== 0 && (rival ?? rivalGames) !== undefined;
}

function checksOf(options: PanelOptions): string[] {
  const own = [...FAULTS, ...OF_PLAY, ...(wantsRival(options) ? ["skill"] : []), ...DEAD_WEIGHT];
  return [...own, ...(options.sections ?? SECTIONS).flatMap(({ checks }) => Object.keys(checks))];
}

/** The table of the bot that was named, or else the random one. */
function namedIn(tables: readonly PanelTable[], { bots }: Seating): PanelTable {
  return tables.find(({ member }) => member.is === "learnt" && bots[0] !== "random") ?? tables[0]!;
}

function auditOf(progress: Progress, table: Seating, options: PanelOptions, isWhole: boolean): Audit {
  const { tables, judge, hindrance = STOPPED, made } = progress;
  const [random] = tables;
  const { context } = namedIn(tables, table);
  const checks = checksOf(options);
  const { flaws, unconfirmed } = judgedAcross(tables, judge);
  const findings = [...faultsAcross(tables), ...flaws, ...progress.findings];
  const known = [...FAULTS, ...(judge ? OF_PLAY : []), ...made];
  const doubts = [
    ...tables.flatMap((each) => each.context.faults.unjudged ?? []).slice(0, 1),
    ...(judge?.doubts ?? []),
    ...progress.doubts,
  ];
  const silences = [
    ...silencesAt(random!.context, Object.keys(CHECKS) as Check[]).filter(({ check }) => checks.includes(check)),
    ...checks.filter((check) => !known.includes(check)).map((check) => ({ check, reason: hindrance })),
  ];
  const learnt = tables.find(({ member }) => member.is === "learnt");
  const { trainings, learning } = learnt ? figuresAt(learnt.context) : {};
  return {
    name: context.game.name,
    games: context.scan.games,
    ...table,
    bots: [...context.seating.bots],
    ...(learning && { trainings, learning }),
    ...verdictsOn(checks, findings, doubts, silences),
    panel: tables.map((each) => ({ bot: each.member.bot, games: each.context.scan.games })),
    unconfirmed: [...unconfirmed, ...unmetAtRandom(random!, [...findings, ...unconfirmed])],
    sections: [...whoWins(tables), ...progress.sections],
    ...(!isWhole && { interrupted: true }),
  };
}

async function resultOf(section: Section, context: SectionContext): Promise<SectionResult> {
  const unjudged = (reason: string): SectionResult => ({
    findings: [],
    unjudged: Object.keys(section.checks).map((check) => ({ check, reason })),
    blocks: [],
  });
  if (section.needsSkill && !isSkilled(context.practised)) return unjudged(NOTHING_LEARNT);
  try {
    return await section.run(context);
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    const { message, file, line } = firstError(error);
    return unjudged(`The rules went wrong in an experiment, at ${file}:${line}: ${message}.`);
  }
}

async function played(
  lab: Lab,
  member: Member,
  table: Seating,
  strength: number,
  games?: number,
): Promise<PanelTable["context"]> {
  const seating = { ...table, bots: [member.bot] };
  const trainings = await trainingsOfTable(lab, { ...seating, rules: lab.rules, game: lab.game });
  const part = Math.min(1, strength / LEARNING_STRENGTH.usual) * (member.is === "written" ? WRITTEN_PART : 1);
  const who = `with ${memberInWords(member).replaceAll("`", "")}`;
  return scanTable(lab, { ...seating, trainings }, { games, part: member.is === "random" ? 1 : part, who });
}

/** The context that sections are handed, with none of them run. */
export async function contextWithPanel(
  lab: Lab,
  table: Seating,
  strength: number,
  games?: number,
): Promise<SectionContext> {
  const tables = [];
  for (const member of panelOf(lab.game, strength)) tables.push(await played(lab, member, table, strength, games));
  return contextOfSections(tables, SECTIONS.length);
}

/** Goes through the audit, and pauses each time that it knows more. Throws the signal's reason once it is aborted. */
async function* steps(
  lab: Lab,
  table: Seating,
  strength: number,
  options: PanelOptions,
  progress: Progress,
): AsyncGenerator<void> {
  const { tables } = progress;
  const hasFailed = ({ context }: PanelTable): boolean => context.scan.failures.length > 0;
  const add = (checks: readonly Check[], { findings = [], unjudged = [] }: CheckResult): void => {
    progress.made.push(...checks);
    progress.findings.push(...findings.map((sighting) => findingOf(tables[0]!.context, sighting)));
    progress.doubts.push(...unjudged);
  };
  for (const member of panelOf(lab.game, strength)) {
    try {
      const context = await played(lab, member, table, strength, options.games);
      tables.push(panelTable(member, context, tables[0]?.sightings));
    } catch (error) {
      if (member.is !== "learnt" || !(error instanceof PlayError)) throw error;
      progress.findings.push(faultInTraining(error));
      progress.hindrance = RULES_FAIL;
      return;
    }
    const last = tables.at(-1)!;
    if (member.is !== "written" && hasFailed(last)) progress.hindrance = RULES_FAIL;
    if (progress.hindrance) return;
    if (member.is === "random" && !hasChoices(last.context)) progress.judge = last;
    if (member.is === "learnt" && isSkilled(practisedTable(last.context))) progress.judge ??= last;
    yield;
  }
  const contexts = tables.map(({ context }) => context);
  if (progress.judge) {
    const dead = await deadWeight([contexts[0]!, ...contexts.slice(1)]);
    const isOfSide = (id: string): boolean => progress.judge!.sightings.some(({ subject }) => subject === `side-${id}`);
    add(DEAD_WEIGHT, { ...dead, findings: dead.findings?.filter(({ subject }) => !isOfSide(subject)) });
  } else {
    const checks = [...OF_PLAY, ...DEAD_WEIGHT];
    add(checks, { unjudged: checks.map((check) => ({ check, reason: NOTHING_LEARNT })) });
  }
  yield;
  if (wantsRival(options)) {
    add(["skill"], await againstRival(namedIn(tables, table).context, options));
    yield;
  }
  const { sections = SECTIONS } = options;
  const context = contextOfSections(contexts, sections.length);
  for (const section of sections) {
    const { findings, unjudged, blocks, summary } = await resultOf(section, context);
    progress.made.push(...Object.keys(section.checks));
    progress.findings.push(...findings);
    progress.doubts.push(...unjudged);
    progress.sections.push({ id: section.id, title: section.title, summary, blocks });
    yield;
  }
}

/** `table` has the random bot, or the learnt one if that was named. */
export async function auditPanel(lab: Lab, table: Seating, strength: number, options: PanelOptions): Promise<Audit> {
  const progress: Progress = { tables: [], findings: [], doubts: [], made: [], sections: [] };
  const work = async (): Promise<void> => {
    for await (const _ of steps(lab, table, strength, options, progress)) {
      lab.signal?.throwIfAborted();
      options.onPart?.(auditOf(progress, table, options, false));
    }
  };
  await unlessStopped(lab, work());
  if (progress.tables.length === 0) lab.signal?.throwIfAborted();
  return auditOf(progress, table, options, !lab.signal?.aborted);
}
