import { isCard, type Type } from "../../../dsl/model.ts";
import { RulesError } from "../../../dsl/source.ts";
import { type Director, type Engine, STOP } from "../../../interpreter/engine.ts";
import { absorb, chanceSite, HEAD, SEAT, seatAt } from "../../../interpreter/runtime.ts";
import { type Checkpoint, checkpointsUpTo, type Deal, withCheckpoint } from "./checkpoints.ts";
import { dealAt } from "./deals.ts";
import type { Evidence } from "./evidence.ts";
import { type Guide, leaning } from "./guide.ts";
import { PickList, type Sighting } from "./pick-list.ts";
import { type Rng, SEEDS } from "./rng.ts";
import { handOf, pileOnOffer } from "./trades.ts";
import { areSameType, type MissingValue, type World, type WorldStep } from "./world.ts";

/** How a world is to be replayed differently. Later steps keep their seeds, unless this says otherwise. */
export interface Mutation {
  /** The steps before this place stay as they are. */
  from: number;
  /** The places that are drawn afresh. */
  redrawn?: readonly number[];
  /** Whether later steps keep their meanings where they can. That spoils the odds, so it is only for repairs. */
  holds?: boolean;
  /** What the steps at some places are to mean. */
  wishes?: ReadonlyMap<number, number>;
  /** Where one of these two can no longer be held, the other takes its place. */
  swap?: MissingValue;
  /** The entry that chance gives at `from`. */
  entry?: number;
  /** Whether the replay fails at once if the step at `from` means what it did. */
  mustDiffer?: boolean;
}

/** By address. */
export type Sightings = ReadonlyMap<number, Sighting>;

export function addressOf(at: number, site: number, nth: number): number {
  return absorb(absorb(absorb(0, at), site), nth) >> 1;
}

/** Makes a world's old picks again, from one place up to another. */
class Repetition implements Director {
  steps: readonly WorldStep[] = [];
  place = 0;
  until = 0;

  decide(): number {
    return this.place < this.until ? this.steps[this.place++]!.pick : STOP;
  }

  chance(): number {
    return this.decide();
  }
}

/** Plays a world on from a change, forcing what the seat saw, until it has had `goal` observations or disagrees. */
export class WorldReplay implements Director {
  private readonly picks = new PickList();
  private readonly repetition = new Repetition();
  private parent?: World;
  private old: readonly WorldStep[] = [];
  private change: Mutation = { from: 0 };
  /** The first `made` are those of the latest attempt. */
  private readonly steps: WorldStep[] = [];
  private made = 0;
  /** The logarithm of their weight. */
  weight = 0;
  private checkpoints: readonly Checkpoint[] = [];
  /** Set when the game has been stopped only so that the position can be copied. */
  private deal?: Deal;
  /** No old step before this one is at the present observation. */
  private cursor = 0;
  private reached = 0;
  private agrees = false;
  private want?: MissingValue;

  constructor(
    readonly engine: Engine,
    readonly evidence: Evidence,
    readonly goal: number,
    readonly rng: Rng,
    public sightings: Sightings,
    /** Without one, the others are taken to have played at random. */
    private readonly guide?: Guide,
  ) {}

  /** Gives the same world if the change had to differ, and did not. */
  play(world: World, change: Mutation): World {
    if (this.attempt(world, change)) return this.agreeing();
    return change.mustDiffer && this.made === change.from ? world : this.disagreeing();
  }

  /** Says only whether the changed world agrees. If so, `agreeing` gives it, until the engine is next used. */
  attempt(world: World, change: Mutation): boolean {
    const { engine, evidence, steps } = this;
    const { from } = change;
    const watched = 1 << evidence.seat;
    if (world !== this.parent) this.old = world.ahead ? world.steps.concat(world.ahead) : world.steps;
    this.parent = world;
    this.change = change;
    for (let place = 0; place < from; place++) steps[place] = world.steps[place]!;
    this.made = this.cursor = from;
    this.weight = from === 0 ? 0 : steps[from - 1]!.weight;
    this.checkpoints = checkpointsUpTo(world.checkpoints, from);
    this.reached = from === 0 ? 0 : from < world.steps.length ? world.steps[from]!.at : world.reached;
    this.agrees = false;
    this.want = undefined;
    try {
      let isOver = this.rewind(world, from) ? engine.resume(this, watched) : engine.play(this, watched);
      while (this.deal) {
        this.save();
        isOver = engine.resume(this, watched);
      }
      if (isOver) this.goesOn();
    } catch (error) {
      // The real game met no fault on its way here, so this is not it.
      if (!(error instanceof RulesError)) throw error;
    }
    return this.agrees;
  }

  /** How many steps of the latest attempt are hidden, from a place on. */
  hiddenSince(since: number): number {
    let hidden = 0;
    for (let place = since; place < this.made; place++) if (this.steps[place]!.isHidden) hidden++;
    return hidden;
  }

  agreeing(): World {
    this.save();
    const { reached, checkpoints } = this;
    return {
      steps: this.steps.slice(0, this.made),
      agrees: true,
      reached,
      checkpoints,
      want: undefined,
      ahead: undefined,
    };
  }

  private disagreeing(): World {
    const { old, reached, checkpoints, want } = this;
    let later = this.cursor;
    while (later < old.length && old[later]!.at <= reached) later++;
    const ahead = this.change.holds && later < old.length ? old.slice(later) : undefined;
    return { steps: this.steps.slice(0, this.made), agrees: false, reached, checkpoints, want, ahead };
  }

  /**
   * Puts the engine where a world was before the step at a place, or at its end. False if it has been nowhere yet.
   * The steps on the way from a checkpoint are known to agree, so nobody watches them.
   */
  rewind(world: World, place: number): boolean {
    const { engine, evidence, repetition } = this;
    const { steps } = world;
    const start = checkpointsUpTo(world.checkpoints, place).at(-1);
    if (start) engine.state.set(start.state);
    if (start?.place === place) return true;
    if (place >= steps.length) return false;
    repetition.steps = steps;
    repetition.place = start?.place ?? 0;
    repetition.until = place;
    if (start) engine.resume(repetition);
    else engine.play(repetition);
    const { at } = steps[place]!;
    engine.setHash(evidence.seat, evidence.hashes[at]!, at);
    return true;
  }

  decide(seat: number, options: number): number {
    if (!this.goesOn()) return STOP;
    const { engine, evidence, picks } = this;
    const number = engine.state[seatAt(seat) + SEAT.choice]! - 1;
    const choice = engine.program.game.choices[number]!;
    const seen = evidence.answer(this.reached, number, seat);
    picks.ofDecision(engine, seat, choice, options, seen, seat === evidence.seat);
    const site = number * engine.program.players + seat;
    const nth = this.nthAt(site);
    const areCards = isCard(choice.type);
    let likely = seen;
    if (areCards && (seen === undefined || (seen === 0 && choice.isFaceDown))) {
      const pile = nth === 0 ? pileOnOffer(engine, seat) : 0;
      likely = pile === 0 ? undefined : evidence.leaving(pile, number, this.reached, this.goal);
      picks.favour(likely);
    }
    if (likely !== undefined && !picks.hasFavourite)
      this.want ??= {
        type: choice.type,
        meaning: likely,
        hand: areCards && likely > 0 ? handOf(engine, seat) : undefined,
      };
    if (picks.count === 0) return STOP;
    const pick = this.take(site, nth, choice.type);
    if (this.guide && pick !== STOP && options > 1 && seat !== evidence.seat)
      this.steps[this.made - 1]!.weight = this.weight += Math.log(leaning(this.guide.weigh(seat), options, pick));
    return pick;
  }

  chance(size: number): number {
    if (!this.goesOn()) return STOP;
    const site = -1 - this.engine.state[HEAD.chanceSite]!;
    const { type } = chanceSite(this.engine);
    const areCards = isCard(type);
    if (areCards && (this.deal = this.newDeal(type, size))) return STOP;
    const nth = this.nthAt(site);
    this.picks.ofChance(this.engine, areCards, size, this.sightings.get(addressOf(this.reached, site, nth)));
    return this.take(site, nth, type);
  }

  /** A draw starts a new deal only if cards have come back since the last one. */
  private newDeal(type: Type, size: number): Deal | undefined {
    const { steps, checkpoints } = this;
    let last = this.made - 1;
    while (last >= 0 && !(steps[last]!.site < 0 && areSameType(steps[last]!.type, type))) last--;
    if (last < 0 || steps[last]!.allowed > size || type.is !== "item") return undefined;
    if (checkpoints.some(({ place, deal }) => deal && place === this.made)) return undefined;
    return dealAt(this.engine, this.evidence.seat, type.kind, size);
  }

  private save(): void {
    const { made, reached, engine, deal } = this;
    const checkpoint = { place: made, at: reached, state: engine.state.slice(), deal };
    this.checkpoints = withCheckpoint(this.checkpoints, checkpoint);
    this.deal = undefined;
  }

  private goesOn(): boolean {
    const { seat, hashes } = this.evidence;
    const observed = this.engine.observed(seat);
    if (observed > this.goal || this.engine.hash(seat) !== hashes[observed]) return false;
    if (observed > this.reached) this.want = undefined;
    this.reached = observed;
    this.agrees = observed === this.goal;
    return !this.agrees;
  }

  private nthAt(site: number): number {
    const { steps, reached } = this;
    for (let place = this.made - 1; place >= 0 && steps[place]!.at === reached; place--)
      if (steps[place]!.site === site) return steps[place]!.nth + 1;
    return 0;
  }

  /** The place of the old step with this address, or -1. */
  private counterpart(site: number, nth: number): number {
    const { old, reached } = this;
    while (this.cursor < old.length && old[this.cursor]!.at < reached) this.cursor++;
    for (let place = this.cursor; place < old.length && old[place]!.at === reached; place++)
      if (old[place]!.site === site && old[place]!.nth === nth) return place;
    return -1;
  }

  private take(site: number, nth: number, type: Type): number {
    const { picks, steps, change } = this;
    const seed = picks.count > 1 ? this.seedAt(site, nth) : 0;
    let place = picks.count > 1 ? picks.draw(seed) : 0;
    if (this.made === change.from) {
      place = change.entry ?? place;
      if (change.mustDiffer && picks.meaning(place) === this.old[change.from]!.meaning) return STOP;
    }
    const pick = picks.pick(place);
    const weight = picks.weight(place);
    if (weight !== 1) this.weight += Math.log(weight);
    steps[this.made++] = {
      at: this.reached,
      site,
      nth,
      type,
      pick,
      meaning: picks.meaning(place),
      allowed: picks.count,
      isHidden: picks.count > 1 && !picks.hasFavourite,
      isPlayed: site >= 0 && picks.hasFavourite && picks.isFromPile(place),
      seed,
      weight: this.weight,
    };
    return pick;
  }

  private seedAt(site: number, nth: number): number {
    const { picks, change, rng } = this;
    const place = this.counterpart(site, nth);
    if (place < 0 || change.redrawn?.includes(place)) return rng.below(SEEDS);
    const step = this.old[place]!;
    const seed = step.allowed > 1 ? step.seed : rng.below(SEEDS);
    if (!change.holds) return seed;
    const meaning = change.wishes?.get(place) ?? this.held(step);
    return picks.has(meaning) ? picks.seedFor(meaning, seed, rng) : seed;
  }

  private held({ meaning, type }: WorldStep): number {
    const { swap } = this.change;
    if (swap?.instead === undefined || this.picks.has(meaning) || !areSameType(type, swap.type)) return meaning;
    return meaning === swap.meaning ? swap.instead : meaning === swap.instead ? swap.meaning : meaning;
  }
}
