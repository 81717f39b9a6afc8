import { positionOf, type Span } from "../../dsl/source.ts";
import { ALL_SEEING, isFaceless, type Observation, seatsIn } from "../ir/observations.ts";
import type { History } from "./history.ts";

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
  /** The seats that were told all of this. */
  seenBy: number[];
}

export function traceOf({ happenings, narrator }: History, players: number): TraceLine[] {
  const lines: TraceLine[] = [];
  /** By player. The others hear of an answer later than the one who gave it, if it was given at once with theirs. */
  const answers = new Map<number | undefined, TraceLine>();
  for (const { observation, audience, span } of happenings) {
    const { event, args } = observation;
    const seenBy = seatsIn(audience, players);
    if (audience & ALL_SEEING) {
      const text = narrator.sentence(observation);
      const line = { event, text, file: span.file.path, line: positionOf(span).line, seenBy };
      lines.push(line);
      if (event === "chose") answers.set(args[0], line);
    } else if (event === "chose" && !isFaceless(observation, narrator.program.game.choices)) {
      const answer = answers.get(args[0]);
      if (answer) answer.seenBy = [...answer.seenBy, ...seenBy].sort((a, b) => a - b);
    }
  }
  return lines;
}
