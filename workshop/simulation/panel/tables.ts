import { spaced } from "../../../dsl/source.ts";
import type { Difference, Differences, Unpaired } from "../figures/differences.ts";
import type { Figures } from "../figures/figures.ts";
import type { Learning } from "../figures/learning.ts";
import { sideInWords } from "../figures/wording.ts";
import { type Estimate, estimateOf, type Mean, type Share } from "../statistics/intervals.ts";
import type { Member } from "./members.ts";

/** A member at one number of players. */
export interface Attendance extends Member {
  /** Why it has no figures that count, as a sentence. */
  absence?: string;
}

/** One thing, as each member's games give it. */
export interface PanelFigure<Reading> {
  /** An `ending` is a side's wins, or an outcome that is in no side's total. A `mean` is a metric or a score line. */
  is: "ending" | "seat" | "aim" | "mean";
  /** For people. */
  name: string;
  /** By member. */
  readings: (Reading | undefined)[];
}

/** What a panel found at one number of players: `Estimate`s of some rules, or the `Difference`s that a change makes. */
export interface PanelTable<Reading> {
  players: number;
  members: Attendance[];
  figures: PanelFigure<Reading>[];
}

export function isShare({ is }: Pick<PanelFigure<unknown>, "is">): boolean {
  return is === "ending" || is === "seat";
}

export const PANEL_STOPPED = "It was stopped before every kind of player had played.";

export const LEARNT_NOTHING =
  "The learnt bots played no better than random ones, so they do not count as skilled players. Either choices count for little here, or they need longer to train.";

/** Whether, under any of some rules, at least half of the trainings played no better than random bots. A change in their figures could then be only a failure to learn. */
export function hasLearntNothing(learnings: readonly (Learning | undefined)[]): boolean {
  return learnings.some((each) => each !== undefined && 2 * each.noBetterThanRandom >= each.trainings);
}

export type NamedReading<Reading> = Omit<PanelFigure<Reading>, "readings"> & { reading: Reading | undefined };

/** Lines up the members' figures by their names. */
export function panelTable<Reading>(
  players: number,
  members: readonly (Attendance & { readings?: readonly NamedReading<Reading>[] })[],
): PanelTable<Reading> {
  const figures = new Map<string, PanelFigure<Reading>>();
  for (const [at, { readings = [] }] of members.entries()) {
    for (const { is, name, reading } of readings) {
      const figure = figures.get(`${is} ${name}`) ?? { is, name, readings: members.map(() => undefined) };
      figure.readings[at] = reading;
      figures.set(`${is} ${name}`, figure);
    }
  }
  return {
    players,
    members: members.map(({ is, bot, absence }) => ({ is, bot, absence })),
    figures: [...figures.values()],
  };
}

/** What figures and differences have in common. */
interface Parts<Figure> {
  sides?: Record<string, Figure & { outcomes: string[] }>;
  outcomes: Record<string, Figure>;
  seats: Figure[];
  aims?: Figure[];
  metrics: Record<string, Figure>;
  scoring?: Record<string, Figure>;
}

function readingsIn<Figure, Reading>(
  { sides = {}, outcomes, seats, aims = [], metrics, scoring = {} }: Parts<Figure>,
  read: (figure: Figure) => Reading | undefined,
): NamedReading<Reading>[] {
  const named = (is: NamedReading<Reading>["is"], name: string, figure: Figure): NamedReading<Reading> => ({
    is,
    name: spaced(name),
    reading: read(figure),
  });
  const totalled = Object.values(sides).flatMap((side) => side.outcomes);
  return [
    ...Object.entries(sides).map(([id, side]) => named("ending", sideInWords(id, side.outcomes), side)),
    ...Object.entries(outcomes).flatMap(([id, figure]) => (totalled.includes(id) ? [] : named("ending", id, figure))),
    ...seats.map((figure, seat) => named("seat", `player ${seat + 1}'s wins`, figure)),
    ...aims.map((figure, seat) => named("aim", `player ${seat + 1}'s aim`, figure)),
    ...Object.entries(metrics).map(([id, figure]) => named("mean", id, figure)),
    ...Object.entries(scoring).map(([id, figure]) => named("mean", `points for ${id}`, figure)),
  ];
}

/** `figures` are those of each member that has played. */
export function oddsTable(
  players: number,
  members: readonly (Attendance & { figures?: Figures })[],
): PanelTable<Estimate> {
  return panelTable(
    players,
    members.map(({ figures, ...member }) => ({
      ...member,
      ...(hasLearntNothing([figures?.learning]) && { absence: LEARNT_NOTHING }),
      readings: figures && readingsIn<Share | Mean, Estimate>(figures, estimateOf),
    })),
  );
}

export function changeTable(
  players: number,
  members: readonly (Attendance & { comparison?: Differences })[],
): PanelTable<Difference> {
  const paired = (figure: Difference | Unpaired): Difference | undefined =>
    figure.delta === null ? undefined : figure;
  return panelTable(
    players,
    members.map(({ comparison, ...member }) => ({
      ...member,
      ...(hasLearntNothing([comparison?.before.learning, comparison?.after.learning]) && { absence: LEARNT_NOTHING }),
      readings: comparison && readingsIn<Difference | Unpaired, Difference>(comparison, paired),
    })),
  );
}
