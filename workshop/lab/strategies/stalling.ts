import { greatest, median, sum } from "d3-array";
import { counted } from "../../../dsl/source.ts";
import { rulePlace } from "../../../interpreter/view.ts";
import { wholePercent } from "../../format/figures.ts";
import type { NotedGame } from "../../simulation/collectors/decisions.ts";
import { isPassive } from "../../simulation/decisions/moves.ts";
import { rateOf } from "../../simulation/statistics/intervals.ts";
import { type Occasion, occasionsAt, pooled, rateOfUse, usagesOf } from "../habits/habits.ts";
import { moveInWords } from "../habits/wording.ts";
import { gameToWatch, strictZ, WEIGHT } from "../report/section.ts";
import { CHECKS, type Study, type Verdicts } from "./trials.ts";

/** A game drags if it is this many times as long as random players' are on average, and no shorter than this for each seat. */
const DRAGS = { times: 2, decisions: 5 };
/** Of a training's games. */
const OFTEN = 0.25;
/** Of a training's decisions. */
const MOSTLY_PASSING = 0.5;

/**
 * Skill may well make a game longer. It is stalling if the long games then go undecided, unlike random players', or if
 * they are spent passing.
 */
export function stalling(study: Study): Verdicts {
  const { sample, random, practised, falseAlarms, game } = study;
  const { players } = practised.seating;
  const z = strictZ(sample.trainings, falseAlarms / Object.keys(CHECKS).length);
  const occasions = sample.choices.flatMap((choice) => occasionsAt(sample, choice));
  const usageIn = (occasion: Occasion, trainings: readonly number[]): ReturnType<typeof pooled> =>
    pooled(usagesOf(sample, occasion).filter(({ training }) => trainings.includes(training)));
  const drags = ({ decisions }: NotedGame): boolean =>
    decisions >= Math.max(DRAGS.times * random.decisions, DRAGS.decisions * players);
  const gamesOf = (trainings: readonly number[]): NotedGame[] =>
    sample.games.filter((_, index) => trainings.includes(index % sample.trainings));
  const isUndecided = ({ winners, outcome }: NotedGame): boolean =>
    players > 1 && winners === 0 && random.figures.outcomes[game.rules.outcomes[outcome]!.id]!.share < OFTEN / 2;
  const isPassing = (training: number): boolean => {
    const passes = sample.choices.flatMap((choice) =>
      sample
        .rowsOf(choice)
        .filter((row) => sample.trainingOf(choice, row) === training)
        .map((row) => choice.moves.some((move, at) => isPassive(move) && choice.isMade(row, at))),
    );
    return sum(passes, Number) > MOSTLY_PASSING * passes.length;
  };
  const stalled = sample.skilled.map((training) => {
    const games = gamesOf([training]);
    const long = games.filter(drags);
    const own = long.length > 0 && isPassing(training) ? long : long.filter(isUndecided);
    return rateOf(own.length, games.length, games.length, z).low >= OFTEN ? own : [];
  });
  const trainings = sample.skilled.filter((_, at) => stalled[at]!.length > 0);
  const favourite = greatest(trainings.length > 0 ? occasions : [], (occasion) => {
    const { made, expected } = usageIn(occasion, trainings);
    return made - expected;
  });
  if (!favourite) return { findings: [], unjudged: [] };
  const [games, usage] = [stalled.flat(), usageIn(favourite, trainings)];
  const figure = rateOf(games.length, gamesOf(trainings).length);
  const where =
    trainings.length < sample.skilled.length ? `In ${trainings.length} of ${sample.skilled.length} trainings, ` : "";
  const finding = {
    check: "stalling" as const,
    subject: favourite.choice.moves[favourite.move]!.code,
    message: `Stalling pays: practised players ${moveInWords(sample, favourite, "plain")} again and again, and the game drags on.`,
    evidence: `${where}${wholePercent(figure.share)} of their games drag, to about ${counted(Math.round(median(games, ({ decisions }) => decisions)!), "decision")} against ${Math.round(random.decisions)} in random play, and nobody wins ${wholePercent(games.filter(({ winners }) => winners === 0).length / games.length)} of those. They make that move ${wholePercent(rateOfUse(usage))} of the time.`,
    figure,
    weight: WEIGHT.spoils - 5,
    place: rulePlace(favourite.choice.choice.span),
    record: gameToWatch(study, practised.seating, sample.games.indexOf(games[0]!)),
  };
  return { findings: [finding], unjudged: [] };
}
