import { counted, type RulesError } from "../../../dsl/source.ts";
import { formatOf } from "../../../workshop/format.ts";
import {
  changeTable,
  type Difference,
  hasLearntNothing,
  isShare,
  memberLabel,
  type PanelVerdict,
  verdictOnChange,
} from "../../../workshop/simulation.ts";
import type { PanelOdds } from "./report.ts";
import { type FigureTable, learningNotesOn, numbersInWords, rowOf, tableOf } from "./tables.ts";

export const CHANGES_IN_PLAY = "How practised play changes";

/** All that is said of a panel, before it is laid out. */
export interface PanelReport extends Omit<PanelVerdict<Difference>, "shown"> {
  conditions: string;
  tables: FigureTable[];
  /** What to bear in mind of the learnt bots. */
  learningNotes: string[];
}

export function failuresIn(panel: PanelOdds | undefined): RulesError[] {
  const all = panel?.tables.flatMap(({ members }) => members.flatMap(({ failure }) => failure ?? [])) ?? [];
  return [...new Map(all.map((failure) => [JSON.stringify(failure.diagnostics), failure])).values()];
}

export function panelReportOf({ tables, notes }: PanelOdds): PanelReport {
  const { shown, ...verdict } = verdictOnChange(tables.map(({ players, members }) => changeTable(players, members)));
  const learnt = tables
    .flatMap(({ members }) => members.flatMap(({ is, comparison }) => (is === "learnt" && comparison) || []))
    .filter(({ before, after }) => ![before, after].every(({ learning }) => hasLearntNothing([learning])));
  return {
    ...verdict,
    conditions: `By kind of player, with ${numbersInWords(tables, "and")}`,
    tables: shown.map(({ table: { players, members }, figure }) =>
      tableOf(
        tables.length > 1 ? `${figure.name}, ${counted(players, "player")}` : figure.name,
        isShare(figure) ? "points" : "change",
        figure.readings.flatMap((change, at) =>
          change ? rowOf(memberLabel(members[at]!), change, formatOf(isShare(figure))) : [],
        ),
      ),
    ),
    notes: [...verdict.notes, ...notes],
    learningNotes: learningNotesOn(learnt),
  };
}
