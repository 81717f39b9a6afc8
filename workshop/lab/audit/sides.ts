import { sum } from "d3-array";
import { sidesOf } from "../../../dsl/model.ts";
import { counted } from "../../../dsl/source.ts";
import { rulePlace } from "../../../interpreter/view.ts";
import { percent } from "../../format/figures.ts";
import type { Ending } from "../../simulation/collectors/endings.ts";
import { type Rate, rateOf } from "../../simulation/statistics/intervals.ts";
import { SHARES, withSpread } from "../../simulation/statistics/spread.ts";
import { strictZ, WEIGHT } from "../report/section.ts";
import type { Sighting } from "./checks.ts";
import { type AuditContext, type CheckResult, FALSE_ALARMS, partsOf } from "./findings.ts";

/** "Hardly ever" is under this share of the games, and under this part of an even share. It must surely be under `surely` of one. */
const HARDLY = { share: 0.1, part: 1 / 3, surely: 1 / 2 };

/** Sides that hardly ever win. One whose seats are always the same is left to the check of seats. */
export function weakSides({ game, scan }: AuditContext): CheckResult {
  const { endings } = scan;
  const sides = sidesOf(game.rules);
  const won = sides.map(({ outcomes }) => endings.filter(({ outcome }) => outcomes.includes(outcome)));
  const isSeated = (games: readonly Ending[]): boolean => games.every(({ winners }) => winners === games[0]!.winners);
  if (sides.length < 2 || won.every(isSeated)) return {};
  const rateAt = (at: number, z?: number): Rate =>
    withSpread(
      rateOf(won[at]!.length, endings.length, endings.length, z),
      partsOf(scan, endings, ({ outcome }) => Number(sides[at]!.outcomes.includes(outcome))),
      SHARES,
    );
  // Games that nobody wins are no side's loss to another.
  const even = Math.min(1, sum(won, ({ length }) => length) / endings.length) / sides.length;
  const limit = Math.min(HARDLY.share, HARDLY.part * even);
  const z = strictZ(sides.length, FALSE_ALARMS);
  const isWeak = (at: number): boolean => rateAt(at).share < limit && rateAt(at, z).high < HARDLY.surely * even;
  const best = won.findIndex(({ length }) => won.every((other) => other.length <= length));
  const findings = sides.flatMap(({ id, outcomes }, at): Sighting[] => {
    if (!isWeak(at)) return [];
    const figure = rateAt(at);
    return [
      {
        check: "side",
        subject: `side-${id}`,
        message: `The side \`${id}\` ${figure.count > 0 ? "hardly ever" : "never"} wins.`,
        evidence: `${percent(figure.share)} of ${counted(endings.length, "game")}, against ${percent(rateAt(best).share)} for \`${sides[best]!.id}\`.`,
        figure,
        weight: WEIGHT.spoils - 10 * (figure.share / limit),
        place: rulePlace(game.rules.outcomes[outcomes[0]!]!.span),
        example: won[best]![0]?.index,
      },
    ];
  });
  const open = sides.filter((_, at) => !isWeak(at) && rateAt(at).low < limit);
  const unjudged = open.map(({ id }) => {
    const { low, high } = rateAt(sides.findIndex((side) => side.id === id));
    return {
      check: "side" as const,
      reason: `\`${id}\` may win anything from ${percent(low)} to ${percent(high)} of games.`,
    };
  });
  return { findings, unjudged };
}
