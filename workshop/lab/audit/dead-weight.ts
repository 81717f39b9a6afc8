import { sum } from "d3-array";
import { counted, quotedList } from "../../../dsl/source.ts";
import { rulePlace } from "../../../interpreter/view.ts";
import { percent } from "../../format/figures.ts";
import { type BoxedCard, boxedCardsOf } from "../../simulation/collectors/card-use.ts";
import type { Figures } from "../../simulation/figures/figures.ts";
import { rateOf } from "../../simulation/statistics/intervals.ts";
import { allKnobs, rulesWith } from "../experiments/knobs.ts";
import { measureSome } from "../experiments/measure.ts";
import { WEIGHT } from "../report/section.ts";
import type { Check, Sighting } from "./checks.ts";
import {
  type AuditContext,
  type CheckResult,
  cannotJudge,
  FEWEST_FOR_NEVER,
  type Scan,
  stoppedBefore,
} from "./findings.ts";

const MOST_COUNTS = 8;
const SOME_FAILED = cannotJudge(["count"], "Some games failed.");

function never({ scan: { games }, seating }: AuditContext): Pick<Sighting, "evidence" | "figure"> {
  const figure = rateOf(0, games);
  const evidence = `In none of ${counted(games, "game")} with ${counted(seating.players, "player")}, so in under ${percent(Math.max(0.0001, figure.high))}.`;
  return { evidence, figure };
}

function unreached(context: AuditContext): Sighting[] {
  const { game, scan } = context;
  const happened = new Set(scan.endings.map(({ outcome }) => outcome));
  const outcomes = game.rules.outcomes.map(({ id, span }, at) => ({
    is: "outcome",
    id,
    place: rulePlace(span),
    isReached: happened.has(at),
  }));
  return [...scan.coverage, ...outcomes]
    .filter(({ isReached }) => !isReached)
    .map(({ is, id, place }) => ({
      check: "unreached",
      subject: id,
      message: `The ${is} \`${id}\` is never reached.`,
      place,
      ...never(context),
    }));
}

/** Cards of a kind that players choose among are used by being offered, and others by leaving an unseen pile. */
function unusable(context: AuditContext, boxed: readonly BoxedCard[]): Sighting[] {
  const { wasOffered, fewest } = context.scan.cardUse;
  return [...new Set(boxed.map(({ card }) => card.kind))].flatMap((kind): Sighting[] => {
    const own = [...boxed.entries()].filter(([, { card }]) => card.kind === kind);
    const isChosen = context.game.rules.choices.some(
      ({ type, blind }) => type.is === "item" && type.kind === kind && !blind,
    );
    const idle = own.filter(([at, { copies, home }]) =>
      isChosen ? !wasOffered[at] : fewest[at] === copies && home?.zone.seenBy === "nobody",
    );
    const [first] = idle;
    // A kind that nothing moves is there to be looked up.
    if (!first || (!isChosen && idle.length === own.length)) return [];
    const ids = idle.map(([, { card }]) => card.id);
    const fate = isChosen ? "offered to any player" : `taken from \`${first[1].home?.zone.id}\``;
    const message = `${quotedList(ids, "and")} ${ids.length > 1 ? "are" : "is"} never ${fate}.`;
    return [
      { check: "unusable", subject: ids.join(" "), message, place: rulePlace(first[1].card.span), ...never(context) },
    ];
  });
}

/** What the games came to, without the intervals, which allow for all that the rules could give. */
function countsIn(figures: Figures): string {
  const means = Object.values(figures.metrics)
    .concat(Object.values(figures.scoring ?? {}))
    .map(({ mean }) => mean);
  return JSON.stringify([figures.outcomes, figures.seats, figures.labels, means]);
}

/** A card that never runs low is played again with its spare copies taken out, to see whether any figure moves at all. */
async function idleCounts(context: AuditContext, boxed: readonly BoxedCard[]): Promise<CheckResult> {
  const { game, rules, seating, scan, measured } = context;
  const spare = boxed.flatMap(({ card, copies, home }, at) => {
    const needed = copies - scan.cardUse.fewest[at]! + 1;
    // Every copy in a shuffled pile changes the odds of the next draw.
    return home && !game.rules.shuffled.has(home.zone) && needed < copies && needed > 1
      ? [{ card, copies, needed }]
      : [];
  });
  if (spare.length === 0) return {};
  if (!measured.figures) return SOME_FAILED;
  if (seating.trainings)
    return cannotJudge(
      ["count"],
      "Learnt bots play differently once a count changes, whether it matters or not. Random ones can tell.",
    );
  const knobs = allKnobs(rules, seating.players);
  const suspects = spare.slice(0, MOST_COUNTS).flatMap((each) => {
    const knob = knobs.find(
      ({ id, cell }) => id === `cards.${each.card.kind.id}.${each.card.id}.count` && !cell.overriddenBy,
    );
    return knob ? [{ ...each, rules: rulesWith(rules, [{ knob, value: each.needed }]) }] : [];
  });
  const experiments = suspects.map((each) => ({ ...seating, rules: each.rules, games: scan.games }));
  const results = await measureSome(context, experiments, "Taking out spare cards");
  if (results.includes(undefined)) return stoppedBefore("count");
  const findings = suspects
    .filter((_, at) => results[at]?.figures && countsIn(results[at].figures) === countsIn(measured.figures))
    .map(
      ({ card, copies, needed }): Sighting => ({
        check: "count",
        subject: card.id,
        message: `\`${card.id}\` never runs out, so its count of ${copies} does not matter.`,
        evidence: `With ${needed} copies, ${counted(scan.games, "game")} with ${counted(seating.players, "player")} give exactly the same figures.`,
        figure: rateOf(0, scan.games),
        weight: WEIGHT.trifle,
        place: rulePlace(card.span),
      }),
    );
  const left = spare.slice(MOST_COUNTS).map(({ card }) => card.id);
  const reason = `${quotedList(left, "and")} never ran out either, and only ${MOST_COUNTS} counts are tried.`;
  return { findings, unjudged: left.length > 0 ? [{ check: "count", reason }] : [] };
}

/** As if the games of all these tables had been played at the first. */
function usedAtAny([first, ...others]: readonly [AuditContext, ...AuditContext[]]): Pick<Scan, "coverage" | "cardUse"> {
  const scans = [first, ...others].map(({ scan }) => scan);
  const { coverage, cardUse } = first.scan;
  return {
    coverage: coverage.map((point, at) => ({
      ...point,
      isReached: scans.some((scan) => scan.coverage[at]!.isReached),
    })),
    cardUse: {
      wasOffered: cardUse.wasOffered.map((_, at) => scans.some((scan) => scan.cardUse.wasOffered[at])),
      fewest: cardUse.fewest.map((_, at) => Math.min(...scans.map((scan) => scan.cardUse.fewest[at]!))),
    },
  };
}

export const DEAD_WEIGHT: readonly Check[] = ["unusable", "unreached", "count"];

/** The cards, rules and outcomes that none of these tables comes to. It plays no game. */
export function neverMet(tables: readonly [AuditContext, ...AuditContext[]]): Sighting[] {
  const [first] = tables;
  const endings = tables.flatMap(({ scan }) => scan.endings);
  const games = sum(tables, ({ scan }) => scan.games);
  const context = { ...first, scan: { ...first.scan, ...usedAtAny(tables), endings, games } };
  return [...unusable(context, boxedCardsOf(first.game.program(first.seating.players))), ...unreached(context)];
}

/** What the game has, and none of these tables uses. Counts are tried at the first. */
export async function deadWeight(tables: readonly [AuditContext, ...AuditContext[]]): Promise<CheckResult> {
  const [first] = tables;
  if (first.scan.endings.length < FEWEST_FOR_NEVER)
    return cannotJudge(DEAD_WEIGHT, `It takes ${FEWEST_FOR_NEVER} finished games to say "never".`);
  const boxed = boxedCardsOf(first.game.program(first.seating.players));
  const context = { ...first, scan: { ...first.scan, ...usedAtAny(tables) } };
  const counts = first.scan.failures.length > 0 ? SOME_FAILED : await idleCounts(context, boxed);
  return { ...counts, findings: [...neverMet(tables), ...(counts.findings ?? [])] };
}
