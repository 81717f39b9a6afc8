import { counted, inWords } from "../../../dsl/source.ts";
import { DEFAULT_SEED } from "../../../workshop/simulation.ts";
import type { Series } from "../../ui/charts/chart.ts";
import { baseName } from "../../workspace/state.ts";
import type { ComparedRuns } from "./wanted.ts";

export function seriesOf({ length }: ComparedRuns): Series[] {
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

/** Who played some runs: the bots of the last, and whether any were provisional. */
export function playersText(runs: ComparedRuns): string {
  return (
    botsText(runs.at(-1)?.job.bots ?? []) + (runs.some(({ isProvisional }) => isProvisional) ? " (provisional)" : "")
  );
}

/** How many games the runs have had: one number if they are level, or else the least and the most. */
export function gamesText(runs: ComparedRuns): string {
  const played = runs.flatMap((run) => run.played || []);
  const [least, most] = [Math.min(...played), Math.max(0, ...played)];
  return (least < most ? `${least.toLocaleString("en-US")} to ` : "") + counted(most, "game");
}

export function sourceText(now: ComparedRuns): string {
  const { bots = [], seed = DEFAULT_SEED } = now[0]?.job ?? {};
  return `${gamesText(now)}${now.length > 1 ? " each" : ""} · ${counted(bots.length, "player")} · ${playersText(now)} · seed ${seed}`;
}
