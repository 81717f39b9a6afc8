import { counted, spaced } from "../../dsl/wording.ts";
import type { Change } from "../../workshop/changes/changes.ts";
import type { Comparison, Difference, Unpaired } from "../../workshop/paired.ts";
import { amount, botsInWords, percent } from "../../workshop/wording.ts";

/** All that `diff` has to say, before it is laid out as text or as Markdown. */
export interface Report {
  title: string;
  notes: string[];
  changes: Change[];
  /** Left out when no games were asked for. */
  comparison?: Comparison;
}

export type Item = Pick<Change, "words" | "lines">;

interface Row {
  cells: string[];
  isReal: boolean;
}

export interface FigureTable {
  heading: string[];
  rows: Row[];
}

export const NO_CHANGES = "No changes.";
const TOPIC_TITLES = { rules: "Rules", wording: "Names, texts and looks", tests: "Tests and metrics" };

const MOST_SCENARIOS = 3;

/** A variant's many scenarios would bury its few rules. */
function withScenariosCounted(changes: Change[]): Item[] {
  const scenarios = changes.filter(({ path }) => path.startsWith("scenarios."));
  if (scenarios.length <= MOST_SCENARIOS) return changes;
  const verbs = scenarios.map(({ before, after }) =>
    before === null ? "new" : after === null ? "removed" : "changed",
  );
  const counts = [...new Set(verbs)].map((verb) => `${verbs.filter((each) => each === verb).length} ${verb}`);
  return [
    ...changes.filter(({ path }) => !path.startsWith("scenarios.")),
    { words: `Scenarios: ${counts.join(", ")}` },
  ];
}

export function byTopic(changes: Change[]): { topic: string; title: string; changes: Item[] }[] {
  return Object.entries(TOPIC_TITLES)
    .map(([topic, title]) => ({
      topic,
      title,
      changes: withScenariosCounted(changes.filter((change) => change.topic === topic)),
    }))
    .filter((group) => group.changes.length > 0);
}

/** Gains decimals, so that a figure which is not 0 is never shown as 0. */
function signed(value: number, decimals: number): string {
  if (value === 0) return "0";
  const needed = Math.min(8, Math.max(decimals, -Math.floor(Math.log10(Math.abs(value)))));
  return `${value > 0 ? "+" : "-"}${Math.abs(value).toFixed(needed)}`;
}

function verdictOf({ only, low, high, delta, withinNoise }: Difference | Unpaired): string {
  if (only) return only === "after" ? "new" : "removed";
  if (low === high) return "same";
  return withinNoise ? "within noise" : delta > 0 ? "higher" : "lower";
}

function rowOf(name: string, figure: Difference | Unpaired, isShare: boolean): Row {
  const level = (side: "before" | "after"): string => {
    const value = (figure.only ?? side) === side ? figure[side] : null;
    return value === null ? "-" : isShare ? percent(value) : amount(value);
  };
  const step = (value: number): string => (isShare ? signed(value * 100, 1) : signed(value, 2));
  const change = figure.delta === null ? ["", ""] : [step(figure.delta), `${step(figure.low)} to ${step(figure.high)}`];
  return {
    cells: [name, level("before"), level("after"), ...change, verdictOf(figure)],
    isReal: figure.delta !== null && !figure.withinNoise,
  };
}

export function tablesOf({ outcomes, seats, metrics, scoring }: Comparison): FigureTable[] {
  const table = (title: string, figures: Comparison["metrics"], isShare: boolean): FigureTable => ({
    heading: [title, "before", "after", isShare ? "points" : "change", "95% interval", ""],
    rows: Object.entries(figures).map(([id, figure]) => rowOf(spaced(id), figure, isShare)),
  });
  return [
    table("Outcome", outcomes, true),
    table("Wins", Object.fromEntries(seats.map((figure, seat) => [`player ${seat + 1}`, figure])), true),
    table("Metric", metrics, false),
    table("Points of a player", scoring, false),
  ].filter(({ rows }) => rows.length > 0);
}

export function conditionsOf({ games, players, playersBefore, bots, seed }: Comparison): string {
  const seats =
    players === playersBefore
      ? counted(players, "player")
      : `${counted(playersBefore, "player")} before and ${players} after`;
  return `${counted(games, "game")} on each side with the same luck, ${seats}, ${botsInWords(bots)}, seed ${seed}`;
}

export function conclusionOf(comparison: Comparison): string {
  const rows = tablesOf(comparison).flatMap((table) => table.rows);
  if (Object.values(comparison.outcomes).every(({ low, high }) => low === high))
    return "The rules are the same, and so was every game.";
  const real = rows.filter(({ isReal }) => isReal).length;
  if (real === 0)
    return "Every difference is within noise: these games show no effect. More games would show a smaller one.";
  return `${real} of ${counted(rows.length, "figure")} moved by more than noise. Up to one in twenty does so by chance.`;
}
