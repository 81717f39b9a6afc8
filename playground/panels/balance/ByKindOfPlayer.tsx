import type { JSX } from "preact";
import { capitalised, counted } from "../../../dsl/source.ts";
import { formatOf } from "../../../workshop/format.ts";
import {
  type Attendance,
  changesIn,
  type Difference,
  type Estimate,
  hasLearntNothing,
  isShare,
  LEARNT_NOTHING,
  learningIn,
  memberInWords,
  memberLabel,
  type NamedReading,
  oddsIn,
  type PanelFigure,
  type PanelVerdict,
  panelTable,
  type Sample,
  verdictOnChange,
  verdictOnOdds,
  withInterval,
} from "../../../workshop/simulation.ts";
import { ChartCard } from "../../ui/charts/ChartCard.tsx";
import { DataTable } from "../../ui/DataTable.tsx";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { language } from "../../workspace/state.ts";
import type { MemberRuns } from "./panel-runs.ts";
import { ShiftMark } from "./ShiftMark.tsx";
import type { BalanceResults } from "./state.ts";
import { caveatOn, TrainingBar } from "./Trainings.tsx";
import { DEFAULT_BOT } from "./wanted.ts";
import { gamesText } from "./wording.ts";

function isWaiting({ runs, absence }: MemberRuns): boolean {
  return !absence && (runs.length === 0 || runs.some((run) => !run.isOver || run.isProvisional));
}

function absenceOf(member: MemberRuns): string | undefined {
  const { runs, absence } = member;
  if (runs.some(({ error, collected }) => error ?? collected?.failures[0]))
    return `The rules go wrong with ${memberInWords(member)}, whose figures do not count.`;
  if (absence ?? isWaiting(member)) return absence;
  return hasLearntNothing(runs.map(({ collected }) => learningIn(collected, "en"))) ? LEARNT_NOTHING : undefined;
}

/** A member has figures once its games are over. */
function attendances<Reading>(
  members: readonly MemberRuns[],
  read: (samples: Sample[]) => NamedReading<Reading>[],
): (Attendance & { readings?: NamedReading<Reading>[] })[] {
  return members.map((member) => {
    const samples = member.runs.flatMap((run) => (run.isOver && !run.error && run.collected) || []);
    const isWhole = samples.length > 0 && samples.length === member.runs.length;
    return { ...member, absence: absenceOf(member), readings: isWhole ? read(samples) : undefined };
  });
}

function oddsCell(odds: Estimate, figure: PanelFigure<Estimate>): JSX.Element {
  const unit = formatOf(isShare(figure));
  return <span title={withInterval(odds, unit)}>{unit.value(odds.value)}</span>;
}

function changeCell(change: Difference, figure: PanelFigure<Difference>): JSX.Element {
  const { value } = formatOf(isShare(figure));
  return (
    <>
      {value(change.before)} → {value(change.after)} {isShare(figure) && <ShiftMark shift={change} noise="≈" />}
    </>
  );
}

interface Props<Reading> {
  members: MemberRuns[];
  verdict: PanelVerdict<Reading>;
  cellOf: (reading: Reading, figure: PanelFigure<Reading>) => JSX.Element;
}

function Verdict<Reading>({ members, verdict, cellOf }: Props<Reading>): JSX.Element {
  const isPending = members.some(isWaiting);
  const caveats = members.map(({ runs }) => caveatOn(runs)?.replace(/^no better/, "not all better"));
  const headings = members.map(
    (member, at) => capitalised(memberLabel(member)) + (caveats[at] ? ` (${caveats[at]})` : ""),
  );
  return (
    <div class="vstack balance-panel">
      <p role="status" aria-busy={isPending}>
        <strong>
          <TextWithCode text={isPending ? "Random bots come first, and the others follow." : verdict.headline} />
        </strong>
      </p>
      <TrainingBar />
      {[...(isPending ? [] : verdict.evidence), ...verdict.notes].map((sentence) => (
        <p key={sentence}>
          <TextWithCode text={sentence} />
        </p>
      ))}
      {verdict.shown.length > 0 && (
        <DataTable label="Figures by kind of player" headings={["Figure", ...headings]}>
          {verdict.shown.map(({ figure }) => (
            <tr key={figure.is + figure.name}>
              <td>{figure.name}</td>
              {figure.readings.map((reading, at) => (
                <td key={at}>{reading ? cellOf(reading, figure) : isWaiting(members[at]!) ? "…" : "-"}</td>
              ))}
            </tr>
          ))}
        </DataTable>
      )}
    </div>
  );
}

/** The panel's headline, once every member has played, and the figures behind it as they come. */
export function ByKindOfPlayer({ shown: { now, panel } }: { shown: BalanceResults }): JSX.Element | null {
  if (panel.length === 0) return null;
  const members: MemberRuns[] = [{ is: "random", bot: DEFAULT_BOT, runs: now }, ...panel];
  const players = now[0]?.job.players ?? 0;
  const changes = (): PanelVerdict<Difference> =>
    verdictOnChange([
      panelTable(
        players,
        attendances(members, ([before, after]) => changesIn(before!, after!, language.value)),
      ),
    ]);
  const odds = (): PanelVerdict<Estimate> =>
    verdictOnOdds(
      panelTable(
        players,
        attendances(members, ([only]) => oddsIn(only!, language.value)),
      ),
    );
  const source = `${gamesText(now)} each · ${counted(players, "player")} · the charts below are of random bots`;
  return (
    <ChartCard title="By kind of player" lead="" source={source} isWide>
      {now.length > 1 ? (
        <Verdict members={members} verdict={changes()} cellOf={changeCell} />
      ) : (
        <Verdict members={members} verdict={odds()} cellOf={oddsCell} />
      )}
    </ChartCard>
  );
}
