import { findMismatch, type Mismatch } from "./mismatch.ts";
import { areSameType, hiddenIn, type MissingValue, placesOf, type World } from "./world.ts";
import type { Mutation, WorldReplay } from "./world-replay.ts";

/** An inquest counts as this many replays. */
const INQUEST_COST = 12;
const FRUITLESS_INQUESTS = 2;
const MOST_SUSPECTS = 3;
/** After this many tries that get no further, one in `DETOUR.odds` of those that break something earlier is followed up. */
const PATIENCE = 20;
const DETOUR = { odds: 3, patience: 6 } as const;
/** A world is given up after this many replays that get it no further. */
const IN_VAIN = 600;
/** The shares of guesses that look at the first few picks, which are the deal, and at all picks alike. */
const BLAME = { deal: 0.3, any: 0.3 } as const;
const DEAL = 8;
const LATEST = [3, 6, 6, 12];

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
      if (stuck > PATIENCE && this.replay.rng.below(DETOUR.odds) === 0) tried = this.catchUp(tried, world.reached);
      stuck = tried.reached > world.reached ? 0 : stuck + 1;
      if (stuck === 0) floor = this.replays - IN_VAIN;
      if (tried.reached >= world.reached) world = tried;
    }
    return world;
  }

  /** A change to an early pick, such as a role, often needs a few of the picks after it to change too. */
  private catchUp(behind: World, goal: number): World {
    let world = behind;
    for (let stuck = 0; stuck < DETOUR.patience && world.reached < goal; stuck++) {
      const tried = this.play(world, this.guess(world, false));
      if (tried.reached > world.reached) stuck = 0;
      if (tried.reached >= world.reached) world = tried;
    }
    return world;
  }

  private play(world: World, change: Mutation): World {
    this.replays--;
    return this.replay.play(world, change);
  }

  private examine(world: World): Mismatch {
    this.replays -= INQUEST_COST;
    return findMismatch(this.replay.engine.program, this.replay.evidence, world);
  }

  /** While the world shows one value where the seat saw another, gives the pick that made it the right one. */
  private substitute(broken: World): World {
    const failures = this.fruitless.get(broken.reached) ?? 0;
    if (failures >= FRUITLESS_INQUESTS) return broken;
    let [world, finding] = [broken, this.examine(broken)];
    for (let changes = this.substitutions(world, finding.want); changes.length > 0 && this.replays > 0; ) {
      const tried = this.play(world, changes.shift()!);
      if (tried.agrees) return tried;
      if (tried.reached < world.reached) continue;
      const found = this.examine(tried);
      if (found.agreed <= finding.agreed) continue;
      [world, finding, changes] = [tried, found, this.substitutions(tried, found.want)];
    }
    if (world === broken) this.fruitless.set(broken.reached, failures + 1);
    return { ...world, want: finding.want };
  }

  private substitutions(world: World, want: MissingValue | undefined): Mutation[] {
    if (!want) return [];
    const made = placesOf(
      world,
      (step) => step.allowed > 1 && step.meaning === want.instead && areSameType(step.type, want.type),
    );
    return made
      .slice(-MOST_SUSPECTS)
      .toReversed()
      .flatMap((place) => waysToGive(world, place, want));
  }

  /** The cause is most often among the last hidden picks. */
  private guess(world: World, mayLookFar: boolean): Mutation {
    const { rng } = this.replay;
    const { want, steps } = world;
    const hidden = hiddenIn(world);
    const open = hidden.length === 0 || rng.below(16) === 0 ? placesOf(world, (step) => step.allowed > 1) : hidden;
    if (open.length === 0) return { from: 0 };
    const alike = want && rng.below(4) > 0 ? open.filter((place) => areSameType(steps[place]!.type, want.type)) : [];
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
    return { from: Math.min(...redrawn), redrawn, holds: true };
  }
}

/** The step is given the value. If chance gave that earlier, a second way is for the two to trade. */
function waysToGive({ steps }: World, place: number, { type, meaning }: MissingValue): Mutation[] {
  const instead = steps[place]!.meaning;
  const plain = { from: place, holds: true, wishes: new Map([[place, meaning]]), swap: { type, meaning, instead } };
  const holder = steps
    .slice(0, place)
    .findLastIndex(
      (step) => step.site < 0 && step.isHidden && step.meaning === meaning && areSameType(step.type, type),
    );
  if (holder < 0) return [plain];
  return [plain, { ...plain, from: holder, wishes: new Map([...plain.wishes, [holder, instead]]) }];
}
