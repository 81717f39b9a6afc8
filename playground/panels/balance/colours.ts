import type { RuleTexts } from "../../../dsl/source.ts";
import { FAILED_GAMES, type Figure, namedIn, outcomeFigures, type SideFigure } from "../../../workshop/simulation.ts";
import { summary } from "../../workspace/state.ts";
import type { BalanceResults } from "./state.ts";

function seriesColour(index: number): string {
  return `var(--series-${(index % 8) + 1})`;
}

/** For a figure for each seat: its colour on the table. */
export function seatColours(figures: readonly Figure[]): (figure: Figure) => string {
  const colours = summary.value?.seatColours;
  return (figure) => colours?.[figures.indexOf(figure)] ?? "var(--ink-soft)";
}

/** Games enough to say which outcomes are the common ones. */
const SETTLED = 500;
const orders = new WeakMap<RuleTexts, string[]>();

/** The base's commonest outcome has the first colour, and each keeps its own whatever a house rule does. */
export function outcomeColours({ now: [base], samples }: BalanceResults): (figure: Pick<Figure, "id">) => string {
  const order =
    (base && orders.get(base.job.rules)) ??
    outcomeFigures([base?.collected], "en")
      .sort((a, b) => (b.estimates[0]?.value ?? 0) - (a.estimates[0]?.value ?? 0))
      .map(({ id }) => id);
  if (base && base.played >= SETTLED) orders.set(base.job.rules, order);
  const ids = [...new Set([...order, ...namedIn(samples, (legend) => legend.outcomes).map(({ id }) => id)])];
  return ({ id }) => (id === FAILED_GAMES ? "var(--danger)" : seriesColour(ids.indexOf(id)));
}

/** A side has the colour of the first outcome that it had. Any other figure is taken for an outcome. */
export function sideColours(shown: BalanceResults, sides: readonly SideFigure[]): (figure: Figure) => string {
  const colourOf = outcomeColours(shown);
  return (figure) => colourOf({ id: sides.find(({ id }) => id === figure.id)?.outcomes.flat()[0] ?? figure.id });
}
