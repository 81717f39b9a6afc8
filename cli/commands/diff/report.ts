import type { Diagnostic, RulesError } from "../../../dsl/source.ts";
import type { Change } from "../../../workshop/authoring.ts";
import type { Attendance, Plan, RulesComparison } from "../../../workshop/simulation.ts";
import type { DiffSide } from "./sides.ts";

export interface Pair {
  before: DiffSide;
  after: DiffSide;
  changes: readonly Change[];
  /** For the progress bar. */
  label?: string;
}

export interface MemberOdds extends Attendance {
  comparison?: RulesComparison;
  plan?: Plan;
  /** The later rules went wrong in its games. */
  failure?: RulesError;
}

/** What a change does for each kind of player. */
export interface PanelOdds {
  /** From the fewest players. */
  tables: { players: number; members: MemberOdds[] }[];
  /** What the learnt bots do otherwise, in sentences. */
  changesInPlay: string[];
  notes: string[];
}

/** What a change does to the figures. */
export interface Odds {
  pair: Pair;
  /** At the number of players that was asked for, or else the usual one. */
  comparison: RulesComparison;
  /** At each number that was played, that one included, from the fewest. Empty if there was only the one. */
  byPlayers: RulesComparison[];
  /** Whether the rules allow numbers that were not played. */
  isPartial: boolean;
  notes: string[];
  /** Once it has played. The figures above are then its random bots'. */
  panel?: PanelOdds;
}

/** All that `diff` has to say of a game or of one variant, before it is laid out as text or as Markdown. */
export interface DiffReport {
  title: string;
  notes: string[];
  changes: Change[];
  /** Left out when no games were played. */
  odds?: Odds;
  /** A variant with errors has no changes to list. */
  diagnostics?: Diagnostic[];
  status?: string;
}

export type ReportItem = Pick<Change, "words" | "lines">;

const TOPIC_TITLES = { rules: "Rules", wording: "Names, texts and looks", tests: "Tests and metrics" };

const MOST_SCENARIOS = 3;

/** A variant's many scenarios would bury its few rules. */
function withScenariosCounted(changes: Change[]): ReportItem[] {
  const scenarios = changes.filter(({ path }) => path.startsWith("scenarios."));
  if (scenarios.length <= MOST_SCENARIOS) return changes;
  const verbs = scenarios.map(({ before, after }) =>
    before === null ? "new" : after === null ? "removed" : "changed",
  );
  const counts = [...new Set(verbs)].map((verb) => `${verbs.filter((each) => each === verb).length} ${verb}`);
  return [
    ...changes.filter(({ path }) => !path.startsWith("scenarios.")),
    { words: `Scenarios: ${counts.join(", ")}` },
  ];
}

export function byTopic(changes: Change[]): { topic: string; title: string; changes: ReportItem[] }[] {
  return Object.entries(TOPIC_TITLES)
    .map(([topic, title]) => ({
      topic,
      title,
      changes: withScenariosCounted(changes.filter((change) => change.topic === topic)),
    }))
    .filter((group) => group.changes.length > 0);
}

/** What stands in place of the list of changes, if anything does. */
export function verdictOn({ changes, status }: DiffReport): string | undefined {
  if (status === "broken") return "This variant does not work.";
  return changes.length === 0 ? "No changes." : undefined;
}
