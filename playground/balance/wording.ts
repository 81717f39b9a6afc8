import { counted, inWords } from "../../dsl/wording.ts";
import { FAILED_GAMES, type Figure, namedIn, outcomeFigures } from "../../workshop/balance/figures.ts";
import { type Series, seriesColour } from "../charts/chart.ts";
import type { Edition } from "../pool/editions.ts";
import type { StreamedRun } from "../pool/streamed-run.ts";
import { baseName } from "../workspace/state.ts";
import type { Reading, Sides } from "./measuring.ts";

export function seriesOf({ length }: Sides): Series[] {
  return length > 1 ? [{ name: baseName.value, isBase: true }, { name: "Your rules" }] : [{ name: baseName.value }];
}

/** "random bots", or "search in seat 1, random in seats 2 and 3". */
export function botsText(bots: readonly string[]): string {
  const ids = [...new Set(bots)];
  if (ids.length === 1) return `${ids[0]} bots`;
  const seated = (id: string): string => {
    const seats = bots.flatMap((bot, seat) => (bot === id ? [String(seat + 1)] : []));
    return `${id} in ${seats.length > 1 ? "seats" : "seat"} ${inWords(seats, "and")}`;
  };
  return ids.map(seated).join(", ");
}

/** How many games the runs have had: one number if they are level, or else the least and the most. */
export function gamesText(runs: readonly StreamedRun[]): string {
  const played = runs.flatMap((run) => run.played || []);
  const [least, most] = [Math.min(...played), Math.max(0, ...played)];
  return (least < most ? `${least.toLocaleString("en-US")} to ` : "") + counted(most, "game");
}

export function sourceText(now: Sides): string {
  const bots = now[0]?.deal.bots ?? [];
  return `${gamesText(now)}${now.length > 1 ? " each" : ""} · ${counted(bots.length, "player")} · ${botsText(bots)}`;
}

/** Games enough to say which outcomes are the common ones. */
const SETTLED = 500;
const orders = new WeakMap<Edition, string[]>();

/** The base's commonest outcome has the first colour, and each keeps its own whatever a house rule does. */
export function outcomeColours({ now: [base], samples }: Reading): (figure: Figure) => string {
  const order =
    (base && orders.get(base.deal.edition)) ??
    outcomeFigures([base?.sample], "en")
      .sort((a, b) => (b.estimates[0]?.value ?? 0) - (a.estimates[0]?.value ?? 0))
      .map(({ id }) => id);
  if (base && base.played >= SETTLED) orders.set(base.deal.edition, order);
  const ids = [...new Set([...order, ...namedIn(samples, (legend) => legend.outcomes).map(({ id }) => id)])];
  return ({ id }) => (id === FAILED_GAMES ? "var(--danger)" : seriesColour(ids.indexOf(id)));
}
