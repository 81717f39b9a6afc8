import { rollups } from "d3-array";
import type { JSX } from "preact";
import { counted, inWords } from "../../../dsl/source.ts";
import { AMOUNT, PERCENT, percent } from "../../../workshop/format.ts";
import {
  added,
  aimFigures,
  binFigures,
  boundsIn,
  COUNTER,
  type Figure,
  histogramIn,
  histogramOf,
  labelFigures,
  labelOf,
  lineFigures,
  meanIn,
  namedIn,
  outcomeFigures,
  type PooledHistogram,
  type Samples,
  seatFigures,
  sideFigures,
  subtracted,
  type ValueBounds,
  withMargin,
} from "../../../workshop/simulation.ts";
import { BarChart } from "../../ui/charts/BarChart.tsx";
import { ChartCard } from "../../ui/charts/ChartCard.tsx";
import { ColumnChart } from "../../ui/charts/ColumnChart.tsx";
import type { ChartProps } from "../../ui/charts/chart.ts";
import { Scale } from "../../ui/charts/scale.ts";
import { language } from "../../workspace/state.ts";
import { outcomeColours, seatColours, sideColours } from "./colours.ts";
import { ShiftMark } from "./ShiftMark.tsx";
import type { BalanceResults } from "./state.ts";
import { caveatOn } from "./Trainings.tsx";
import type { ComparedRuns } from "./wanted.ts";
import { watchGame } from "./watch-game.ts";
import { gamesText, playersText, seriesOf, sourceText } from "./wording.ts";

interface Props {
  shown: BalanceResults;
}

function watcherOf(chart: string, runsOf: (figure: Figure) => ComparedRuns | undefined): ChartProps["onPick"] {
  return (example, seriesIndex, figure) => {
    const runs = runsOf(figure) ?? [];
    const whose = seriesOf(runs)[seriesIndex]?.name ?? "";
    watchGame(runs[seriesIndex], example, { what: `${chart}: ${figure.label}`, whose });
  };
}

/** A chart of the games with the players on show. */
function chartOf({ now }: BalanceResults, label: string, figures: Figure[], unit = PERCENT): ChartProps {
  return { label, figures, unit, series: seriesOf(now), onPick: watcherOf(label, () => now) };
}

function shiftNotes({ shifts }: BalanceResults, noise: string): (figure: Figure) => JSX.Element | undefined {
  return ({ id }) => {
    const shift = shifts?.differing ? shifts.byFigure.get(id) : undefined;
    return shift && <ShiftMark shift={shift} noise={noise} />;
  };
}

export function BySide({ shown }: Props): JSX.Element | null {
  const figures = sideFigures(shown.samples, language.value);
  if (figures.length === 0) return null;
  return (
    <ChartCard
      title="Wins by side"
      lead="Outcomes with the same winners, added up"
      source={sourceText(shown.now)}
      isWide
    >
      <BarChart
        {...chartOf(shown, "Wins by side", figures)}
        colourOf={sideColours(shown, figures)}
        noteOn={shiftNotes(shown, "within noise")}
      />
    </ChartCard>
  );
}

export function Outcomes({ shown }: Props): JSX.Element {
  const { now, samples, shifts } = shown;
  const lead = !shifts?.games
    ? "The share of games that end each way"
    : shifts.differing === 0
      ? "Dealt the same luck, every game had the same outcome and winners as in the base"
      : `Dealt the same luck, ${percent(shifts.differing / shifts.games)} of games had another outcome or other winners. Changes are in percentage points.`;
  return (
    <ChartCard title="Outcomes" lead={lead} source={sourceText(now)} isWide>
      <BarChart
        {...chartOf(shown, "Outcomes", outcomeFigures(samples, language.value))}
        colourOf={outcomeColours(shown)}
        noteOn={shiftNotes(shown, "within noise")}
      />
    </ChartCard>
  );
}

/** With fewer, a bar is all interval. */
const FEWEST_GAMES = 30;

export function ByPlayers({ shown }: Props): JSX.Element | null {
  const { byPlayers } = shown;
  if (byPlayers.size < 2) return null;
  const figuresOf = (samples: Samples): Figure[] => [
    ...sideFigures(samples, language.value).filter(({ outcomes }) => new Set(outcomes.flat()).size > 1),
    ...outcomeFigures(samples, language.value),
  ];
  const columns = [...byPlayers].map(([count, runs]) => ({
    count,
    outcomes: figuresOf(runs.map((run) => (run.played >= FEWEST_GAMES ? run.collected : undefined))),
  }));
  const happened = columns
    .flatMap((column) => column.outcomes)
    .filter(({ estimates }) => estimates.some((each) => each?.value));
  const order = [...figuresOf(shown.samples), ...happened];
  const outcomes = order.filter(
    ({ id }, at) => happened.some((each) => each.id === id) && order.findIndex((each) => each.id === id) === at,
  );
  const colourOf = sideColours(shown, sideFigures(shown.samples, language.value));
  const charts = outcomes.map((outcome) => ({
    outcome,
    figures: columns.map(({ count, outcomes: figures }) => ({
      id: String(count),
      label: counted(count, "player"),
      estimates: figures.find(({ id }) => id === outcome.id)?.estimates ?? [],
    })),
  }));
  const scale = new Scale(
    charts.flatMap(({ figures }) => figures),
    3,
  );
  const all = [...byPlayers.values()].flat();
  const caveats = rollups(
    byPlayers,
    (tables) =>
      inWords(
        tables.map(([count]) => String(count)),
        "or",
      ),
    ([, runs]) => (runs.length === 0 ? "not trained yet" : caveatOn(runs)),
  ).flatMap(([caveat, counts]) => (caveat ? [`With ${counts} players: ${caveat}.`] : []));
  const source = `${gamesText(all)} for each bar · ${playersText(all)}`;
  return (
    <ChartCard title="By number of players" lead={caveats.join(" ")} source={source} isWide>
      <div class="balance-multiples">
        {charts.map(({ outcome, figures }) => (
          <div key={outcome.id}>
            <h4>{outcome.label}</h4>
            <ColumnChart
              {...chartOf(shown, `${outcome.label}, by number of players`, figures)}
              scale={scale}
              colourOf={() => colourOf(outcome)}
              onPick={watcherOf(outcome.label, ({ id }) => byPlayers.get(Number(id)))}
            />
          </div>
        ))}
      </div>
    </ChartCard>
  );
}

export function BySeat({ shown }: Props): JSX.Element {
  const figures = seatFigures(shown.samples);
  return (
    <ChartCard title="By seat" lead="How often each seat is among the winners" source={sourceText(shown.now)}>
      <BarChart
        {...chartOf(shown, "Wins by seat", figures)}
        colourOf={seatColours(figures)}
        noteOn={shiftNotes(shown, "≈")}
      />
    </ChartCard>
  );
}

export function Aims({ shown }: Props): JSX.Element | null {
  const figures = aimFigures(shown.samples);
  if (figures.length === 0) return null;
  return (
    <ChartCard title="Aim" lead="What a game is worth to each seat, on average" source={sourceText(shown.now)}>
      <BarChart {...chartOf(shown, "Aim", figures, AMOUNT)} />
    </ChartCard>
  );
}

interface DistributionProps extends Props {
  title: string;
  what: string;
  /** One of each for each sample. */
  histograms: (PooledHistogram | undefined)[];
  bounds: (ValueBounds | undefined)[];
}

function averageText({ histograms, bounds }: DistributionProps): string {
  const means = histograms.map((histogram, at) => {
    const mean = meanIn(histogram, bounds[at]);
    return mean ? withMargin(mean) : "none";
  });
  return means.join(" → ");
}

function Distribution(props: DistributionProps): JSX.Element | null {
  const { shown, title, what, histograms } = props;
  const figures = binFigures(histograms);
  if (figures.length === 0) return null;
  return (
    <ChartCard title={title} lead={`${what} ${averageText(props)}`} source={sourceText(shown.now)}>
      <ColumnChart {...chartOf(shown, title, figures)} nameOf={({ label }) => `${title} ${label}`} />
    </ChartCard>
  );
}

export function Length({ shown }: Props): JSX.Element {
  const histograms = shown.samples.map((sample) => histogramIn(sample, ({ length }) => length));
  return (
    <Distribution
      shown={shown}
      title="Game length"
      what="Decisions, on average"
      histograms={histograms}
      bounds={histograms.map(() => COUNTER)}
    />
  );
}

export function Scores({ shown }: Props): JSX.Element | null {
  const figures = lineFigures(shown.samples, language.value);
  if (figures.length === 0) return null;
  const margins = shown.samples.map((sample) => histogramIn(sample, ({ margin }) => margin));
  const totals = shown.samples.map((sample) =>
    sample?.legend.lines.map(({ bounds }) => bounds).reduce(added, { ...COUNTER, rise: 0 }),
  );
  return (
    <>
      <ChartCard title="Scores by line" lead="One player's points, on average" source={sourceText(shown.now)}>
        <BarChart {...chartOf(shown, "Scores by line", figures, AMOUNT)} />
      </ChartCard>
      <Distribution
        shown={shown}
        title="Winning margin"
        what="Points ahead, on average"
        histograms={margins}
        bounds={totals.map((total) => total && subtracted(total, total))}
      />
    </>
  );
}

/** The game's own metrics and labels. */
export function Measures({ shown }: Props): JSX.Element {
  const { samples, now } = shown;
  return (
    <>
      {namedIn(samples, (legend) => legend.metrics).map((metric) => (
        <Distribution
          key={`metric ${metric.id}`}
          shown={shown}
          title={labelOf(metric, language.value)}
          what="On average"
          histograms={samples.map((sample) => histogramOf(sample, "metrics", metric.id))}
          bounds={samples.map((sample) => boundsIn(sample, "metrics", metric.id))}
        />
      ))}
      {namedIn(samples, (legend) => legend.labels).map((label) => {
        const title = labelOf(label, language.value);
        return (
          <ChartCard key={`label ${label.id}`} title={title} lead="The share of games" source={sourceText(now)}>
            <BarChart {...chartOf(shown, title, labelFigures(samples, label.id, language.value))} />
          </ChartCard>
        );
      })}
    </>
  );
}
