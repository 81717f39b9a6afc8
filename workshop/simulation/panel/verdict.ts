import { greatest, max, min } from "d3-array";
import { capitalised, counted, inWords } from "../../../dsl/source.ts";
import { formatOf } from "../../format/figures.ts";
import type { Difference } from "../figures/differences.ts";
import { changeInWords } from "../figures/wording.ts";
import { canTell, type Estimate } from "../statistics/intervals.ts";
import { disagree, SHARES_APART } from "../statistics/spread.ts";
import { type Effect, effectsIn, rankOf } from "./effects.ts";
import { memberInWords } from "./members.ts";
import { type Attendance, isShare, type PanelFigure, type PanelTable } from "./tables.ts";

/** What a panel's figures come to, for the terminal, Markdown and the page alike. Bots' names are in backticks. */
export interface PanelVerdict<Reading> {
  /** `partly`: the largest effect holds, and another depends on how people play. */
  is: "holds" | "partly" | "depends" | "unsettled" | "none";
  headline: string;
  /** A sentence for each of the figures behind it. */
  evidence: string[];
  /** Why some members do not count. */
  notes: string[];
  /** The figures that are worth a table. */
  shown: { table: PanelTable<Reading>; figure: PanelFigure<Reading> }[];
}

const MOST_SHOWN = 4;

function notesOn(tables: readonly PanelTable<unknown>[]): string[] {
  return [...new Set(tables.flatMap(({ members }) => members.flatMap(({ absence }) => absence ?? [])))];
}

function thoseWhoCount(members: readonly Attendance[], conjunction: string): string {
  return inWords([...new Set(members.filter(({ absence }) => !absence).map(memberInWords))], conjunction);
}

function hasSkill(members: readonly Attendance[]): boolean {
  return members.some(({ is, absence }) => is === "learnt" && !absence);
}

/** Who wins: by side or outcome, or by seat in a game that has only one ending. */
function mainFigures<Reading>({ figures }: PanelTable<Reading>): PanelFigure<Reading>[] {
  const endings = figures.filter(({ is }) => is === "ending");
  return endings.length > 2
    ? endings
    : [...(endings.length > 1 ? endings : []), ...figures.filter(({ is }) => is === "seat")];
}

function movementInWords({ member, change, is }: Effect["movements"][number], isPoints: boolean): string {
  const [unit, who] = [formatOf(isPoints), `with ${memberInWords(member)}`];
  const range = canTell(change) ? ` (${changeInWords(change, unit)})` : "";
  if (is === "up" || is === "down")
    return `${is} ${unit.change(change.delta).slice(1)}${isPoints ? " points" : ""} ${who}`;
  return `${is === "unclear" ? "unclear" : "less, if at all,"} ${who}${range}`;
}

function effectInWords({ figure, players, movements }: Effect, namesPlayers: boolean): string {
  const hasMoved = ({ is }: Effect["movements"][number]): number => Number(is === "up" || is === "down");
  const flat = movements.flatMap(({ is, member }) => (is === "flat" ? member : []));
  const clauses = movements
    .filter(({ is }) => is !== "flat")
    .toSorted((a, b) => hasMoved(b) - hasMoved(a))
    .map((each) => movementInWords(each, isShare(figure)));
  if (flat.length > 0) clauses.push(`little or no change with ${thoseWhoCount(flat, "or")}`);
  return `${capitalised(figure.name)}${namesPlayers ? `, with ${counted(players, "player")}` : ""}: ${clauses.join("; ")}.`;
}

/** Whether it is surely twice as large for one member as for another. */
function isUneven({ movements }: Effect): boolean {
  const ends = movements.map(({ change: { low, high } }) => [Math.abs(low), Math.abs(high)]);
  return max(ends, (each) => min(each))! > 2 * min(ends, (each) => max(each))!;
}

function headlineOn(is: Exclude<PanelVerdict<unknown>["is"], "none">, lead: Effect): string {
  const members = lead.movements.map(({ member }) => member);
  switch (is) {
    case "holds":
      return `The effect holds for every kind of player that was tried${isUneven(lead) ? ", though its size differs" : ""}.`;
    case "partly":
      return "The main effect holds for every kind of player that was tried, but another depends on how people play.";
    case "depends":
      return "The effect depends on how people play.";
    case "unsettled":
      return hasSkill(members)
        ? "There is an effect, but too little evidence to say whether it holds for every kind of player."
        : "There is an effect, but no evidence of whether it holds for skilled players.";
  }
}

function noEffect(tables: readonly PanelTable<Difference>[]): PanelVerdict<Difference> {
  const members = tables.flatMap((table) => table.members);
  const shown = tables.flatMap((table) => mainFigures(table).map((figure) => ({ table, figure })));
  const reaches = shown.flatMap(({ table, figure }) =>
    figure.readings.map((each, at) => (each && !table.members[at]!.absence ? Math.max(-each.low, each.high) : 0)),
  );
  const hidden = Math.ceil(100 * Math.min(1, max(reaches) ?? 0));
  const doubt = hasSkill(members) ? "" : ", and there is no evidence for skilled players";
  return {
    is: "none",
    headline: `No effect stands out from noise with ${thoseWhoCount(members, "or")}${doubt}.`,
    evidence: hidden > 0 ? [`A change of up to ${counted(hidden, "point")} in who wins could have been missed.`] : [],
    notes: notesOn(tables),
    shown: shown.slice(0, MOST_SHOWN),
  };
}

/** Whether a change does the same for all the members. That needs each to show it, and so never rests on a lack of evidence. */
export function verdictOnChange(tables: readonly PanelTable<Difference>[]): PanelVerdict<Difference> {
  const effects = effectsIn(tables);
  const [first] = effects;
  if (!first) return noEffect(tables);
  const disputed = effects.find((each) => each.is === "depends" && rankOf(each) === rankOf(first));
  const is = !disputed ? first.is : first.is === "holds" ? "partly" : "depends";
  const leading = is === "partly" ? [first, disputed!] : [disputed ?? first];
  const told = [...new Set([...leading, ...effects])].slice(0, MOST_SHOWN);
  return {
    is,
    headline: headlineOn(is, first),
    evidence: told.map((effect) => effectInWords(effect, tables.length > 1)),
    notes: notesOn(tables),
    shown: told.map(({ players, figure }) => ({ table: tables.find((table) => table.players === players)!, figure })),
  };
}

/** Whether one set of rules gives all the members much the same odds. */
export function verdictOnOdds(table: PanelTable<Estimate>): PanelVerdict<Estimate> {
  const { members } = table;
  const figures = mainFigures(table);
  const readingsOf = ({ readings }: PanelFigure<Estimate>): (Estimate & { member: Attendance })[] =>
    members.flatMap((member, at) => (readings[at] && !member.absence ? { ...readings[at], member } : []));
  const gapIn = (figure: PanelFigure<Estimate>, top: keyof Estimate, bottom: keyof Estimate): number =>
    (max(readingsOf(figure), (each) => each[top]) ?? 1) - (min(readingsOf(figure), (each) => each[bottom]) ?? 0);
  const rest = { notes: notesOn([table]), shown: figures.map((figure) => ({ table, figure })) };
  const disputed = figures.filter((figure) => disagree(readingsOf(figure)));
  const widest = greatest(disputed, (figure) => gapIn(figure, "value", "value"));
  if (widest) {
    const each = readingsOf(widest).map(
      ({ value, member }) => `${formatOf(true).value(value)} with ${memberInWords(member)}`,
    );
    const evidence = [`${capitalised(widest.name)}: ${each.join("; ")}.`];
    return { is: "depends", headline: "Who wins depends on how people play.", evidence, ...rest };
  }
  if (hasSkill(members) && figures.every((figure) => gapIn(figure, "high", "low") <= 2 * SHARES_APART))
    return {
      is: "holds",
      headline: "Every kind of player that was tried gives much the same odds.",
      evidence: [],
      ...rest,
    };
  const headline = "There is too little evidence to say whether the odds depend on how people play.";
  return { is: "unsettled", headline, evidence: [], ...rest };
}
