import type { Engine } from "../../interpreter/engine.ts";
import { type Finding, inquest } from "./inquest.ts";
import type { Change, Retelling } from "./retelling.ts";
import { areAlike, hiddenIn, placesOf, type Want, type World } from "./world.ts";

/** An inquest counts as this many replays. */
const INQUEST_COST = 12;
const MOST_SUSPECTS = 3;
/** After this many tries that get no further, one that falls back is taken too. */
const PATIENCE = 120;

/** Changes the hidden picks of worlds that disagree with the seat's observations, until they agree or the replays are spent. */
export class Repair {
  constructor(
    private readonly engine: Engine,
    private readonly retelling: Retelling,
    public replays: number,
  ) {}

  /** Gives the world that got furthest, and spends at most `most` replays. */
  mend(broken: World, most = Infinity): World {
    const floor = Math.max(0, this.replays - most);
    let [world, best, stuck, examined] = [broken, broken, 0, -1];
    while (!world.agrees && this.replays > floor) {
      if (world.reached > examined && !world.want) {
        world = this.substitute(world);
        examined = world.reached;
      } else {
        const tried = this.tell(world, this.guess(world));
        stuck = tried.reached > world.reached ? 0 : stuck + 1;
        const givesGround = tried.reached < world.reached && stuck > PATIENCE;
        if (tried.reached >= world.reached || givesGround) world = tried;
        if (givesGround) [stuck, examined] = [0, -1];
      }
      if (world.agrees || world.reached >= best.reached) best = world;
    }
    return best;
  }

  private tell(world: World, change: Change): World {
    this.replays--;
    return this.retelling.tell(this.engine, world, change);
  }

  private examine(world: World): Finding {
    this.replays -= INQUEST_COST;
    return inquest(this.engine.program, this.retelling.evidence, world);
  }

  /** While the world shows one value where the seat saw another, gives the pick that made it the right one. */
  private substitute(broken: World): World {
    let [world, finding] = [broken, this.examine(broken)];
    for (let changes = this.substitutions(world, finding.want); changes.length > 0 && this.replays > 0; ) {
      const tried = this.tell(world, changes.shift()!);
      if (tried.agrees) return tried;
      if (tried.reached < world.reached) continue;
      const found = this.examine(tried);
      if (found.agreed <= finding.agreed) continue;
      [world, finding, changes] = [tried, found, this.substitutions(tried, found.want)];
    }
    return world;
  }

  private substitutions(world: World, want: Want | undefined): Change[] {
    if (!want) return [];
    const made = placesOf(
      world,
      (step) => step.allowed > 1 && step.meaning === want.instead && areAlike(step.type, want.type),
    );
    return made
      .slice(-MOST_SUSPECTS)
      .toReversed()
      .flatMap((place) => this.waysToGive(world, place, want));
  }

  /** The step is given the value. If chance gave that earlier, a second way is for the two to trade. */
  private waysToGive({ steps }: World, place: number, { type, meaning }: Want): Change[] {
    const instead = steps[place]!.meaning;
    const plain = { from: place, holds: true, wishes: new Map([[place, meaning]]), swap: { type, meaning, instead } };
    const holder = steps.findLastIndex(
      (step, index) =>
        index < place && step.site < 0 && step.isHidden && step.meaning === meaning && areAlike(step.type, type),
    );
    return holder < 0
      ? [plain]
      : [plain, { ...plain, from: holder, wishes: new Map([...plain.wishes, [holder, instead]]) }];
  }

  /** The cause is most often among the last hidden picks, but may be any. */
  private guess(world: World): Change {
    const { luck } = this.retelling;
    const { want } = world;
    const hidden = luck.below(8) === 0 ? placesOf(world, (step) => step.allowed > 1) : hiddenIn(world);
    if (hidden.length === 0) return { from: 0, redrawn: placesOf(world, (step) => step.allowed > 1) };
    const alike =
      want && luck.below(4) > 0 ? hidden.filter((place) => areAlike(world.steps[place]!.type, want.type)) : [];
    if (want && alike.length > 0)
      return this.waysToGive(world, luck.oneOf(alike), want).at(-1 - luck.below(2)) ?? this.guess(world);
    const span = Math.ceil((hidden.length + 1) ** Math.min(1, 0.3 + luck.fraction()));
    const suspects = hidden.slice(-span);
    const redrawn = [luck.oneOf(suspects)];
    while (luck.below(2) === 0) redrawn.push(luck.oneOf(suspects));
    return { from: Math.min(...redrawn), redrawn, holds: true };
  }
}
