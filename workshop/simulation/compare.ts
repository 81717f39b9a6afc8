import { sidesOf } from "../../dsl/model/sides.ts";
import { UsageError } from "../../dsl/source/diagnostic.ts";
import type { Game } from "../../interpreter/game.ts";
import type { Program } from "../../interpreter/ir/lowered.ts";
import type { Bot } from "../bots/model/bot.ts";
import { botsFor } from "../bots/registry.ts";
import { addPairedTotals, type PairedTotals, Pairing } from "./collectors/paired-tally.ts";
import { type Figures, figuresOf, observedIn } from "./collectors/tally.ts";
import { Playouts } from "./runner/playouts.ts";
import type { SimulateOptions } from "./simulate.ts";
import { boundsOf } from "./statistics/bounds.ts";
import type { Interval, Mean } from "./statistics/intervals.ts";
import { type Measured, meanChange, shareChange } from "./statistics/paired-intervals.ts";
import { namedSides, outcomesOf, pairSides } from "./statistics/side-pairs.ts";

export type { PairedTotals } from "./collectors/paired-tally.ts";

export interface PairedOptions extends Omit<SimulateOptions, "onProgress"> {
  /** The two games are known to have no changes between them. Only then can an interval have no width. */
  sameRules?: boolean;
}

/** `low` and `high` bound the delta, with 95% confidence, and are infinite if the games cannot tell. An outcome that one side lacks has a share of 0 there. */
export interface Difference extends Interval {
  before: number;
  after: number;
  delta: number;
  withinNoise: boolean;
  only?: "before" | "after";
}

/** The wins of those who win together, by any of these outcomes. */
export type SideDifference = Difference & { outcomes: string[] };

/** A metric or score line that one side lacks. */
export interface Unpaired {
  before: number | null;
  after: number | null;
  delta: null;
  low: null;
  high: null;
  withinNoise: false;
  only: "before" | "after";
}

export interface PairedResult {
  games: number;
  players: number;
  /** Differs from `players` only where the two sides do not both allow the number wanted. */
  playersBefore: number;
  seed: number;
  bots: string[];
  outcomes: Record<string, Difference>;
  /** Only if those who win together do so by more than one outcome, under either rules or between the two. */
  sides?: Record<string, SideDifference>;
  /** Empty if the numbers of players differ. */
  seats: Difference[];
  metrics: Record<string, Difference | Unpaired>;
  scoring: Record<string, Difference | Unpaired>;
  before: Figures;
  after: Figures;
}

/** The same number on both sides if there is one, and else each side's nearest. */
function playersFor(before: Game, after: Game, wanted: number | undefined): [number, number] {
  const nearest = ({ players: { min, max } }: Game, count: number): number => Math.min(max, Math.max(min, count));
  if (wanted === undefined) {
    const earlier = nearest(before, after.players.default);
    return [earlier, nearest(after, earlier)];
  }
  const earlier = nearest(before, wanted);
  return [earlier, earlier === wanted ? nearest(after, wanted) : wanted];
}

function earlierBots(game: Game, ids: readonly string[], players: number): Bot[] {
  try {
    return botsFor(game, ids, players);
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`in the rules compared against, ${error.message}`) : error;
  }
}

/** Plays each game of a run under two sets of rules, with the same luck. Like a `Run`, it can be played in batches anywhere. */
export class PairedRun {
  private readonly programs: [Program, Program];
  private readonly playouts: [Playouts, Playouts];
  private readonly bots: string[];
  private readonly seed: number;
  private readonly isSame: boolean;
  private readonly pairing: Pairing;
  private readonly totals: PairedTotals;

  constructor(
    before: Game,
    after: Game,
    { players, seed = 0, bots = ["random"], engine, sameRules = false }: PairedOptions,
  ) {
    const [earlier, later] = playersFor(before, after, players);
    this.programs = [before.program(earlier), after.program(later)];
    const seated = botsFor(after, bots, later);
    this.playouts = [
      new Playouts(before, earlierBots(before, bots, earlier), seed, { engine }),
      new Playouts(after, seated, seed, { engine }),
    ];
    this.bots = seated.map((bot) => bot.id);
    this.seed = seed;
    this.isSame = sameRules;
    this.pairing = new Pairing(...this.programs);
    this.totals = this.pairing.noTotals();
  }

  get notice(): string | undefined {
    return this.playouts[0].notice ?? this.playouts[1].notice;
  }

  get played(): number {
    return this.totals.after.games;
  }

  /** Plays the pairs from one index up to another. They count once they are added. */
  play(from: number, to: number): PairedTotals {
    const [before, after] = this.playouts;
    return this.pairing.count(
      from,
      to,
      (index) => before.play(index),
      (index) => after.play(index),
    );
  }

  add(totals: PairedTotals): void {
    addPairedTotals(this.totals, totals);
  }

  figures(): PairedResult {
    const { programs, totals, seed, bots } = this;
    const [before, after] = [figuresOf(programs[0], totals.before), figuresOf(programs[1], totals.after)];
    const [playersBefore, players] = [programs[0].players, programs[1].players];
    const seats = totals.sharedWins.map((both, seat) =>
      this.shares(totals.before.seats[seat] ?? 0, totals.after.seats[seat]!, both),
    );
    return {
      games: this.played,
      players,
      playersBefore,
      seed,
      bots,
      outcomes: this.outcomes(),
      sides: this.sides(),
      seats: players === playersBefore ? seats : [],
      metrics: this.means(before.metrics, after.metrics, 0, 1),
      scoring:
        players === playersBefore
          ? this.means(before.scoring ?? {}, after.scoring ?? {}, programs[1].game.metrics.length, players)
          : {},
      before,
      after,
    };
  }

  private difference(before: number, after: number, delta: number, interval: Interval, differs: boolean): Difference {
    const { low, high } = this.isSame && !differs ? { low: 0, high: 0 } : interval;
    return { before, after, delta, low, high, withinNoise: low <= 0 && high >= 0 };
  }

  private shares(before: number, after: number, both: number): Difference {
    const games = this.played;
    const interval = shareChange(after - both, before - both, games);
    return this.difference(
      before / games,
      after / games,
      (after - before) / games,
      interval,
      before + after > 2 * both,
    );
  }

  /** The share of the games that ended with one of these outcomes. Rules that lack the thing have no list. */
  private endedWith(was: readonly string[] | undefined, is: readonly string[] | undefined): Difference {
    const [earlier, later] = [this.programs[0].game.outcomes, this.programs[1].game.outcomes];
    let [before, after, both] = [0, 0, 0];
    for (const [at, games] of this.totals.endings.entries()) {
      const didCount = was?.includes(earlier[Math.floor(at / later.length)]!.id);
      const doesCount = is?.includes(later[at % later.length]!.id);
      if (didCount) before += games;
      if (doesCount) after += games;
      if (didCount && doesCount) both += games;
    }
    return { ...this.shares(before, after, both), ...(!was && { only: "after" }), ...(!is && { only: "before" }) };
  }

  private outcomes(): Record<string, Difference> {
    const [was = [], is = []] = this.programs.map(({ game }) => game.outcomes.map(({ id }) => id));
    const among = (ids: string[], id: string): string[] | undefined => (ids.includes(id) ? [id] : undefined);
    return Object.fromEntries([...is, ...was].map((id) => [id, this.endedWith(among(was, id), among(is, id))]));
  }

  private sides(): PairedResult["sides"] {
    const [was = [], is = []] = this.programs.map(({ game }) => namedSides(sidesOf(game), game.outcomes));
    const sides = pairSides(was, is).map((pair): [string, SideDifference] => [
      pair.id,
      { ...this.endedWith(pair.before?.outcomes, pair.after?.outcomes), outcomes: outcomesOf(pair) },
    ]);
    return sides.length > 0 ? Object.fromEntries(sides) : undefined;
  }

  /** `first` is the place of the first of them among the measures. A score line is totalled over `players`. */
  private means(
    before: Record<string, Mean>,
    after: Record<string, Mean>,
    first: number,
    players: number,
  ): PairedResult["metrics"] {
    const { totals, played: games } = this;
    const earlier = new Map(Object.entries(before));
    const unpaired = { before: null, after: null, delta: null, low: null, high: null, withinNoise: false } as const;
    const measured = (side: 0 | 1, index: number): Measured => ({
      observed: observedIn(side === 0 ? totals.before : totals.after, index),
      bounds: boundsOf(this.programs[side])[index]!,
    });
    const now = Object.entries(after).map(([id, is], offset): [string, Difference | Unpaired] => {
      const [was, index] = [earlier.get(id), first + offset];
      earlier.delete(id);
      if (!was) return [id, { ...unpaired, after: is.mean, only: "after" }];
      const [old, fresh, squares] = [
        measured(0, this.pairing.measures[index]!),
        measured(1, index),
        totals.squares[index]!,
      ];
      const { low, high } = meanChange(old, fresh, squares);
      const delta = Number(fresh.observed.sum - old.observed.sum) / games / players;
      return [
        id,
        this.difference(was.mean, is.mean, delta, { low: low / players, high: high / players }, squares > 0n),
      ];
    });
    const gone = [...earlier].map(([id, { mean }]): [string, Unpaired] => [
      id,
      { ...unpaired, before: mean, only: "before" },
    ]);
    return Object.fromEntries([...now, ...gone]);
  }
}
