import { hasSeveralOutcomes } from "../../../dsl/model.ts";
import { counted } from "../../../dsl/source.ts";
import { amount, PERCENT, percent } from "../../../workshop/format.ts";
import {
  type Breakdown,
  intervalInWords,
  type Rate,
  type Simulation,
  sideInWords,
  valueInWords,
} from "../../../workshop/simulation.ts";
import { printSections } from "../../terminal/columns.ts";
import { print } from "../../terminal/output.ts";

const MOST_ROWS = 60;

function rateRow([name, rate]: [string, Rate]): string[] {
  return [name, rate.of.toLocaleString("en-US"), percent(rate.share), intervalInWords(rate, PERCENT)];
}

function printByLabel({ label, values }: NonNullable<Breakdown["by"]>, run: Simulation): void {
  const { outcomes, seats, metrics } = run;
  const sides = Object.entries(run.sides ?? {}).filter(([, side]) => hasSeveralOutcomes(side));
  const totals = sides.map(([id, side]) => sideInWords(id, side.outcomes));
  const shownSeats = Object.keys(outcomes).length > 2 ? 0 : seats.length;
  const players = seats.slice(0, shownSeats).map((_, seat) => `player ${seat + 1}`);
  const aims = (run.aims ?? []).map((_, seat) => `player ${seat + 1}'s aim`);
  const heading = [
    `By ${label}`,
    "games",
    ...totals,
    ...Object.keys(outcomes),
    ...players,
    ...aims,
    ...Object.keys(metrics),
  ];
  const rows = Object.entries(values).map(([value, figures]) => [
    valueInWords(value),
    figures.games.toLocaleString("en-US"),
    ...sides.map(([id]) => percent(figures.sides?.[id]?.share ?? 0)),
    ...[...Object.values(figures.outcomes), ...figures.seats.slice(0, shownSeats)].map(({ share }) => percent(share)),
    ...[...(figures.aims ?? []), ...Object.values(figures.metrics)].map(({ mean }) => amount(mean)),
  ]);
  printSections([[heading, ...rows.slice(0, MOST_ROWS)]], "l".padEnd(heading.length, "r"));
  if (rows.length > MOST_ROWS) print(`--json has the other ${counted(rows.length - MOST_ROWS, "value")}.`);
}

/** The tables that `--by`, `--cards` and `--halfway` add to a simulation. */
export function printBreakdown(run: Simulation): void {
  const { by, cards, halfway, games } = run;
  if (by) printByLabel(by, run);
  const tables = (title: string, groups: Record<string, Record<string, Rate>> = {}): string[][][] =>
    Object.entries(groups).map(([where, rates]) => [
      [`${title}: ${where}`, "players", "win", "95% interval"],
      ...Object.entries(rates)
        .sort(([, a], [, b]) => b.share - a.share)
        .map(rateRow),
    ]);
  const sections = [...tables("Dealt", cards?.dealt), ...tables("Played", cards?.played)];
  if (cards && sections.length === 0) print("\nNo player was dealt a card, or chose one.");
  if (halfway && halfway.of > 0)
    sections.push([["Halfway", "games", "win", "95% interval"], rateRow(["the leader", halfway])]);
  printSections(sections, "lrrr");
  if (halfway && halfway.of < games) print(`In ${counted(games - halfway.of, "game")}, no one player led at halfway.`);
}
