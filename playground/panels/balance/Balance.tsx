import type { JSX } from "preact";
import { isStale } from "../../workspace/state.ts";
import { ByPlayers, BySeat, BySide, Length, Measures, Outcomes, Scores } from "./cards.tsx";
import { type BalanceReading, isBalanceOpen, isBehind, reading } from "./measuring.ts";
import { OtherTables } from "./OtherTables.tsx";
import { Playtests } from "./playtests/Playtests.tsx";
import { Settings } from "./Settings.tsx";
import { Troubles } from "./Troubles.tsx";
import { fetching } from "./watching.ts";
import { seriesOf } from "./wording.ts";
import "./balance.css";

function Key({ shown: { now, byPlayers } }: { shown: BalanceReading }): JSX.Element {
  const runs = [...byPlayers.values()].flat();
  const done = runs.reduce((sum, run) => sum + (run.isOver ? 1 : run.played / run.games), 0);
  return (
    <div class="balance-key">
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
  const shown = isBalanceOpen.value ? reading.value : reading.peek();
  return (
    <div class="balance">
      <Settings />
      {shown && <Key shown={shown} />}
      {shown && <Troubles shown={shown} />}
      {shown && <OtherTables shown={shown} />}
      {!shown && <p class="empty">{isStale.value ? "The figures need rules without errors." : "Playing games…"}</p>}
      {shown?.samples.some(Boolean) && (
        <div class={isBehind.value ? "balance-cards behind" : "balance-cards"}>
          {[BySide, Outcomes, Playtests, ByPlayers, BySeat, Length, Scores, Measures].map((Card) => (
            <Card key={Card} shown={shown} />
          ))}
        </div>
      )}
      <p class="notice balance-fetching" role="status">
        {fetching.value}
      </p>
    </div>
  );
}
