import { mean } from "d3-array";
import type { JSX } from "preact";
import { capitalised } from "../../../dsl/source.ts";
import { formatOf, percent } from "../../../workshop/format.ts";
import {
  learningIn,
  learningNotes,
  outcomeFigures,
  type Sample,
  samplesByTraining,
} from "../../../workshop/simulation.ts";
import { ChartCard } from "../../ui/charts/ChartCard.tsx";
import { LearningCurves } from "../../ui/charts/LearningCurves.tsx";
import { DataTable } from "../../ui/DataTable.tsx";
import { TextWithCode } from "../../ui/TextWithCode.tsx";
import { language } from "../../workspace/state.ts";
import { panelSeats } from "./panel-runs.ts";
import { type BalanceResults, isBalanceOpen, isBehind } from "./state.ts";
import { type ComparedRuns, tableOnShow } from "./wanted.ts";
import { seriesOf, sourceText } from "./wording.ts";

interface Props {
  shown: BalanceResults;
}

function whatIsShown(shown: BalanceResults | undefined): string {
  if (!shown || isBehind.value) return "";
  if (shown.areStandIns) return "Until then, these are the figures of random bots.";
  return shown.now.some(({ isProvisional }) => isProvisional)
    ? "These figures are provisional: they come from a short lesson for the bots of your last edit."
    : "";
}

/** While the bots for the players on show are being trained. */
export function TrainingProgress({ shown }: Partial<Props>): JSX.Element | null {
  const trainers = tableOnShow.value?.sides.flatMap(({ trainer }) => trainer ?? []) ?? [];
  const unsettled = trainers.filter(({ result }) => result.value?.isProvisional !== false);
  if (unsettled.length === 0) return null;
  const progress = unsettled.map((trainer) => trainer.progress.value);
  return (
    <section class="notice balance-training" aria-label="Training">
      <div class="vstack">
        <p role="status">
          <strong>The bots are learning these rules.</strong> {whatIsShown(shown)}
        </p>
        <progress aria-label="Training done" value={mean(progress, (each) => each?.done ?? 0)} />
      </div>
      <LearningCurves curves={progress.flatMap((each) => each?.curves ?? [])} />
    </section>
  );
}

/** While the panel's learnt bots are being trained. */
export function TrainingBar(): JSX.Element | null {
  const trainers = panelSeats.value.flatMap(({ table }) => table?.sides.flatMap(({ trainer }) => trainer ?? []) ?? []);
  const unsettled = trainers.filter(({ result }) => result.value?.isProvisional !== false);
  if (unsettled.length === 0 || !isBalanceOpen.value) return null;
  return (
    <progress aria-label="The panel's training" value={mean(unsettled, ({ progress }) => progress.value?.done ?? 0)} />
  );
}

/** Each settled sample of learnt bots, with whose it is. How a short lesson went says nothing of the game. */
function settledIn({ now, samples }: BalanceResults): { sample: Sample; whose: string }[] {
  return samples.flatMap((sample, at) =>
    sample?.trainings && !now[at]?.isProvisional ? [{ sample, whose: seriesOf(now)[at]?.name ?? "" }] : [],
  );
}

/** The gravest thing to bear in mind of some runs' learnt bots, in a word or two. */
export function caveatOn(runs: ComparedRuns): string | undefined {
  if (runs.some(({ isProvisional }) => isProvisional)) return "provisional";
  const all = runs.flatMap(({ collected }) => learningIn(collected, "en") ?? []);
  if (all.some(({ noBetterThanRandom }) => noBetterThanRandom > 0)) return "no better than random";
  if (all.some(({ stillImproving }) => stillImproving > 0)) return "still improving";
  return all.some(({ disagreements }) => disagreements.length > 0) ? "trainings disagree" : undefined;
}

export function TrainingNotes({ shown }: Props): JSX.Element {
  return (
    <>
      {settledIn(shown).flatMap(({ sample, whose }) =>
        learningNotes(learningIn(sample, language.value)).map((note) => (
          <p key={whose + note} class="notice warning">
            {shown.now.length > 1 && <strong>{whose}: </strong>}
            <TextWithCode text={note} />
          </p>
        )),
      )}
    </>
  );
}

function rowsOf(sample: Sample): { label: string; cells: string[]; isApart?: boolean }[] {
  const apart = learningIn(sample, language.value)?.disagreements ?? [];
  const outcomes = outcomeFigures(samplesByTraining(sample), language.value)
    .filter(({ estimates }) => estimates.some((each) => each?.value))
    .map(({ label, estimates }) => ({
      label,
      cells: estimates.map((each) => percent(each?.value ?? 0)),
      isApart: apart.some(({ is, name }) => is === "outcome" && name === label),
    }));
  const others = apart
    .filter(({ is }) => is !== "outcome")
    .map(({ is, name, values }) => ({
      label: capitalised(is === "seat" ? `${name} wins` : name),
      cells: values.map(formatOf(is !== "metric").value),
      isApart: true,
    }));
  const verdicts = (sample.trainings ?? []).map(({ verdict }) =>
    !verdict?.beatsRandom ? "no better than random" : verdict.isImproving ? "still improving" : "levelled off",
  );
  return [...outcomes, ...others, { label: "At its end", cells: verdicts }];
}

export function ByTraining({ shown }: Props): JSX.Element | null {
  const settled = settledIn(shown);
  if (settled.length === 0) return null;
  const lead = "Each learnt the game by itself, and the other charts pool them. A ≠ marks where they really differ.";
  return (
    <ChartCard title="Training by training" lead={lead} source={sourceText(shown.now)} isWide>
      {settled.map(({ sample, whose }) => (
        <div key={whose} class="balance-trainings">
          <DataTable label={whose} headings={[whose, ...(sample.trainings ?? []).map((_, at) => `Training ${at + 1}`)]}>
            {rowsOf(sample).map(({ label, cells, isApart }) => (
              <tr key={label} class={isApart ? "is-apart" : undefined}>
                <td>{isApart ? `${label} ≠` : label}</td>
                {cells.map((cell, at) => (
                  <td key={at}>{cell}</td>
                ))}
              </tr>
            ))}
          </DataTable>
          <LearningCurves curves={sample.trainings?.map(({ verdict }) => verdict?.curve ?? []) ?? []} />
        </div>
      ))}
    </ChartCard>
  );
}
