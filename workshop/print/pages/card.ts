import { html, type Markup } from "../../format/html.ts";
import type { FaceLine } from "../../table/scene/model.ts";
import type { Back, PrintedCard } from "../kit/items.ts";
import type { PaperFace } from "../kit/paper-faces.ts";
import { coloured, labelMarkup, labelsMarkup, type PageContext } from "./paper.ts";
import { CARD, fitOf, GAP, LEADING } from "./text-fit.ts";

/** Nothing is printed within 3 mm of a cut, so a careless one leaves no mark to know a card by. */
export const CARD_STYLES = `
.card { background: white; height: ${CARD.height}mm; padding: 3mm; width: ${CARD.width}mm; }
.frame { border: 0.5mm solid var(--colour); border-radius: 3mm; display: flex; flex-direction: column; height: 100%;
  line-height: ${LEADING}; overflow: hidden; padding: 2mm 2.5mm 1.2mm; position: relative; }
.tag, .stamp { flex: none; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.tag { color: var(--ink); font-size: 6pt; font-weight: bold; height: 3.2mm; letter-spacing: 0.12em; text-transform: uppercase; }
.card h2 { flex: none; line-height: 1.15; }
.art { align-items: center; display: flex; flex: 1 1 0; justify-content: center; min-height: 0; }
.emblem { align-items: center; background: var(--tint); border: 0.3mm solid var(--colour); border-radius: 50%; display: flex;
  flex: none; font-size: calc(var(--size) * 0.56); height: var(--size); justify-content: center; outline: 0.15mm solid var(--colour);
  outline-offset: 0.7mm; white-space: nowrap; width: var(--size); }
.emblem.long { font-size: calc(var(--size) * 0.32); }
.says { flex: none; text-wrap: pretty; }
.says p { margin-top: ${GAP}mm; }
.fact span:first-child:not(.symbol) { color: #5d5a55; }
.fact + .text { border-top: 0.15mm solid var(--colour); margin-top: ${GAP}mm; padding-top: ${GAP}mm; }
.stamp { color: #77736c; display: flex; flex: none; font-size: 5pt; gap: 2mm; height: 3.6mm; justify-content: space-between; padding-top: 1.4mm; }
.stamp span:first-child { overflow: hidden; }
.corner { color: var(--ink); font-size: 20pt; font-weight: bold; left: 2mm; line-height: 1; position: absolute; text-align: center; top: 2mm; }
.corner span { display: block; font-weight: bold; }
.corner.turned { inset: auto 2mm 6mm auto; transform: rotate(180deg); }
.playing h2 { color: #5d5a55; font-size: 8pt; font-weight: normal; padding: 0 9mm 1mm; text-align: center; }
.back .frame { align-items: center; border-style: double; border-width: 1.2mm; gap: 5mm; justify-content: center; text-align: center; }
.back .emblem { --size: 28mm; }
.back b { color: var(--ink); font-size: 11pt; letter-spacing: 0.14em; text-transform: uppercase; }
.back i { color: #5d5a55; font-family: Georgia, "Liberation Serif", serif; font-size: 11pt; }
`;

export function factMarkup({ heading, values }: FaceLine): Markup {
  if (values.length === 0) return html`<b>${labelMarkup(heading)}</b>`;
  return html`<span>${labelMarkup(heading)}:</span> <b>${labelsMarkup(values)}</b>`;
}

function emblem(symbol: string, size?: number): Markup {
  return html`<div class="emblem symbol ${symbol.length > 2 && "long"}" style="${size && `--size:${size}mm`}">${symbol}</div>`;
}

function initialOf(text: string): string {
  return /[\p{L}\p{N}]/u.exec(text)?.[0].toUpperCase() ?? "";
}

function stampMarkup({ game, stamp }: PageContext): Markup {
  return html`<div class="stamp"><span>${game}</span><span>${stamp}</span></div>`;
}

function playingCard(face: PaperFace, marks: string[], context: PageContext): Markup {
  const corner = marks.map((mark) => html`<span class="symbol">${mark}</span>`);
  return html`<div class="frame playing"><div class="corner">${corner}</div><div class="corner turned">${corner}</div>
<div class="art">${emblem(face.symbol ?? "", 30)}</div><h2>${face.text}</h2>${stampMarkup(context)}</div>`;
}

function faceMarkup(face: PaperFace, context: PageContext): Markup {
  const fit = fitOf(face);
  if (face.corner && face.lines.length + face.texts.length === 0) return playingCard(face, face.corner, context);
  return html`<div class="frame"><div class="tag">${face.tag}</div><h2 style="font-size:${fit.title}pt">${face.text}</h2>
<div class="art">${fit.emblem > 0 && emblem(face.symbol ?? initialOf(face.text), fit.emblem)}</div>
<div class="says" style="font-size:${fit.text}pt">${face.lines.map((line) => html`<p class="fact">${factMarkup(line)}</p>`)}${face.texts.map((text) => html`<p class="text">${text}</p>`)}</div>
${stampMarkup(context)}</div>`;
}

export function frontMarkup({ key, front: face }: PrintedCard, context: PageContext): Markup {
  return html`<div class="card front" data-card="${key}" style="${coloured(face)}">${faceMarkup(face, context)}</div>`;
}

/** A pattern has no stamp, so a card printed for one evening looks like the rest of its deck. */
export function backMarkup(back: Back, context: PageContext): Markup {
  if (back.is === "face")
    return html`<div class="card other-side" style="${coloured(back.face)}">${faceMarkup(back.face, context)}</div>`;
  const { label } = back;
  return html`<div class="card back" style="${coloured(label)}"><div class="frame"><i>${context.game}</i>${emblem(label.symbol ?? initialOf(label.text))}<b>${label.text}</b></div></div>`;
}
