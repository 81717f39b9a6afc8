import type { JSX } from "preact";
import { capitalised, counted, fileName } from "../../../dsl/source.ts";
import { describeSearches } from "../../../workshop/bots.ts";
import { type Failure, isBrokenInvariant } from "../../../workshop/simulation.ts";
import { NoticeBar } from "../../ui/NoticeBar.tsx";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { reasonFor } from "../../workers/serve.ts";
import { edited, reveal } from "../../workspace/state.ts";
import type { BalanceResults } from "./state.ts";
import type { BalanceRun } from "./wanted.ts";
import { watchGame } from "./watch-game.ts";
import { seriesOf } from "./wording.ts";

interface NamedRun {
  run: BalanceRun;
  whose: string;
}

function Failed({ run, whose, failure: { diagnostic, count, example } }: NamedRun & { failure: Failure }): JSX.Element {
  const { file, line, message, hint } = diagnostic;
  const isAsTyped = run.job.rules.texts[file] === edited.value.texts[file];
  const actions = [
    { label: `${fileName(file)}:${line}`, run: () => reveal(diagnostic), isDisabled: !isAsTyped },
    { label: "Watch one", run: () => watchGame(run, example, { what: "The rules failed", whose }) },
  ];
  return (
    <NoticeBar tone="danger" actions={actions}>
      <strong>
        {whose}: {isBrokenInvariant(message) && count < run.played && "at least "}
        {count.toLocaleString("en-US")} of {counted(run.played, "game")} with {counted(run.job.players, "player")}{" "}
        failed.
      </strong>{" "}
      <TextWithCode text={capitalised(`${message}: ${hint}`)} />
    </NoticeBar>
  );
}

/** Every place at which games have failed, once, with the players on show if it failed for them; every run that had to stop; and how search has fared. */
export function RunNotices({ shown: { now, byPlayers } }: { shown: BalanceResults }): JSX.Element {
  const series = seriesOf(now);
  const all = [now, ...byPlayers.values()].flatMap((runs) =>
    runs.map((run, seriesIndex) => ({ run, whose: series[seriesIndex]?.name ?? "" })),
  );
  const notices = new Map<string, JSX.Element>();
  const note = (key: string, notice: JSX.Element): unknown => notices.has(key) || notices.set(key, notice);
  for (const { run, whose } of all) {
    for (const failure of run.collected?.failures ?? []) {
      const key = JSON.stringify([whose, failure.diagnostic.file, failure.diagnostic.line, failure.diagnostic.column]);
      // A failure is counted up in place, and a component is drawn again only for props that are new.
      note(key, <Failed key={key} run={run} whose={whose} failure={{ ...failure }} />);
    }
    const text = run.error
      ? `${whose} with ${counted(run.job.players, "player")} could not be played: ${reasonFor(run.error)}`
      : run.collected?.notice;
    const key = run.error ? `${whose} stopped` : "notice";
    if (text)
      note(
        key,
        <p key={key} class="notice warning">
          <TextWithCode text={capitalised(text)} />
        </p>,
      );
  }
  for (const [seriesIndex, { collected }] of now.entries()) {
    const searches = collected?.searches;
    if (searches?.decisions)
      note(
        `searches ${seriesIndex}`,
        <p key={`searches ${seriesIndex}`} class={searches.withoutWorld > 0 ? "notice warning" : "notice"}>
          {now.length > 1 && `${series[seriesIndex]?.name}: `}
          {describeSearches(searches)}
        </p>,
      );
  }
  return <>{[...notices.values()]}</>;
}
