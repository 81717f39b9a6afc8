import { positionOf, type Span } from "../dsl/source.ts";
import type { History } from "./history.ts";
import { ALL_SEEING, type Observation, seatsIn } from "./observations.ts";

/** Somewhere in the designer's text, as plain data. Line and column count from 1. */
export interface RulePlace {
  file: string;
  line: number;
  column: number;
}

export function rulePlace(span: Span): RulePlace {
  const { line, column } = positionOf(span);
  return { file: span.file.path, line, column };
}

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
