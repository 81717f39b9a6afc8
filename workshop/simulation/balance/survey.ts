import { RulesError } from "../../../dsl/source/diagnostic.ts";
import type { Game } from "../../../interpreter/game.ts";
import { HEAD, maskOf } from "../../../interpreter/ir/layout.ts";
import type { Program } from "../../../interpreter/ir/lowered.ts";
import type { GameRecord } from "../../../interpreter/runtime/record.ts";
import type { Bot } from "../../bots/model/bot.ts";
import { botsFor } from "../../bots/registry.ts";
import { noSearches } from "../../bots/search/search-counts.ts";
import { type Seating } from "../../bots/seating.ts";
import { addFailure, type Endings, FAILED, noEndings, type Spread } from "../collectors/distributions.ts";
import { Playouts } from "../runner/playouts.ts";
import { addToBar, addValue, noBar, noHistogram } from "../statistics/histogram.ts";

export interface Batch {
  spread: Spread;
  /** Of the games that were played, from the first. */
  endings: Endings;
}

/** Plays the games that `simulate` plays, and keeps how they are spread. A game that fails is counted as that. */
export class Survey {
  private readonly bots: Bot[];
  private readonly playouts: Playouts;
  private readonly labelMasks: number[];

  constructor(
    private readonly game: Game,
    seating: Seating,
  ) {
    this.bots = botsFor(game, seating.bots, game.program(seating.players).players);
    this.playouts = new Playouts(game, this.bots, seating.seed);
    this.labelMasks = game.rules.labels.map(({ routine }) => maskOf(routine.result));
  }

  /** Why the reference interpreter has taken over from the fast engine, if it has. */
  get notice(): string | undefined {
    return this.playouts.notice;
  }

  /** Plays from one index up to another, or until `isTimeUp`, which is asked after each game. */
  play(from: number, to: number, isTimeUp: () => boolean = () => false): Batch {
    const spread = this.noSpread();
    const endings = noEndings(to - from);
    for (let index = from; index < to; index++) {
      this.playOne(spread, endings, index);
      if (isTimeUp()) break;
    }
    spread.searches = this.playouts.takeSearches();
    return {
      spread,
      endings: { outcomes: endings.outcomes.slice(0, spread.games), winners: endings.winners.slice(0, spread.games) },
    };
  }

  /** One game of the run, up to its end or to where it fails. */
  record(index: number): GameRecord {
    return this.playouts.record(index);
  }

  private noSpread(): Spread {
    const { outcomes, metrics, labels, scoring } = this.game.rules;
    return {
      games: 0,
      outcomes: outcomes.map(noBar),
      seats: this.bots.map(noBar),
      length: noHistogram(),
      metrics: metrics.map(noHistogram),
      labels: labels.map(noHistogram),
      lines: scoring.map(noHistogram),
      margin: noHistogram(),
      failures: [],
      searches: noSearches(),
    };
  }

  private playOne(spread: Spread, { outcomes, winners }: Endings, index: number): void {
    const place = spread.games++;
    try {
      const { program, state } = this.playouts.playUnrecorded(index);
      this.addEnded(spread, program, state, index);
      outcomes[place] = state[HEAD.outcome]! + 1;
      winners[place] = state[HEAD.winners]!;
    } catch (error) {
      const diagnostic = error instanceof RulesError ? error.diagnostics[0] : undefined;
      if (!diagnostic) throw error;
      addFailure(spread, { diagnostic, count: 1, example: index });
      outcomes[place] = FAILED;
    }
  }

  private addEnded(spread: Spread, { layout, players }: Program, state: Int32Array, index: number): void {
    const { seats, metrics, labels, lines } = spread;
    const winners = state[HEAD.winners]!;
    addToBar(spread.outcomes[state[HEAD.outcome]!]!, 1, index);
    for (let seat = 0; seat < players; seat++) if (winners & (1 << seat)) addToBar(seats[seat]!, 1, index);
    addValue(spread.length, state[HEAD.decisions]!, index);
    for (let at = 0; at < metrics.length; at++) addValue(metrics[at]!, state[layout.metrics.at + at]!, index);
    for (let at = 0; at < labels.length; at++)
      addValue(labels[at]!, state[layout.labels.at + at]! & this.labelMasks[at]!, index);
    if (lines.length > 0) addScores(spread, state, layout.scores.at, index);
  }
}

function addScores({ lines, seats, margin }: Spread, state: Int32Array, scores: number, index: number): void {
  for (let line = 0; line < lines.length; line++) {
    let points = 0;
    for (let seat = 0; seat < seats.length; seat++) points += state[scores + seat * lines.length + line]!;
    addValue(lines[line]!, points, index);
  }
  const winners = state[HEAD.winners]!;
  if (winners === 0 || seats.length < 2) return;
  let lead = 0;
  let rival = -Infinity;
  for (let seat = 0; seat < seats.length; seat++) {
    let total = 0;
    for (let line = 0; line < lines.length; line++) total += state[scores + seat * lines.length + line]!;
    if (winners & (1 << seat)) lead = total;
    else rival = Math.max(rival, total);
  }
  const isShared = (winners & (winners - 1)) !== 0;
  addValue(margin, isShared ? 0 : lead - rival, index);
}
