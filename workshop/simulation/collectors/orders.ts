import { RulesError } from "../../../dsl/source.ts";
import type { Director, Engine } from "../../../interpreter/engine.ts";
import { absorb, aimOf, SEAT, seatAt, tallyOf } from "../../../interpreter/runtime.ts";
import { Adviser } from "../../bots/learned/adviser.ts";
import type { Policy } from "../../bots/learned/play/policy.ts";
import { Syllabus } from "../../bots/learned/play/syllabus.ts";
import { engineOf, Luck } from "../../bots/learned/play/table.ts";
import { MOST_OPTIONS, optionsOf } from "../decisions/moves.ts";
import { rolesIn, type Vocabulary, vocabularyOf } from "../decisions/vocabulary.ts";
import { type Collection, type Collector, oncePerSetup, type Setup } from "./collector.ts";

/** What one seat at a table of learnt bots is held to. */
export interface Order {
  /** It takes one of these whenever it can, or never while it has another option. Both go by their places in the vocabulary. */
  moves: { choice: number; move: number }[];
  to: "take" | "avoid";
  /** It holds only at the first decision that offers one. */
  isOnce?: boolean;
  /** Among the options that are left, it picks at random, and not as it has learnt to. */
  isRandom?: boolean;
}

/** Each game is played again under each order, with the same luck. */
export interface Trial {
  /** The seat is one that starts with this role, and the orders hold while it has it. Without one, it is any seat. */
  role?: number;
  orders: Order[];
}

/** Of the games that had such a seat. `aims` and `lastRoles` are the seat's: first as it plays unordered, then under each order. */
export interface TrialResult {
  games: number[];
  aims: number[][];
  lastRoles: number[][];
}

const UNORDERED: Order = { moves: [], to: "take" };

class OrderedTable implements Director {
  readonly vocabulary: Vocabulary;
  readonly engine: Engine;
  /** As they stood at the first decision of the last game. */
  firstRoles: number[] = [];
  private readonly luck: Luck;
  private readonly advisers = new Map<Policy, Adviser>();
  private policy!: Policy;
  private adviser!: Adviser;
  private order = UNORDERED;
  private seat = -1;
  private role?: number;

  constructor(private readonly setup: Setup) {
    const { players } = setup.program;
    this.vocabulary = vocabularyOf(setup.game, players);
    this.engine = engineOf(Syllabus.of(setup.game, players), setup.engine);
    this.luck = new Luck(players);
  }

  play(seed: number, index: number, order = UNORDERED, seat = -1, role?: number): void {
    const { setup, advisers, engine } = this;
    const policy = setup.policyOf(index)!;
    if (!advisers.has(policy)) advisers.set(policy, new Adviser(setup.game, policy, engine, setup.engine));
    [this.policy, this.adviser, this.firstRoles] = [policy, advisers.get(policy)!, []];
    [this.order, this.seat, this.role] = [order, seat, role];
    this.luck.begin(seed, index);
    engine.play(this);
  }

  chance(size: number): number {
    return this.luck.ofChance(size);
  }

  decide(seat: number, options: number): number {
    if (this.firstRoles.length === 0) this.firstRoles = rolesIn(this.vocabulary, this.engine.state);
    const isRandom = options === 1 || (seat === this.seat && this.order.isRandom);
    const allowed = seat === this.seat ? this.allowed(options) : 0;
    if (allowed === 0 && isRandom) return this.luck.ofSeat(seat, options);
    const weighed = isRandom ? undefined : this.adviser.weigh(seat);
    if (weighed && allowed === 0) return weighed.holderOf(this.luck.ofSeat(seat, weighed.total));
    const ticketsOf = (position: number): number => (allowed & (1 << position) ? weighed?.tickets[position] || 1 : 0);
    let [total, position] = [0, 0];
    for (let each = 0; each < options; each++) total += ticketsOf(each);
    for (let left = this.luck.ofSeat(seat, total) - ticketsOf(0); left >= 0; left -= ticketsOf(position)) position++;
    return position;
  }

  /** A bit for each option that the order leaves, or 0 if it does not apply. It lapses with the bot's patience, so that games end. */
  private allowed(options: number): number {
    const { engine, seat, order, vocabulary } = this;
    if (options > MOST_OPTIONS || tallyOf(engine, seat, "decisions") >= this.policy.patience) return 0;
    if (this.role !== undefined && vocabulary.role?.read(engine.state, seat) !== this.role) return 0;
    const asked = engine.state[seatAt(seat) + SEAT.choice]! - 1;
    const { choice, moves } = vocabulary.choices[asked]!;
    let bits = 0;
    for (const each of order.moves)
      if (each.choice === asked) bits |= optionsOf(moves[each.move]!, choice, engine, seat);
    if (bits === 0 || options === 1) return 0;
    if (order.isOnce) this.order = UNORDERED;
    return order.to === "take" ? bits : ~bits & (2 ** options - 1);
  }
}

const tableOf = oncePerSetup((setup) => new OrderedTable(setup));

export interface Trials {
  seed: number;
  trials: Trial[];
}

function start(setup: Setup, { seed, trials }: Trials): Collection<TrialResult[]> {
  const results = trials.map(({ orders }): TrialResult => {
    const lists = (): number[][] => [[], ...orders.map(() => [])];
    return { games: [], aims: lists(), lastRoles: lists() };
  });
  return {
    add(_, index) {
      const table = tableOf(setup);
      const { engine, vocabulary } = table;
      const endOf = (seat: number): [number, number] => [
        aimOf(engine, seat),
        vocabulary.role?.read(engine.state, seat) ?? 0,
      ];
      table.play(seed, index);
      const { firstRoles } = table;
      const unordered = firstRoles.map((_, seat) => endOf(seat));
      trials.forEach(({ role, orders }, at) => {
        const seats = [...firstRoles.keys()].filter((seat) => role === undefined || firstRoles[seat] === role);
        const seat = seats[(absorb(absorb(index, 0), 0) >>> 8) % seats.length];
        if (seat === undefined) return;
        try {
          const ends = orders.map((order) => {
            table.play(seed, index, order, seat, role);
            return endOf(seat);
          });
          const { games, aims, lastRoles } = results[at]!;
          games.push(index);
          [unordered[seat]!, ...ends].forEach(([aim, lastRole], arm) => {
            aims[arm]!.push(aim);
            lastRoles[arm]!.push(lastRole);
          });
        } catch (error) {
          // An order may keep a game from ever ending, which says nothing of who would have won.
          if (!(error instanceof RulesError)) throw error;
        }
      });
    },
    result: () => results,
  };
}

/** What it is worth to one seat of a learnt table to keep to an order. It must be a job's only collector. */
export const orders: Collector<Trials, TrialResult[]> = {
  start,
  merge(results, later) {
    results.forEach((result, at) => {
      const { games, aims, lastRoles } = later[at]!;
      result.games = result.games.concat(games);
      result.aims = result.aims.map((own, arm) => own.concat(aims[arm]!));
      result.lastRoles = result.lastRoles.map((own, arm) => own.concat(lastRoles[arm]!));
    });
  },
};
