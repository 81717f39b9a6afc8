import type { Engine } from "../../../interpreter/engine.ts";
import { checkpointsUpTo } from "./checkpoints.ts";
import type { Evidence } from "./evidence.ts";
import type { Guide } from "./guide.ts";
import { Repair } from "./repair.ts";
import { Rng } from "./rng.ts";
import { sightingsIn } from "./sightings.ts";
import { EMPTY_WORLD, hiddenIn, latestDeal, type World, worldWeight } from "./world.ts";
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
const REPLAYS = { extending: 6, mixing: 3, scouting: 70, makingUp: 10 } as const;
const SCOUTING = { fewest: 2000, most: 12_000 } as const;
/** If drawing finds less than this share of the worlds wanted, repairs make it up. */
const ENOUGH = 1 / 8;
/** The shares of its later picks that a Metropolis move may redraw too. */
const REDRAWING = [0, 0, 0, 0, 1 / 8, 1 / 2];
const MOST_LEADS = 4;
const FOREBEARS = { added: 16, most: 64 } as const;
/** How many beliefs are remembered for each seat: as many as fit in so many numbers of state, within bounds. */
const REMEMBERED = { fewest: 3, most: 64, numbers: 2 ** 21 } as const;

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

/** What came before a fresh deal no longer matters. A partial one that hides anything gets half the moves to itself. */
function firstToMove(world: World, rng: Rng): number {
  const { deal, place = 0 } = latestDeal(world) ?? {};
  if (deal !== "partial") return place;
  return hiddenIn(world, place).length > 0 && rng.below(2) === 0 ? place : 0;
}

/**
 * One Metropolis move: redraws some hidden picks, and takes the new world if it agrees, as often as its weight
 * deserves. However the worlds were come by, this brings their frequencies nearer to the true odds.
 */
export function metropolisMove(replay: WorldReplay, world: World): World {
  const { rng } = replay;
  const since = firstToMove(world, rng);
  const hidden = hiddenIn(world, since);
  if (hidden.length === 0) return world;
  const from = rng.oneOf(hidden);
  const rate = rng.oneOf(REDRAWING);
  const redrawn = [from];
  for (let place = from + 1; rate > 0 && place < world.steps.length; place++)
    if (world.steps[place]!.allowed > 1 && rng.fraction() < rate) redrawn.push(place);
  if (!replay.attempt(world, { from, redrawn, mustDiffer: true })) return world;
  const odds = (Math.exp(replay.weight - worldWeight(world)) * hidden.length) / replay.hiddenSince(since);
  return rng.fraction() < odds ? replay.agreeing() : world;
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

/** If a world's latest deal is fresh, the part of it before that. */
function beforeFreshDeal(world: World): World | undefined {
  const latest = latestDeal(world);
  if (latest?.deal !== "fresh") return undefined;
  const { place, at } = latest;
  const checkpoints = checkpointsUpTo(world.checkpoints, place);
  return { steps: world.steps.slice(0, place), agrees: true, reached: at, checkpoints };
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
    guide?: Guide,
  ) {
    const rng = new Rng(evidence.hashes[goal]!, goal);
    this.replay = new WorldReplay(engine, evidence, goal, rng, before.sightings, guide);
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
    const moves = REPLAYS.mixing * Math.min(size, 2 * (size - new Set(worlds).size));
    for (let move = 0; move < moves; move++) worlds[move % size] = metropolisMove(replay, worlds[move % size]!);
    const forebears = this.forebearsWith(worlds);
    return { observed, worlds, leads: [], forebears, sightings: replay.sightings, surveyed: observed };
  }

  /** The first stays for good: it is the start of the game, or of the latest fresh deal. */
  private forebearsWith(worlds: readonly World[]): World[] {
    const { rng } = this.replay;
    const root = beforeFreshDeal(worlds[0]!);
    const earlier = root && root.reached > this.before.forebears[0]!.reached ? [root] : this.before.forebears;
    const forebears = [...earlier, ...Array.from({ length: FOREBEARS.added }, () => rng.oneOf(worlds))];
    while (forebears.length > FOREBEARS.most) forebears.splice(1 + rng.below(forebears.length - 1), 1);
    return forebears;
  }

  private extend(parent: World): Weighed {
    const { length } = parent.steps;
    const change = parent.agrees ? { from: length } : { from: Math.max(0, length - 1), holds: true };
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
    const from = scout.steps.findIndex(({ at }) => at >= this.before.surveyed);
    const worlds = [from < 0 ? scout : replay.play(scout, { from, holds: true }), ...found.map(({ world }) => world)];
    // A trade of cards seldom takes many replays, so all the worlds can differ.
    const wanted = tries.some(({ world }) => world.want?.hand) ? size : ENOUGH * size;
    repair.replays = Math.min(repair.replays, REPLAYS.makingUp * size);
    while (repair.replays-- > 0 && worlds.length < wanted) {
      const world = repair.mend(replay.rng.oneOf(tries).world);
      if (world.agrees) worlds.push(world);
    }
    const agreeing = worlds.filter((world) => world.agrees);
    return (agreeing.length > 0 ? agreeing : [scout]).map((world) => ({ world, weight: 0 }));
  }
}

/** Works out beliefs for one game, `size` worlds at a time. Those it remembers only save working them out again. */
export class Beliefs {
  /** For each seat, oldest first. */
  private readonly remembered: Map<string, Belief>[];
  private readonly room: number;

  constructor(
    private readonly engine: Engine,
    private readonly size: number,
    private readonly guide?: Guide,
  ) {
    const fitting = Math.floor(REMEMBERED.numbers / size / engine.state.length);
    this.remembered = Array.from({ length: engine.program.players }, () => new Map<string, Belief>());
    this.room = Math.min(REMEMBERED.most, Math.max(REMEMBERED.fewest, fitting));
  }

  of(evidence: Evidence): Belief {
    const remembered = this.remembered[evidence.seat]!;
    const keyAt = (stop: number): string => `${stop} ${evidence.hashes[stop]}`;
    const stops = evidence.stops();
    const known = stops.findLastIndex((stop) => remembered.has(keyAt(stop)));
    let belief = known < 0 ? firstBelief() : remembered.get(keyAt(stops[known]!))!;
    for (const stop of stops.slice(known + 1)) {
      belief = new Update(this.engine, evidence, belief, stop, this.size, this.guide).belief();
      remembered.set(keyAt(stop), belief);
      if (remembered.size > this.room) remembered.delete(remembered.keys().next().value!);
    }
    return belief;
  }
}
