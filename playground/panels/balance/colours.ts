import { FAILED_GAMES, type Figure, outcomeColoursOf, type SideFigure } from "../../../workshop/simulation.ts";
import { summary } from "../../workspace/state.ts";
import type { BalanceResults } from "./state.ts";

/** For a figure for each seat: its colour on the table. */
export function seatColours(figures: readonly Figure[]): (figure: Figure) => string {
  const colours = summary.value?.seatColours;
  return (figure) => colours?.[figures.indexOf(figure)] ?? "var(--ink-soft)";
}

/** Each outcome keeps the colour that it has in the base, whatever a house rule does. */
export function coloursOnShow({ samples }: BalanceResults): Record<string, string> {
  return outcomeColoursOf(...samples.flatMap((sample) => sample?.legend ?? []));
}

export function outcomeColours(shown: BalanceResults): (figure: Pick<Figure, "id">) => string {
  const colours = coloursOnShow(shown);
  return ({ id }) => (id === FAILED_GAMES ? "var(--danger)" : (colours[id] ?? "var(--ink-soft)"));
}

/** A side has the colour of the first outcome that it had. Any other figure is taken for an outcome. */
export function sideColours(shown: BalanceResults, sides: readonly SideFigure[]): (figure: Figure) => string {
  const colourOf = outcomeColours(shown);
  return (figure) => colourOf({ id: sides.find(({ id }) => id === figure.id)?.outcomes.flat()[0] ?? figure.id });
}
