import { UsageError } from "../../dsl/source/diagnostic.ts";
import { suggestion } from "../../dsl/source/wording.ts";
import { Engine } from "../../interpreter/engine.ts";
import type { Game } from "../../interpreter/game.ts";
import { HEAD } from "../../interpreter/ir/layout.ts";
import { labelValue } from "../../interpreter/runtime/results.ts";
import { addHoldings, type Holding, Holdings, worthOf } from "../simulation/collectors/card-wins.ts";
import { Halfway } from "../simulation/collectors/halfway-leader.ts";
import { addTotals, type Figures, figuresOf, noTotals, Tally, type Totals } from "../simulation/collectors/tally.ts";
import { Run, type SimulateOptions, type Simulation } from "../simulation/simulate.ts";
import { groupedShare, type Share } from "../simulation/statistics/intervals.ts";
import { Rerun } from "./rerun.ts";

export interface BreakdownOptions extends Omit<SimulateOptions, "onProgress"> {
  /** The id of a label. */
  by?: string;
  cards?: boolean;
  /** True for the score sheet, or the id of a variable. */
  halfway?: string | true;
}

/** `count` of the `of` players, or games, were wins. */
export type WinRate = Share & { of: number };

export interface Breakdown extends Simulation {
  by?: { label: string; values: Record<string, Figures> };
  /** By zone or variable, or by kind; and then by card. */
  cards?: Record<Holding["is"], Record<string, Record<string, WinRate>>>;
  /** Of the games that had one leader. */
  halfway?: WinRate;
}

interface Parts {
  all: Totals;
  byValue: Map<string, Totals>;
  holdings: Holding[];
  leads: { games: number; wins: number };
}

function winRate(wins: number, of: number, worth = of): WinRate {
  return of > 0 ? { of, ...groupedShare(wins, of, worth) } : { of, count: 0, share: 0, low: 0, high: 1 };
}

function winRates(holdings: readonly Holding[], is: Holding["is"]): Record<string, Record<string, WinRate>> {
  const seen = holdings.filter((holding) => holding.is === is && holding.players > 0);
  const within = (place: string): [string, WinRate][] =>
    seen
      .filter(({ where }) => where === place)
      .map((each) => [each.id, winRate(each.wins, each.players, worthOf(each))]);
  const places = [...new Set(seen.map(({ where }) => where))];
  return Object.fromEntries(places.map((place) => [place, Object.fromEntries(within(place))]));
}

/** The games of a `Run`, looked into more closely and so played more slowly. */
export class BreakdownRun {
  private readonly run: Run;
  private readonly engine: Engine;
  private readonly rerun: Rerun;
  private readonly halfway?: Halfway;
  private readonly label: number;
  private readonly parts: Omit<Parts, "all"> = { byValue: new Map(), holdings: [], leads: { games: 0, wins: 0 } };

  constructor(
    game: Game,
    private readonly options: BreakdownOptions,
  ) {
    const { by, halfway, engine, seed = 0, bots = ["random"] } = options;
    const program = game.program(options.players);
    const labels = game.rules.labels.map(({ id }) => id);
    this.label = labels.indexOf(by ?? "");
    if (by !== undefined && this.label < 0)
      throw new UsageError(
        `there is no label called \`${by}\`: ${labels.length > 0 ? suggestion(by, labels) : "declare one under `labels`"}`,
      );
    this.run = new Run(game, options);
    this.engine = new Engine(program, engine);
    this.rerun = new Rerun(game, { players: program.players, seed, bots }, { engine });
    if (halfway) this.halfway = new Halfway(game, program.players, halfway, engine);
  }

  get played(): number {
    return this.run.played;
  }

  get notice(): string | undefined {
    return this.engine.notice;
  }

  play(from: number, to: number): Parts {
    const { engine, label } = this;
    const { program, state } = engine;
    const [all, tallies] = [new Tally(program), new Map<string, Tally>()];
    const holdings = this.options.cards ? new Holdings(program) : undefined;
    const leads = { games: 0, wins: 0 };
    for (let index = from; index < to; index++) {
      this.playOne(index, holdings);
      all.add(engine);
      if (label >= 0) {
        const value = labelValue(program.game.labels[label]!, state[program.layout.labels.at + label]!);
        const tally = tallies.get(value) ?? new Tally(program);
        tallies.set(value, tally);
        tally.add(engine);
      }
      const leader = this.halfway?.leader(this.rerun, index, state[HEAD.decisions]!);
      if (leader === undefined) continue;
      leads.games++;
      leads.wins += (state[HEAD.winners]! >> leader) & 1;
    }
    const byValue = new Map([...tallies].map(([value, tally]) => [value, tally.totals()]));
    return { all: all.totals(this.rerun.takeSearches()), byValue, holdings: holdings?.counts ?? [], leads };
  }

  add({ all, byValue, holdings, leads }: Parts): void {
    const { parts } = this;
    this.run.add(all);
    for (const [value, more] of byValue) {
      const totals = parts.byValue.get(value) ?? noTotals(this.engine.program);
      parts.byValue.set(value, totals);
      addTotals(totals, more);
    }
    addHoldings(parts.holdings, holdings);
    parts.leads.games += leads.games;
    parts.leads.wins += leads.wins;
  }

  figures(): Breakdown {
    const { by, cards, halfway } = this.options;
    const { byValue, holdings, leads } = this.parts;
    const values = [...byValue]
      .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
      .map(([value, totals]) => [value, figuresOf(this.engine.program, totals)] as const);
    return {
      ...this.run.figures(),
      ...(by !== undefined && { by: { label: by, values: Object.fromEntries(values) } }),
      ...(cards && { cards: { dealt: winRates(holdings, "dealt"), played: winRates(holdings, "played") } }),
      ...(halfway && { halfway: winRate(leads.wins, leads.games) }),
    };
  }

  private playOne(index: number, holdings: Holdings | undefined): void {
    const { engine } = this;
    holdings?.start();
    this.rerun.play(index);
    engine.play(
      this.rerun.director(index, (seat, option) => {
        holdings?.decision(engine, seat, option);
        return option;
      }),
    );
    holdings?.end(engine, index);
  }
}
