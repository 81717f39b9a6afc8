import type { Feature } from "../features/model.ts";

/** Changes whenever the same course would give another bot, or a stored one would be read differently. */
export const LEARNING_METHOD = 6;

/** An option that a seat may not take while it has any other. */
export interface Ban {
  seat: number;
  /** A card's, row's or word's id, a number, or `seat-0`. */
  option: string;
  /** The id of a choice. Without one, it holds at every choice. */
  choice?: string;
}

/** What a bot has learnt, as plain data. All of it goes by names, so it can be tried on slightly different rules. */
export interface Policy {
  /** By the id of each choice, and of each part of a position that the estimate of the aim is made of. */
  features: Record<string, Feature[]>;
  /** In units of `WEIGHT_UNIT`. */
  weights: Int16Array;
  /** Where an aim is declared, it is learnt less `centre` and over `scale`. */
  aim: { centre: number; scale: number };
  /** After so many decisions in one game a seat plays at random, so that a game that random play ends is sure to end. */
  patience: number;
  bans: Ban[];
}

const WEIGHT_UNIT = 1 / 1024;
const LARGEST = 2 ** 15 - 1;

const unpacked = new WeakMap<Int16Array, Float32Array>();

export function packed(weights: Float32Array, scale = 1): Int16Array {
  const packing = new Int16Array(weights.length);
  for (let cell = 0; cell < weights.length; cell++)
    packing[cell] = Math.max(-LARGEST, Math.min(LARGEST, Math.round((weights[cell]! * scale) / WEIGHT_UNIT)));
  return packing;
}

/** They are shared, and must not be changed. */
export function weightsOf({ weights }: Policy): Float32Array {
  const known = unpacked.get(weights);
  if (known) return known;
  const numbers = new Float32Array(weights);
  for (let cell = 0; cell < numbers.length; cell++) numbers[cell]! *= WEIGHT_UNIT;
  unpacked.set(weights, numbers);
  return numbers;
}
