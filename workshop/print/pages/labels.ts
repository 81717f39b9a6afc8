/** Labels and facts, each as markup and as the runs that tell its size. */
import type { Run } from "../../art/text-runs.ts";
import { html, type Markup } from "../../format/html.ts";
import type { FaceLine, Label } from "../../table/scene/model.ts";
import type { Gallery } from "./gallery.ts";
import { coloured } from "./paper.ts";
import { plainRuns } from "./text-fit.ts";

/** A longer value is a sentence, and its heading is the part in bold. */
const LONGEST_VALUE = 28;

/** Its icon, or else its symbol. */
export function markOf({ icon, symbol }: Label, gallery: Gallery): Markup | undefined {
  return gallery.icon(icon) ?? (symbol ? html`${symbol}` : undefined);
}

export function labelMarkup(label: Label, gallery: Gallery): Markup {
  const mark = markOf(label, gallery);
  return html`${mark && html`<span class="symbol" style="${coloured(label)}">${mark}</span>\u00A0`}${gallery.text(label.text)}`;
}

export function labelsMarkup(labels: readonly Label[], gallery: Gallery): Markup {
  return html`${labels.map((label, at) => html`${at > 0 && ", "}${labelMarkup(label, gallery)}`)}`;
}

export function labelsRuns(labels: readonly Label[], gallery: Gallery): Run[] {
  return labels.flatMap(({ text, icon, symbol = "" }, at) => {
    const marks = gallery.hasIcon(icon) ? 1 : Array.from(symbol).length;
    const mark =
      marks > 0
        ? [...Array.from({ length: marks }, (): Run => ({ is: "icon", word: "", text: "" })), ...plainRuns("\u00A0")]
        : [];
    return [...plainRuns(at > 0 ? ", " : ""), ...mark, ...gallery.runs(text)];
  });
}

export function isSentence({ values }: FaceLine): boolean {
  return values.some(({ text }) => text.length > LONGEST_VALUE || text.includes("\n"));
}

export function factMarkup(line: FaceLine, gallery: Gallery): Markup {
  const [heading, values] = [labelMarkup(line.heading, gallery), labelsMarkup(line.values, gallery)];
  if (line.values.length === 0) return html`<b>${heading}</b>`;
  if (line.heading.text === "") return html`<bdi>${values}</bdi>`;
  if (isSentence(line)) return html`<b class="lead-in">${heading}:</b> <bdi>${values}</bdi>`;
  return html`<span>${heading}:</span> <b dir="auto">${values}</b>`;
}

export function factRuns(line: FaceLine, gallery: Gallery): Run[] {
  const bold = (runs: Run[]): Run[] => runs.map((run) => (run.is === "text" ? { ...run, isBold: true } : run));
  const [heading, values] = [labelsRuns([line.heading], gallery), labelsRuns(line.values, gallery)];
  const isLed = values.length === 0 || isSentence(line);
  return [...(isLed ? bold(heading) : heading), ...plainRuns(": ", true), ...(isLed ? values : bold(values))];
}
