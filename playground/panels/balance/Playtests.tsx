import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { capitalised, counted, type Diagnostic, inWords } from "../../../dsl/source.ts";
import { PERCENT } from "../../../workshop/format.ts";
import { FAILED_GAMES, type Figure, outcomeFigures } from "../../../workshop/simulation.ts";
import {
  groupsOf,
  medianMinutes,
  outcomeCounts,
  type Playtest,
  playedShare,
  scopesOf,
} from "../../../workshop/table.ts";
import { textsOfLog } from "../../storage/archive.ts";
import { BarChart } from "../../ui/charts/BarChart.tsx";
import { ChartCard } from "../../ui/charts/ChartCard.tsx";
import { Segmented } from "../../ui/controls.tsx";
import { DataTable } from "../../ui/DataTable.tsx";
import { notify, sentenceOf } from "../../ui/notices.ts";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { baseName, language, players } from "../../workspace/state.ts";
import { showLogs } from "../../workspace/uploaded-logs.ts";
import { outcomeColours } from "./colours.ts";
import { loggedGames, logs } from "./playtest-logs.ts";
import type { LoggedGames } from "./playtests.worker.ts";
import type { BalanceResults } from "./state.ts";
import { playersText } from "./wording.ts";
import "./playtests.css";

const TITLE = "At the table";
const MOST_GROUPS = 12;
const MOST_PROBLEMS = 5;

function Upload(): JSX.Element {
  const take = (input: HTMLInputElement): void => {
    const [file] = input.files ?? [];
    if (file) textsOfLog(file).then(showLogs, (error: unknown) => notify("danger", sentenceOf(error)));
    input.value = "";
  };
  return (
    <label class="button small playtests-upload">
      Open a playtest log
      <input
        type="file"
        class="visually-hidden"
        accept=".csv,.tsv,.txt"
        onChange={(event) => take(event.currentTarget)}
      />
    </label>
  );
}

function Problems({ problems }: { problems: readonly Diagnostic[] }): JSX.Element | null {
  if (problems.length === 0) return null;
  return (
    <ul class="notice warning playtests-problems" aria-label="Problems in the log">
      {problems.slice(0, MOST_PROBLEMS).map(({ cell, line, message, hint }, index) => (
        <li key={index}>
          <b>{cell ? `Row ${cell.row}, column ${cell.column}` : `Line ${line}`}:</b>{" "}
          <TextWithCode text={`${message}. ${capitalised(hint)}`} />
        </li>
      ))}
      {problems.length > MOST_PROBLEMS && <li>There are more after these.</li>}
    </ul>
  );
}

function Groups({ log, nameOf }: { log: LoggedGames; nameOf: (id: string) => string }): JSX.Element {
  const { playtests, versions } = log;
  const groups = groupsOf(playtests);
  const rulesOf = (version: string): string => {
    if (version === "") return "Version not given";
    return version === versions.now ? "These rules" : version === versions.base ? baseName.value : "Other rules";
  };
  return (
    <DataTable label="Games in the log" headings={["Rules", "Players", "Games", "Minutes", "Outcomes"]}>
      {groups.slice(0, MOST_GROUPS).map((group, index) => (
        <tr key={index}>
          <td>
            <span class={group.version === versions.now ? "badge" : "badge warning"}>{rulesOf(group.version)}</span>{" "}
            <code>{group.version}</code> {group.variants}
          </td>
          <td>
            {group.players ?? "–"} {group.bots && <span class="badge warning">{counted(group.bots, "bot")}</span>}
          </td>
          <td>{group.playtests.length}</td>
          <td title="The median">{medianMinutes(group.playtests)?.toFixed(0) ?? "–"}</td>
          <td>{[...outcomeCounts(group.playtests)].map(([id, count]) => `${nameOf(id)} × ${count}`).join(", ")}</td>
        </tr>
      ))}
      {groups.length > MOST_GROUPS && (
        <tr>
          <td colSpan={5}>And {groups.length - MOST_GROUPS} more, played earlier.</td>
        </tr>
      )}
    </DataTable>
  );
}

/** What makes some of these games unlike the simulated ones. */
function caveat(games: readonly Playtest[], version: string | undefined): string | undefined {
  const parts: [(game: Playtest) => boolean, string][] = [
    [(game) => Boolean(game.bots), "played with bots"],
    [(game) => game.version !== "" && game.version !== version, "played under other rules"],
    [(game) => game.version === "", "logged with no version"],
    [(game) => game.players !== players.value, `not known to have had ${counted(players.value, "player")}`],
  ];
  const found = parts.flatMap(([isSo, what]) => {
    const count = games.filter(isSo).length;
    return count > 0 ? [`${count} ${count === 1 ? "was" : "were"} ${what}`] : [];
  });
  return found.length > 0
    ? `Not like for like: of ${counted(games.length, "game")}, ${inWords(found, "and")}.`
    : undefined;
}

function Results({ shown, log }: { shown: BalanceResults; log: LoggedGames }): JSX.Element {
  const [picked, setPicked] = useState<number>();
  const scopes = scopesOf(log.playtests, log.versions.now, players.value);
  const at = [picked ?? 0, 0, 1, 2].find((place) => scopes[place]?.games.length) ?? 0;
  const games = scopes[at]?.games ?? [];
  const leftOut = scopes[at]?.hasBots ? 0 : (scopes.find(({ hasBots }) => hasBots)?.games.length ?? 0);
  const simulated = outcomeFigures([shown.samples.at(-1)], language.value).filter(({ id }) => id !== FAILED_GAMES);
  const named = outcomeFigures(shown.samples, language.value);
  const nameOf = (id: string): string => named.find((figure) => figure.id === id)?.label ?? id;
  const counts = outcomeCounts(games);
  const figures = [...new Set([...simulated.map(({ id }) => id), ...counts.keys()])].slice(0, 30).map(
    (id): Figure => ({
      id,
      label: nameOf(id),
      estimates: [simulated.find((figure) => figure.id === id)?.estimates[0], playedShare(games, id)],
    }),
  );
  const warning = caveat(games, log.versions.now);
  return (
    <>
      <Segmented
        class="playtests-scope"
        label="Games to count"
        options={scopes.map(({ name, games: { length } }, place) => [place, `${name} (${length})`, length === 0])}
        value={at}
        onPick={setPicked}
      />
      {warning && <p class="notice warning">{warning}</p>}
      {leftOut > 0 && <p class="muted">Not counted as what people played: {counted(leftOut, "game")} with bots.</p>}
      <BarChart
        label="Outcomes at the table"
        figures={figures}
        unit={PERCENT}
        series={[{ name: "Simulated", isBase: true }, { name: scopes[at]?.hasBots ? "With bots" : TITLE }]}
        colourOf={(figure) =>
          named.some(({ id }) => id === figure.id) ? outcomeColours(shown)(figure) : "var(--ink-soft)"
        }
        noteOn={({ id }) =>
          games.length > 0 && <span class="muted figure">{`${counts.get(id) ?? 0} of ${games.length}`}</span>
        }
      />
      <Groups log={log} nameOf={nameOf} />
    </>
  );
}

/** The games that people have played, beside the simulated odds. */
export function Playtests({ shown }: { shown: BalanceResults }): JSX.Element {
  const log = typeof loggedGames.value === "object" ? loggedGames.value : undefined;
  const run = shown.now.at(-1);
  if (!log || !run) {
    const waiting =
      logs.value.length > 0 ? "Reading the log…" : "Games that people have played can be shown beside these odds.";
    return (
      <section class="sheet chart-wide playtests-none hstack" aria-label={TITLE}>
        <h3>{TITLE}</h3>
        <p class="muted">{typeof loggedGames.value === "string" ? loggedGames.value : waiting}</p>
        <Upload />
      </section>
    );
  }
  const files = inWords(
    logs.value.map(([path]) => path),
    "and",
  );
  const source = `${counted(log.playtests.length, "game")} in ${files} · ${run.played.toLocaleString("en-US")} simulated, with ${playersText([run])}`;
  const lead = `Grey is simulated, and colour is the games in the log. Few games give wide intervals, and people do not play as bots do. These rules are version ${log.versions.now}.`;
  return (
    <ChartCard title={TITLE} lead={lead} source={source} isWide>
      <div class="playtests">
        {log.playtests.length > 0 && <Results shown={shown} log={log} />}
        <Problems problems={log.problems} />
        <Upload />
      </div>
    </ChartCard>
  );
}
