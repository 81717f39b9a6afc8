import { formatOf, percent } from "../../../workshop/format.ts";
import { learningNotes, type Simulation } from "../../../workshop/simulation.ts";
import { printSections } from "../../terminal/columns.ts";
import { drawnCurves, printLearningNotes } from "../../terminal/learning.ts";

const CURVE_WIDTH = 10;

/** The trainings side by side, and what to bear in mind of them. `hasAim` says that gains are not in games won. */
export function printTrainings({ trainings, learning, outcomes }: Simulation, hasAim: boolean): void {
  if (!trainings || !learning) return;
  const curves = trainings.map(({ curve }) => curve);
  const others = learning.disagreements.filter(({ is }) => is !== "outcome");
  const rows = [
    ["Training", ...trainings.map((_, at) => String(at + 1))],
    ...Object.keys(outcomes).map((id) => [
      id,
      ...trainings.map((own) => (own.games > 0 ? percent(own.outcomes[id]!) : "")),
    ]),
    ...others.map(({ is, name, values }) => [name, ...values.map(formatOf(is !== "metric").value)]),
    [
      hasAim ? "aim gained on random play" : "points gained on random play",
      ...curves.map((curve) => formatOf(!hasAim).change(curve.at(-1)?.gain ?? 0)),
    ],
    ["learning curve", ...drawnCurves(curves, CURVE_WIDTH)],
  ];
  printSections([rows], "l".padEnd(trainings.length + 1, "r"));
  printLearningNotes(learningNotes(learning));
}
