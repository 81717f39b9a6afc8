import type { Sighting } from "./menu.ts";
import { mentions } from "./mismatch.ts";
import type { World } from "./world.ts";
import { addressOf, type WorldReplay } from "./world-replay.ts";

const MOST_ENTRIES_TRIED = 64;

/** Whether every other result, with the rest left as it is, would have been noticed at once. */
function isPinned(retelling: WorldReplay, world: World, from: number): boolean {
  const { at, allowed } = world.steps[from]!;
  for (let entry = 0; entry < Math.min(allowed, MOST_ENTRIES_TRIED); entry++)
    if (retelling.tell(world, { from, entry, holds: true }).reached > at) return false;
  return true;
}

/** A result that only steers later picks, such as who is dealt from which deck, can be pinned without being seen. */
function isShown({ engine, evidence, goal }: WorldReplay, { steps }: World, place: number): boolean {
  const step = steps[place]!;
  if (steps[place + 1]?.at !== step.at) return true;
  const until = steps.find(({ at }) => at > step.at)?.at ?? goal;
  return evidence.observations.slice(step.at, until).some((observation) => mentions(engine.program, observation, step));
}

/**
 * Learns from one world that agrees which results of chance the seat saw, from `since` observations on, so that other
 * worlds need not hit them by luck. A sighting only guides draws: their weights make up for it, even if it is wrong.
 */
export function sightingsIn(retelling: WorldReplay, world: World, since: number): Map<number, Sighting> {
  const sightings = new Map<number, Sighting>();
  let unseenAt = -1;
  world.steps.forEach(({ at, site, nth, meaning }, place) => {
    const isSeen = site < 0 && at >= since && isShown(retelling, world, place) && isPinned(retelling, world, place);
    // After unseen chance, the seat's own card may be another draw in another world.
    if (isSeen) sightings.set(addressOf(at, site, nth), { meaning, isSure: unseenAt !== at });
    unseenAt = isSeen || site >= 0 ? -1 : at;
  });
  return sightings;
}
