import { deviation, mean, sum } from "d3-array";
import { Engine, STOP } from "../../../../interpreter/engine.ts";
import type { Game } from "../../../../interpreter/game.ts";
import { aimOf, HEAD } from "../../../../interpreter/runtime.ts";
import { Actor } from "../play/actor.ts";
import { type Policy, weightsOf } from "../play/policy.ts";
import { Syllabus } from "../play/syllabus.ts";
import { Luck } from "../play/table.ts";
import { Dealer, seedOf } from "./dealer.ts";
import { WORK } from "./settings.ts";
import { type Course, CURVE_POINTS, type CurvePoint, shareDone, type Training } from "./training.ts";

const PILOT = { games: 200, work: 20e6, steppedGames: 3, steppedPicks: 300, steps: 300_000 };
const TRIALS = { share: 0.004, lastShare: 0.015, mostWork: 200e6, fewestGames: 24 };

/** What random play shows of a game. */
export interface Pilot {
  workPerDecision: number;
  decisionsPerGame: number;
  longest: number;
  aim: { mean: number; deviation: number };
}

/** Only the reference interpreter counts steps exactly, and a little of it is enough. */
function stepsPerDecision(game: Game, players: number, seed: number): number {
  const [engine, luck] = [new Engine(game.program(players), "reference"), new Luck(players)];
  let [steps, decisions] = [0, 0];
  const decide = (seat: number, options: number): number => {
    steps += game.rules.limits.steps - engine.state[HEAD.budget]!;
    return ++decisions < PILOT.steppedPicks && steps < PILOT.steps ? luck.ofSeat(seat, options) : STOP;
  };
  for (let index = 0, isOver = true; isOver && index < PILOT.steppedGames; index++) {
    luck.begin(seed, index);
    isOver = engine.play({ decide, chance: (size) => luck.ofChance(size) });
  }
  return steps / Math.max(1, decisions);
}

export function pilotOf(game: Game, course: Course): Pilot {
  const [{ players }, seed] = [course, seedOf({ ...course, seed: 0, index: 0 }, "trials")];
  // A fault is met here first, where it gets a record.
  const first = new Dealer(game, players, 0);
  for (let index = 0; index < PILOT.steppedGames; index++) first.play(seed, index);
  const workPerDecision = WORK.decision + Math.ceil(WORK.ruleStep * stepsPerDecision(game, players, seed));
  const [dealer, aims] = [new Dealer(game, players, workPerDecision), [] as number[]];
  let longest = 0;
  for (let index = 0; index < PILOT.games && dealer.at.work < PILOT.work; index++) {
    const before = dealer.decisions;
    dealer.play(seed, index);
    aims.push(aimOf(dealer.engine, index % players));
    longest = Math.max(longest, dealer.decisions - before);
  }
  const aim = { mean: mean(aims) ?? 0, deviation: deviation(aims) ?? 0 };
  return { workPerDecision, decisionsPerGame: dealer.decisions / aims.length, longest, aim };
}

/** Plays the policy in one seat among random ones, and the same deals with nobody but random ones. */
export function curvePointOf(game: Game, training: Training, policy: Policy): CurvePoint {
  const { course, curve, budget, endings, partners } = training;
  const [dealer, seed] = [new Dealer(game, course.players, training.workPerDecision), seedOf(course, "trials")];
  const actor = new Actor(Syllabus.of(game, course.players), policy, weightsOf(policy));
  const learners = [...partners.keys()].filter((seat) => partners[seat] === "learner");
  const aimWith = (player: Actor | undefined, index: number): number => {
    const seat = learners[index % learners.length]!;
    dealer.seats.fill(undefined)[seat] = player;
    dealer.play(seed, index);
    return aimOf(dealer.engine, seat);
  };
  const work = Math.min(
    TRIALS.mostWork,
    budget * (curve.length === CURVE_POINTS - 1 ? TRIALS.lastShare : TRIALS.share),
  );
  const gains: number[] = [];
  while (dealer.at.work < (gains.length < TRIALS.fewestGames ? TRIALS.mostWork : work))
    gains.push(aimWith(actor, gains.length) - aimWith(undefined, gains.length));
  return {
    share: (curve.length + 1) / CURVE_POINTS,
    games: training.games,
    gain: mean(gains) ?? 0,
    error: (deviation(gains) ?? Math.abs(gains[0] ?? 0)) / Math.sqrt(gains.length),
    outcomes: Object.fromEntries(
      game.rules.outcomes.map(({ id }, outcome) => [id, endings[outcome]! / Math.max(1, sum(endings))]),
    ),
  };
}

/** Whether the last point of the curve is clearly above those from just past half way, by a tenth of all that was gained. */
export function isImproving(training: Training): boolean {
  const [earlier, last] = [training.curve.slice(-5, -2), training.curve.at(-1)];
  if (!last || shareDone(training) < 1) return true;
  const variance = last.error * last.error + (mean(earlier, ({ error }) => error * error) ?? 0) / earlier.length;
  return last.gain - (mean(earlier, ({ gain }) => gain) ?? 0) > Math.max(3 * Math.sqrt(variance), 0.1 * last.gain);
}

export function beatsRandom({ curve }: Training): boolean {
  const last = curve.at(-1);
  return last !== undefined && last.gain > 2.5 * last.error;
}
