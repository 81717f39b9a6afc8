import { inWords } from "../../../dsl/source.ts";
import { html, page } from "../../format/html.ts";
import { chartMarkup } from "../report/charts.ts";
import { STYLES } from "../report/styles.ts";
import { chartsOf } from "./charts.ts";
import type { Sweep } from "./sweep.ts";
import { sweepCaption, sweepNotes, sweepTable, varyingAxes } from "./tables.ts";

function sweepTitle(sweep: Sweep): string {
  const ids = varyingAxes(sweep).map(({ id }) => id);
  return `${sweep.name}, by ${inWords(ids, "and")}`;
}

/** One HTML file, which loads nothing and runs nothing. */
export function sweepReport(sweep: Sweep): string {
  const { heading, rows } = sweepTable(sweep);
  const body = rows.map(
    ({ cells, isNow, failure }) =>
      html`<tr class="${isNow ? "now" : ""}">${cells.map((cell) => html`<td>${cell}</td>`)}${failure !== undefined && html`<td colspan="${heading.length - cells.length}">The rules fail: ${failure}</td>`}</tr>\n`,
  );
  return page(
    sweepTitle(sweep),
    "en",
    STYLES,
    html`<h1>${sweepTitle(sweep)}</h1>
<p>${sweepCaption(sweep)} Upright lines are 95% intervals.${sweep.interrupted && " The sweep was stopped before its end."}</p>${sweepNotes(sweep).map((note) => html`\n<p>${note}</p>`)}
<main>${chartsOf(sweep).map((chart) => html`<figure>${chartMarkup(chart)}</figure>\n`)}</main>
<table><thead><tr>${heading.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead><tbody>${body}</tbody></table>`,
  );
}
