import { greatest, groups } from "d3-array";
import { capitalised, inWords, uncapitalised } from "../../../dsl/source.ts";
import { percent } from "../../format/figures.ts";
import { type Member, memberInWords } from "../../simulation/panel/members.ts";
import { estimateOf } from "../../simulation/statistics/intervals.ts";
import type { Finding, Unjudged } from "../report/section.ts";
import type { Check, Sighting, Unconfirmed } from "./checks.ts";
import { DEAD_WEIGHT, neverMet } from "./dead-weight.ts";
import { decidingDeals } from "./deals.ts";
import { type AuditContext, type CheckResult, FEWEST_FOR_NEVER } from "./findings.ts";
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

function resultsAt(context: AuditContext, known: readonly Sighting[]): CheckResult[] {
  const sides = weakSides(context);
  const isLopsided = Boolean(sides.findings?.length);
  return [sides, stallsIn(context), decidingDeals(context, { known, isLopsided }), seatAdvantage(context, known)];
}

/** `known` is what the random bots have shown. */
export function panelTable(member: Member, context: AuditContext, known: readonly Sighting[] = []): PanelTable {
  const results = context.scan.endings.length > 0 ? resultsAt(context, known) : [];
  const sightings = results.flatMap(({ findings = [] }) => findings);
  return { member, context, sightings, doubts: results.flatMap(({ unjudged = [] }) => unjudged) };
}

function evidenceOf(member: Member, { evidence }: Sighting): string {
  return `With ${memberInWords(member)}: ${uncapitalised(evidence)}`;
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
  const isAlways = ({ figure }: Sighting): boolean => estimateOf(figure).value > 0.5;
  return a.check === b.check && a.subject === b.subject && (a.check !== "deal" || isAlways(a) === isAlways(b));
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
    const seen = others.map(({ member, sightings, doubts }) => ({
      who: memberInWords(member),
      isOpen: doubts.some(({ check }) => check === sighting.check),
      same: sightings.find((other) => isSame(other, sighting)),
    }));
    const also = seen.flatMap(({ who, same }) =>
      same ? [`${who} (${same.brief ?? percent(estimateOf(same.figure).value)})`] : [],
    );
    const not = seen.filter(({ same }) => !same);
    const show = not.some(({ isOpen }) => isOpen) ? "clearly show" : "show";
    const evidence = [
      others.length > 0 ? evidenceOf(judge.member, sighting) : sighting.evidence,
      ...(also.length > 0 ? [`It also holds for ${inWords(also, "and")}.`] : []),
      ...(not.length > 0
        ? [
            `It does not ${show} with ${inWords(
              not.map(({ who }) => who),
              "or",
            )}.`,
          ]
        : []),
    ].join(" ");
    return { ...sighting, evidence, weight: (sighting.weight ?? 0) + (not.length === 0 ? MET_BY_ALL : 0) };
  });
  return saidOnce(told).map((sighting) => findingOf(judge.context, sighting));
}

function unconfirmed(others: readonly PanelTable[], flaws: readonly Sighting[]): Unconfirmed[] {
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
): { flaws: Finding[]; unconfirmed: Unconfirmed[] } {
  const others = tables.filter((table) => table !== judge);
  return {
    flaws: judge ? confirmed(judge, others) : [],
    unconfirmed: unconfirmed(others, judge?.sightings ?? []),
  };
}

/** What random bots never come to, leaving out what has been `said` already. */
export function unmetAtRandom({ member, context }: PanelTable, said: readonly Finding[]): Unconfirmed[] {
  const ids = new Set(
    said.flatMap(({ check, subject }) =>
      check === "side"
        ? subject.replace("side-", "")
        : DEAD_WEIGHT.some((each) => each === check)
          ? subject.split(" ")
          : [],
    ),
  );
  return (context.scan.endings.length < FEWEST_FOR_NEVER ? [] : neverMet([context]))
    .filter(({ subject }) => !subject.split(" ").some((id) => ids.has(id)))
    .map((sighting) => ({
      ...findingOf(context, { ...sighting, evidence: evidenceOf(member, sighting) }),
      bots: [member.bot],
    }));
}
