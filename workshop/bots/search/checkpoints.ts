/**
 * What a shuffle leaves hidden from a seat. After a `fresh` deal, the zones and variables hold no secret but the order
 * of shuffled cards. After a `partial` one, that is so only of the kind of card that is dealt.
 */
export type Deal = "fresh" | "partial";

/** A copy of a world's position, from which it can be played on. The worlds that descend from it share it. */
export interface Checkpoint {
  /** How many of the world's steps lead to it. */
  place: number;
  /** How many observations the seat had had. */
  at: number;
  state: Int32Array;
  /** If the next step is the first draw of a new deal. */
  deal?: Deal;
}

/** Only the latest are kept, so that a world's memory does not grow by a position at every turn. */
const KEPT = { deals: 2, others: 3 } as const;

/** Adds a checkpoint that lies after all of these. */
export function withCheckpoint(checkpoints: readonly Checkpoint[], latest: Checkpoint): Checkpoint[] {
  const isAlike = ({ deal }: Checkpoint): boolean => !deal === !latest.deal;
  const alike = checkpoints.filter(isAlike);
  const oldest = alike.length < (latest.deal ? KEPT.deals : KEPT.others) ? undefined : alike[0];
  return [...checkpoints.filter((each) => each !== oldest), latest];
}

/** Those that hold good if the steps from a place on are changed. */
export function checkpointsUpTo(checkpoints: readonly Checkpoint[], place: number): readonly Checkpoint[] {
  let kept = checkpoints.length;
  while (kept > 0 && checkpoints[kept - 1]!.place > place) kept--;
  return kept === checkpoints.length ? checkpoints : checkpoints.slice(0, kept);
}
