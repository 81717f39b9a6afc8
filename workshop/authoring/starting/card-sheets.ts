import { cellAt, isNameHeading, sameWords, senseOf, wordsOfHeading } from "../../../dsl/data.ts";
import type { SheetPlan } from "./sheet-plan.ts";

/** What the other sheets of a designer's workbook are called. */
const NOT_OF_CARDS = new Set(
  `stats statistics notes note todo changelog changes history log playtest playtests playtesting feedback economy balance
  balancing lookup lookups lists listen config settings options readme instructions rules legend keywords glossary summary
  overview totals analysis calc calculations pivot chart charts
  defines definitions reference template budget icons symbols translations validation distribution
  notizen regeln statistik règles notas reglas regole`.split(/\s+/),
);

/** These are cards, but not of the deck. */
const PUT_ASIDE =
  /^(?:old|archived?|backup|unused|cut|removed|deleted|retired|rejected|deprecated|graveyard|scrap(?:ped)?|scratch|ideas?|brainstorm|wip)$/;
const VERSION = /(?:\bv(?:ersion)? ?|\b(?=\d+\.\d))(\d+(?:\.\d+)*)/i;
const OF_CARDS = /^(?:cards?|deck|karten|cartes?|cartas|kaarten|karty|карты)$/;

/** Whether a sheet's headings and rows are those of cards. */
function looksLikeCards({ columns, hasHeadings, grid }: SheetPlan): boolean {
  const having = (role: string): string[] => columns.filter((each) => each.role === role).map(({ top }) => top.text);
  const known = columns.filter(({ top }) => ![undefined, "note"].includes(senseOf(top.text))).length;
  const named = grid.rows.filter((row) => cellAt(row, grid.key)).length;
  const isNamed = 2 * named > grid.rows.length;
  const isPivot = columns.some(({ top }) => /^(?:row labels$|(?:sum|count|average) of )/i.test(top.text));
  if (!hasHeadings || grid.rows.length === 0 || isPivot) return false;
  if (wordsOfHeading(grid.file.sheet ?? "").some((word) => OF_CARDS.test(word))) return true;
  if (isNamed && having("name").some(isNameHeading)) return true;
  return having("art").length > 0 || (isNamed ? known > 0 : known > 1 && known > columns.length / 3);
}

function namesIn({ grid }: SheetPlan): Set<string> {
  return new Set(grid.rows.flatMap((row) => cellAt(row, grid.key)?.text.trim().toLowerCase() ?? []));
}

/** How many of one sheet's headings another has too, from 0 to 1. */
function shareOfHeadings(one: SheetPlan, other: SheetPlan): number {
  const headings = one.columns.map(({ top }) => top.text).filter((text) => text !== "");
  const shared = headings.filter((text) => other.columns.some(({ top }) => sameWords(top.text, text)));
  return headings.length > 1 ? shared.length / headings.length : 0;
}

function hasCounts({ named }: SheetPlan): boolean {
  return named.get("count") !== "none";
}

/** A sheet of icons or keywords has no counts, and its first words are those that other sheets use. */
function isLookedUp(plan: SheetPlan, others: SheetPlan[]): boolean {
  if (hasCounts(plan)) return false;
  // One card may well name another, so a sheet that has text must be named by the others' headings.
  const hasText = plan.columns.some(({ role }) => ["text", "flavour", "cost"].includes(role));
  const used = others.flatMap(({ columns }) =>
    columns.flatMap(({ top, role, cells }) => [top.text, ...(role === "name" || hasText ? [] : cells)]),
  );
  const words = new Set(used.map((text) => text.toLowerCase()));
  const names = (plan.columns.find(({ role }) => role === "name") ?? plan.columns[0])?.cells ?? [];
  const distinct = [...new Set(names.map((name) => name.toLowerCase()))];
  return (
    distinct.length === names.length &&
    distinct.filter((name) => words.has(name)).length > Math.max(2, 0.4 * names.length)
  );
}

/** The sheets whose names have a lower version number than another's with much the same headings. */
function olderVersions(plans: SheetPlan[]): SheetPlan[] {
  const versionOf = ({ grid }: SheetPlan): number[] =>
    VERSION.exec(grid.file.sheet ?? "")?.[1]
      ?.split(".")
      .map(Number) ?? [];
  const isBefore = (one: number[], other: number[]): boolean => {
    const at = other.findIndex((part, index) => part !== (one[index] ?? 0));
    return one.length > 0 && at >= 0 && (one[at] ?? 0) < (other[at] ?? 0);
  };
  return plans.filter((plan) =>
    plans.some((other) => isBefore(versionOf(plan), versionOf(other)) && shareOfHeadings(plan, other) > 0.4),
  );
}

/** Why each sheet that seems to hold no cards of its own is left out, in words that follow its name. */
export function sheetsWithoutCards(plans: readonly SheetPlan[]): Map<SheetPlan, string> {
  const reasons = new Map<SheetPlan, string>();
  const isCalledOtherwise = (plan: SheetPlan): boolean => {
    const words = wordsOfHeading(plan.sheet.file.sheet ?? "");
    const isOther = words.some((word) => NOT_OF_CARDS.has(word)) && !words.includes("cards");
    return isOther || words.some((word) => PUT_ASIDE.test(word));
  };
  const sure = plans.filter((plan) => looksLikeCards(plan) && !isCalledOtherwise(plan));
  const kept = plans.filter(
    (plan) =>
      sure.includes(plan) ||
      (!isCalledOtherwise(plan) &&
        plan.grid.rows.length > 0 &&
        sure.some((other) => shareOfHeadings(plan, other) === 1)),
  );
  // Some sheet must hold the cards.
  if (kept.length === 0)
    kept.push(
      ...[plans.find(looksLikeCards) ?? plans.find((plan) => !isCalledOtherwise(plan)) ?? plans[0] ?? []].flat(),
    );
  for (const plan of plans) if (!kept.includes(plan)) reasons.set(plan, "does not look like cards");
  for (const plan of olderVersions(kept)) reasons.set(plan, "is of an earlier version");
  // Of two sheets that list the same cards, the one with their counts is the deck, or else the first.
  const seen = new Map<string, SheetPlan>();
  for (const plan of kept
    .filter((each) => !reasons.has(each))
    .toSorted((a, b) => Number(hasCounts(b)) - Number(hasCounts(a)))) {
    const names = [...namesIn(plan)];
    const repeated = names.flatMap((name) => seen.get(name) ?? []);
    if (repeated.length > 2 && repeated.length > 0.6 * names.length)
      reasons.set(plan, `repeats the cards of ${repeated[0]?.sheet.file.sheet}`);
    else if (
      plan !== kept[0] &&
      isLookedUp(
        plan,
        kept.filter((other) => other !== plan),
      )
    )
      reasons.set(plan, "lists words that the cards use");
    else for (const name of names) seen.set(name, plan);
  }
  return reasons;
}
