import { capitalised, counted, quotedList } from "../../../dsl/source.ts";
import { rulePlace } from "../../../interpreter/view.ts";
import { amount, percent } from "../../format/figures.ts";
import { learningNotesFor } from "../../simulation/figures/learning.ts";
import { botsInWords } from "../../simulation/figures/wording.ts";
import {
  canTell,
  estimateOf,
  type Interval,
  type Mean,
  rateOf,
  type Share,
  shareOf,
  Z,
} from "../../simulation/statistics/intervals.ts";
import { disagree } from "../../simulation/statistics/spread.ts";
import { measure } from "../experiments/measure.ts";
import { strictZ } from "../report/section.ts";
import type { Sighting } from "./checks.ts";
import { type AuditContext, type CheckResult, cannotJudge, FALSE_ALARMS } from "./findings.ts";

/** Smaller differences are not worth saying: points of a share, and a part of an average. */
const WORTH_SAYING = { share: 0.05, mean: 0.1 };
/** With fewer games, an average's interval cannot be trusted. */
const FEWEST_FOR_A_MEAN = 30;

/** The standard error of an average, on the side that faces another. Games that were all alike show none. */
function errorOf(figure: Mean, other: Mean): number {
  return canTell(figure) ? (other.mean > figure.mean ? figure.high - figure.mean : figure.mean - figure.low) / Z : 0;
}

/** The most that two figures may differ by, going by their intervals. */
function widestGap(a: Interval, b: Interval): number {
  return Math.max(a.high - b.low, b.high - a.low);
}

/** Figures on which the audit's own bots and a rival disagree. */
export async function disagreements(context: AuditContext, rival: string, games: number): Promise<CheckResult> {
  const { game, rules, seating, measured } = context;
  const { players, seed } = seating;
  const [other] = await measure(
    context,
    [{ players, seed, rules, games, bots: [rival] }],
    `Playing with ${rival} bots`,
  );
  const [plain, skilled] = [measured.figures, other?.figures];
  if (!plain || !skilled) {
    const reason = `The rules failed with ${botsInWords(plain ? [rival] : seating.bots)}: ${(measured.error ?? other?.error)?.message}.`;
    return cannotJudge(["skill"], reason);
  }
  const { outcomes, metrics } = game.rules;
  const z = strictZ(2 * (outcomes.length + seating.players + metrics.length), FALSE_ALARMS);
  const against = (was: string, is: string): string =>
    `${is} in ${counted(games, "game")} with ${rival} bots, against ${was} with ${botsInWords(seating.bots)}.`;
  const shares = [
    ...outcomes.map(({ id, span }) => ({
      id,
      what: `The outcome \`${id}\` comes`,
      place: rulePlace(span),
      was: plain.outcomes[id]!,
      is: skilled.outcomes[id]!,
    })),
    ...plain.seats.map((was, seat) => ({
      id: `seat-${seat}`,
      what: `Player ${seat + 1} wins`,
      place: undefined,
      was,
      is: skilled.seats[seat]!,
    })),
  ];
  // Only the intervals know how trainings differ.
  const isLearnt = (plain.learning ?? skilled.learning) !== undefined;
  const isApart = (was: Share, is: Share): boolean =>
    (!isLearnt || disagree([was, is].map(estimateOf), 0)) &&
    Math.abs(is.share - was.share) >= WORTH_SAYING.share &&
    surprise(is.count, games, shareOf(was.count, plain.games, z)) >= (z * z) / 2;
  const ofShares = shares.flatMap(({ id, what, place, was, is }, at): Sighting[] => {
    const isRetold = shares.slice(0, at).some((each) => each.was.count === was.count && each.is.count === is.count);
    if (isRetold || !isApart(was, is)) return [];
    const message = `${what} ${is.share > was.share ? "more" : "less"} often with ${rival} bots.`;
    return [
      {
        check: "skill",
        subject: id,
        message,
        evidence: against(percent(was.share), percent(is.share)),
        figure: skilled.learning ? { of: games, ...is } : rateOf(is.count, games),
        place,
      },
    ];
  });
  const ofMeans = (games < FEWEST_FOR_A_MEAN ? [] : metrics).flatMap(({ id, span }): Sighting[] => {
    const [was, is] = [plain.metrics[id]!, skilled.metrics[id]!];
    const [error, rivalError] = [errorOf(was, is), errorOf(is, was)];
    // A few games may by luck be too much alike, so they are taken to vary at least as the many do.
    const noise = z * Math.hypot(error, Math.max(rivalError, error * Math.sqrt(plain.games / games)));
    if (Math.abs(is.mean - was.mean) <= Math.max(noise, WORTH_SAYING.mean * Math.abs(was.mean))) return [];
    const message = `The average of \`${id}\` is ${is.mean > was.mean ? "higher" : "lower"} with ${rival} bots.`;
    return [
      {
        check: "skill",
        subject: id,
        message,
        evidence: against(amount(was.mean), amount(is.mean)),
        figure: { of: games, ...is },
        place: rulePlace(span),
      },
    ];
  });
  const findings = [...ofShares, ...ofMeans];
  const alike = shares.filter(({ was, is }) => !isApart(was, is));
  const blur = Math.max(z / 2 / Math.sqrt(games), ...alike.map(({ was, is }) => widestGap(was, is)));
  const vague = metrics
    .map(({ id }) => id)
    .filter((id) => {
      const [was, is] = [plain.metrics[id]!, skilled.metrics[id]!];
      if (ofMeans.some(({ subject }) => subject === id)) return false;
      if (games < FEWEST_FOR_A_MEAN) return true;
      return canTell(was) && canTell(is)
        ? widestGap(was, is) > WORTH_SAYING.mean * Math.abs(was.mean)
        : was.mean !== is.mean;
    });
  const doubts = [
    ...(blur > WORTH_SAYING.share
      ? [`a share could differ by up to ${Math.ceil(100 * Math.min(1, blur))} points`]
      : []),
    ...(vague.length > 0 ? [`the average of ${quotedList(vague, "or")} could differ by a tenth`] : []),
  ];
  const reason = `${capitalised(doubts.join(", or "))} and not show in ${counted(games, "game")} with ${rival} bots.`;
  const reasons = [...(doubts.length > 0 ? [reason] : []), ...learningNotesFor("The rival", skilled.learning)];
  return { findings, unjudged: reasons.length > 0 ? [{ check: "skill", reason: reasons.join(" ") }] : [] };
}

/** By Chernoff's bound, which holds for a handful of games too: a count this far outside the range has a chance below e to minus this. */
function surprise(count: number, games: number, { low, high }: Interval): number {
  const share = count / games;
  const nearest = Math.min(high, Math.max(low, share));
  const term = (seen: number, expected: number): number => (seen === 0 ? 0 : seen * Math.log(seen / expected));
  return games * (term(share, nearest) + term(1 - share, 1 - nearest));
}
