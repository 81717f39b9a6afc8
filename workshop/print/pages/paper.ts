import { html, type Markup } from "../../format/html.ts";
import { textColourOn } from "../../table/scene/contrast.ts";
import type { Label } from "../../table/scene/model.ts";
import type { PrintPhrases } from "../text/phrases.ts";

/** In millimetres, as are all lengths on these pages. */
export const PAPERS = { a4: { width: 210, height: 297 }, letter: { width: 215.9, height: 279.4 } };
export type Paper = keyof typeof PAPERS;

/** What every page knows of the game that it belongs to. */
export interface PageContext {
  game: string;
  stamp: string;
  language: string;
  words: PrintPhrases;
  paper: Paper;
}

/** Arial, Helvetica and Liberation Sans have the same widths, so text takes the same room on any system. */
export const BASE_STYLES = `
* { box-sizing: border-box; margin: 0; padding: 0; }
html { color: #1e1d1b; font-family: Arial, Helvetica, "Liberation Sans", "DejaVu Sans", sans-serif; font-variant-emoji: text;
  overflow-wrap: anywhere; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body, [style*="--colour"] { --ink: color-mix(in srgb, var(--colour) var(--depth), black); --tint: color-mix(in srgb, var(--colour) 9%, white); }
body { --colour: #55524c; --depth: 80%; }
.symbol { color: var(--ink); font-family: "DejaVu Sans", "Segoe UI Symbol", "Apple Symbols", sans-serif; font-weight: normal; line-height: 1; }
@media screen { html { background: #d9d6d0; } }
`;

/** For pages whose content flows from one to the next. */
export function flowingStyles(paper: Paper, margin: number): string {
  const { width, height } = PAPERS[paper];
  return `${BASE_STYLES}
@page { size: ${width}mm ${height}mm; margin: ${margin}mm; }
@media screen { body { background: white; box-shadow: 0 1px 6px #0004; margin: 6mm auto; min-height: ${height}mm; padding: ${margin}mm; width: ${width}mm; } }
`;
}

/** Lettering in a pale colour is darkened further, to stand out from the paper. */
export function coloured({ colour }: { colour?: string }): string {
  return colour ? `--colour:${colour};--depth:${textColourOn(colour) === "#000000" ? 55 : 80}%;` : "";
}

export function labelMarkup(label: Label): Markup {
  const symbol = label.symbol && html`<span class="symbol" style="${coloured(label)}">${label.symbol}</span>\u00A0`;
  return html`${symbol}${label.text}`;
}

export function labelsMarkup(labels: readonly Label[]): Markup {
  return html`${labels.map((label, at) => html`${at > 0 && ", "}${labelMarkup(label)}`)}`;
}
