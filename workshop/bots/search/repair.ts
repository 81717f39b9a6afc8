import { findMismatch, type Mismatch } from "./mismatch.ts";
import { areAlike, hiddenIn, placesOf, type Want, type World } from "./world.ts";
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
    private readonly retelling: WorldReplay,
    public replays: number,
  ) {}

  /** Never falls back, but takes every change that gets as far, so that several can add up. */
  mend(broken: World): World {
    let [world, stuck, floor] = [broken, 0, this.replays - IN_VAIN];
    while (!world.agrees && this.replays > Math.max(0, floor)) {
      const isNew = stuck === 0 && !world.want;
      let tried = isNew ? this.substitute(world) : this.tell(world, this.guess(world, true));
      if (stuck > PATIENCE && this.retelling.luck.below(DETOUR.odds) === 0) tried = this.catchUp(tried, world.reached);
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
      const tried = this.tell(world, this.guess(world, false));
      if (tried.reached > world.reached) stuck = 0;
      if (tried.reached >= world.reached) world = tried;
    }
    return world;
  }

  private tell(world: World, change: Mutation): World {
    this.replays--;
    return this.retelling.tell(world, change);
  }

  private examine(world: World): Mismatch {
    this.replays -= INQUEST_COST;
    return findMismatch(this.retelling.engine.program, this.retelling.evidence, world);
  }

  /** While the world shows one value where the seat saw another, gives the pick that made it the right one. */
  private substitute(broken: World): World {
    const failures = this.fruitless.get(broken.reached) ?? 0;
    if (failures >= FRUITLESS_INQUESTS) return broken;
    let [world, finding] = [broken, this.examine(broken)];
    for (let changes = this.substitutions(world, finding.want); changes.length > 0 && this.replays > 0; ) {
      const tried = this.tell(world, changes.shift()!);
      if (tried.agrees) return tried;
      if (tried.reached < world.reached) continue;
      const found = this.examine(tried);
      if (found.agreed <= finding.agreed) continue;
      [world, finding, changes] = [tried, found, this.substitutions(tried, found.want)];
    }
    if (world === broken) this.fruitless.set(broken.reached, failures + 1);
    return { ...world, want: finding.want };
  }

  private substitutions(world: World, want: Want | undefined): Mutation[] {
    if (!want) return [];
    const made = placesOf(
      world,
      (step) => step.allowed > 1 && step.meaning === want.instead && areAlike(step.type, want.type),
    );
    return made
      .slice(-MOST_SUSPECTS)
      .toReversed()
      .flatMap((place) => waysToGive(world, place, want));
  }

  /** The cause is most often among the last hidden picks. */
  private guess(world: World, mayLookFar: boolean): Mutation {
    const { luck } = this.retelling;
    const { want, steps } = world;
    const hidden = hiddenIn(world);
    const open = hidden.length === 0 || luck.below(16) === 0 ? placesOf(world, (step) => step.allowed > 1) : hidden;
    if (open.length === 0) return { from: 0 };
    const alike = want && luck.below(4) > 0 ? open.filter((place) => areAlike(steps[place]!.type, want.type)) : [];
    if (want && alike.length > 0) return luck.oneOf(waysToGive(world, luck.oneOf(alike), want));
    const reach = mayLookFar ? luck.fraction() : 1;
    const suspects =
      reach < BLAME.deal
        ? open.slice(0, DEAL)
        : reach < BLAME.deal + BLAME.any
          ? open
          : open.slice(-luck.oneOf(LATEST));
    const redrawn = [luck.oneOf(suspects)];
    const { site, type, meaning } = steps[redrawn[0]!]!;
    const partners = site < 0 && luck.below(3) === 0 ? open.filter((place) => steps[place]!.site === site) : [];
    const partner = partners.length > 0 ? luck.oneOf(partners) : redrawn[0]!;
    if (partner !== redrawn[0]) return waysToGive(world, partner, { type, meaning }).at(-1)!;
    while (luck.below(2) === 0) redrawn.push(luck.oneOf(suspects));
    return { from: Math.min(...redrawn), redrawn, holds: true };
  }
}

/** The step is given the value. If chance gave that earlier, a second way is for the two to trade. */
function waysToGive({ steps }: World, place: number, { type, meaning }: Want): Mutation[] {
  const instead = steps[place]!.meaning;
  const plain = { from: place, holds: true, wishes: new Map([[place, meaning]]), swap: { type, meaning, instead } };
  const holder = steps
    .slice(0, place)
    .findLastIndex((step) => step.site < 0 && step.isHidden && step.meaning === meaning && areAlike(step.type, type));
  if (holder < 0) return [plain];
  return [plain, { ...plain, from: holder, wishes: new Map([...plain.wishes, [holder, instead]]) }];
}
