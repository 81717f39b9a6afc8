import { textColourOn } from "../../table/scene/contrast.ts";
import type { PrintPhrases } from "../text/phrases.ts";
import type { Gallery } from "./gallery.ts";

/** In millimetres, as are all lengths on these pages. */
export const PAPERS = { a4: { width: 210, height: 297 }, letter: { width: 215.9, height: 279.4 } };
export type Paper = keyof typeof PAPERS;

export const [USUAL_BLEED, WIDEST_BLEED] = [3, 6];

/** What every page knows of the game that it belongs to. */
export interface PageContext {
  game: string;
  stamp: string;
  language: string;
  words: PrintPhrases;
  paper: Paper;
  gallery: Gallery;
}

const GALLERY_STYLES = `
.icon { background-position: center; background-repeat: no-repeat; background-size: contain; display: inline-block; fill: currentColor; height: 1.1em; margin: -0.1em 0.04em; vertical-align: -0.1em; width: 1.1em; }
.window { container-type: size; overflow: hidden; position: relative; }
.window > i { background-position: center; background-repeat: no-repeat; background-size: contain; inset: 0; position: absolute; }
.window > .fills { aspect-ratio: var(--shape); background-size: cover; inset: 50% auto auto 50%; translate: -50% -50%; width: max(100cqw, 100cqh * var(--shape)); }
.window.missing { align-items: center; background: repeating-linear-gradient(135deg, #f6f5f2 0 2mm, #edebe6 2mm 4mm); color: #77736c; display: flex; font-size: 6pt; justify-content: center; text-align: center; }
.credit { color: #77736c; font: 6pt Arial, Helvetica, "Liberation Sans", sans-serif; margin-top: 3mm; }
`;

/** Arial, Helvetica and Liberation Sans have the same widths, so text takes the same room on any system. */
export const BASE_STYLES = `
* { box-sizing: border-box; margin: 0; padding: 0; }
html { color: #1e1d1b; font-family: Arial, Helvetica, "Liberation Sans", "DejaVu Sans", sans-serif; font-variant-emoji: text;
  overflow-wrap: anywhere; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body, [style*="--colour"] { --ink: color-mix(in srgb, var(--colour) var(--depth), black); --tint: color-mix(in srgb, var(--colour) 9%, white); }
body { --colour: #55524c; --depth: 80%; }
.symbol { color: var(--ink); font-family: "DejaVu Sans", "Segoe UI Symbol", "Apple Symbols", sans-serif; font-weight: normal; line-height: 1; }
@media screen { html { background: #d9d6d0; } }
${GALLERY_STYLES}`;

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

export function millimetres(length: number): string {
  return `${length.toFixed(2)}mm`;
}
