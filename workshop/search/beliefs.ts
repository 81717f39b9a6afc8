import type { Engine } from "../../interpreter/engine.ts";
import type { Evidence } from "./evidence.ts";
import { Luck } from "./luck.ts";
import { Repair } from "./repair.ts";
import { addressOf, Retelling, type Sightings } from "./retelling.ts";
import { hiddenIn, UNBEGUN, type World, weightOf } from "./world.ts";

/** What a seat makes of its first `observed` observations. */
export interface Belief {
  observed: number;
  /** Equally likely worlds that agree with them all. Empty if none was found. */
  worlds: readonly World[];
  /** If none was found, those that came nearest. */
  leads: readonly World[];
  sightings: Sightings;
  /** The observations up to here have been searched for sightings. */
  surveyed: number;
}

/** These are counts of replays, for each world that is kept. */
const EXTENSIONS = 6;
const STIRS = 3;
const REPAIRS = 40;
const FEWEST_REPAIRS = 1500;
const MOST_ENTRIES_TRIED = 64;
const REMEMBERED = 256;

export function firstBelief(): Belief {
  return { observed: -1, worlds: [UNBEGUN], leads: [], sightings: new Map(), surveyed: 0 };
}

/**
 * One Metropolis move: redraws some hidden picks, and takes the new world if it agrees, as often as its weight
 * deserves. However the worlds were come by, this brings their frequencies nearer to the true odds.
 */
export function stir(engine: Engine, retelling: Retelling, world: World): World {
  const { luck } = retelling;
  const hidden = hiddenIn(world);
  if (hidden.length === 0) return world;
  const from = luck.oneOf(hidden);
  const rate = luck.oneOf([0, 0, 0, 0, 1 / 8, 1 / 2]);
  const redrawn = [from];
  for (let place = from + 1; rate > 0 && place < world.steps.length; place++)
    if (world.steps[place]!.allowed > 1 && luck.fraction() < rate) redrawn.push(place);
  const tried = retelling.tell(engine, world, { from, redrawn });
  if (!tried.agrees) return world;
  const odds = (Math.exp(weightOf(tried) - weightOf(world)) * hidden.length) / hiddenIn(tried).length;
  return luck.fraction() < odds ? tried : world;
}

interface Weighed {
  world: World;
  /** A logarithm. */
  weight: number;
}

function resample(found: readonly Weighed[], size: number, luck: Luck): World[] {
  const most = found.reduce((highest, { weight }) => Math.max(highest, weight), -Infinity);
  const weights = found.map(({ weight }) => Math.exp(weight - most));
  const gap = weights.reduce((sum, weight) => sum + weight) / size;
  let [place, left] = [0, luck.fraction() * gap - gap];
  return Array.from({ length: size }, () => {
    for (left += gap; place < found.length - 1 && left >= weights[place]!; place++) left -= weights[place]!;
    return found[place]!.world;
  });
}

/** Takes a belief on to the next stop. Its luck follows from the observations, so the result depends on nothing else. */
class Update {
  private readonly retelling: Retelling;
  private readonly repair: Repair;
  private readonly parents: readonly World[];

  constructor(
    private readonly engine: Engine,
    evidence: Evidence,
    private readonly before: Belief,
    goal: number,
    private readonly size: number,
  ) {
    this.retelling = new Retelling(evidence, goal, new Luck(evidence.hashes[goal]!, goal), before.sightings);
    this.repair = new Repair(engine, this.retelling, Math.max(FEWEST_REPAIRS, REPAIRS * size));
    this.parents = before.worlds.length > 0 ? before.worlds : before.leads;
  }

  belief(): Belief {
    const { engine, retelling, before, size } = this;
    const observed = retelling.goal;
    const first = this.extend(0);
    if (first.world.agrees && first.world.steps.every((step) => step.allowed === 1))
      return { ...before, observed, worlds: [first.world], leads: [], surveyed: observed };
    let tries = [first, ...this.extendMany(1, size)];
    const scouts = this.scout(tries);
    const scout = scouts.find((world) => world.agrees);
    if (!scout) return { ...before, observed, worlds: [], leads: scouts };
    if (this.survey(scout)) tries = [];
    const agreeing = (): Weighed[] => tries.filter(({ world }) => world.agrees);
    for (let round = 0; round < EXTENSIONS && agreeing().length < size; round++)
      tries.push(...this.extendMany(0, size));
    const found = agreeing();
    const worlds = resample(
      found.length < size / 8 ? this.withMended(found, tries, scout) : found,
      size,
      retelling.luck,
    );
    for (let move = 0; move < STIRS * size; move++) worlds[move % size] = stir(engine, retelling, worlds[move % size]!);
    return { observed, worlds, leads: [], sightings: retelling.sightings, surveyed: observed };
  }

  private extend(number: number): Weighed {
    const parent = this.parents[number % this.parents.length]!;
    const change = parent.agrees ? { from: parent.steps.length } : { from: 0, holds: true };
    const world = this.retelling.tell(this.engine, parent, change);
    return { world, weight: parent.agrees ? weightOf(world) - weightOf(parent) : 0 };
  }

  private extendMany(from: number, to: number): Weighed[] {
    return Array.from({ length: to - from }, (_, offset) => this.extend(from + offset));
  }

  /** Mends the most promising tries in turn, until one agrees. */
  private scout(tries: readonly Weighed[]): World[] {
    const { repair } = this;
    const [mended, share] = [[] as World[], repair.replays / 3];
    for (const { world } of tries.toSorted((a, b) => b.world.reached - a.world.reached)) {
      if (repair.replays <= 0 || mended.at(-1)?.agrees) break;
      mended.push(repair.mend(world, share));
    }
    return mended;
  }

  /** Notes each new result of chance that could not have been otherwise without the seat's noticing at once. */
  private survey(scout: World): boolean {
    const { engine, retelling } = this;
    const sighted = scout.steps.filter(({ at, site, allowed }, from) => {
      if (site >= 0 || at < this.before.surveyed) return false;
      for (let entry = 0; entry < Math.min(allowed, MOST_ENTRIES_TRIED); entry++)
        if (retelling.tell(engine, scout, { from, entry, holds: true }).reached > at) return false;
      return true;
    });
    if (sighted.length === 0) return false;
    const added = sighted.map(({ at, site, nth, meaning }) => [addressOf(at, site, nth), meaning] as const);
    retelling.sightings = new Map([...retelling.sightings, ...added]);
    return true;
  }

  /** Where luck finds too few worlds, mended ones make up the number. Nothing is known of their odds, so all count alike. */
  private withMended(found: readonly Weighed[], tries: readonly Weighed[], scout: World): Weighed[] {
    const { engine, retelling, repair, size } = this;
    const worlds = [retelling.tell(engine, scout, { from: 0, holds: true }), ...found.map(({ world }) => world)];
    repair.replays = Math.min(repair.replays, (REPAIRS * size) / 4);
    const share = repair.replays / 3;
    while (repair.replays-- > 0 && worlds.length < size / 8) {
      const world = repair.mend(retelling.luck.oneOf(tries).world, share);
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
