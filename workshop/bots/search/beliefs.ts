import type { Engine } from "../../../interpreter/engine.ts";
import type { Evidence } from "./evidence.ts";
import { Repair } from "./repair.ts";
import { Rng } from "./rng.ts";
import { sightingsIn } from "./sightings.ts";
import { EMPTY_WORLD, hiddenIn, type World, worldWeight } from "./world.ts";
import { type Sightings, WorldReplay } from "./world-replay.ts";

/** What a seat makes of its first `observed` observations. */
export interface Belief {
  observed: number;
  /** Equally likely worlds that agree with them all. Empty if none was found. */
  worlds: readonly World[];
  /** If none was found, those that came nearest. */
  leads: readonly World[];
  /** Some worlds of earlier stops. Repairs go back to them when the truth has been lost from among the latest. */
  forebears: readonly World[];
  sightings: Sightings;
  /** The observations up to here have been searched for sightings. */
  surveyed: number;
}

/** The most replays at one stop, for each world that is kept. */
const REPLAYS = { extending: 6, mixing: 3, scouting: 100, makingUp: 10 } as const;
const SCOUTING = { fewest: 2000, most: 12_000 } as const;
/** If drawing finds less than this share of the worlds wanted, repairs make it up. */
const ENOUGH = 1 / 8;
const MOST_LEADS = 4;
const FOREBEARS = { added: 16, most: 64 } as const;
const REMEMBERED = 128;

function firstBelief(): Belief {
  return {
    observed: -1,
    worlds: [EMPTY_WORLD],
    leads: [],
    forebears: [EMPTY_WORLD],
    sightings: new Map(),
    surveyed: 0,
  };
}

/**
 * One Metropolis move: redraws some hidden picks, and takes the new world if it agrees, as often as its weight
 * deserves. However the worlds were come by, this brings their frequencies nearer to the true odds.
 */
export function metropolisMove(replay: WorldReplay, world: World): World {
  const { rng } = replay;
  const hidden = hiddenIn(world);
  if (hidden.length === 0) return world;
  const from = rng.oneOf(hidden);
  const rate = rng.oneOf([0, 0, 0, 0, 1 / 8, 1 / 2]);
  const redrawn = [from];
  for (let place = from + 1; rate > 0 && place < world.steps.length; place++)
    if (world.steps[place]!.allowed > 1 && rng.fraction() < rate) redrawn.push(place);
  const tried = replay.play(world, { from, redrawn });
  if (!tried.agrees) return world;
  const odds = (Math.exp(worldWeight(tried) - worldWeight(world)) * hidden.length) / hiddenIn(tried).length;
  return rng.fraction() < odds ? tried : world;
}

interface Weighed {
  world: World;
  /** A logarithm. */
  weight: number;
}

function resample(found: readonly Weighed[], size: number, rng: Rng): World[] {
  const most = found.reduce((highest, { weight }) => Math.max(highest, weight), -Infinity);
  const weights = found.map(({ weight }) => Math.exp(weight - most));
  const gap = weights.reduce((sum, weight) => sum + weight) / size;
  let [place, left] = [0, rng.fraction() * gap - gap];
  return Array.from({ length: size }, () => {
    for (left += gap; place < found.length - 1 && left >= weights[place]!; place++) left -= weights[place]!;
    return found[place]!.world;
  });
}

/** Takes a belief on to the next stop. Its random draws follow from the observations, so the result depends on nothing else. */
class Update {
  private readonly replay: WorldReplay;
  private readonly repair: Repair;
  private readonly parents: readonly World[];

  constructor(
    engine: Engine,
    evidence: Evidence,
    private readonly before: Belief,
    goal: number,
    private readonly size: number,
  ) {
    this.replay = new WorldReplay(engine, evidence, goal, new Rng(evidence.hashes[goal]!, goal), before.sightings);
    this.repair = new Repair(this.replay, Math.min(SCOUTING.most, Math.max(SCOUTING.fewest, REPLAYS.scouting * size)));
    this.parents = before.worlds.length > 0 ? before.worlds : before.leads;
  }

  belief(): Belief {
    const { replay, before, size } = this;
    const observed = replay.goal;
    const first = this.extend(this.parents[0]!);
    if (first.world.agrees && first.world.steps.every((step) => step.allowed === 1))
      return { ...before, observed, worlds: [first.world], leads: [], surveyed: observed };
    let tries = [first, ...this.extendMany(1, size)];
    const scouts = this.scout(tries);
    const scout = scouts.find((world) => world.agrees);
    if (!scout) return { ...before, observed, worlds: [], leads: scouts };
    const sighted = sightingsIn(replay, scout, before.surveyed);
    if (sighted.size > 0) [tries, replay.sightings] = [[], new Map([...before.sightings, ...sighted])];
    const agreeing = (): Weighed[] => tries.filter(({ world }) => world.agrees);
    for (let round = 0; round < REPLAYS.extending && agreeing().length < size; round++)
      tries.push(...this.extendMany(0, size));
    const found = agreeing();
    const worlds = resample(
      found.length < ENOUGH * size ? this.withMended(found, tries, scout) : found,
      size,
      replay.rng,
    );
    const moves = new Set(worlds).size < size ? REPLAYS.mixing * size : 0;
    for (let move = 0; move < moves; move++) worlds[move % size] = metropolisMove(replay, worlds[move % size]!);
    const forebears = [...before.forebears, ...Array.from({ length: FOREBEARS.added }, () => replay.rng.oneOf(worlds))];
    while (forebears.length > FOREBEARS.most) forebears.splice(1 + replay.rng.below(forebears.length - 1), 1);
    return { observed, worlds, leads: [], forebears, sightings: replay.sightings, surveyed: observed };
  }

  private extend(parent: World): Weighed {
    const change = parent.agrees ? { from: parent.steps.length } : { from: 0, holds: true };
    const world = this.replay.play(parent, change);
    return { world, weight: parent.agrees ? worldWeight(world) - worldWeight(parent) : 0 };
  }

  private extendMany(from: number, to: number): Weighed[] {
    return Array.from({ length: to - from }, (_, offset) =>
      this.extend(this.parents[(from + offset) % this.parents.length]!),
    );
  }

  /** Mends one try after another until one agrees. Gives that, or else those that came nearest. */
  private scout(tries: readonly Weighed[]): World[] {
    const { repair, replay, before } = this;
    const { rng } = replay;
    const mended: World[] = [];
    let start = tries.reduce((best, each) => (each.world.reached > best.world.reached ? each : best)).world;
    for (;;) {
      const world = repair.mend(start);
      if (world.agrees) return [world];
      mended.push(world);
      if (repair.replays <= 0) return mended.sort((a, b) => b.reached - a.reached).slice(0, MOST_LEADS);
      start = rng.below(3) === 0 ? rng.oneOf(tries).world : this.extend(rng.oneOf(before.forebears)).world;
    }
  }

  /** Where drawing finds too few worlds, mended ones make up the number. Nothing is known of their odds, so all count alike. */
  private withMended(found: readonly Weighed[], tries: readonly Weighed[], scout: World): Weighed[] {
    const { replay, repair, size } = this;
    const worlds = [replay.play(scout, { from: 0, holds: true }), ...found.map(({ world }) => world)];
    repair.replays = Math.min(repair.replays, REPLAYS.makingUp * size);
    while (repair.replays-- > 0 && worlds.length < ENOUGH * size) {
      const world = repair.mend(replay.rng.oneOf(tries).world);
      if (world.agrees) worlds.push(world);
    }
    const agreeing = worlds.filter((world) => world.agrees);
    return (agreeing.length > 0 ? agreeing : [scout]).map((world) => ({ world, weight: 0 }));
  }
}

/** Works out beliefs for one game, `size` worlds at a time. Those it remembers only save working them out again. */
export class Beliefs {
  private readonly remembered = new Map<string, Belief>();

  constructor(
    private readonly engine: Engine,
    private readonly size: number,
  ) {}

  of(evidence: Evidence): Belief {
    const { remembered } = this;
    const keyAt = (stop: number): string => `${evidence.seat} ${stop} ${evidence.hashes[stop]}`;
    const stops = evidence.stops();
    const known = stops.findLastIndex((stop) => remembered.has(keyAt(stop)));
    let belief = known < 0 ? firstBelief() : remembered.get(keyAt(stops[known]!))!;
    for (const stop of stops.slice(known + 1)) {
      belief = new Update(this.engine, evidence, belief, stop, this.size).belief();
      remembered.set(keyAt(stop), belief);
      if (remembered.size > REMEMBERED) remembered.delete(remembered.keys().next().value!);
    }
    return belief;
  }
}
