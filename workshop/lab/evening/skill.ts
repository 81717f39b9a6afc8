import { mean, range, sum } from "d3-array";
import { type CheckedGame, sidesOf } from "../../../dsl/model.ts";
import { counted } from "../../../dsl/source.ts";
import { AMOUNT, amount, PERCENT, percent, wholePercent } from "../../format/figures.ts";
import { firstAim, type Totals } from "../../simulation/collectors/tally.ts";
import { botsInWords } from "../../simulation/figures/wording.ts";
import { Z } from "../../simulation/statistics/intervals.ts";
import { withSpread } from "../../simulation/statistics/spread.ts";
import { gameToWatch, type Remark, type SectionContext, type TrainedSeating, WEIGHT } from "../report/section.ts";
import { allowance, collectAt, type Measured, within } from "./sample.ts";

const GAMES = { fewest: 2_000, most: 24_000 };
const WORTH_IN_TRAININGS = 0.4;
/** An edge of less than this many standard deviations of a game's result is none. Between two players, it is 3 points. */
const NO_EDGE = 0.06;
/** The second opinion. It plays as many games as `steps` allow, counting each decision that it imagines. */
const SEARCH = { bot: "search:20", iterations: 20, steps: 2_000_000, fewest: 20, most: 200 };

/** What one seat got on average, with each seat taking its turn at being that one. It is wins, or else the aim. */
interface Takings {
  games: number;
  mean: number;
  /** Of a single game's result. */
  variance: number;
}

interface Edge {
  /** What the odd one out got, and what a player like the rest gets. */
  own: Takings;
  usual: Takings;
  gain: number;
  error: number;
}

export interface Skill extends Measured {
  /** Whether the trainings, taken together, surely beat random play. */
  hasEdge: boolean;
}

function takingsOf({ game, random }: SectionContext, bySeat: readonly Totals[]): Takings {
  const first = firstAim(game.program(random.seating.players));
  const moments = bySeat.map(({ games, seats, sums, squares }, seat) => {
    const [total, squared] = game.rules.aim ? [sums[first + seat], squares[first + seat]] : [seats[seat], seats[seat]];
    const average = Number(total) / games;
    return { average, variance: Number(squared) / games - average ** 2 };
  });
  return {
    games: sum(bySeat, ({ games }) => games),
    mean: mean(moments, ({ average }) => average)!,
    variance: mean(moments, ({ variance }) => variance)!,
  };
}

function edgeOver(usual: Takings, own: Takings): Edge {
  // A few games may by luck be too much alike.
  const variance = Math.max(own.variance, usual.variance);
  const error = Math.sqrt(variance / own.games + usual.variance / usual.games);
  return { own, usual, gain: own.mean - usual.mean, error };
}

/** A table for each seat, with `odd` in that seat and `rest` in the others. */
function tablesOf(seating: TrainedSeating, odd: string, rest: string): TrainedSeating[] {
  const seats = range(seating.players);
  return seats.map((seat) => ({ ...seating, bots: seats.map((each) => (each === seat ? odd : rest)) }));
}

/** Plays in all about so many games, with `odd` among random bots. */
async function amongNovices(
  context: SectionContext,
  seating: TrainedSeating,
  odd: string,
  games: number,
): Promise<{ all: Takings; byTraining: Takings[] }> {
  const tables = tablesOf(seating, odd, "random");
  const each = Math.ceil(games / tables.length);
  const bySeat = await collectAt(context, tables, { tally: true }, each, "Weighing skill against luck");
  const totals = (training?: number): Totals[] =>
    bySeat.map((own) => (training === undefined ? own : own.trainings![training]!).tally);
  return {
    all: takingsOf(context, totals()),
    byTraining: range(bySeat[0]!.trainings?.length ?? 0).map((training) => takingsOf(context, totals(training))),
  };
}

function hasSecretSides(game: CheckedGame): boolean {
  const secrets = [...game.variables, ...game.zones].filter(({ seenBy }) => seenBy === "owner");
  const sides = sidesOf(game);
  return sides.length > 1 && sides.some(({ key }) => secrets.some(({ id }) => key.includes(` ${id}(`)));
}

/** Why the bots' failure to learn may be their own, and not the game's. */
async function doubtOfLuck(context: SectionContext, usual: Takings, games: number): Promise<string | undefined> {
  const { game, random, written } = context;
  if (hasSecretSides(game.rules)) return "a game of secret sides may turn on talk, and no bot talks";
  const stepsPerGame = (SEARCH.iterations * random.decisions ** 2) / (2 * random.seating.players);
  const searches = Math.min(SEARCH.most, Math.floor(SEARCH.steps / Math.max(1, stepsPerGame)));
  if (searches < SEARCH.fewest) return "games are too long to ask a search bot for a second opinion";
  const others = [...written.map(({ seating }) => [seating.bots[0]!, games] as const), [SEARCH.bot, searches] as const];
  for (const [bot, count] of others) {
    const { gain, error } = edgeOver(usual, (await amongNovices(context, random.seating, bot, count)).all);
    if (gain > Math.max(Z * error, NO_EDGE * Math.sqrt(usual.variance)))
      return `${botsInWords([bot])} do, so choices count`;
  }
  return undefined;
}

function skillInWords({ game, random }: SectionContext, { own, usual, gain, error }: Edge, z: number): Remark {
  const { players } = random.seating;
  const who = players > 1 ? `A practised player against ${players > 2 ? "novices" : "a novice"}` : "A practised player";
  const size = gain / Math.sqrt(Math.max(usual.variance, own.variance));
  const verdict =
    gain <= z * error
      ? "Practice gave no edge that could be told from luck."
      : size < 0.2
        ? "Skill counts for a little, and luck for much more."
        : size < 0.6
          ? "Skill and luck both count."
          : "Skill counts for a great deal.";
  const figures = game.rules.aim
    ? `ends with ${amount(own.mean)} on average, where a novice ends with ${amount(usual.mean)}`
    : `wins ${wholePercent(own.mean)} of games, where a novice wins ${wholePercent(usual.mean)}`;
  return { message: verdict, evidence: `${who} ${figures}. A novice chooses at random.` };
}

/** How much a practised player gains among novices. If that is surely nothing, and no other bot gains, the game is pure luck. */
export async function skillAgainstLuck(context: SectionContext, z: number): Promise<Skill> {
  const { game, random, practised } = context;
  const games = within(allowance(context, WORTH_IN_TRAININGS) / Math.max(1, random.decisions), {
    ...GAMES,
    // It takes many games to show that there is no edge.
    ...(practised.hasLearnt.includes(false) && {
      fewest: Math.min(GAMES.most, 2_000_000 / Math.max(1, random.decisions)),
    }),
  });
  const { all: usual } = await amongNovices(context, random.seating, "random", games);
  const { all, byTraining } = await amongNovices(context, practised.seating, practised.seating.bots[0]!, games);
  const edge = edgeOver(usual, all);
  const { gain, error } = edge;
  const summary = skillInWords(context, edge, z);
  const measured: Skill = { findings: [], unjudged: [], blocks: [], summary, hasEdge: gain > z * error };
  const unjudged = (reason: string): Skill => ({ ...measured, unjudged: [{ check: "luck", reason }] });
  const slight = NO_EDGE * Math.sqrt(usual.variance);
  const edges = byTraining.map((own) => edgeOver(usual, own));
  if (measured.hasEdge || edges.some((each) => each.gain - z * each.error > slight)) return measured;
  if (usual.variance === 0) return unjudged("Every game ends the same way, whoever plays.");
  const [format, unit] = game.rules.aim ? [AMOUNT, ""] : [PERCENT, " points"];
  const most = `${format.change(gain + z * error)}${unit}`;
  if (gain + z * error > slight)
    return unjudged(`Practice gave no clear edge, but one of ${most} could have been missed.`);
  const doubt = await doubtOfLuck(context, usual, games);
  if (doubt) return unjudged(`The learnt bots play no better than random ones, but ${doubt}.`);
  const parts = byTraining.map((own) => ({ total: (own.mean - usual.mean) * own.games, of: own.games }));
  const figures = game.rules.aim
    ? `ended with ${amount(all.mean)} on average, and one who chose at random with ${amount(usual.mean)}`
    : `won ${percent(all.mean)}, and one who chose at random ${percent(usual.mean)}`;
  const finding = {
    check: "luck" as const,
    subject: "luck",
    message: "The game is pure luck: a player who has practised does no better than one who chooses at random.",
    evidence: `In ${counted(all.games, "game")} against random players, a practised one ${figures}. The edge is at most ${most}, and a search bot found none either.`,
    figure: { of: all.games, ...withSpread({ mean: gain, low: gain - Z * error, high: gain + Z * error }, parts) },
    weight: WEIGHT.spoils,
    record: gameToWatch(context, practised.seating, 0),
  };
  return { findings: [finding], unjudged: [], blocks: [], hasEdge: false };
}
