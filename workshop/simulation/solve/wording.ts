import { counted } from "../../../dsl/source.ts";
import type { Situation } from "./situations.ts";
import type { Solution } from "./solve.ts";

/** What was worked out, for a heading. */
export function solutionCaption({
  players,
  bots,
  iterations,
  terminals,
  decisions,
  informationStates,
}: Solution): string {
  const names = new Set(bots).size === 1 ? `${bots?.[0]} bots` : bots?.join(", ");
  const how =
    names ?? (decisions === informationStates ? "worked back from the end" : counted(iterations, "iteration"));
  return [
    counted(players, "player"),
    counted(terminals, "way") + " to play",
    counted(informationStates, "information state"),
    how,
  ].join(", ");
}

/** The options that are taken often enough to show as a whole per cent, or else the likeliest. */
export function optionsTaken({ options }: Situation): Situation["options"] {
  const least = Math.min(0.005, Math.max(...options.map(({ share }) => share)));
  return options.filter(({ share }) => share >= least);
}
