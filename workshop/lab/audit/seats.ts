import { callsIn } from "../../../dsl/model.ts";
import { counted } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { type RulePlace, rulePlace } from "../../../interpreter/view.ts";
import { percent } from "../../format/figures.ts";
import { rateOf, Z } from "../../simulation/statistics/intervals.ts";
import { shareChange } from "../../simulation/statistics/paired-intervals.ts";
import { SHARES, spreadOf, withSpread } from "../../simulation/statistics/spread.ts";
import { strictZ, WEIGHT } from "../report/section.ts";
import type { Sighting } from "./checks.ts";
import { type AuditContext, type CheckResult, cannotJudge, FALSE_ALARMS, partsOf } from "./findings.ts";

/** A smaller gap between two seats is not worth a designer's time, however certain. */
const WORTH_SAYING = 0.04;
/** The chance of confirming by luck what other players have shown. */
const SECOND_OPINION = 0.05;

/** The order of turns is settled in `play`. */
function playPlace({ rules }: Game): RulePlace | undefined {
  const play = callsIn(rules.main).find(({ id }) => id === "play");
  return play && rulePlace(play.span);
}

/** Compares the luckiest seat with the unluckiest, game by game, allowing for their being picked out of all the pairs. A seat that other players have `known` to be favoured was not picked out here. */
export function seatAdvantage(
  { game, scan, seating: { players, bots } }: AuditContext,
  known: readonly Sighting[] = [],
): CheckResult {
  const { endings } = scan;
  if (players < 2) return {};
  if (new Set(bots).size > 1) return cannotJudge(["seat"], "The seats have different bots.");
  const games = endings.length;
  const wins = Array.from(
    { length: players },
    (_, seat) => endings.filter(({ winners }) => winners & (1 << seat)).length,
  );
  const [most, fewest] = [Math.max(...wins), Math.min(...wins)];
  const [best, worst] = [wins.indexOf(most), wins.lastIndexOf(fewest)];
  const differing = endings.filter(({ winners }) => ((winners >> best) ^ (winners >> worst)) & 1);
  const isKnown = known.some(({ subject }) => subject === `seat-${best}`);
  const z = isKnown ? strictZ(players - 1, SECOND_OPINION) : strictZ(players * (players - 1), FALSE_ALARMS);
  const spread = spreadOf(partsOf(scan, endings, ({ winners }) => ((winners >> best) & 1) - ((winners >> worst) & 1)));
  const noise = Math.max((z * Math.sqrt(Math.max(1, differing.length))) / games, (z / Z) * spread);
  const gap = (most - fewest) / games;
  const gained = (differing.length + most - fewest) / 2;
  if (gap <= noise || gap < WORTH_SAYING) {
    const largest = Math.max(noise, spread && gap + spread, shareChange(gained, differing.length - gained, games).high);
    const reason = `A gap of up to ${Math.ceil(100 * Math.min(1, largest))} points between two seats might not show in ${counted(games, "game")}.`;
    return largest > WORTH_SAYING ? cannotJudge(["seat"], reason) : {};
  }
  return {
    findings: [
      {
        check: "seat",
        subject: `seat-${best}`,
        message: `Player ${best + 1} has an advantage over player ${worst + 1}.`,
        evidence: `They win ${percent(most / games)} and ${percent(fewest / games)} of ${counted(games, "game")}.`,
        figure: withSpread(
          rateOf(most, games),
          partsOf(scan, endings, ({ winners }) => (winners >> best) & 1),
          SHARES,
        ),
        brief: `${percent(most / games)} against ${percent(fewest / games)}`,
        weight: Math.min(WEIGHT.spoils, WEIGHT.hurts - 15 + 100 * gap),
        place: playPlace(game),
        example: differing.find(({ winners }) => winners & (1 << best))?.index,
      },
    ],
  };
}
