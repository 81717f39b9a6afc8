import type { Choice } from "../../../../dsl/model.ts";
import { UsageError } from "../../../../dsl/source.ts";
import type { Game } from "../../../../interpreter/game.ts";
import { ME } from "../features/catalogue.ts";
import { FACT } from "../features/catalogues.ts";
import { type Feature, WEIGHTS } from "../features/model.ts";
import { nameAt } from "../features/variables.ts";
import { type Ban, type Policy, packed, weightsOf } from "../play/policy.ts";
import { OWN_PART } from "../play/syllabus.ts";
import { grow } from "./growth.ts";
import { beatsRandom, curvePointOf, isImproving, pilotOf } from "./measures.ts";
import { Practice } from "./practice.ts";
import { Sampler } from "./sampler.ts";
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

/** About a fifth of a second. */
export const SLICE = 150e6;

const LEAST_PATIENCE = 1000;
const SURVEYS = { most: 40, ofLongGame: 2, resumed: 2, until: 0.6 };
/** What has been learnt already is not moved by whole steps. */
const INHERITED_SQUARES = 10;
const AVERAGED_COPIES = 32;

/** How a training may differ from plain self-play. */
export interface Conditions {
  /** One for each seat. By default all are the learner. */
  partners?: Partner[];
  /** They bind the learner's seats, and stay with its policy. */
  bans?: Ban[];
}

/** Each option by itself, and with who one secretly is. */
function firstFeatures({ rules }: Game): Record<string, Feature[]> {
  const role = rules.variables.find(
    ({ seenBy, per, type }) => seenBy === "owner" && per.length === 1 && type.is === "item",
  );
  const features = [[FACT.option], ...(role ? [[nameAt(role, [ME]), FACT.option]] : [])];
  const isOfPlayers = ({ type }: Choice): boolean => type.is === "player";
  const ofChoices = rules.choices.map((choice): [string, Feature[]] => [
    choice.id,
    features.slice(0, isOfPlayers(choice) ? 1 : 2),
  ]);
  return Object.fromEntries([...ofChoices, [OWN_PART, [[]]]]);
}

/** It leaves half of the game's limit for random play to end it in, unless a random game itself is longer than that. */
function patienceIn({ rules }: Game, players: number, longest: number): number {
  const room = Math.floor(rules.limits.decisions / 2 / players);
  return Math.max(longest, Math.min(room, Math.max(LEAST_PATIENCE, 4 * longest)));
}

/**
 * `from` may be of slightly different rules, or of another number of players. What comes of the training then depends
 * on it too. Here and in `train`, rules that go wrong throw a PlayError.
 */
export function beginTraining(
  game: Game,
  course: Course,
  from?: Policy,
  { partners, bans = [] }: Conditions = {},
): Training {
  const { players, strength } = course;
  const { aim, outcomes } = game.rules;
  if (partners && (partners.length !== players || !partners.includes("learner")))
    throw new UsageError(`name a partner for each of the ${players} seats, with the learner among them`);
  const pilot = pilotOf(game, course);
  const usual = Math.min(SETTINGS.mostBudget, SETTINGS.budget * Math.sqrt(pilot.decisionsPerGame));
  return {
    course: { ...course },
    partners: partners ?? Array<Partner>(players).fill("learner"),
    policy: {
      features: { ...firstFeatures(game), ...from?.features },
      aim: aim ? { centre: pilot.aim.mean, scale: 2 * pilot.aim.deviation || 1 } : { centre: 0, scale: 1 },
      patience: patienceIn(game, players, pilot.longest),
      bans,
    },
    weights: from ? weightsOf(from).slice() : new Float32Array(WEIGHTS),
    squares: from ? weightsOf(from).map((weight) => (weight === 0 ? 0 : INHERITED_SQUARES)) : new Float32Array(WEIGHTS),
    leads: new Float32Array(WEIGHTS / 2),
    sums: new Float32Array(WEIGHTS),
    averaged: 0,
    isResumed: from !== undefined,
    decisionsPerGame: pilot.decisionsPerGame,
    length: pilot.decisionsPerGame / players > SETTINGS.longGame ? "long" : "short",
    workPerDecision: pilot.workPerDecision,
    budget: Math.ceil((usual * strength) / LEARNING_STRENGTH.usual) + 1,
    spent: 0,
    surveys: 0,
    games: 0,
    decisions: 0,
    endings: outcomes.map(() => 0),
    curve: [],
  };
}

function policyOf({ policy, weights, sums, averaged }: Training): Policy {
  return { ...policy, weights: averaged > 0 ? packed(sums, 1 / averaged) : packed(weights) };
}

/** Each decision counts for less in a long game, and so must the worth of mixing it. */
function playBatch(practice: Practice, training: Training): void {
  const { firstEntropy, lastEntropy, averagedFrom } = SETTINGS;
  const left = training.isResumed ? 0 : Math.max(0, 1 - training.spent / training.budget / averagedFrom);
  const { players } = training.course;
  const length = Math.max(1, training.decisionsPerGame / players);
  practice.entropy = lastEntropy / length + (firstEntropy * left * left) / Math.sqrt(length);
  practice.batch(players > 2 || training.spent < SETTINGS.mixedUntil * training.budget ? SETTINGS.mixedGames : 0);
}

function workOfSurvey({ budget }: Training): number {
  return Math.min(SETTINGS.mostSurveyWork, SETTINGS.surveyShare * budget);
}

/** Surveys come thickest at the start. A training that goes on from another has only a few. */
function isSurveyDue(training: Training): boolean {
  const { surveys, spent, budget, isResumed } = training;
  const affordable = Math.floor((SETTINGS.surveysShare * budget) / workOfSurvey(training) + 0.5);
  const count = isResumed
    ? SURVEYS.resumed
    : Math.min(SURVEYS.most, affordable + (training.length === "long" ? SURVEYS.ofLongGame : 0));
  const along = (surveys + Number(isResumed)) / count;
  return surveys < count && spent / budget >= SURVEYS.until * along * (0.7 + 0.3 * along);
}

/** In a long game the policy can learn little but what the critic has, so every other survey is mostly for the critic. */
function runSurvey(practice: Practice, training: Training): void {
  const work = workOfSurvey(training);
  const { surveys, length } = training;
  const lambdas = SETTINGS.surveyLambdas[length];
  const lambda = lambdas[surveys % lambdas.length]!;
  const isShortSighted = length === "long" && surveys % 2 === 1;
  const forCritic = isShortSighted ? 0 : SETTINGS.forCritic[length];
  practice.sampler = new Sampler(practice.at, { lambda, isShortSighted, forCritic });
  for (const until = training.spent + work / 2; training.spent < until; ) playBatch(practice, training);
  grow(training, practice.critic, practice.sampler.samples, work / 2);
  training.surveys++;
}

function addToAverage(training: Training): void {
  const { sums, weights } = training;
  for (let cell = 0; cell < WEIGHTS; cell++) sums[cell]! += weights[cell]!;
  training.averaged++;
}

function isCopyDue({ averaged, spent, budget }: Training): boolean {
  const left = ((1 - SETTINGS.averagedFrom) * (AVERAGED_COPIES - averaged - 1)) / AVERAGED_COPIES;
  return averaged < AVERAGED_COPIES && spent / budget >= 1 - left;
}

/** Goes on for about so much work, or to the end. It changes the training, and gives it back. How it is sliced makes no difference. */
export function train(game: Game, training: Training, work = SLICE): Training {
  const [start, { budget, curve }] = [training.spent, training];
  let practice = new Practice(game, training);
  while (shareDone(training) < 1 && training.spent - start < work) {
    const share = training.spent / budget;
    if (isCopyDue(training)) {
      addToAverage(training);
    } else if (share >= (curve.length + 1) / CURVE_POINTS) {
      curve.push(curvePointOf(game, training, policyOf(training)));
      training.endings.fill(0);
    } else if (isSurveyDue(training)) {
      // A survey cannot be cut short, so it gets a slice to itself.
      if (training.spent > start && work < Infinity) break;
      runSurvey(practice, training);
      practice = new Practice(game, training);
    } else {
      playBatch(practice, training);
    }
  }
  return training;
}

/** What has been learnt so far. */
export function learntFrom(training: Training): Learnt {
  const { games, decisions, curve } = training;
  return {
    policy: policyOf(training),
    games,
    decisions,
    curve: [...curve],
    isImproving: isImproving(training),
    beatsRandom: beatsRandom(training),
  };
}
