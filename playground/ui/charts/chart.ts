import type { FigureFormat } from "../../../workshop/format.ts";
import type { Figure } from "../../../workshop/simulation.ts";

/** What the nth estimate of every figure was measured on. */
export interface Series {
  name: string;
  /** It is there to compare with, and is drawn in grey. */
  isBase?: boolean;
}

export interface ChartProps {
  label: string;
  figures: readonly Figure[];
  series: readonly Series[];
  unit: FigureFormat;
  /** A CSS colour. */
  colourOf?: (figure: Figure) => string;
  /** A bar that has an example was chosen. */
  onPick?: (example: number, series: number, figure: Figure) => void;
}
