import { positionOf } from "../dsl/source.ts";
import type { History } from "./history.ts";
import { ALL_SEEING, type Observation, seatsIn } from "./observations.ts";

/** One thing that happened, and the line of the rules that did it. */
export interface TraceLine {
  event: Observation["event"];
  text: string;
  file: string;
  line: number;
  /** The seats that were given this very account of it. */
  seenBy: number[];
}

export function traceOf({ happenings, narrator }: History, players: number): TraceLine[] {
  return happenings
    .filter(({ audience }) => audience & ALL_SEEING)
    .map(({ observation, audience, span }) => ({
      event: observation.event,
      text: narrator.sentence(observation),
      file: span.file.path,
      line: positionOf(span).line,
      seenBy: seatsIn(audience, players),
    }));
}
