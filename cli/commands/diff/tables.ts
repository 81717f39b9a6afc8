import { counted, inWords, spaced } from "../../../dsl/source.ts";
import { AMOUNT, type FigureFormat, PERCENT } from "../../../workshop/format.ts";
import {
  botsInWords,
  canTell,
  changeInWords,
  type Difference,
  learningNotes,
  learningNotesFor,
  type RulesComparison,
  sideInWords,
  type Unpaired,
} from "../../../workshop/simulation.ts";
import type { Odds } from "./report.ts";

interface Row {
  cells: string[];
  /** It moved by more than noise. */
  isReal: boolean;
  /** It has no interval, so it may have moved unseen. */
  isUnjudged: boolean;
  /** It is one of several outcomes by which a side wins, so it does not say how that side fares. */
  isPart?: boolean;
}

export interface FigureTable {
  heading: string[];
  rows: Row[];
}

function verdictOf({ only, low, high, delta, withinNoise }: Difference | Unpaired): string {
  if (only) return only === "after" ? "new" : "removed";
  if (low === high) return "same";
  if (!canTell({ low, high })) return "";
  return withinNoise ? "within noise" : delta > 0 ? "higher" : "lower";
}

export function rowOf(name: string, figure: Difference | Unpaired, unit: FigureFormat, partOf?: string): Row {
  const level = (side: "before" | "after"): string => {
    const value = (figure.only ?? side) === side ? figure[side] : null;
    return value === null ? "-" : unit.value(value);
  };
  const change = figure.delta === null ? ["", ""] : [unit.change(figure.delta), changeInWords(figure, unit)];
  const verdict = `${verdictOf(figure)}${partOf === undefined ? "" : `, part of ${spaced(partOf)}`}`;
  return {
    cells: [name, level("before"), level("after"), ...change, verdict],
    isReal: figure.delta !== null && !figure.withinNoise,
    isUnjudged: figure.delta !== null && !canTell(figure),
    isPart: partOf !== undefined,
  };
}

export function tableOf(title: string, unit: "points" | "change", rows: Row[]): FigureTable {
  return { heading: [title, "before", "after", unit, "95% interval", ""], rows };
}

function sideRows({ sides = {} }: RulesComparison): Row[] {
  return Object.entries(sides).map(([id, side]) => rowOf(spaced(sideInWords(id, side.outcomes)), side, PERCENT));
}

function outcomeRows({ outcomes, sides = {} }: RulesComparison): Row[] {
  const sums = Object.entries(sides).filter(([, side]) => side.outcomes.length > 1);
  return Object.entries(outcomes).map(([id, figure]) =>
    rowOf(spaced(id), figure, PERCENT, sums.find(([, side]) => side.outcomes.includes(id))?.[0]),
  );
}

function seatRows({ seats }: RulesComparison): Row[] {
  return seats.map((figure, seat) => rowOf(`player ${seat + 1}`, figure, PERCENT));
}

function aimRows({ aims = [] }: RulesComparison): Row[] {
  return aims.map((figure, seat) => rowOf(`player ${seat + 1}'s aim`, figure, AMOUNT));
}

function meanRows(means: RulesComparison["metrics"]): Row[] {
  return Object.entries(means).map(([id, figure]) => rowOf(spaced(id), figure, AMOUNT));
}

export function tablesOf(comparison: RulesComparison): FigureTable[] {
  return [
    tableOf("Wins by side", "points", sideRows(comparison)),
    tableOf("Outcome", "points", outcomeRows(comparison)),
    tableOf("Wins", "points", seatRows(comparison)),
    tableOf("Aim", "change", aimRows(comparison)),
    tableOf("Metric", "change", meanRows(comparison.metrics)),
    tableOf("Points of a player", "change", meanRows(comparison.scoring)),
  ].filter(({ rows }) => rows.length > 0);
}

function rowsOf(comparison: RulesComparison): Row[] {
  return tablesOf(comparison).flatMap(({ rows }) => rows);
}

export function hasMoved(comparison: RulesComparison): boolean {
  return rowsOf(comparison).some(({ isReal }) => isReal);
}

function seatsInWords({ players, playersBefore }: RulesComparison): string {
  return players === playersBefore
    ? counted(players, "player")
    : `${counted(playersBefore, "player")} before and ${players} after`;
}

/**
 * A short table for each number of players at which anything moved. It has the sides and outcomes, or, where those stand
 * still, as in a game with only one, the seats, aims, metrics and score lines that did move.
 */
export function tablesByPlayers({ byPlayers }: Odds): FigureTable[] {
  return byPlayers.filter(hasMoved).map((comparison) => {
    const endings = [...sideRows(comparison), ...outcomeRows(comparison)];
    const rows = endings.some(({ isReal }) => isReal) ? endings : rowsOf(comparison).filter(({ isReal }) => isReal);
    return tableOf(`With ${seatsInWords(comparison)}`, rows === endings ? "points" : "change", rows);
  });
}

export function conditionsOf(comparison: RulesComparison): string {
  const { games, bots, seed } = comparison;
  return `${counted(games, "game")} on each side with the same luck, ${seatsInWords(comparison)}, ${botsInWords(bots)}, seed ${seed}`;
}

const BY_CHANCE = "Up to one in twenty does so by chance.";
const TOO_FEW = "More games would show a smaller one.";
const TOO_VARIED = "A smaller one could be lost in the luck of the games, or in how trainings differ.";

export function numbersInWords(comparisons: readonly { players: number }[], conjunction: string): string {
  const numbers = comparisons.map(({ players }) => String(players));
  return `${inWords(numbers, conjunction)} ${numbers.join() === "1" ? "player" : "players"}`;
}

function doubtsOf(comparisons: readonly RulesComparison[]): string {
  const isUnjudged = comparisons.flatMap(rowsOf).some((row) => row.isUnjudged);
  const doubt = comparisons.some(({ after }) => after.learning) ? TOO_VARIED : TOO_FEW;
  return isUnjudged ? `${doubt} A figure marked "cannot tell" may have moved by any amount.` : doubt;
}

function conclusionByPlayers({ byPlayers }: Odds): string {
  const [moved, still] = [byPlayers.filter(hasMoved), byPlayers.filter((each) => !hasMoved(each))];
  if (moved.length === 0)
    return `Every difference is within noise, with ${numbersInWords(still, "or")}: these games show no effect. ${doubtsOf(still)}`;
  const elsewhere = still.length > 0 ? `, and none did with ${numbersInWords(still, "or")}` : "";
  return `Figures moved by more than noise with ${numbersInWords(moved, "and")}${elsewhere}. ${BY_CHANCE}`;
}

/** What to bear in mind of each side's learnt bots, at each number of players. */
export function learningNotesOn(comparisons: readonly RulesComparison[]): string[] {
  return comparisons.flatMap((each) => {
    const table = comparisons.length > 1 ? `, with ${seatsInWords(each)}` : "";
    const [before, after] = [each.before.learning, each.after.learning];
    const isAlike = learningNotes(before).join() === learningNotes(after).join();
    if (isAlike) return learningNotesFor(`On both sides${table}`, after);
    return [...learningNotesFor(`Before${table}`, before), ...learningNotesFor(`After${table}`, after)];
  });
}

export function learningNotesOf({ comparison, byPlayers }: Odds): string[] {
  return learningNotesOn(byPlayers.length > 0 ? byPlayers : [comparison]);
}

export function conclusionOf(odds: Odds): string {
  const { comparison, byPlayers, isPartial } = odds;
  if (Object.values(comparison.outcomes).every(({ low, high }) => low === high))
    return "The rules are the same, and so was every game.";
  if (byPlayers.length > 0) return conclusionByPlayers(odds);
  const rows = rowsOf(comparison);
  const real = rows.filter(({ isReal }) => isReal).length;
  const table = isPartial ? ` with ${counted(comparison.players, "player")}` : "";
  const others = isPartial ? " For other numbers of players, use --players all." : "";
  if (real === 0)
    return `Every difference is within noise: these games show no effect${table}. ${doubtsOf([comparison])}${others}`;
  return `${real} of ${counted(rows.length, "figure")} moved by more than noise${table}. ${BY_CHANCE}${others}`;
}
