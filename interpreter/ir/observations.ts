import type { Choice, Type } from "../../dsl/model.ts";
import type { Span } from "../../dsl/source.ts";

/**
 * Something that a seat can notice. Players count from 1 here, cards are faces, 0 is a face or place that was not seen,
 * and -1 is a position that could not be followed. A list among the arguments is its length, then its items.
 *
 *     event     id         args
 *     value     variable   index, then the value or the list
 *     mark      variable   place, position, value
 *     start     place      a face for each card, from the bottom
 *     move      kind       from, position there, to, position there, face
 *     shuffle   place
 *     show      kind       place, position and face, for each card
 *     say       message    its holes
 *     asked     choice     player
 *     offer     choice     player, a bit for each word, the list of values, the list of their details (options.ts), the prompt's holes
 *     chose     choice     player, word (0 for a value), value (0 for a card that was not seen)
 *     end       outcome    a bit for each winning seat
 *
 * Only the all-seeing get the rest:
 *
 *     enter     procedure  its parameters
 *     note      note
 *     chance    site       result
 */
export interface Observation {
  event: keyof typeof EVENT_CODES;
  id: number;
  args: number[];
}

/** A number for each event, with which its digest starts. */
export const EVENT_CODES = {
  value: 1,
  mark: 2,
  start: 3,
  move: 4,
  shuffle: 5,
  show: 6,
  say: 7,
  asked: 8,
  offer: 9,
  chose: 10,
  end: 11,
  enter: 12,
  note: 13,
  chance: 14,
};

/** An audience has a bit for each seat, and these two. */
const ONLOOKER = 1 << 29;
export const ALL_SEEING = 1 << 30;

/** A seat, someone watching the table with no seat, or one who sees every secret. */
export type Viewer = number | "onlooker" | "all-seeing";

export function bitOf(viewer: Viewer): number {
  return viewer === "onlooker" ? ONLOOKER : viewer === "all-seeing" ? ALL_SEEING : 1 << viewer;
}

export function everyone(players: number): number {
  return ((1 << players) - 1) | ONLOOKER | ALL_SEEING;
}

export function seatsIn(bits: number, players: number): number[] {
  return Array.from({ length: players }, (_, seat) => seat).filter((seat) => bits & (1 << seat));
}

/** Receives what happens. The audience and the span are all-seeing: a seat is given the observation alone. */
export type Sink = (observation: Observation, audience: number, span: Span) => void;

/** Whether this is the choice of a card whose face the viewer did not see. */
export function isFaceless({ event, id, args }: Observation, choices: readonly Choice[]): boolean {
  return event === "chose" && choices[id]?.isFaceDown === true && args[1] === 0 && args[2] === 0;
}

/** The parts of an `offer`. Its options are the values, then the words, each a place among the choice's words. */
export function readOffer({ args }: Observation): {
  seat: number;
  values: number[];
  words: number[];
  labels: number[];
  holes: number[];
} {
  const [player = 0, bits = 0, count = 0] = args;
  const words = Array.from({ length: 32 - Math.clz32(bits) }, (_, word) => word).filter((word) => bits & (1 << word));
  const [length = 0, ...rest] = args.slice(3 + count);
  return {
    seat: player - 1,
    values: args.slice(3, 3 + count),
    words,
    labels: rest.slice(0, length),
    holes: rest.slice(length),
  };
}

/** Takes a run of arguments apart, into a value or a list for each type. */
export function readArguments(types: readonly Type[], args: readonly number[]): [Type, number | number[]][] {
  let next = 0;
  return types.map((type) => {
    const first = args[next++] ?? 0;
    return [type, type.is === "list" ? args.slice(next, (next += first)) : first];
  });
}
