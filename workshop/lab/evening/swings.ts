import { maxIndex, mean, range } from "d3-array";
import { counted, RulesError } from "../../../dsl/source.ts";
import { percent, wholePercent } from "../../format/figures.ts";
import type { Course } from "../../simulation/collectors/forecasts.ts";
import { estimateOf, rateOf } from "../../simulation/statistics/intervals.ts";
import type { Block } from "../report/blocks.ts";
import { gameToWatch, type SectionContext, WEIGHT } from "../report/section.ts";
import { percentile } from "./lengths.ts";
import { contendersIn, DECIDED, type Race, raceOf } from "./race.ts";
import { allowance, collectAt, type Measured, Sample, within } from "./sample.ts";

const PLAYOUTS = 32;
/** In a game of the usual length. */
const FORECASTS = 9;
const GAMES = { fewest: 60, most: 400 };
const WORTH_IN_TRAININGS = 2;
const BATCH = 10;
/**
 * A leader runs away if the game is decided within this part of it. That is a flaw in surely more than `share` of games,
 * unless they have fewer decisions for each player than `decisions`. A sum of like rounds is decided so soon in 7%.
 */
const RUNAWAY = { part: 1 / 3, share: 0.3, decisions: 4 };
/** One who wins this share of all games has no need to run away. */
const FOREGONE = 0.75;
/** The most by which a band of estimates may be off, on average. */
const MOST_MISCALIBRATION = 0.1;
const BANDS = [0, 0.1, 0.35, 0.65, DECIDED.reached];

export interface Band {
  from: number;
  /** The average estimate, and how often that contender won. */
  said: number;
  won: number;
  /** How many games had an estimate in it. */
  games: number;
}

/** The estimates, held against how the games really ended, which had no part in making them. */
export function calibrationOf(races: readonly Race[]): Band[] {
  const claims = races.flatMap(({ index, moments, winners }) =>
    moments
      .slice(0, -1)
      .flatMap(({ chances }) => chances.map((said, at) => ({ index, said, won: winners.includes(at) }))),
  );
  return BANDS.flatMap((from, band) => {
    const own = claims.filter(({ said }) => said >= from && said < (BANDS[band + 1] ?? Infinity));
    const [said, won] = [mean(own, (each) => each.said), mean(own, (each) => Number(each.won))];
    return said === undefined ? [] : [{ from, said, won: won!, games: new Set(own.map(({ index }) => index)).size }];
  });
}

export function isOff({ said, won, games }: Band): boolean {
  const { low, high } = rateOf(won * games, games);
  return said < low - MOST_MISCALIBRATION || said > high + MOST_MISCALIBRATION;
}

function partDecided({ decided, decisions }: Race): number {
  return decided.after / Math.max(1, decisions);
}

/** Whether the favourite at some part of the game went on to win. */
function isWonFrom(part: number, { moments, decisions, winners }: Race): boolean {
  return winners.includes(maxIndex(moments.findLast(({ after }) => after <= part * decisions)!.chances));
}

function swingsInWords(context: SectionContext, sample: Sample<Race>, bands: readonly Band[]): Block[] {
  const { games } = sample;
  const comeback = games.find(({ isComeback }) => isComeback);
  const share = (test: (race: Race) => boolean): string => wholePercent(sample.rate(test).share);
  const usual = percentile(games.map(partDecided), 0.5);
  const decided =
    usual === 1
      ? "A usual game is open until its last few decisions"
      : usual === 0
        ? "A usual game is in effect decided before anyone has chosen anything"
        : `A usual game is in effect decided about ${wholePercent(Math.floor(10 * usual) / 10 || usual)} of the way through`;
  const tenths = range(10).map((tenth) => tenth / 10);
  return [
    {
      is: "sentence",
      text: `${decided}. The favourite at half way wins ${share((race) => isWonFrom(0.5, race))} of games.`,
    },
    {
      is: "sentence",
      text: `The lead changes hands in ${share(({ leadChanges }) => leadChanges > 0)} of games, ${mean(games, ({ leadChanges }) => leadChanges)!.toFixed(1)} times a game on average. In ${share(({ isComeback }) => isComeback)}, the winner comes back from far behind.`,
      record: comeback && gameToWatch(context, context.practised.seating, comeback.index),
    },
    {
      is: "lines",
      title: "When games are decided",
      across: "share of the game played",
      unit: "share",
      ticks: tenths.map(wholePercent),
      lines: Object.entries({
        "the favourite goes on to win": isWonFrom,
        "the game is decided": (part: number, race: Race) => partDecided(race) <= part,
      }).map(([name, test]) => ({
        name,
        points: tenths.map((part) => estimateOf(sample.rate((race) => test(part, race)))),
      })),
      isDetail: true,
    },
    {
      is: "table",
      title: `How true the estimate of winning was, in ${counted(games.length, "game")}`,
      heading: ["estimate", "on average", "really won"],
      rows: bands.map(({ from, said, won }) => [`from ${wholePercent(from)}`, percent(said), percent(won)]),
      isDetail: true,
    },
  ];
}

function notJudged(reason: string, blocks: Block[] = []): Measured {
  return { findings: [], unjudged: [{ check: "runaway", reason }], blocks };
}

function runaway(context: SectionContext, sample: Sample<Race>, z: number, blocks: Block[]): Measured {
  const { seating, decisions, hasLearnt } = context.practised;
  if (decisions < RUNAWAY.decisions * seating.players) return { findings: [], unjudged: [], blocks };
  const contested = sample.byTraining().filter((own) => {
    const openings = own.map(({ moments }) => moments[0]!.chances);
    return [...openings[0]!.keys()].every((at) => mean(openings, (chances) => chances[at])! < FOREGONE);
  });
  if (2 * contested.length < sample.byTraining().length)
    return notJudged("Most games end the same way whatever happens early on, so there is no lead to win.", blocks);
  const open = new Sample(contested.flat(), hasLearnt);
  const isRunaway = (race: Race): boolean => partDecided(race) <= RUNAWAY.part;
  if (!open.isSurelyOver(RUNAWAY.share, isRunaway, z)) {
    const { share, of } = open.rate(isRunaway);
    const reason = `${wholePercent(share)} of games were decided in their first third, but ${counted(of, "game")} are too few to be sure.`;
    return share > RUNAWAY.share ? notJudged(reason, blocks) : { findings: [], unjudged: [], blocks };
  }
  const figure = open.rate(isRunaway);
  const isDealt = 2 * open.games.filter(({ decided }) => decided.after === 0).length > figure.count;
  if (isDealt && context.game.rules.aim)
    return notJudged("The deal mostly says who wins, but players play for the `aim`, which it may not settle.", blocks);
  const finding = {
    check: "runaway" as const,
    subject: "runaway-leader",
    message: `There is a runaway leader: whoever ${isDealt ? "is dealt the lead" : "gets ahead early"} stays ahead, and the others play on with no hope.`,
    evidence: `${wholePercent(figure.share)} of ${counted(figure.of, "game")} between practised players are in effect decided in their first third. The favourite at that point wins ${wholePercent(open.rate((race) => isWonFrom(RUNAWAY.part, race)).share)}.`,
    figure,
    weight: WEIGHT.hurts + (WEIGHT.spoils - WEIGHT.hurts) * figure.share,
    record: gameToWatch(context, seating, open.games.find(isRunaway)!.index),
  };
  return { findings: [finding], unjudged: [], blocks };
}

async function coursesOf(context: SectionContext): Promise<Course[]> {
  const { seating, decisions } = context.practised;
  const stride = Math.max(1, Math.round(decisions / FORECASTS));
  const perGame = (PLAYOUTS * decisions * (decisions / stride + 1)) / 2;
  const games = within(allowance(context, WORTH_IN_TRAININGS) / Math.max(1, perGame), GAMES);
  const spec = { seed: ~seating.seed, stride, playouts: PLAYOUTS };
  const [collected] = await collectAt(context, [seating], { forecasts: spec }, games, "Following the lead", BATCH);
  return collected!.forecasts;
}

/** Comebacks, changes of the lead, and when a game is in effect decided. */
export async function swings(context: SectionContext, z: number): Promise<Measured> {
  const { seating, hasLearnt } = context.practised;
  let courses: Course[];
  try {
    courses = await coursesOf(context);
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return notJudged(`The rules went wrong in a game that was played on: ${error.diagnostics[0]?.message}.`);
  }
  const ends = courses.map(({ end }) => end);
  const contenders = contendersIn(context.game.rules, seating.players, ends);
  const sample = new Sample(
    courses.map((course) => raceOf(course, contenders)),
    hasLearnt,
  );
  const bands = calibrationOf(sample.games);
  const off = bands.find(isOff);
  if (off)
    return notJudged(
      `The estimate of winning is poor: those whom it gave ${wholePercent(off.said)} won ${wholePercent(off.won)}.`,
    );
  return runaway(context, sample, z, swingsInWords(context, sample, bands));
}
