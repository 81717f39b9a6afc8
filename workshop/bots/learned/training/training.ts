import type { Policy } from "../play/policy.ts";

/** How many independent trainings are made by default. */
export const TRAININGS = 4;

/** A strength is a training's budget, in per cent of the usual. */
export const LEARNING_STRENGTH = { usual: 100, most: 10_000 } as const;

/** With the rules, all that a training depends on. */
export interface Course {
  players: number;
  seed: number;
  /** Which of the independent trainings it is. */
  index: number;
  strength: number;
}

/** Who a seat is in training: the learner, a random player, or one who keeps to a policy. */
export type Partner = "learner" | "random" | Policy;

export interface CurvePoint {
  /** Of the budget. */
  share: number;
  games: number;
  /** How much more of the aim one learnt seat gets among random ones than a random one would, and the standard error of that. */
  gain: number;
  error: number;
  /** The share of each outcome in the games that were played for practice since the last point. */
  outcomes: Record<string, number>;
}

/** A training in progress, as plain data. Any thread can go on with it, to the same end. */
export interface Training {
  course: Course;
  /** One for each seat. */
  partners: Partner[];
  policy: Omit<Policy, "weights">;
  weights: Float32Array;
  /** For each weight, the sum of the squares of its gradients. */
  squares: Float32Array;
  /** For each of the policy's weights, how much of it is only a guess that it will go on moving as it lately has. */
  leads: Float32Array;
  /** The sum of `averaged` copies of the weights. */
  sums: Float32Array;
  averaged: number;
  /** Whether it went on from another, and so does not start with wide exploring. */
  isResumed: boolean;
  /** In random play. */
  decisionsPerGame: number;
  length: "short" | "long";
  workPerDecision: number;
  budget: number;
  spent: number;
  surveys: number;
  games: number;
  decisions: number;
  /** By outcome, since the last point of the curve. */
  endings: number[];
  curve: CurvePoint[];
}

export interface Learnt {
  policy: Policy;
  games: number;
  decisions: number;
  curve: CurvePoint[];
  /** Whether it was still clearly gaining on random play near the end. */
  isImproving: boolean;
  beatsRandom: boolean;
}

export const CURVE_POINTS = 10;

/** It is 1 only when the training is over. */
export function shareDone({ spent, budget, curve }: Training): number {
  return curve.length === CURVE_POINTS ? 1 : Math.min(0.999, spent / budget);
}
