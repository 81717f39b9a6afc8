import { greatest, groups } from "d3-array";
import { counted, inWords } from "../../../dsl/source.ts";
import { formatOf } from "../../format/figures.ts";
import { learningNotesFor } from "../../simulation/figures/learning.ts";
import { botsInWords, intervalInWords } from "../../simulation/figures/wording.ts";
import { memberLabel } from "../../simulation/panel/members.ts";
import type { Tuning } from "./tune.ts";

/** A tuning in words, for the terminal and the page alike. */
export interface Verdict {
  headline: string;
  changes: string[];
  /** With a heading first. */
  table: string[][];
  /** For each row under the heading. */
  areMet: boolean[];
  source: string;
  /** What to bear in mind of learnt bots. */
  notes: string[];
}

type Goals = Tuning["goals"];

function numbersIn(goals: Goals): string {
  const counts = [...new Set(goals.map(({ players }) => players))].sort((a, b) => a - b);
  return counts.length > 1 ? `${inWords(counts.map(String), "and")} players` : counted(counts[0] ?? 0, "player");
}

/** A panel has too many goals to list, so each claim is shown for each member where it fares worst. */
function goalsShown(goals: Goals): Goals {
  if (!goals[0]?.member) return goals;
  const claimOf = ({ text, member }: Goals[number]): string => text.replace(/^with \d+ players/, member?.bot ?? "");
  return groups(goals, claimOf).map(([, alike]) => greatest(alike, ({ miss }) => miss)!);
}

function panelNote(goals: Goals): string {
  if (!goals[0]?.member) return "";
  const learnt = numbersIn(goals.filter(({ member }) => member?.is === "learnt"));
  const worst =
    new Set(goals.map(({ players }) => players)).size > 1 ? " Each row is for the number at which it fares worst." : "";
  return ` They played with ${numbersIn(goals)}${learnt === numbersIn(goals) ? "" : `, but the learnt ones only with ${learnt}`}.${worst}`;
}

function headlineOf({ status, changes, tried, possible, goals }: Tuning): string {
  const across = goals[0]?.member ? ", for every kind of player that was tried" : "";
  const size = counted(changes.length, "change");
  if (status === "stopped")
    return `The search was stopped. ${changes.length > 0 ? "This was the best so far, and is not confirmed." : "No change had done better yet."}`;
  if (status === "reached")
    return changes.length > 0
      ? `The target is reached with ${size}${across}.`
      : `The game meets the target as it is${across}.`;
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
  const { words, goals, confirmation, tried, failed, possible, bots } = tuning;
  const shown = goalsShown(goals);
  const rows = shown.map(({ text, member, isShare, before, after, isMet }) => {
    const unit = formatOf(isShare);
    return [
      member ? `${memberLabel(member)}: ${text}` : text,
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
    changes: words,
    areMet: shown.map(({ isMet }) => isMet),
    table: [["Goal", "before", "after", "95% interval", ""], ...rows],
    source: `Tried ${tried} of ${all}${failures}. The figures are from ${counted(confirmation.games, tuning.status === "stopped" ? "game" : "fresh game")}, ${botsInWords(bots)}, seed ${confirmation.seed}.${panelNote(goals)}`,
    notes: notesOf(tuning),
  };
}
