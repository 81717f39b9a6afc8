import { max, mean, min, range } from "d3-array";
import { printable } from "../../dsl/source.ts";
import { paint, print, terminalWidth } from "./output.ts";
import { wrapped } from "./text-blocks.ts";

const BARS = "▁▂▃▄▅▆▇█";

type Curve = readonly { gain: number }[];

/** Each curve in at most `width` characters, all on one scale, from random play or worse up to the best. */
export function drawnCurves(curves: readonly Curve[], width: number): string[] {
  const points = curves.map((curve) => {
    const size = Math.min(width, curve.length);
    const edge = (at: number): number => Math.floor((at * curve.length) / size);
    return range(size).map((at) => mean(curve.slice(edge(at), edge(at + 1)), ({ gain }) => gain) ?? 0);
  });
  const [least, most] = [min([0, ...points.flat()])!, max([0, ...points.flat()])!];
  const bar = (gain: number): string =>
    BARS.charAt(Math.round(((gain - least) / (most - least || 1)) * (BARS.length - 1)));
  return points.map((gains) => gains.map(bar).join(""));
}

/** The average of the trainings that have got as far as each point. */
export function meanCurve(curves: readonly Curve[]): Curve {
  return range(max(curves, ({ length }) => length) ?? 0).map((at) => ({
    gain: mean(curves, (curve) => curve[at]?.gain)!,
  }));
}

/** What to bear in mind of learnt bots' figures, a paragraph for each. */
export function printLearningNotes(notes: readonly string[]): void {
  for (const note of notes)
    print(`\n${wrapped(printable(note), terminalWidth(process.stdout)).map(paint.yellow).join("\n")}`);
}
