import { elementOf, type Type } from "../../../dsl/model.ts";
import type { Checkpoint } from "./checkpoints.ts";

/** One option or result of chance in an imagined game. */
export interface WorldStep {
  /** How many observations the seat had had. */
  at: number;
  /** A site of chance, from -1 downwards, or a choice and its chooser. */
  site: number;
  /** How many picks were made at this site since the last observation. With the two above, it is the step's address. */
  nth: number;
  type: Type;
  /** What the engine is given. */
  pick: number;
  meaning: number;
  /** How many picks the observations allowed. */
  allowed: number;
  /** Whether the seat, as far as is known, did not see it. */
  isHidden: boolean;
  /** Whether it is a card that the seat saw chosen from a pile. A card's name, such as a guess, is not. */
  isPlayed: boolean;
  /** See `PickList`. It means nothing where only one pick was allowed. */
  seed: number;
  /** The logarithm of the weight of the steps up to here. */
  weight: number;
}

/** The faces of the cards that a player may choose, and of all those in the same piles. */
export interface Hand {
  offered: number[];
  held: number[];
}

/** A value that the seat saw and an imagined game lacks. */
export interface MissingValue {
  type: Type;
  meaning: number;
  /** What the imagined game had in its place. */
  instead?: number;
  /** If it is a card that a player chose, what they have to choose from in the imagined game. */
  hand?: Hand;
}

/** An imagined game, from the start up to the seat's present or to where it stops agreeing. It is never changed. */
export interface World {
  steps: readonly WorldStep[];
  agrees: boolean;
  /** How many observations it is known to agree with. */
  reached: number;
  /** In order. If the world agrees, the last is where it ends. */
  checkpoints: readonly Checkpoint[];
  want?: MissingValue;
  /** Of a world under repair: the later steps that it once had, to be taken again when it gets that far. */
  ahead?: readonly WorldStep[];
}

export const EMPTY_WORLD: World = { steps: [], agrees: true, reached: 0, checkpoints: [] };

export function worldWeight({ steps }: World): number {
  return steps.at(-1)?.weight ?? 0;
}

/** The position at which a world that agrees ends. */
export function positionOf({ checkpoints }: World): Int32Array {
  return checkpoints.at(-1)!.state;
}

/** Where the cards were last gathered and dealt again, if they have been. */
export function latestDeal({ checkpoints }: World): Checkpoint | undefined {
  return checkpoints.findLast(({ deal }) => deal);
}

/** The places of the steps that pass a test, from one place on. */
export function placesOf({ steps }: World, since: number, test: (step: WorldStep) => boolean): number[] {
  const places: number[] = [];
  for (let place = since; place < steps.length; place++) if (test(steps[place]!)) places.push(place);
  return places;
}

export function hiddenIn({ steps }: World, since: number): number[] {
  const places: number[] = [];
  for (let place = since; place < steps.length; place++) if (steps[place]!.isHidden) places.push(place);
  return places;
}

export function areSameType(one: Type, other: Type): boolean {
  const [a, b] = [elementOf(one), elementOf(other)];
  return a.is === "item" && b.is === "item" ? a.kind === b.kind : a.is === b.is;
}
