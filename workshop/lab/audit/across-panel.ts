import { greatest, groups } from "d3-array";
import { capitalised, inWords } from "../../../dsl/source.ts";
import { percent } from "../../format/figures.ts";
import { type Member, memberInWords } from "../../simulation/panel/members.ts";
import type { Finding, Unjudged } from "../report/section.ts";
import type { Audit, Check, Sighting } from "./checks.ts";
import { decidingDeals } from "./deals.ts";
import type { AuditContext, CheckResult } from "./findings.ts";
import { findingOf } from "./scan.ts";
import { seatAdvantage } from "./seats.ts";
import { weakSides } from "./sides.ts";
import { stallsIn } from "./stalls.ts";

/** The checks whose answer depends on how the game is played. */
export const OF_PLAY: readonly Check[] = ["side", "stall", "deal", "seat"];

/** A member of the panel, and what its games show. */
export interface PanelTable {
  member: Member;
  context: AuditContext;
  sightings: Sighting[];
  doubts: Unjudged[];
}

export function panelTable(member: Member, context: AuditContext, known: readonly Sighting[] = []): PanelTable {
  const results: CheckResult[] =
    context.scan.endings.length > 0
      ? [weakSides(context), stallsIn(context), decidingDeals(context, known), seatAdvantage(context, known)]
      : [];
  const sightings = results.flatMap(({ findings = [] }) => findings);
  return { member, context, sightings, doubts: results.flatMap(({ unjudged = [] }) => unjudged) };
}

function evidenceOf(member: Member, { evidence }: Sighting): string {
  return `With ${memberInWords(member)}: ${evidence.charAt(0).toLowerCase()}${evidence.slice(1)}`;
}

/** Faults are flaws whoever met them. One that several met is told once. */
export function faultsAcross(tables: readonly PanelTable[]): Finding[] {
  const met = tables.flatMap((table) => (table.context.faults.findings ?? []).map((fault) => ({ table, fault })));
  return groups(met, ({ fault }) => JSON.stringify(fault.place)).map(([, [first]]) => {
    const { table, fault } = first!;
    return findingOf(table.context, { ...fault, evidence: evidenceOf(table.member, fault) });
  });
}

function isSame(a: Sighting, b: Sighting): boolean {
  const isAlike = (sighting: Sighting): boolean => "share" in sighting.figure && sighting.figure.share > 0.5;
  return a.check === b.check && a.subject === b.subject && (a.check !== "deal" || isAlike(a) === isAlike(b));
}

/** Of sightings with one cause, the weightiest. */
function saidOnce(sightings: readonly Sighting[]): Sighting[] {
  return groups(sightings, (sighting) => sighting.cause ?? sighting).map(
    ([, alike]) => greatest(alike, ({ weight = 0 }) => weight)!,
  );
}

/** A flaw that every kind of player meets is met on the first evening too. */
const MET_BY_ALL = 10;

function confirmed(judge: PanelTable, others: readonly PanelTable[]): Finding[] {
  const told = judge.sightings.map((sighting): Sighting => {
    const seen = others.map(({ member, sightings }) => ({
      who: memberInWords(member),
      figure: sightings.find((other) => isSame(other, sighting))?.figure,
    }));
    const also = seen.flatMap(({ who, figure }) =>
      figure ? [`${who}${"share" in figure ? ` (${percent(figure.share)})` : ""}`] : [],
    );
    const not = seen.filter(({ figure }) => !figure).map(({ who }) => who);
    const evidence = [
      others.length > 0 ? evidenceOf(judge.member, sighting) : sighting.evidence,
      ...(also.length > 0 ? [`It holds for ${inWords(also, "and")} too.`] : []),
      ...(not.length > 0 ? [`It does not show with ${inWords(not, "or")}.`] : []),
    ].join(" ");
    return { ...sighting, evidence, weight: (sighting.weight ?? 0) + (not.length === 0 ? MET_BY_ALL : 0) };
  });
  return saidOnce(told).map((sighting) => findingOf(judge.context, sighting));
}

function unconfirmed(others: readonly PanelTable[], flaws: readonly Sighting[]): NonNullable<Audit["unconfirmed"]> {
  const isKnown = (sighting: Sighting): boolean =>
    flaws.some((flaw) => isSame(flaw, sighting) || (flaw.cause !== undefined && flaw.cause === sighting.cause));
  const all = others.flatMap((table) =>
    saidOnce(table.sightings.filter((sighting) => !isKnown(sighting))).map((sighting) => ({ table, sighting })),
  );
  return groups(all, ({ sighting }) => sighting.message).map(([, alike]) => {
    const { table, sighting } = alike[0]!;
    const members = alike.map((each) => each.table.member);
    const rest = members.slice(1).map(memberInWords);
    const evidence = `${evidenceOf(table.member, sighting)}${rest.length > 0 ? ` ${capitalised(inWords(rest, "and"))} too.` : ""}`;
    return { ...findingOf(table.context, { ...sighting, evidence }), bots: members.map(({ bot }) => bot) };
  });
}

/** What `judge` shows is a flaw. What only the others show is not, or not yet, if there is no judge. */
export function judgedAcross(
  tables: readonly PanelTable[],
  judge: PanelTable | undefined,
): { flaws: Finding[]; unconfirmed: NonNullable<Audit["unconfirmed"]> } {
  const others = tables.filter((table) => table !== judge);
  return {
    flaws: judge ? confirmed(judge, others) : [],
    unconfirmed: unconfirmed(others, judge?.sightings ?? []),
  };
}
