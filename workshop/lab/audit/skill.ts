import { counted } from "../../../dsl/wording.ts";
import { rulePlace } from "../../../interpreter/trace.ts";
import { shareOf, Z } from "../../intervals.ts";
import { amount, botsInWords, percent } from "../../wording.ts";
import { measure } from "../measure.ts";
import type { Finding } from "./checks.ts";
import { type Case, figureOf, type Opinion, strictZ } from "./findings.ts";

/** Smaller differences are not worth saying: points of a share, and a part of an average. */
const WORTH_SAYING = { share: 0.05, mean: 0.1 };
/** With fewer games, an average's interval cannot be trusted. */
const FEWEST_FOR_A_MEAN = 30;

/** Figures on which the audit's own bots and a rival disagree. */
export async function disagreements(given: Case, rival: string, games: number): Promise<Opinion> {
  const { game, rules, seating, scan } = given;
  const experiments = [
    { ...seating, rules, games: scan.games },
    { ...seating, rules, games, bots: [rival] },
  ];
  const [usual, other] = await measure(given, experiments, `Playing with ${rival} bots`);
  const [plain, skilled] = [usual?.figures, other?.figures];
  if (!plain || !skilled) {
    const reason = `The rules failed with ${rival} bots: ${(other?.error ?? usual?.error)?.message}.`;
    return { findings: [], unjudged: [{ check: "skill", reason }] };
  }
  const { outcomes, metrics } = game.rules;
  const z = strictZ(2 * (outcomes.length + seating.players + metrics.length));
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
  const ofShares = shares.flatMap(({ id, what, place, was, is }, at): Finding[] => {
    const isRetold = shares.slice(0, at).some((each) => each.was.count === was.count && each.is.count === is.count);
    if (isRetold || Math.abs(is.share - was.share) < WORTH_SAYING.share) return [];
    if (surprise(is.count, games, shareOf(was.count, plain.games, z)) < (z * z) / 2) return [];
    const message = `${what} ${is.share > was.share ? "more" : "less"} often with ${rival} bots.`;
    return [
      {
        check: "skill",
        subject: id,
        message,
        evidence: against(percent(was.share), percent(is.share)),
        figure: figureOf(is.count, games),
        place,
      },
    ];
  });
  const ofMeans = (games < FEWEST_FOR_A_MEAN ? [] : metrics).flatMap(({ id, span }): Finding[] => {
    const [was, is] = [plain.metrics[id]!, skilled.metrics[id]!];
    const [error, rivalError] = [(was.high - was.mean) / Z, (is.high - is.mean) / Z];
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
  const blur = Math.round(Math.min(100, (50 * z) / Math.sqrt(games)));
  const reason = `A share could differ by up to ${blur} points and not show in ${counted(games, "game")} with ${rival} bots${games < FEWEST_FOR_A_MEAN && metrics.length > 0 ? `, and averages need ${FEWEST_FOR_A_MEAN}` : ""}.`;
  return {
    findings: [...ofShares, ...ofMeans],
    unjudged: blur > 100 * WORTH_SAYING.share ? [{ check: "skill", reason }] : [],
  };
}

/** By Chernoff's bound, which holds for a handful of games too: a count this far outside the range has a chance below e to minus this. */
function surprise(count: number, games: number, { low, high }: { low: number; high: number }): number {
  const share = count / games;
  const nearest = Math.min(high, Math.max(low, share));
  const term = (seen: number, expected: number): number => (seen === 0 ? 0 : seen * Math.log(seen / expected));
  return games * (term(share, nearest) + term(1 - share, 1 - nearest));
}
