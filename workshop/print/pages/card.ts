import type { CardSize } from "../../../dsl/model.ts";
import { html, type Markup } from "../../format/html.ts";
import type { FaceLine, Label } from "../../table/scene/model.ts";
import type { CardFormat, PrintedCard } from "../kit/items.ts";
import type { PaperFace } from "../kit/paper-faces.ts";
import { type CardFit, fitOf, isRuled, scaleOf, sizeOf, valuesOf } from "./card-fit.ts";
import type { Gallery } from "./gallery.ts";
import { factMarkup, labelMarkup, labelsMarkup, markOf } from "./labels.ts";
import { coloured, millimetres, type PageContext, WIDEST_BLEED } from "./paper.ts";

/** A card with its two sides drawn, once for all its copies and pages. */
export type TypesetCard = PrintedCard & {
  markup: { front: Markup; back: Markup };
  /** False if some of its text runs off it. */
  isWhole: boolean;
};

function emblem(label: Label, size: number, gallery: Gallery): Markup {
  const initial = /[\p{L}\p{N}]/u.exec(label.text)?.[0].toUpperCase();
  const isLong = !gallery.hasIcon(label.icon) && (label.symbol?.length ?? 0) > 2;
  return html`<div class="emblem symbol ${isLong && "long"}" style="--size:${size}mm">${markOf(label, gallery) ?? initial}</div>`;
}

function stampMarkup({ game, stamp }: PageContext): Markup {
  return html`<div class="stamp"><span>${game}</span><span>${stamp}</span></div>`;
}

function headMarkup(face: PaperFace, { tag, costs, sizes }: CardFit, gallery: Gallery): Markup {
  const badges = costs.map(
    (line) =>
      html`<div class="cost"><b style="font-size:${sizes.cost}pt">${labelsMarkup(valuesOf(line), gallery)}</b>${face.hasSeveralCosts && line.values.length > 0 && html`<small>${labelMarkup(line.heading, gallery)}</small>`}</div>`,
  );
  const words = tag.map((label, at) => html`${at > 0 && "\u00A0· "}${labelMarkup(label, gallery)}`);
  return html`<div class="head">${badges.length > 0 && html`<div class="costs">${badges}</div>`}<div class="names"><div class="tag" dir="auto">${words}</div><h2 dir="auto" style="font-size:${sizes.title}pt">${gallery.text(face.text)}</h2></div></div>`;
}

function textMarkup({ paragraphs, sizes }: CardFit, gallery: Gallery): Markup {
  const all = paragraphs.map((paragraph, at) => {
    const content =
      paragraph.is === "facts"
        ? paragraph.lines.map((line, place) => html`${place > 0 && "\u00A0· "}${factMarkup(line, gallery)}`)
        : labelsMarkup(paragraph.labels, gallery);
    return html`<p class="${paragraph.is}${isRuled(paragraphs, at) && " ruled"}" dir="auto" style="font-size:${sizeOf(paragraph, sizes.text)}pt">${content}</p>`;
  });
  return html`${all.length > 0 && html`<div class="says">${all}</div>`}`;
}

function statsMarkup({ stats, statWidth }: CardFit, gallery: Gallery): Markup | false {
  const box = ({ heading, values }: FaceLine): Markup =>
    html`<div class="stat"><small>${labelMarkup(heading, gallery)}</small><b>${values.length > 0 ? labelsMarkup(values, gallery) : "✓"}</b></div>`;
  return stats.length > 0 && html`<div class="stats" style="--stat:${millimetres(statWidth)}">${stats.map(box)}</div>`;
}

function artMarkup(face: PaperFace, { art, emblem: size, scale }: CardFit, gallery: Gallery): Markup | false {
  if (!art) return false;
  const room = { width: art.width * scale, height: art.height * scale };
  const content = gallery.window(face.picture, room, art.isSetAside ? "best" : "whole") || emblem(face, size, gallery);
  const style = `--art-width:${millimetres(art.width)};--art-height:${millimetres(art.height)}`;
  return html`<div class="art ${art.isSetAside ? "fixed" : "small"}" style="${style}">${content}</div>`;
}

function backdrop(picture: string | undefined, { width, height }: CardSize, gallery: Gallery): Markup | false {
  return gallery.window(picture, { width: width + 2 * WIDEST_BLEED, height: height + 2 * WIDEST_BLEED }, "fill");
}

function playingCard(face: PaperFace, marks: string[], size: CardSize, context: PageContext): Markup {
  const { gallery } = context;
  const corner = marks.map((mark) => html`<span class="symbol">${mark}</span>`);
  const diameter = Math.min(30, Math.floor(Math.min(size.width, size.height) / scaleOf(size) / 2));
  const art = gallery.window(face.picture, size, "whole") || emblem({ ...face, text: "" }, diameter, gallery);
  return html`<div class="frame playing"><div class="corner">${corner}</div><div class="corner turned">${corner}</div>
<div class="art">${art}</div><h2>${face.text}</h2>${stampMarkup(context)}</div>`;
}

/** One side of a card: what runs on into the bleed, and what is within the cut. */
interface Side {
  look: Label;
  backdrop?: Markup | false;
  content: Markup | false;
}

function faceOf(face: PaperFace, format: CardFormat, context: PageContext): Side & { isWhole: boolean } {
  const { gallery } = context;
  if (face.corner && face.lines.length + face.texts.length === 0 && format.template !== "tile")
    return { look: face, content: playingCard(face, face.corner, format, context), isWhole: true };
  const fit = fitOf(face, format, gallery);
  const [head, text] = [headMarkup(face, fit, gallery), textMarkup(fit, gallery)];
  const foot = html`${statsMarkup(fit, gallery)}${stampMarkup(context)}`;
  if (format.template !== "tile") {
    const content = html`<div class="frame">${head}\n<div class="body">${artMarkup(face, fit, gallery)}${text}</div>${foot}</div>`;
    return { look: face, content, isWhole: fit.isWhole };
  }
  const picture = backdrop(face.picture, format, gallery);
  const art = html`<div class="art">${!picture && fit.art && emblem(face, fit.emblem, gallery)}</div>`;
  const content = html`<div class="frame">${art}<div class="plate">${head}${text}${foot}</div></div>`;
  return { look: face, backdrop: picture || html`<div class="wash"></div>`, content, isWhole: fit.isWhole };
}

function sideMarkup(classes: string, { look, backdrop: under, content }: Side, size: CardSize, key?: string): Markup {
  const style = `${coloured(look)}--width:${size.width}mm;--height:${size.height}mm;--scale:${scaleOf(size)}`;
  return html`<div class="card ${classes}"${key && html` data-card="${key}"`} style="${style}">${under}<div class="trim">${content}</div></div>`;
}

/** A pattern has no stamp, so a card printed for one evening looks like the rest of its deck. */
export function patternMarkup(label: Label, size: CardSize, { game, gallery }: PageContext): Markup {
  const picture = backdrop(label.picture, size, gallery);
  const diameter = Math.min(28, Math.floor((0.4 * Math.min(1.2 * size.width, size.height)) / scaleOf(size)));
  const content =
    !picture && html`<div class="frame"><i>${game}</i>${emblem(label, diameter, gallery)}<b>${label.text}</b></div>`;
  return sideMarkup("back", { look: label, backdrop: picture, content }, size);
}

export function typeset(card: PrintedCard, context: PageContext): TypesetCard {
  const { key, format, back } = card;
  const front = faceOf(card.front, format, context);
  const frontMarkup = sideMarkup(`front ${format.template}-card`, front, format, key);
  if (back.is === "pattern")
    return {
      ...card,
      markup: { front: frontMarkup, back: patternMarkup(back.label, format, context) },
      isWhole: front.isWhole,
    };
  const other = faceOf(back.face, format, context);
  const markup = { front: frontMarkup, back: sideMarkup(`other-side ${format.template}-card`, other, format) };
  return { ...card, markup, isWhole: front.isWhole && other.isWhole };
}
