import type { ComponentChildren, JSX } from "preact";
import "./charts.css";

interface Props {
  title: string;
  /** What is measured, or a summary of it. */
  lead?: ComponentChildren;
  /** How many games, played by whom. No figure is shown without it. */
  source: string;
  isWide?: boolean;
  children: ComponentChildren;
}

export function ChartCard({ title, lead, source, isWide, children }: Props): JSX.Element {
  return (
    <figure class={isWide ? "sheet chart-card vstack chart-wide" : "sheet chart-card vstack"} aria-label={title}>
      <header>
        <h3>{title}</h3>
        {lead && <p class="note figure">{lead}</p>}
      </header>
      {children}
      <figcaption class="muted figure">{source}</figcaption>
    </figure>
  );
}
