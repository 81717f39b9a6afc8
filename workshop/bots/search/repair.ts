import { findMismatch, type Mismatch } from "./mismatch.ts";
import { trade, tradesNeeded } from "./trades.ts";
import { areSameType, hiddenIn, latestDeal, type MissingValue, placesOf, type World } from "./world.ts";
import type { Mutation, WorldReplay } from "./world-replay.ts";

/** An inquest counts as this many replays. */
const INQUEST_COST = 4;
const FRUITLESS_INQUESTS = 2;
const MOST_SUSPECTS = 3;
/** After this many tries that get no further, one in so many of those that break something earlier is followed up. */
const PATIENCE = 20;
const DETOUR = { odds: 8, oddsOfTrade: 3, patience: 6 } as const;
/** A change that gets as far is taken to lack the same value. After every so many tries, a new inquest makes sure. */
const FORGETTING = 16;
/** A world is given up after this many replays that get it no further. */
const IN_VAIN = 300;
/** The shares of guesses that look at the first few picks, which are the deal, and at all picks alike. */
const BLAME = { deal: 0.45, any: 0.3 } as const;
const DEAL = 8;
const LATEST = [3, 6, 6, 12];
/** One guess in so many looks behind the latest deal. Even a fresh one may have left a secret in a name given by `let`. */
const LOOKING_BACK = { fresh: 32, partial: 3 } as const;
/** Where cards can be traded, one guess in so many is of another sort, one trade is blind, and one that does harm is kept. */
const TRADING = { other: 6, blind: 5, harmful: 8 } as const;

/** Changes the hidden picks of worlds that disagree with the seat's observations, until they agree or the replays are spent. */
export class Repair {
  /** How many inquests have come to nothing, by where the world went wrong. */
  private readonly fruitless = new Map<number, number>();

  constructor(
    private readonly replay: WorldReplay,
    public replays: number,
  ) {}

  /** Never falls back, but takes every change that gets as far, so that several can add up. */
  mend(broken: World): World {
    let [world, stuck, floor] = [broken, 0, this.replays - IN_VAIN];
    while (!world.agrees && this.replays > Math.max(0, floor)) {
      const isNew = stuck === 0 && !world.want;
      let tried = isNew ? this.substitute(world) : this.play(world, this.guess(world, true));
      const odds = world.want?.hand ? DETOUR.oddsOfTrade : DETOUR.odds;
      if (stuck > PATIENCE && this.replay.rng.below(odds) === 0) tried = this.catchUp(tried, world.reached);
      stuck = tried.reached > world.reached ? 0 : stuck + 1;
      if (stuck === 0) floor = this.replays - IN_VAIN;
      if (!this.isNoWorse(tried, world)) continue;
      if (stuck === 0 || tried.agrees || tried.want) world = tried;
      else if (stuck % FORGETTING === 0) world = { ...tried, want: this.examine(tried).want };
      else world = world.want?.hand ? tried : { ...tried, want: world.want };
    }
    return world;
  }

  private isNoWorse(tried: World, world: World): boolean {
    if (tried.reached !== world.reached) return tried.reached > world.reached;
    return tradesNeeded(tried.want) <= tradesNeeded(world.want) || this.replay.rng.below(TRADING.harmful) === 0;
  }

  /** A change to an early pick, such as a role, often needs a few of the picks after it to change too. */
  private catchUp(behind: World, goal: number): World {
    let world = behind;
    for (let stuck = 0; stuck < DETOUR.patience && world.reached < goal; stuck++) {
      const tried = this.play(world, this.guess(world, false));
      if (tried.reached > world.reached) stuck = 0;
      if (this.isNoWorse(tried, world)) world = tried;
    }
    return world;
  }

  private play(world: World, change: Mutation): World {
    this.replays--;
    return this.replay.play(world, change);
  }

  private examine(world: World): Mismatch {
    this.replays -= INQUEST_COST;
    return findMismatch(this.replay, world);
  }

  /** While the world shows one value where the seat saw another, gives the pick that made it the right one. */
  private substitute(broken: World): World {
    const failures = this.fruitless.get(broken.reached) ?? 0;
    if (failures >= FRUITLESS_INQUESTS) return broken;
    let [world, finding] = [broken, this.examine(broken)];
    for (let changes = this.substitutions(world, finding.want); changes.length > 0 && this.replays > 0; ) {
      const tried = this.play(world, changes.shift()!);
      if (tried.agrees) return tried;
      if (tried === world || tried.reached < world.reached) continue;
      const found = this.examine(tried);
      if (found.agreed <= finding.agreed) continue;
      [world, finding, changes] = [tried, found, this.substitutions(tried, found.want)];
    }
    if (world === broken) this.fruitless.set(broken.reached, failures + 1);
    return { ...world, want: finding.want };
  }

  private substitutions(world: World, want: MissingValue | undefined): Mutation[] {
    if (!want) return [];
    return sourcesOf(world, want)
      .filter((place) => world.steps[place]!.allowed > 1)
      .toReversed()
      .flatMap((place) => waysToGive(world, place, want));
  }

  /** The cause is most often among the last hidden picks. */
  private guess(world: World, mayLookFar: boolean): Mutation {
    const { rng, engine } = this.replay;
    const { want, steps } = world;
    const latest = latestDeal(world);
    const mayTrade = want?.hand && rng.below(TRADING.other) > 0;
    const traded = mayTrade && trade(engine.program, world, latest?.place ?? 0, rng.below(TRADING.blind) === 0, rng);
    if (traded) return traded;
    const since = latest?.deal && rng.below(LOOKING_BACK[latest.deal]) > 0 ? latest.place : 0;
    const hidden = hiddenIn(world, since);
    const open =
      hidden.length === 0 || rng.below(16) === 0 ? placesOf(world, since, (step) => step.allowed > 1) : hidden;
    if (open.length === 0) return { from: since };
    const alike = want && rng.below(2) > 0 ? open.filter((place) => areSameType(steps[place]!.type, want.type)) : [];
    if (want && alike.length > 0) return rng.oneOf(waysToGive(world, rng.oneOf(alike), want));
    const reach = mayLookFar ? rng.fraction() : 1;
    const suspects =
      reach < BLAME.deal ? open.slice(0, DEAL) : reach < BLAME.deal + BLAME.any ? open : open.slice(-rng.oneOf(LATEST));
    const redrawn = [rng.oneOf(suspects)];
    const { site, type, meaning } = steps[redrawn[0]!]!;
    const partners = site < 0 && rng.below(3) === 0 ? open.filter((place) => steps[place]!.site === site) : [];
    const partner = partners.length > 0 ? rng.oneOf(partners) : redrawn[0]!;
    if (partner !== redrawn[0]) return waysToGive(world, partner, { type, meaning }).at(-1)!;
    while (rng.below(2) === 0) redrawn.push(rng.oneOf(suspects));
    const from = Math.min(...redrawn);
    // The value may have been out of reach only because of the pick that is redrawn, such as a role.
    const sources = want ? sourcesOf(world, want).filter((place) => place > from) : [];
    const wishes = sources.length > 0 ? new Map([[rng.oneOf(sources), want!.meaning]]) : undefined;
    return { from, redrawn, wishes, holds: true, mustDiffer: redrawn.length === 1 };
  }
}

/** The last few steps that gave the value which the world has in place of the one that was seen. */
function sourcesOf(world: World, { type, instead }: MissingValue): number[] {
  const latest = latestDeal(world);
  const since = latest?.deal === "fresh" ? latest.place : 0;
  return placesOf(world, since, (step) => step.meaning === instead && areSameType(step.type, type)).slice(
    -MOST_SUSPECTS,
  );
}

/** The step is given the value. If chance gave that earlier in the same deal, a second way is for the two to trade. */
function waysToGive(world: World, place: number, { type, meaning }: MissingValue): Mutation[] {
  const { steps } = world;
  const instead = steps[place]!.meaning;
  const swap = { type, meaning, instead };
  const plain = { from: place, holds: true, mustDiffer: true, wishes: new Map([[place, meaning]]), swap };
  const dealt = world.checkpoints.findLast((each) => each.deal && each.place <= place)?.place ?? 0;
  for (let holder = place - 1; holder >= dealt; holder--) {
    const step = steps[holder]!;
    if (step.site < 0 && step.isHidden && step.meaning === meaning && areSameType(step.type, type))
      return [plain, { ...plain, from: holder, wishes: new Map([...plain.wishes, [holder, instead]]) }];
  }
  return [plain];
}
