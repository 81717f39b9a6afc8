import type { JSX } from "preact";
import { PERCENT, wholePercent } from "../../../workshop/format.ts";
import type { Chances } from "../../../workshop/lab.ts";
import { outcomeColoursOf } from "../../../workshop/simulation.ts";
import type { Frame } from "../../../workshop/table.ts";
import { Dialog } from "../../ui/Dialog.tsx";
import { sentenceOf } from "../../ui/notices.ts";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { lastGood, watched } from "../../workspace/state.ts";
import { chart, charted, chartTrainer } from "./chances.ts";
import { seek, withRecord } from "./state.ts";
import "../../ui/charts/charts.css";

const TICKS = [0, 0.5, 1];

export function showChances(): void {
  const rules = watched.peek()?.rules ?? lastGood.peek();
  if (rules) withRecord((record) => (charted.value = { rules, record }));
}

function close(): void {
  charted.value = undefined;
}

function goTo(decision: number): void {
  close();
  seek(decision);
}

function Chart({ chances, frame }: { chances: Chances; frame: Frame }): JSX.Element {
  const { decisions, lines, turningPoints } = chances;
  const x = (decision: number): number => (100 * decision) / decisions.at(-1)!;
  const ofSides = outcomeColoursOf({
    outcomes: lines.flatMap(({ outcomes }) => (outcomes ? { id: outcomes[0]! } : [])),
    sides: [],
  });
  const colours = lines.map(({ seat, outcomes }) =>
    outcomes ? ofSides[outcomes[0]!] : (frame.seats[seat ?? -1]?.label.colour ?? "var(--ink-faint)"),
  );
  const label = lines
    .map(({ name, chances: own }) => `${name}, from ${wholePercent(own[0]!)} to ${wholePercent(own.at(-1)!)}`)
    .join("; ");
  return (
    <>
      <ul class="play-chances-key">
        {lines.map(({ name }, line) => (
          <li key={line} style={{ "--tint": colours[line] }}>
            {name}
          </li>
        ))}
      </ul>
      <div class="chart chart-curves play-chances" role="img" aria-label={label}>
        <div class="chart-plot">
          {TICKS.map((tick) => (
            <span key={tick} class="chart-tick figure" style={{ bottom: `${100 * tick}%` }}>
              <span>{PERCENT.tick(tick)}</span>
            </span>
          ))}
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
            {lines.map(({ chances: own }, line) => (
              <polyline
                key={line}
                style={{ stroke: colours[line] }}
                points={own.map((chance, at) => `${x(decisions[at]!)},${100 - 100 * chance}`).join(" ")}
              />
            ))}
          </svg>
          {turningPoints.map(({ decision, after }, at) => (
            <span key={decision} class="play-turn" style={{ left: `${x(decision)}%`, bottom: `${100 * after}%` }}>
              {at + 1}
            </span>
          ))}
          <span class="chart-under">Decisions 1 to {decisions.at(-1)}</span>
        </div>
      </div>
    </>
  );
}

function Story({ chances, frame }: { chances: Chances; frame: Frame }): JSX.Element {
  return (
    <>
      <p>{chances.summary}</p>
      <Chart chances={chances} frame={frame} />
      <ol class="play-turns" aria-label="Turning points">
        {chances.turningPoints.map(({ decision, text, events }) => (
          <li key={decision}>
            <strong>{text}</strong> {events.join(" ")} {/* Only the all-seeing have a moment for every decision. */}
            {frame.viewpoint === "all-seeing" && (
              <button type="button" class="button small" onClick={() => goTo(decision)}>
                Go there
              </button>
            )}
          </li>
        ))}
      </ol>
      <p class="note">{chances.note}</p>
    </>
  );
}

function Waiting(): JSX.Element {
  const trainer = chartTrainer.value;
  const text = trainer?.result.value ? "Playing on from each decision…" : "The bots are learning the game first…";
  return (
    <p class="hstack muted" role="status">
      {text} <progress aria-label={text} value={trainer?.result.value ? undefined : trainer?.progress.value?.done} />
    </p>
  );
}

export function ChancesDialog({ frame }: { frame: Frame }): JSX.Element | null {
  if (!charted.value) return null;
  const { chances, failure } = chart.value;
  return (
    <Dialog isWide title="The chances of winning" onClose={close}>
      {chances && <Story chances={chances} frame={frame} />}
      {failure && (
        <p role="alert">
          There is no chart. <TextWithCode text={sentenceOf(failure)} />
        </p>
      )}
      {!chances && !failure && <Waiting />}
      <div class="dialog-buttons">
        <button type="button" class="button primary" onClick={close}>
          Done
        </button>
      </div>
    </Dialog>
  );
}
