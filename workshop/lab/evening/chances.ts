// One game that is over, as a chart of who was likely to win it.

import { maxIndex, pairs, range, sort } from "d3-array";
import { PLAYER } from "../../../dsl/model.ts";
import { capitalised, counted, spaced, UsageError } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import { Match, stepsUpTo } from "../../../interpreter/match.ts";
import { seatsIn } from "../../../interpreter/runtime.ts";
import { isLogged } from "../../../interpreter/view.ts";
import { certainty, type Forecast, Forecaster } from "../../bots/learned/forecaster.ts";
import type { Policy } from "../../bots/learned/play/policy.ts";
import { wholePercent } from "../../format/figures.ts";
import { type Contender, chanceOf, contendersIn, type Race, raceOf } from "./race.ts";

const MOST_POINTS = 60;
const PLAYOUTS = { fewest: 50, most: 400 };
/** About how many the bots make for one chart. */
const DECISIONS = 1_000_000;
/** A turning point is one of the `most` greatest changes of a chance, if it is of `swing` and of so many standard errors. */
const TURNING = { most: 3, swing: 0.15, errors: 4 };
/** Of a turning point's story, the first lines are kept, and then those that the game has least often. */
const LINES = { first: 2, rarest: 4 };

export interface TurningPoint {
  /** From 1. The chance changed with this decision, or with the luck that followed it. */
  decision: number;
  /** Whose chance it is, by their place in `lines`. */
  line: number;
  before: number;
  after: number;
  text: string;
  /** What happened, from the log. */
  events: string[];
}

export interface Chances {
  /** For each point, how many decisions had been made. The last is the game's end. */
  decisions: number[];
  /** A side has the ids of its `outcomes`. */
  lines: { name: string; seat?: number; outcomes?: string[]; chances: number[] }[];
  turningPoints: TurningPoint[];
  summary: string;
  /** How the figures were come by. */
  note: string;
}

/** The forecasts of one game, each made when it is first wanted. */
class Forecasts {
  readonly made = new Map<number, Forecast>();
  readonly playouts: number;
  private readonly forecaster: Forecaster;
  private readonly end: number;

  constructor(
    private readonly game: Game,
    private readonly match: Match,
    private readonly policy: Policy,
  ) {
    this.end = match.decisionsMade();
    this.forecaster = new Forecaster(game, match.players);
    const affordable = Math.floor((2 * DECISIONS) / (Math.min(MOST_POINTS, this.end) * this.end));
    this.playouts = Math.max(PLAYOUTS.fewest, Math.min(PLAYOUTS.most, affordable));
  }

  at(after: number): Forecast {
    const { game, match, forecaster, made } = this;
    if (made.has(after)) return made.get(after)!;
    const { engine } = forecaster;
    engine.state.set(
      new Match(engine.program, game.origin, match.deal, stepsUpTo(match.record.steps, after)).position(),
    );
    const forecast =
      after === this.end ? certainty(engine) : forecaster.forecast(this.policy, ~match.deal.seed, 0, this.playouts);
    made.set(after, forecast);
    return forecast;
  }
}

interface Swing {
  from: number;
  to: number;
  contender: Contender;
  /** 1 for a rise, and -1 for a fall. */
  direction: number;
}

function sizeOf(forecasts: Forecasts, { from, to, contender, direction }: Swing): number {
  const change = chanceOf(contender, forecasts.at(to)) - chanceOf(contender, forecasts.at(from));
  // Of a rise and an equal fall, the rise is to be told, whatever the rounding.
  return Number((direction * change).toFixed(6));
}

/** Halves a stretch until the single decision is left at which a chance changed most. */
function narrowed(forecasts: Forecasts, swing: Swing): Swing {
  if (swing.to - swing.from === 1) return swing;
  const middle = Math.floor((swing.from + swing.to) / 2);
  const halves = [
    { ...swing, to: middle },
    { ...swing, from: middle },
  ];
  return narrowed(forecasts, halves[maxIndex(halves, (half) => sizeOf(forecasts, half))]!);
}

function turningSwings(forecasts: Forecasts, points: readonly number[], contenders: readonly Contender[]): Swing[] {
  const size = (swing: Swing): number => sizeOf(forecasts, swing);
  const least = Math.max(TURNING.swing, TURNING.errors * Math.sqrt(0.5 / forecasts.playouts));
  const swings = pairs(points).map(([from, to]) => {
    const each = [1, -1].flatMap((direction) => contenders.map((contender) => ({ from, to, contender, direction })));
    return each[maxIndex(each, size)]!;
  });
  const greatest = sort(swings, (swing) => -size(swing)).slice(0, TURNING.most);
  return sort(
    greatest.filter((swing) => size(swing) >= least).map((swing) => narrowed(forecasts, swing)),
    ({ to }) => to,
  ).filter((swing) => size(swing) >= TURNING.swing);
}

interface Told {
  /** How many decisions had been made. */
  after: number;
  /** The same for every line that one text of the rules makes. */
  source: string;
  text: string;
}

function logOf(match: Match): Told[] {
  const { history, players } = match;
  const { log } = match.view("all-seeing");
  const happenings = range(match.decisionsMade() + 1).flatMap((after) =>
    history.stretch("all-seeing", after).flatMap((each) => (isLogged(each.observation) ? { ...each, after } : [])),
  );
  return happenings.flatMap(({ observation: { event, id }, audience, after }, at) => {
    const { text, detail } = log[at]!;
    const hearers = seatsIn(audience, players).map((seat) => seat + 1);
    const isPrivate = event === "say" && hearers.length > 0 && hearers.length < players;
    const to = isPrivate ? `To ${history.narrator.speaker.list(PLAYER, hearers)}: ` : "";
    return detail ? [] : { after, source: event === "say" ? `say ${id}` : event, text: to + text };
  });
}

/** What was told of a decision, and of the one before if it was the same player's, such as which card to lay. */
function eventsOf(match: Match, decision: number): string[] {
  const seats = match.record.steps.flatMap((step) => ("seat" in step ? step.seat : []));
  const first = seats[decision - 2] === seats[decision - 1] ? decision - 1 : decision;
  const log = logOf(match);
  const own = log.filter(({ after }) => after >= first && after <= decision);
  const often = (line: Told): number => log.filter((each) => each.source === line.source).length;
  const rarest = sort(own.slice(LINES.first), often).slice(0, LINES.rarest);
  return own.filter((line, at) => at < LINES.first || rarest.includes(line)).map(({ text }) => text);
}

function nameOf({ history }: Match, contender: Contender): string {
  if (contender.is === "seat") return history.narrator.speaker.player(contender.seat);
  if (contender.is === "side") return capitalised(spaced(contender.id));
  return contender.outcomes ? "No side" : "No winner";
}

function summaryOf({ leadChanges, decided, decisions }: Race): string {
  const lead =
    leadChanges === 0
      ? "The lead never changed hands"
      : `The lead changed hands ${["once", "twice"][leadChanges - 1] ?? counted(leadChanges, "time")}`;
  if (decided.after === decisions) return `${lead}, and the game was open until its last decision.`;
  if (decided.after === 0) return `${lead}, and the game was in effect decided before anyone had chosen anything.`;
  return `${lead}, and the game was in effect decided by decision ${decided.after} of ${decisions}.`;
}

export function whyNoChances(match: Match | undefined): string | undefined {
  if (!match?.result) return "the chances of winning give away secrets, so they wait until the game is over";
  return match.decisionsMade() === 0 ? "nobody decided anything in this game" : undefined;
}

/** Throws a UsageError with `whyNoChances`, and a RulesError if the rules go wrong in a game that the bots play on. */
export function chancesIn(game: Game, match: Match, policy: Policy): Chances {
  const [decisions, reason] = [match.decisionsMade(), whyNoChances(match)];
  if (reason) throw new UsageError(reason);
  const forecasts = new Forecasts(game, match, policy);
  const spaces = Math.min(MOST_POINTS, decisions);
  const even = range(spaces + 1).map((point) => Math.round((point * decisions) / spaces));
  const contenders = contendersIn(
    game.rules,
    match.players,
    even.map((after) => forecasts.at(after)),
  );
  const swings = turningSwings(forecasts, even, contenders);
  const points = sort(forecasts.made.keys()).map((after) => ({ after, forecast: forecasts.at(after) }));
  const shown = contenders.filter(
    (each) => each.is !== "nobody" || points.some(({ forecast }) => chanceOf(each, forecast) >= TURNING.swing),
  );
  const course = { index: match.deal.index, decisions, points: points.slice(0, -1), end: forecasts.at(decisions) };
  return {
    decisions: points.map(({ after }) => after),
    lines: shown.map((contender) => ({
      name: nameOf(match, contender),
      ...(contender.is === "seat" && { seat: contender.seat }),
      ...(contender.is === "side" && { outcomes: contender.outcomes.map((at) => game.rules.outcomes[at]!.id) }),
      chances: points.map(({ forecast }) => chanceOf(contender, forecast)),
    })),
    turningPoints: swings.map(({ from, to, contender }) => {
      const [before, after] = [from, to].map((at) => chanceOf(contender, forecasts.at(at))) as [number, number];
      const text = `Decision ${to}: ${nameOf(match, contender)}, from ${wholePercent(before)} to ${wholePercent(after)}.`;
      return { decision: to, line: shown.indexOf(contender), before, after, text, events: eventsOf(match, to) };
    }),
    summary: summaryOf(raceOf(course, contenders)),
    note: `From each point, learnt bots finished the game ${forecasts.playouts} times. A chance is good to about ${Math.round(100 / Math.sqrt(forecasts.playouts))} points, for players like them.`,
  };
}
