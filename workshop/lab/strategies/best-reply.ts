import { mean, range } from "d3-array";
import { counted, RulesError } from "../../../dsl/source.ts";
import { LEARNED, trainingCount } from "../../bots/trainings.ts";
import { trainingsFor } from "../../simulation/scheduler/trainings.ts";
import { gainInWords, gainOf, levelInWords, resultInWords, scaleOf, seatsTried } from "../habits/gains.ts";
import { collectAll, gamesFor } from "../habits/sample.ts";
import type { Remark, SectionContext } from "../report/section.ts";

/** Of a whole training, for each seat that is tried. */
const SHARE_OF_TRAINING = 0.2;
const DECISIONS_MEASURED = 1_000_000;
/** Of the difference between winning and losing. */
const SLIGHT = 0.03;

/** One seat goes on learning against each training, which stands still. What it gains is measured in fresh games. */
export async function bestReply(context: SectionContext): Promise<Remark> {
  const { game, rules, practised } = context;
  const { seating } = practised;
  const [seats, [usual = ""]] = [seatsTried(seating.players), seating.bots];
  const requests = seats.map((seat) => ({
    ...seating,
    game,
    rules,
    from: seating.trainings,
    count: trainingCount(seating.trainings),
    adapting: { share: SHARE_OF_TRAINING, learners: [seat] },
  }));
  const replies = await trainingsFor(context, requests, "Training a best reply");
  // Seats are told apart by their bots' names, so the reply goes by that of some other strength.
  const replier = `${LEARNED}:${practised.strength === 1 ? 2 : 1}`;
  const jobs = seats.flatMap((seat, at) => {
    const reply = replies[at];
    if (reply instanceof RulesError) throw reply;
    const job = { ...seating, rules, collect: { aims: seat } };
    const bots = range(seating.players).map((each) => (each === seat ? replier : usual));
    return [job, { ...job, bots, trainings: { ...seating.trainings, [replier]: reply![usual]! } }];
  });
  const size = { games: gamesFor(practised, DECISIONS_MEASURED), decisions: practised.decisions };
  const aims = (await collectAll(context, jobs, size, "Trying the best reply")).map((each) => each.aims);
  const [before = [], after = []] = [0, 1].map((side) => aims.filter((_, at) => at % 2 === side).flat());
  const gain = gainOf(
    after.map((aim, at) => aim - before[at]!),
    after.map((_, at) => at % trainingCount(seating.trainings)),
  );
  const slight = SLIGHT * scaleOf(practised);
  const message =
    gain.low > 0 && gain.mean >= slight
      ? "A player who studies the practised table can beat it, so better players may get other figures."
      : gain.high < 2 * slight
        ? "A player who studies the practised table finds little to exploit."
        : "Whether a player who studies the practised table can beat it is unclear.";
  const where = seats.length < seating.players ? "in the first and the last seat" : "in each seat";
  return {
    message,
    evidence: `A best reply, trained ${where}, ${resultInWords(game, mean(after)!)} against the usual ${levelInWords(game, mean(before)!)}: ${gainInWords(game, gain)} in ${counted(gain.of, "game")}.`,
  };
}
