import { group, max } from "d3-array";
import { counted } from "../../../dsl/source.ts";
import { settingText } from "../../authoring/tweak/grid.ts";
import { amount, percent } from "../../format/figures.ts";
import { learningNotes, learningNotesFor } from "../../simulation/figures/learning.ts";
import { botsInWords, sideInWords } from "../../simulation/figures/wording.ts";
import { type Estimate, estimateOf, type Mean, type Share, shareOf } from "../../simulation/statistics/intervals.ts";
import type { Sweep, SweepAxis, SweepCell } from "./sweep.ts";

/** The axis of a panel's members. */
export const BOTS_AXIS = "bots";

/** One thing that is measured in every cell. */
export interface SweepSeries {
  id: string;
  is: "side" | "outcome" | "seat" | "aim" | "metric";
  /** A side's or an outcome's. */
  colour?: string;
  read(cell: SweepCell): Estimate | undefined;
}

export function isShare({ is }: SweepSeries): boolean {
  return is !== "metric" && is !== "aim";
}

function playerCounts(axes: readonly SweepAxis[]): number[] {
  return axes.find(({ id }) => id === "players")?.values.map(Number) ?? [];
}

export function seriesOf({ sides, outcomes, metrics, axes, hasAim, colours }: Sweep): SweepSeries[] {
  const reading = (figure?: Share | Mean): Estimate | undefined => figure && estimateOf(figure);
  const seats = Math.max(...playerCounts(axes));
  return [
    ...sides.map(
      ({ id, outcomes: own }): SweepSeries => ({
        id: sideInWords(id, own),
        is: "side",
        colour: colours[own[0]!],
        read: (cell) => reading(cell.sides?.[id]),
      }),
    ),
    ...outcomes.map(
      (id): SweepSeries => ({ id, is: "outcome", colour: colours[id], read: (cell) => reading(cell.outcomes?.[id]) }),
    ),
    ...Array.from(
      { length: seats },
      (_, seat): SweepSeries => ({ id: `player ${seat + 1}`, is: "seat", read: (cell) => reading(cell.seats?.[seat]) }),
    ),
    ...Array.from(
      { length: hasAim ? seats : 0 },
      (_, seat): SweepSeries => ({
        id: `player ${seat + 1}'s aim`,
        is: "aim",
        read: (cell) => reading(cell.aims?.[seat]),
      }),
    ),
    ...metrics.map((id): SweepSeries => ({ id, is: "metric", read: (cell) => reading(cell.metrics?.[id]) })),
  ];
}

/** The axes with more than one value, or else the first. */
export function varyingAxes({ axes }: Sweep): SweepAxis[] {
  const varying = axes.filter(({ values }) => values.length > 1);
  return varying.length > 0 ? varying : axes.slice(0, 1);
}

/** A path without the words that every path has. */
export function shortName(id: string): string {
  return id.replace(/^params\.|^(?:cards|tables)\.[^.]+\./, "");
}

export function sweepCaption({ games, axes, bots, seed, cells }: Sweep): string {
  const [only, other] = playerCounts(axes);
  // Trainings may differ by more than the games do.
  const learnt = cells.flatMap(({ learning, outcomes = {}, sides = {}, seats = [] }) =>
    learning ? [...Object.values(outcomes), ...Object.values(sides), ...seats] : [],
  );
  const margin =
    100 * max([shareOf(games / 2, games), ...learnt], ({ share, low, high }) => Math.max(high - share, share - low))!;
  const players = other === undefined ? `${counted(only ?? 0, "player")}, ` : "";
  return `${counted(games, "game")} a cell, ${players}${botsInWords(bots)}, seed ${seed}. A share is good to ±${margin.toFixed(1)} points.`;
}

/** What to bear in mind of learnt bots, cell by cell. Cells of which the same is said share their notes. */
export function sweepNotes(sweep: Sweep): string[] {
  const learnt = sweep.cells.filter(({ member }) => !member || member.is === "learnt");
  const nameOf = ({ at }: SweepCell): string =>
    varyingAxes(sweep)
      .filter(({ id }) => id !== BOTS_AXIS)
      .map(({ id }) => `${shortName(id)} ${settingText(at[id] ?? "")}`)
      .join(" and ");
  return [...group(learnt, ({ learning }) => learningNotes(learning).join()).values()].flatMap((cells) =>
    learningNotesFor(
      cells.length === learnt.length ? "In every cell" : `With ${cells.map(nameOf).join(", or ")}`,
      cells[0]?.learning,
    ),
  );
}

export interface SweepTable {
  heading: string[];
  /** A row whose rules failed has only its values, and a `failure`. */
  rows: { cells: string[]; isNow: boolean; failure?: string }[];
}

/** For people. Seats are shown where outcomes alone would say little. */
export function sweepTable(sweep: Sweep): SweepTable {
  const axes = varyingAxes(sweep);
  const series = seriesOf(sweep).filter(({ is }) => is !== "seat" || sweep.outcomes.length <= 2);
  const rows = sweep.cells.map((cell) => {
    const values = axes.map(({ id }) => settingText(cell.at[id] ?? ""));
    const isNow = sweep.axes.every(
      ({ id, now }) =>
        id === BOTS_AXIS || (id === "players" && !axes.some((axis) => axis.id === id)) || cell.at[id] === now,
    );
    if (cell.error) return { cells: values, isNow, failure: cell.error.message };
    const figures = series.map((each) => {
      const value = each.read(cell)?.value;
      return value === undefined ? "" : isShare(each) ? percent(value) : amount(value);
    });
    return { cells: [...values, ...figures], isNow };
  });
  return { heading: [...axes.map(({ id }) => shortName(id)), ...series.map(({ id }) => id)], rows };
}

/** For a spreadsheet: shares go from 0 to 1, and each figure has the two ends of its interval beside it, if it has one. */
export function sweepRows(sweep: Sweep): (string | number)[][] {
  const series = seriesOf(sweep);
  const isLearnt = sweep.cells.some(({ learning }) => learning);
  const heading = series.flatMap(({ id }) => [id, `${id} low`, `${id} high`]);
  const rows = sweep.cells.map((cell) => [
    ...sweep.axes.map(({ id }) => (typeof cell.at[id] === "number" ? cell.at[id] : settingText(cell.at[id] ?? ""))),
    cell.games ?? 0,
    ...series.flatMap((each): (string | number)[] => {
      const reading = each.read(cell);
      return [reading?.value, reading?.low, reading?.high].map((end = Number.NaN) =>
        Number.isFinite(end) ? Number(end.toFixed(5)) : "",
      );
    }),
    cell.error?.message ?? "",
    ...(isLearnt ? [learningNotes(cell.learning).join(" ")] : []),
  ]);
  return [[...sweep.axes.map(({ id }) => id), "games", ...heading, "error", ...(isLearnt ? ["notes"] : [])], ...rows];
}
