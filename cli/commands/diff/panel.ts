import { greatest, max } from "d3-array";
import { capitalised, counted, inWords, RulesError } from "../../../dsl/source.ts";
import { botIds, LEARNED, LEARNING_STRENGTH } from "../../../workshop/bots.ts";
import { changesInPlay } from "../../../workshop/lab.ts";
import {
  type Member,
  memberInWords,
  PANEL,
  PANEL_STOPPED,
  type Plan,
  panelOf,
  panelStrength,
  type RulesComparison,
  unlessStopped,
} from "../../../workshop/simulation.ts";
import { wasInterrupted, withRunContext } from "../common/many-games.ts";
import { type DiffOptions, isFaultOf, playTable } from "./odds.ts";
import type { MemberOdds, Odds, Pair, PanelOdds } from "./report.ts";
import { hasMoved, numbersInWords } from "./tables.ts";

/** Unless the panel is asked for by name, bots are trained for at most this many pairs of tables in one command. */
const MOST_TRAINED = 4;

/** A panel that has been asked for, and what is left of its budget. */
export interface PanelOrder {
  strength: number;
  isNamed: boolean;
  trainingsLeft: number;
}

/** Undefined if other bots are named, or if a script asks for JSON and names none. */
export function panelOrderOf(
  { game }: Pair["after"],
  { bots, json }: Pick<DiffOptions, "bots" | "json">,
): PanelOrder | undefined {
  if (!bots)
    return json ? undefined : { strength: LEARNING_STRENGTH.usual, isNamed: false, trainingsLeft: MOST_TRAINED };
  const strength = panelStrength(game, bots);
  return strength === undefined ? undefined : { strength, isNamed: true, trainingsLeft: Infinity };
}

/** Other bots could tell nothing more of a change to words or tests. */
export function needsPanel({ pair }: Odds, { isNamed }: PanelOrder): boolean {
  return isNamed || pair.changes.some(({ topic }) => topic === "rules");
}

function largestShift({ outcomes, seats }: RulesComparison): number {
  return max([...Object.values(outcomes), ...seats], ({ low, high }) => Math.max(low, -high)) ?? 0;
}

/** The random bots' comparisons at the numbers of players that the others are to play too. */
function tablesToPlay({ comparison, byPlayers }: Odds, { players }: DiffOptions, order: PanelOrder): RulesComparison[] {
  if (byPlayers.length === 0) return [comparison];
  if (players === "all")
    return [...new Set([comparison, ...(order.isNamed ? byPlayers : [byPlayers[0]!, byPlayers.at(-1)!])])];
  return [hasMoved(comparison) ? comparison : (greatest(byPlayers.filter(hasMoved), largestShift) ?? comparison)];
}

function membersOf({ before, after }: Pair, strength: number): MemberOdds[] {
  const [earlier, later] = [botIds(before.game), botIds(after.game)];
  const gone = panelOf(before.game).filter(({ is, bot }) => is === "written" && !later.includes(bot));
  const lone = (member: Member, side: string): MemberOdds => ({
    ...member,
    absence: `Only the ${side} rules have ${memberInWords(member)}, so it was left out.`,
  });
  // Either side may have a bot of its own called `learned`.
  const learnt = panelOf(earlier.includes(LEARNED) ? before.game : after.game, strength)[1]!;
  return [
    ...panelOf(after.game, strength).map((member) =>
      member.is === "learnt" ? learnt : earlier.includes(member.bot) ? member : lone(member, "later"),
    ),
    ...gone.map((member) => lone(member, "earlier")),
  ];
}

async function played(pair: Pair, member: Member, random: RulesComparison, options: DiffOptions): Promise<MemberOdds> {
  const label = [pair.label, capitalised(memberInWords(member)).replaceAll("`", "")].filter(Boolean).join(", ");
  try {
    const run = wasInterrupted()
      ? undefined
      : await playTable({ ...pair, label }, { ...options, bots: [member.bot] }, random.players);
    if (!run?.figures.games) return { ...member, absence: PANEL_STOPPED };
    return { ...member, comparison: run.figures, plan: run.plan };
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    const where = `with ${memberInWords(member)} and ${counted(random.players, "player")}`;
    return isFaultOf(pair.before.game, error) && pair.changes.length > 0
      ? { ...member, absence: `The earlier rules go wrong ${where}, so there is nothing to compare with.` }
      : { ...member, absence: `The rules go wrong ${where}.`, failure: error };
  }
}

async function changesInPlayOf(
  { before, after }: Pair,
  plan: Plan | undefined,
  options: DiffOptions,
): Promise<string[]> {
  if (!plan?.trainings || !plan.baselineTrainings || wasInterrupted()) return [];
  const { players, baselinePlayers = players, seed, bots, trainings, baselineTrainings } = plan;
  const was = { ...before, seating: { players: baselinePlayers, seed, bots, trainings: baselineTrainings } };
  const is = { ...after, seating: { players, seed, bots, trainings } };
  try {
    return (
      (await withRunContext(options.workers, (context) => unlessStopped(context, changesInPlay(context, was, is)))) ??
      []
    );
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return [`It cannot be told, since the rules went wrong in one of these games: ${error.diagnostics[0]?.message}.`];
  }
}

/** Lets the other members play what random bots have. Written bots go first, since Ctrl-C keeps what is known. */
export async function panelOddsOf(odds: Odds, options: DiffOptions, order: PanelOrder): Promise<PanelOdds> {
  const { pair, byPlayers } = odds;
  const chosen = tablesToPlay(odds, options, order);
  const tables = chosen.map((random) => ({
    random,
    members: membersOf(pair, order.strength).map((each) =>
      each.is === "random" ? { ...each, comparison: random } : each,
    ),
  }));
  const unaffordable = `No bots were trained for this, to save time. --bots ${PANEL} trains them for every variant.`;
  for (const kind of ["written", "learnt"]) {
    for (const { random, members } of tables) {
      for (const [at, member] of members.entries()) {
        if (member.is !== kind || member.absence) continue;
        const isAffordable = kind === "written" || order.trainingsLeft-- > 0;
        members[at] = isAffordable ? await played(pair, member, random, options) : { ...member, absence: unaffordable };
      }
    }
  }
  const left = byPlayers.filter((each) => !chosen.includes(each));
  const advice = inWords([`--players ${left[0]?.players}`, `--players all --bots ${PANEL}`], "or");
  const plan = tables[0]?.members.find(({ is }) => is === "learnt")?.plan;
  return {
    changesInPlay: pair.changes.length > 0 ? await changesInPlayOf(pair, plan, options) : [],
    tables: tables
      .map(({ random, members }) => ({ players: random.players, members }))
      .sort((a, b) => a.players - b.players),
    notes:
      left.length > 0
        ? [`Only random bots played with ${numbersInWords(left, "or")}. For the others, use ${advice}.`]
        : [],
  };
}
