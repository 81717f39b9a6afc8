import { holdsValue } from "./mismatch.ts";
import type { Sighting } from "./pick-list.ts";
import type { World } from "./world.ts";
import { addressOf, type WorldReplay } from "./world-replay.ts";

const MOST_ENTRIES_TRIED = 64;

/** Whether every other result, with the rest left as it is, would have been noticed at once. */
function isPinned(replay: WorldReplay, world: World, from: number): boolean {
  const { at, allowed } = world.steps[from]!;
  for (let entry = 0; entry < Math.min(allowed, MOST_ENTRIES_TRIED); entry++) {
    const tried = replay.play(world, { from, entry, mustDiffer: true, holds: true });
    if (tried !== world && tried.reached > at) return false;
  }
  return true;
}

/** A result that only steers later picks, such as who is dealt from which deck, can be pinned without being seen. */
function isShown({ engine, evidence, goal }: WorldReplay, { steps }: World, place: number): boolean {
  const step = steps[place]!;
  if (steps[place + 1]?.at !== step.at) return true;
  const until = steps.slice(place).find(({ at }) => at > step.at)?.at ?? goal;
  return evidence.observations
    .slice(step.at, until)
    .some((observation) => holdsValue(engine.program, observation, step));
}

/**
 * Learns from one world that agrees which results of chance the seat saw, from `since` observations on, so that other
 * worlds need not hit them by chance. A sighting only guides draws: their weights make up for it, even if it is wrong.
 */
export function sightingsIn(replay: WorldReplay, world: World, since: number): Map<number, Sighting> {
  const sightings = new Map<number, Sighting>();
  let unseenAt = -1;
  world.steps.forEach(({ at, site, nth, meaning }, place) => {
    const isSeen = site < 0 && at >= since && isShown(replay, world, place) && isPinned(replay, world, place);
    // After unseen chance, the seat's own card may be another draw in another world.
    if (isSeen) sightings.set(addressOf(at, site, nth), { meaning, isSure: unseenAt !== at });
    unseenAt = isSeen || site >= 0 ? -1 : at;
  });
  return sightings;
}
