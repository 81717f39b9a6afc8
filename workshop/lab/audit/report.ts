import { groups } from "d3-array";
import { counted, inWords, uncapitalised } from "../../../dsl/source.ts";
import { RANDOM } from "../../bots/registry.ts";
import { learningNotes } from "../../simulation/figures/learning.ts";
import { botsInWords } from "../../simulation/figures/wording.ts";
import type { Item, Report, ReportPart } from "../report/document.ts";
import { type Finding, type Remark, WEIGHT } from "../report/section.ts";
import { type Audit, CHECKS, isFault, PANEL_CHECKS, type Unconfirmed } from "./checks.ts";
import { SECTIONS } from "./sections.ts";

const OPENING = { fewest: 3, most: 5 };
/** The terminal gives the evidence of so many of the flaws that are not in the opening. */
const MOST_IN_FULL = 2;
/** A lighter finding comes into the opening only to make up the number. */
const WEIGHTY = (WEIGHT.blemish + WEIGHT.hurts) / 2;

function headingOf(check: string): string {
  const all: Record<string, string>[] = [CHECKS, PANEL_CHECKS, ...SECTIONS.map(({ checks }) => checks)];
  return all.find((checks) => check in checks)?.[check] ?? check;
}

function remarkOf({ message, evidence, place, record, check }: Remark & { check?: string }, isDetail = false): Item {
  return { is: "remark", message, evidence, place, record, check, isDetail };
}

function byWeight<Weighed extends Finding>(findings: readonly Weighed[]): Weighed[] {
  return findings.toSorted((a, b) => b.weight - a.weight);
}

/** The weightiest, with one of each check and one about each thing. */
function weightiest(findings: readonly Finding[]): Finding[] {
  const chosen: Finding[] = [];
  for (const finding of byWeight(findings.filter(({ weight }) => weight > WEIGHT.trifle))) {
    const { check, subject, weight } = finding;
    const isNew =
      isFault(finding) || chosen.every((each) => each.check !== check && (!subject || each.subject !== subject));
    if (isNew && chosen.length < (weight >= WEIGHTY ? OPENING.most : OPENING.fewest)) chosen.push(finding);
  }
  return chosen;
}

/** What is said first of a game with no flaw to show. */
function standing({ findings, unjudged, clean }: Audit): Remark[] {
  if (findings.length > 0) return [];
  const open = new Set(unjudged.map(({ check }) => check)).size;
  const kinds = counted(open + clean.length, "kind");
  return [
    {
      message:
        open > clean.length ? "Too little could be judged to say whether the game has flaws." : "No flaw was found.",
      evidence: `Of ${kinds} of flaw, ${open === 0 ? "none showed" : `${clean.length} did not show, and ${open} could not be judged`}.`,
    },
  ];
}

/** The first few in full, and the rest for a reader who has room. */
function abridged(findings: readonly Finding[], most: number): Item[] {
  return findings.map((finding, at) =>
    remarkOf(finding, (at >= most || finding.weight <= WEIGHT.trifle) && !isFault(finding)),
  );
}

function lastParts({ unjudged, clean }: Audit, isBrief: boolean): ReportPart[] {
  const reasons = isBrief
    ? groups(unjudged, ({ reason }) => reason).map(
        ([reason, alike]) => `${headingsOf(alike.map(({ check }) => check))}: ${reason}`,
      )
    : unjudged.map(({ check, reason }) => `${headingOf(check)}: ${reason}`);
  const found: Item = isBrief
    ? { is: "sentence", text: `${headingsOf(clean)}.` }
    : { is: "list", items: clean.map(headingOf) };
  return [
    { title: "Not judged", tone: "plain", items: reasons.length > 0 ? [{ is: "list", items: reasons }] : [] },
    { title: "Looked for, and not found", tone: "plain", items: clean.length > 0 ? [found] : [] },
  ];
}

function headingsOf(checks: readonly string[]): string {
  return checks
    .map(headingOf)
    .map((heading, at) => (at > 0 ? uncapitalised(heading) : heading))
    .join("; ");
}

function partsOfTable({ findings }: Audit): ReportPart[] {
  return groups(findings, ({ check }) => check).map(([check, own]) => ({
    title: headingOf(check),
    tone: isFault({ check }) ? "fault" : "flaw",
    items: own.map((finding) => remarkOf(finding)),
  }));
}

function partsOfPanel(audit: Audit, isRunning: boolean): ReportPart[] {
  const { findings, sections = [], unconfirmed = [], unjudged, learning } = audit;
  const isOpen = ({ check }: Finding): boolean => unjudged.some((each) => each.check === check);
  const [open, refuted] = [byWeight(unconfirmed.filter(isOpen)), byWeight(unconfirmed.filter((each) => !isOpen(each)))];
  // Once practised players have had their say, random ones alone do not open the report.
  const hasSkill = learning !== undefined && 2 * learning.noBetterThanRandom <= learning.trainings;
  const isTelling = ({ bots }: Unconfirmed): boolean => !hasSkill || bots.some((bot) => bot !== RANDOM.id);
  const first = weightiest(findings);
  const fillers = [
    ...standing(audit),
    ...weightiest(open.filter(isTelling)).slice(0, 1),
    ...sections.flatMap(({ summary }) => summary ?? []),
  ];
  const opening = [...first, ...(isRunning ? [] : fillers.slice(0, Math.max(0, OPENING.fewest - first.length)))];
  const isLeft = (remark: Remark): boolean => !opening.includes(remark);
  const doubted = (remark: Remark): Remark =>
    open.some((each) => each === remark)
      ? { ...remark, message: `Not confirmed: ${uncapitalised(remark.message)}` }
      : remark;
  const rest = byWeight(findings.filter(isLeft));
  return [
    { title: "Worth knowing first", tone: "opening", items: opening.map((remark) => remarkOf(doubted(remark))) },
    {
      title: first.length > 0 ? "Other flaws" : "Small things",
      tone: rest.some(isFault) ? "fault" : "flaw",
      items: abridged(rest, MOST_IN_FULL),
    },
    ...sections.map(({ title, summary, blocks }): ReportPart => {
      const told = summary && isLeft(summary) ? [remarkOf(summary)] : [];
      return { title, tone: "plain", items: [...told, ...blocks] };
    }),
    { title: "Seen with some bots, and not confirmed", tone: "plain", items: abridged(open.filter(isLeft), 0) },
    { title: "Not flaws, since only some bots show them", tone: "plain", items: abridged(refuted, 0) },
  ];
}

function captionOf({ games, players, bots, seed, panel, learning }: Audit): string {
  if (!panel) return `${counted(games, "game")}, ${counted(players, "player")}, ${botsInWords(bots)}, seed ${seed}`;
  const written = panel.slice(learning ? 2 : 1).map(({ bot }) => `\`${bot}\``);
  const who = [
    "random bots",
    ...(learning
      ? [`${counted(learning.trainings, "training")} of learnt bots, which stand for practised players`]
      : []),
  ];
  const own = written.length > 0 ? `, and by the game's own ${inWords(written, "and")}` : "";
  return `${counted(players, "player")}, seed ${seed}. Played by ${who.join(" and by ")}${own}.`;
}

/** Lays an audit out for reading. While it `isRunning`, nothing is said of what it has not found. */
export function reportOn(audit: Audit, isRunning = false): Report {
  const { panel, findings, interrupted } = audit;
  const parts = [
    ...(panel ? partsOfPanel(audit, isRunning) : partsOfTable(audit)),
    ...(isRunning ? [] : lastParts(audit, panel !== undefined)),
  ];
  const stopped = interrupted && !isRunning ? ["The audit was stopped before its end."] : [];
  return {
    caption: captionOf(audit),
    notes: panel ? stopped : learningNotes(audit.learning),
    parts: parts.filter(({ items }) => items.length > 0),
    closing: isRunning ? "" : `${findings.length > 0 ? counted(findings.length, "finding") : "No findings"}.`,
  };
}
