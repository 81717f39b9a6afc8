import { commitMessage } from "../../../workshop/authoring.ts";
import type { RulesComparison } from "../../../workshop/simulation.ts";
import { wasInterrupted } from "../common/many-games.ts";
import { foundUnder, recordOf } from "../common/variants.ts";
import { panelReportOf } from "./panel-report.ts";
import type { DiffReport, Odds, PanelOdds } from "./report.ts";
import type { VariantReport } from "./variants.ts";

function figuresOf(comparison: RulesComparison): object {
  const { before, after } = comparison;
  const learnt = (before.learning ?? after.learning) && {
    trainings: { before: before.trainings, after: after.trainings },
    learning: { before: before.learning, after: after.learning },
  };
  return { ...comparison, before: undefined, after: undefined, ...learnt };
}

function panelAsJson(panel: PanelOdds): object {
  const { is, headline, evidence, notes } = panelReportOf(panel);
  return {
    verdict: { is, headline, evidence, notes },
    changesInPlay: panel.changesInPlay,
    panel: panel.tables.flatMap(({ players, members }) =>
      members.map(({ comparison, failure, plan: _plan, ...member }) => ({
        ...member,
        players,
        ...(comparison && figuresOf(comparison)),
        diagnostics: failure?.diagnostics,
        ...recordOf(failure),
      })),
    ),
  };
}

function oddsAsJson(odds: Odds | undefined): object {
  if (!odds) return { games: 0, outcomes: {} };
  const byPlayers = odds.byPlayers.map((each) => [each.players, figuresOf(each)] as const);
  return {
    ...figuresOf(odds.comparison),
    ...(byPlayers.length > 0 && { byPlayers: Object.fromEntries(byPlayers) }),
    ...(odds.panel && panelAsJson(odds.panel)),
  };
}

export function diffAsJson(
  { changes, notes, odds }: DiffReport,
  variants: readonly VariantReport[],
  base?: string,
): object {
  const diagnostics = variants.flatMap(foundUnder);
  return {
    changes,
    ...oddsAsJson(odds),
    interrupted: wasInterrupted() || undefined,
    base,
    notes,
    commitMessage: commitMessage(changes),
    ...(diagnostics.length > 0 && { diagnostics }),
    ...(variants.length > 0 && {
      variants: variants.map((each) => ({
        id: each.id,
        file: each.file,
        status: each.status,
        changes: each.changes,
        ...oddsAsJson(each.odds),
        notes: each.notes,
        ...recordOf(each.failure),
      })),
    }),
  };
}
