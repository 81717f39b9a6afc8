import { counted } from "../../../dsl/source.ts";
import { settingText } from "../../authoring/tweak/grid.ts";
import { formatOf } from "../../format/figures.ts";
import { learningNotesFor } from "../../simulation/figures/learning.ts";
import { botsInWords, intervalInWords } from "../../simulation/figures/wording.ts";
import type { Tuning } from "./tune.ts";

/** A tuning in words, for the terminal and the page alike. */
export interface Verdict {
  headline: string;
  changes: string[];
  /** With a heading first. */
  table: string[][];
  source: string;
  /** What to bear in mind of learnt bots. */
  notes: string[];
}

function headlineOf({ status, changes, tried, possible }: Tuning): string {
  const size = counted(changes.length, "change");
  if (status === "stopped")
    return `The search was stopped. ${changes.length > 0 ? "This was the best so far, and is not confirmed." : "No change had done better yet."}`;
  if (status === "reached")
    return changes.length > 0 ? `The target is reached with ${size}.` : "The game meets the target as it is.";
  if (status === "unclear")
    return `The target is missed by no more than noise, with ${changes.length > 0 ? size : "no change"}. More games would settle it.`;
  const reach = tried < possible ? "of every candidate that was tried" : "of these values";
  return `The target is out of reach ${reach}. ${changes.length > 0 ? "This comes closest." : "No change comes closer than the game as it is."}`;
}

function notesOf({ goals, changes }: Tuning): string[] {
  const notes = goals.flatMap(({ players, before, after }) => [
    ...learningNotesFor(`Before, with ${counted(players, "player")}`, before.learning),
    ...learningNotesFor(`After, with ${counted(players, "player")}`, changes.length > 0 ? after.learning : undefined),
  ]);
  return [...new Set(notes)];
}

export function verdictOf(tuning: Tuning): Verdict {
  const { changes, goals, confirmation, tried, failed, possible, bots } = tuning;
  const rows = goals.map(({ text, isShare, before, after, isMet }) => {
    const unit = formatOf(isShare);
    return [
      text,
      unit.value(before.value),
      unit.value(after.value),
      intervalInWords(after, unit),
      isMet ? "met" : "missed",
    ];
  });
  const all = possible < 1e9 ? counted(possible, "candidate") : "over a billion candidates";
  const failures = failed > 0 ? `, and the rules failed in ${failed}` : "";
  return {
    headline: headlineOf(tuning),
    changes: changes.map(({ path, before, after }) => `${path}: ${settingText(before)} → ${settingText(after)}`),
    table: [["Goal", "before", "after", "95% interval", ""], ...rows],
    source: `Tried ${tried} of ${all}${failures}. The figures are from ${counted(confirmation.games, tuning.status === "stopped" ? "game" : "fresh game")}, ${botsInWords(bots)}, seed ${confirmation.seed}.`,
    notes: notesOf(tuning),
  };
}
