import type { JSX, TargetedKeyboardEvent } from "preact";
import { useState } from "preact/hooks";
import { endsOf, type Figure, withInterval } from "../../../workshop/simulation.ts";
import type { ChartProps } from "./chart.ts";
import { type Scale } from "./scale.ts";

const STEPS = new Map(
  Object.entries({ ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, End: Infinity, Home: -Infinity }),
);

function moveFocus(event: TargetedKeyboardEvent<HTMLButtonElement>): void {
  const step = STEPS.get(event.key);
  if (step === undefined) return;
  const bars = [...(event.currentTarget.closest(".chart")?.querySelectorAll<HTMLElement>(".chart-bar") ?? [])];
  bars[Math.max(0, Math.min(bars.length - 1, bars.indexOf(event.currentTarget) + step))]?.focus();
  event.preventDefault();
}

interface Bars {
  /** The bar of a figure in one series, or a gap. */
  draw: (figure: Figure, series: number) => JSX.Element;
  /** The bar under the pointer or the focus, in words. */
  readout: JSX.Element;
}

/** Bars with their intervals, as buttons. A chart is one tab stop, and the arrow keys go from bar to bar. */
export function useBars(chart: ChartProps, scale: Scale, name = (figure: Figure): string => figure.label): Bars {
  const { figures, series, unit, colourOf, onPick } = chart;
  const [visited, setVisited] = useState<string | undefined>(undefined);
  const [pointed, setPointed] = useState<string | undefined>(undefined);
  const keyOf = (figure: Figure, seriesIndex: number): string => `${seriesIndex} ${figure.id}`;
  const words = new Map(
    figures.flatMap((figure) =>
      figure.estimates.flatMap((estimate, seriesIndex) => {
        const who = series.length > 1 ? `, ${series[seriesIndex]?.name}` : "";
        return estimate
          ? [[keyOf(figure, seriesIndex), `${name(figure)}${who}: ${withInterval(estimate, unit)}`] as const]
          : [];
      }),
    ),
  );
  const stop = visited !== undefined && words.has(visited) ? visited : [...words.keys()][0];

  const draw = (figure: Figure, seriesIndex: number): JSX.Element => {
    const [estimate, key] = [figure.estimates[seriesIndex], keyOf(figure, seriesIndex)];
    if (!estimate) return <span key={key} class="chart-gap" />;
    const { value, example } = estimate;
    const [low, high] = endsOf(estimate);
    const canPick = onPick !== undefined && example !== undefined;
    return (
      <button
        key={key}
        type="button"
        class={series[seriesIndex]?.isBase ? "chart-bar chart-base" : "chart-bar"}
        style={{
          "--from": scale.at(Math.min(0, value)),
          "--to": scale.at(Math.max(0, value)),
          "--low": scale.at(low),
          "--high": scale.at(high),
          "--colour": colourOf?.(figure),
        }}
        tabIndex={key === stop ? 0 : -1}
        aria-label={`${words.get(key)}${canPick ? ". Watch such a game" : ""}`}
        aria-disabled={!canPick}
        onClick={() => canPick && onPick(example, seriesIndex, figure)}
        onKeyDown={moveFocus}
        onFocus={() => [setVisited, setPointed].forEach((set) => set(key))}
        onBlur={() => setPointed(undefined)}
        onPointerEnter={() => setPointed(key)}
        onPointerLeave={() => setPointed(undefined)}
      />
    );
  };
  const readout = (
    <p class="chart-readout figure" aria-hidden="true">
      {pointed === undefined ? undefined : words.get(pointed)}
    </p>
  );
  return { draw, readout };
}
