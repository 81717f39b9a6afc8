import type { JSX } from "preact";
import { isStale } from "../../workspace/state.ts";
import { ByKindOfPlayer } from "./ByKindOfPlayer.tsx";
import { Aims, ByPlayers, BySeat, BySide, Length, Measures, Outcomes, Scores } from "./chart-cards.tsx";
import { OtherPlayerCounts } from "./OtherPlayerCounts.tsx";
import { Playtests } from "./Playtests.tsx";
import { RunNotices } from "./RunNotices.tsx";
import { Settings } from "./Settings.tsx";
import { type BalanceResults, isBalanceOpen, isBehind, results } from "./state.ts";
import { ByTraining, TrainingNotes, TrainingProgress } from "./Trainings.tsx";
import { watchStatus } from "./watch-game.ts";
import { seriesOf } from "./wording.ts";
import "./balance.css";

function Legend({ shown: { now, byPlayers } }: { shown: BalanceResults }): JSX.Element {
  const runs = [...byPlayers.values()].flat();
  const done = runs.reduce((sum, run) => sum + (run.isOver ? 1 : run.played / run.games), 0);
  return (
    <div class="row balance-legend">
      {seriesOf(now).map(({ name, isBase }) => (
        <span key={name} class={isBase ? "balance-swatch base" : "balance-swatch"}>
          {name}
        </span>
      ))}
      <span class="muted">Thin lines are 95% intervals. Click a bar to watch such a game.</span>
      {done < runs.length && <progress aria-label="Games played" value={done} max={runs.length} />}
    </div>
  );
}

export function Balance(): JSX.Element {
  // While its tab is hidden, it is not drawn again for every batch.
  const shown = isBalanceOpen.value ? results.value : results.peek();
  return (
    <div class="balance vstack">
      <Settings />
      {shown && <Legend shown={shown} />}
      {isBalanceOpen.value && <TrainingProgress shown={shown} />}
      {shown && !isBehind.value && <TrainingNotes shown={shown} />}
      {shown && <RunNotices shown={shown} />}
      {shown && <OtherPlayerCounts shown={shown} />}
      {!shown && <p class="empty">{isStale.value ? "The figures need rules without errors." : "Playing games…"}</p>}
      {shown?.samples.some(Boolean) && (
        <div class={isBehind.value ? "balance-cards behind" : "balance-cards"}>
          {[
            ByKindOfPlayer,
            BySide,
            Outcomes,
            ByTraining,
            Playtests,
            ByPlayers,
            BySeat,
            Aims,
            Length,
            Scores,
            Measures,
          ].map((Card) => (
            <Card key={Card} shown={shown} />
          ))}
        </div>
      )}
      <p class="notice balance-watch-status" role="status">
        {watchStatus.value}
      </p>
    </div>
  );
}
