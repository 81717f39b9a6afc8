import { UsageError } from "../../../../dsl/source.ts";
import type { Game } from "../../../../interpreter/game.ts";
import { FACT } from "../features/catalogues.ts";
import { type Feature, WEIGHTS } from "../features/model.ts";
import { Actor } from "../play/actor.ts";
import { type Ban, type Policy, packed, weightsOf } from "../play/policy.ts";
import { Syllabus } from "../play/syllabus.ts";
import { grow } from "./growth.ts";
import { Practice, seedOf } from "./practice.ts";
import { SETTINGS } from "./settings.ts";
import {
  type Course,
  CURVE_POINTS,
  LEARNING_STRENGTH,
  type Learnt,
  type Partner,
  shareDone,
  type Training,
} from "./training.ts";
import { spreadOf, Trials } from "./trials.ts";

/** About a fifth of a second. */
export const SLICE = 150e6;

const PILOT = { games: 200, work: 20e6 };
const LEAST_PATIENCE = 1000;
/** The shares of the budget at which features are looked for. */
const SURVEYS_AT = [0, 0.03, 0.06, 0.09, 0.12, 0.16, 0.2, 0.25, 0.3, 0.36, 0.42, 0.5];
const MOST_SURVEY_WORK = 400e6;
const AVERAGED_COPIES = 40;
const MEASURING = { share: 0.004, lastShare: 0.015, mostWork: 200e6, fewestGames: 24 };

/** How a training may differ from self-play from nothing. */
export interface Conditions {
  /** One for each seat. By default all are the learner. */
  partners?: Partner[];
  bans?: Ban[];
}

function firstFeatures(syllabus: Syllabus): Record<string, Feature[]> {
  const ofChoices = syllabus.program.game.choices.map(({ id }): [string, Feature[]] => [id, [[FACT.option]]]);
  return Object.fromEntries([...ofChoices, ["me", [[]]]]);
}

/** `from` may be of slightly different rules, or of another number of players. What comes of it then depends on it too. */
export function beginTraining(
  game: Game,
  course: Course,
  from?: Policy,
  { partners, bans = [] }: Conditions = {},
): Training {
  const { players, strength } = course;
  const syllabus = Syllabus.of(game, players);
  const { aim, limits, outcomes } = game.rules;
  if (partners && (partners.length !== players || !partners.includes("learner")))
    throw new UsageError(`name a partner for each of the ${players} seats, with the learner among them`);
  const [pilot, aims] = [new Trials(syllabus), [] as number[]];
  let [games, longest] = [0, 0];
  for (; games < PILOT.games && pilot.at.work < PILOT.work; games++) {
    const before = pilot.decisions;
    aims.push(pilot.play(0, games, games % players, false));
    longest = Math.max(longest, pilot.decisions - before);
  }
  const { mean, deviation } = spreadOf(aims);
  const decisionsPerGame = pilot.decisions / games;
  const usual = Math.min(SETTINGS.mostBudget, SETTINGS.budget * Math.sqrt(decisionsPerGame));
  return {
    course: { ...course },
    partners: partners ?? Array<Partner>(players).fill("learner"),
    policy: {
      features: { ...firstFeatures(syllabus), ...from?.features },
      aim: aim ? { centre: mean, scale: 2 * deviation || 1 } : { centre: 0, scale: 1 },
      patience: Math.min(Math.floor(limits.decisions / 2 / players), Math.max(LEAST_PATIENCE, 4 * longest)),
      bans,
    },
    weights: from ? weightsOf(from).slice() : new Float32Array(WEIGHTS),
    squares: new Float32Array(WEIGHTS),
    sums: new Float32Array(WEIGHTS),
    averaged: 0,
    isResumed: from !== undefined,
    decisionsPerGame,
    budget: Math.ceil((usual * strength) / LEARNING_STRENGTH.usual) + 1,
    spent: 0,
    surveys: from ? SURVEYS_AT.length - 2 : 0,
    games: 0,
    decisions: 0,
    endings: outcomes.map(() => 0),
    curve: [],
  };
}

function policyOf({ policy, weights, sums, averaged }: Training): Policy {
  return { ...policy, weights: averaged > 0 ? packed(sums, 1 / averaged) : packed(weights) };
}

function playBatch(practice: Practice, training: Training): void {
  const { firstEntropy, lastEntropy, averagedFrom } = SETTINGS;
  const left = training.isResumed ? 0 : Math.max(0, 1 - training.spent / training.budget / averagedFrom);
  const perSeat = Math.max(1, training.decisionsPerGame / training.course.players);
  practice.entropy = (lastEntropy + (firstEntropy - lastEntropy) * left * left) / Math.sqrt(perSeat);
  const before = practice.at.work;
  practice.batch(training.budget / 200);
  training.spent += practice.at.work - before;
}

function runSurvey(practice: Practice, training: Training): void {
  const work = Math.min(MOST_SURVEY_WORK, SETTINGS.surveyShare * training.budget);
  practice.samples = new Map();
  practice.at.work = 0;
  for (const until = training.spent + 0.6 * work; training.spent < until; ) playBatch(practice, training);
  grow(training, practice.critic, practice.samples, 0.4 * work);
  training.surveys++;
}

function addToAverage(training: Training): void {
  const { sums, weights } = training;
  for (let cell = 0; cell < WEIGHTS; cell++) sums[cell]! += weights[cell]!;
  training.averaged++;
}

function addCurvePoint(syllabus: Syllabus, training: Training): void {
  const { players, game } = syllabus.program;
  const isLast = training.curve.length === CURVE_POINTS - 1;
  const policy = policyOf(training);
  const trials = new Trials(syllabus, new Actor(syllabus, policy, weightsOf(policy)));
  const work = Math.min(MEASURING.mostWork, training.budget * (isLast ? MEASURING.lastShare : MEASURING.share));
  const gains: number[] = [];
  for (
    let index = 0;
    trials.at.work < work || (index < MEASURING.fewestGames && trials.at.work < MEASURING.mostWork);
    index++
  ) {
    const [learnt, random] = [true, false].map((isActor) =>
      trials.play(seedOf(training, 1), index, index % players, isActor),
    );
    gains.push(learnt! - random!);
  }
  const { mean, deviation } = spreadOf(gains);
  const ended = Math.max(
    1,
    training.endings.reduce((sum, count) => sum + count, 0),
  );
  training.curve.push({
    share: (training.curve.length + 1) / CURVE_POINTS,
    games: training.games,
    gain: mean,
    error: deviation / Math.sqrt(Math.max(1, gains.length)),
    outcomes: Object.fromEntries(game.outcomes.map(({ id }, outcome) => [id, training.endings[outcome]! / ended])),
  });
  training.endings.fill(0);
}

/** Goes on for about so much work, or to the end. It changes the training, and gives it back. How it is sliced makes no difference. */
export function train(game: Game, training: Training, work = SLICE): Training {
  const syllabus = Syllabus.of(game, training.course.players);
  const until = training.spent + work;
  let practice = new Practice(syllabus, training);
  do {
    if (shareDone(training) === 1) break;
    const share = training.spent / training.budget;
    const { averagedFrom } = SETTINGS;
    if (
      training.averaged <= AVERAGED_COPIES &&
      share >= averagedFrom + ((1 - averagedFrom) * training.averaged) / AVERAGED_COPIES
    ) {
      addToAverage(training);
    } else if (share >= (training.curve.length + 1) / CURVE_POINTS) {
      addCurvePoint(syllabus, training);
    } else if (share >= (SURVEYS_AT[training.surveys] ?? Infinity)) {
      runSurvey(practice, training);
      practice = new Practice(syllabus, training);
    } else {
      playBatch(practice, training);
    }
  } while (training.spent < until);
  return training;
}

/** What has been learnt so far. */
export function learntFrom(training: Training): Learnt {
  const { games, decisions, curve } = training;
  const [earlier, last] = [curve.slice(-5, -2), curve.at(-1)];
  const before = spreadOf(earlier.map(({ gain }) => gain)).mean;
  const error = last
    ? Math.sqrt(last.error * last.error + spreadOf(earlier.map((point) => point.error * point.error)).mean / 3)
    : 0;
  return {
    policy: policyOf(training),
    games,
    decisions,
    curve: [...curve],
    isImproving:
      shareDone(training) < 1 || (last !== undefined && last.gain - before > Math.max(3 * error, 0.1 * last.gain)),
    beatsRandom: last !== undefined && last.gain > 2 * last.error,
  };
}
