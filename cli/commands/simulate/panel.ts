import { capitalised, RulesError } from "../../../dsl/source.ts";
import { formatOf } from "../../../workshop/format.ts";
import type { Lab } from "../../../workshop/lab.ts";
import {
  type Attendance,
  type BreakdownOptions,
  hasLearntNothing,
  isShare,
  learningNotes,
  memberInWords,
  memberLabel,
  oddsTable,
  PANEL_STOPPED,
  panelOf,
  type Simulation,
  simulationOf,
  verdictOnOdds,
  withInterval,
} from "../../../workshop/simulation.ts";
import { printSections } from "../../terminal/columns.ts";
import { EXIT } from "../../terminal/failures.ts";
import { printLearningNotes } from "../../terminal/learning.ts";
import { printFailure, printPanelVerdict } from "../../terminal/panel.ts";
import { type ManyGamesOptions, playShowingProgress, wasInterrupted } from "../common/many-games.ts";
import { recordOf } from "../common/variants.ts";

interface PanelRuns {
  players: number;
  members: (Attendance & { figures?: Simulation; failure?: RulesError })[];
}

/** Lets the other members play what random bots have. Written bots go first, since Ctrl-C keeps what is known. */
export async function playPanel(
  { game, rules }: Pick<Lab, "game" | "rules">,
  strength: number,
  random: Simulation,
  options: ManyGamesOptions & BreakdownOptions,
): Promise<PanelRuns> {
  const members: PanelRuns["members"] = panelOf(game, strength);
  members[0]!.figures = random;
  for (const member of [...members.slice(2), members[1]!]) {
    const estimator = simulationOf(game, { ...options, bots: [member.bot] });
    const doing = capitalised(memberInWords(member)).replaceAll("`", "");
    try {
      const run = wasInterrupted() ? undefined : await playShowingProgress(estimator, { rules }, options, doing);
      Object.assign(member, run?.figures.games ? { figures: run.figures } : { absence: PANEL_STOPPED });
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      Object.assign(member, { absence: `The rules go wrong with ${memberInWords(member)}.`, failure: error });
      process.exitCode ||= EXIT.failed;
    }
  }
  return { players: random.players, members };
}

export function panelAsJson({ players, members }: PanelRuns): object {
  const { is, headline, evidence, notes } = verdictOnOdds(oddsTable(players, members));
  return {
    verdict: { is, headline, evidence, notes },
    panel: members.map(({ figures, failure, ...member }) => ({
      ...member,
      ...figures,
      diagnostics: failure?.diagnostics,
      ...recordOf(failure),
    })),
    interrupted: wasInterrupted() || undefined,
  };
}

export function printPanel({ players, members }: PanelRuns): void {
  const table = oddsTable(players, members);
  const rows = table.figures.map((figure) => [
    figure.name,
    ...figure.readings.map((each) => (each ? withInterval(each, formatOf(isShare(figure))) : "-")),
  ]);
  printSections([[["By kind of player", ...members.map(memberLabel)], ...rows]], `l${"r".repeat(members.length)}`);
  const learning = members[1]!.figures?.learning;
  printLearningNotes(hasLearntNothing([learning]) ? [] : learningNotes(learning));
  printPanelVerdict(verdictOnOdds(table));
  for (const { failure } of members) if (failure) printFailure(failure);
}
