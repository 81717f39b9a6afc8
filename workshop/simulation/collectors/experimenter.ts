import { openChoice, SEAT, Stream, seatAt } from "../../../interpreter/runtime.ts";
import type { Policy } from "../../bots/learned/play/policy.ts";
import type { Setup } from "./collector.ts";
import { cardAt, type Dealt, Draws, faceOf } from "./draws.ts";
import { valuesOffered } from "./offered.ts";
import type { Meddler, TrialTable } from "./trial-table.ts";

/** What is done to one seat, in a game in which it could matter. Each is measured as the aim with the thing, less the aim without. */
export type Change =
  /** It may not take the thing while it has any other option. */
  | { is: "forbid"; thing: number }
  /**
   * Likewise for one `seat`, but it plays as the bot `without`, which has practised that there. It is compared with the bot
   * `control`, which has practised as long with no ban. Unless it `isEarly`, it plays as `control` until it is first offered the thing.
   */
  | { is: "adapt"; thing: number; seat: number; without: string; control: string; isEarly: boolean }
  /** When first offered the thing, it takes it. That is compared with passing, or with any option at random if it cannot. */
  | { is: "take"; thing: number }
  /** Its first card from a source changes places with this one. */
  | { is: "deal"; source: string; kind: string; face: number };

/** No seat and no chance draws from it. */
const MEDDLING_STREAM = 1000;

/** Plays one game as it is, and then again for each change. */
export class Experimenter {
  private readonly draws: Draws;
  /** For each thing, the bits of the seats that were offered it in the plain game, and that took it. */
  private readonly reached: Int32Array;
  private readonly takers: Int32Array;
  private readonly payoffs: number[] = [];
  private readonly controls = new Map<string, { payoff: number; reached: Set<number> }>();
  private readonly stream: Stream;
  private policy!: Policy;
  private index = 0;

  constructor(
    private readonly setup: Setup,
    private readonly table: TrialTable,
    private readonly spec: { seed: number; longest: number; followsDraws: boolean },
  ) {
    this.draws = new Draws(table.engine);
    this.reached = new Int32Array(table.things.all.length);
    this.takers = new Int32Array(table.things.all.length);
    this.stream = new Stream(spec.seed, 0, MEDDLING_STREAM);
  }

  /** Says whether the plain game ended. */
  begin(index: number): boolean {
    const { table, draws, reached, takers } = this;
    const { followsDraws } = this.spec;
    [this.index, this.policy] = [index, this.setup.policyOf(index)!];
    this.stream.moveTo(index);
    this.controls.clear();
    reached.fill(0);
    takers.fill(0);
    draws.begin();
    const isOver = this.play({
      decide(seat, options, pick) {
        draws.settle();
        if (options > 1)
          table.things.offered(table.engine, seat, (thing, position) => {
            reached[thing]! |= 1 << seat;
            if (position === pick) takers[thing]! |= 1 << seat;
          });
        return pick;
      },
      chance(size, entry) {
        if (followsDraws) draws.note(size, entry);
        return entry;
      },
    });
    draws.settle();
    for (let seat = 0; seat < table.players; seat++) this.payoffs[seat] = table.payoff(seat);
    return isOver;
  }

  /** What a seat gains by the thing, and whether it had the chance to. A gain is NaN if a game did not end. */
  gainOf(change: Change, seat: number): [gain: number, couldMatter: boolean] {
    const plain = this.payoffs[seat]!;
    if (change.is === "adapt") return seat === change.seat ? this.adapted(change, seat) : [0, false];
    if (change.is === "deal") {
      const gain = this.dealing(change, seat);
      return [gain ?? 0, gain !== undefined];
    }
    const { thing } = change;
    if (!(this.reached[thing]! & (1 << seat))) return [0, false];
    if (change.is === "take") return [this.taking(thing, seat, true) - this.taking(thing, seat, false), true];
    // A seat that did not take it would have played the very same game.
    if (!(this.takers[thing]! & (1 << seat))) return [0, true];
    return [plain - this.payoffWith(seat, { decide: this.forbidding(thing, seat, this.policy) }), true];
  }

  /** Whether the plain game is one to watch, in which the seat has the thing and does best. */
  shows(change: Change, seat: number): boolean {
    if (this.payoffs.some((other) => other > this.payoffs[seat]!) || this.payoffs[seat]! <= 0) return false;
    if (change.is !== "deal") return (this.takers[change.thing]! & (1 << seat)) !== 0;
    const draw = this.draws.all[this.dealtFrom(change, seat)?.at ?? -1];
    return draw !== undefined && faceOf(draw.kind!, draw.card) === change.face;
  }

  private play(meddler: Meddler): boolean {
    return this.table.play(this.policy, this.spec.seed, this.index, meddler, this.spec.longest);
  }

  private payoffWith(seat: number, meddler: Meddler): number {
    return this.play(meddler) ? this.table.payoff(seat) : Number.NaN;
  }

  /** The position of an option that takes the thing, or -1. It is `pick` if that does. */
  private positionOf(wanted: number, seat: number, pick = -1): number {
    let found = -1;
    this.table.things.offered(this.table.engine, seat, (thing, position) => {
      if (thing === wanted && (found < 0 || position === pick)) found = position;
    });
    return found;
  }

  /** A seat picks again only if it picked the thing, so the game stays the plain one for as long as it can. */
  private forbidding(thing: number, bound: number, policy: Policy): Required<Meddler>["decide"] {
    const { table, stream } = this;
    const actor = table.actorOf(policy, table.things.all[thing]);
    return (seat, options, pick) => {
      if (seat !== bound || options === 1 || this.positionOf(thing, seat, pick) !== pick) return pick;
      actor.weigh(table.at, seat, options);
      return actor.holderOf(stream.below(actor.total, table.decisions));
    };
  }

  private taking(thing: number, bound: number, takes: boolean): number {
    const { table, stream } = this;
    const { engine } = table;
    let isDone = false;
    return this.payoffWith(bound, {
      decide: (seat, options, pick) => {
        const position = isDone || seat !== bound || options === 1 ? -1 : this.positionOf(thing, seat, pick);
        if (position < 0) return pick;
        isDone = true;
        if (takes) return position;
        const words = engine.state[seatAt(seat) + SEAT.words]!;
        const canPass = words !== 0 && openChoice(engine, seat)!.words[31 - Math.clz32(words & -words)]!.verb;
        return canPass ? valuesOffered(engine, seat).length : stream.below(options, table.decisions);
      },
    });
  }

  private adapted({ thing, without, control, isEarly }: Change & { is: "adapt" }, bound: number): [number, boolean] {
    const { table, setup, index } = this;
    const free = table.actorOf(setup.policyOf(index, control)!);
    const key = `${control} ${bound}`;
    if (!this.controls.has(key)) {
      const reached = new Set<number>();
      const payoff = this.payoffWith(bound, {
        actorFor: (seat) => (seat === bound ? free : undefined),
        decide(seat, options, pick) {
          if (seat === bound && options > 1) table.things.offered(table.engine, seat, (each) => void reached.add(each));
          return pick;
        },
      });
      this.controls.set(key, { payoff, reached });
    }
    const { payoff, reached } = this.controls.get(key)!;
    if (!isEarly && !reached.has(thing)) return [0, false];
    const policy = setup.policyOf(index, without)!;
    const practised = table.actorOf(policy, table.things.all[thing]);
    let isBound = isEarly;
    const actorFor: Meddler["actorFor"] = (seat) => {
      if (seat !== bound) return undefined;
      isBound ||= this.positionOf(thing, seat) >= 0;
      return isBound ? practised : free;
    };
    return [payoff - this.payoffWith(bound, { actorFor }), reached.has(thing)];
  }

  private dealtFrom({ source, kind }: Change & { is: "deal" }, seat: number): Dealt | undefined {
    const { all, dealt } = this.draws;
    return dealt.find(
      ({ at, seat: holder }) => holder === seat && all[at]!.source === source && all[at]!.kind!.id === kind,
    );
  }

  /** Undefined if the seat could not have been dealt it. */
  private dealing(change: Change & { is: "deal" }, seat: number): number | undefined {
    const dealt = this.dealtFrom(change, seat);
    if (!dealt) return undefined;
    const { at, pool, earlier } = dealt;
    const [{ all }, { engine }] = [this.draws, this.table];
    const { card: own, kind } = all[at]!;
    const copies = pool.filter((card) => faceOf(kind!, card) === change.face);
    if (copies.length === 0) return undefined;
    if (copies.includes(own)) return 0;
    const copy = copies[this.stream.below(copies.length, 0)]!;
    const from = earlier.get(copy) ?? at;
    let made = 0;
    const chance: Meddler["chance"] = (size, luck) => {
      const draw = made++;
      if (draw < from || draw > at || all[draw]!.card === 0) return luck;
      const wanted = draw === at ? copy : draw === from ? own : all[draw]!.card;
      for (let entry = 0; entry < size; entry++) if (cardAt(engine, entry) === wanted) return entry;
      return luck;
    };
    return this.payoffWith(seat, { chance }) - this.payoffs[seat]!;
  }
}
