/** Where each part of a face goes on its card, and how large. Lengths are those before the card's `scale`. */
import { max, sum } from "d3-array";
import type { CardPlace, CardSize, CardTemplate } from "../../../dsl/model.ts";
import type { FaceLine, Label } from "../../table/scene/model.ts";
import type { CardFormat } from "../kit/items.ts";
import type { PaperFace } from "../kit/paper-faces.ts";
import { CARD } from "./card-styles.ts";
import type { Gallery } from "./gallery.ts";
import { factRuns, isSentence, labelsRuns } from "./labels.ts";
import { heightOf, lengthOf, linesOf, longestWordOf, type Measured, measured, POINT, plainRuns } from "./text-fit.ts";

const TITLE_SIZES = [14, 13, 12, 11, 10, 9, 8];
const TEXT_SIZES = [12, 11, 10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5, 6, 5.5, 5];
/** Larger type is for a card that has nothing else on it. */
const BESIDE_ART = 10;
/** On the paper, whatever the scale. */
const SMALLEST_TEXT = 5;
/** Text is set no smaller than these to make room for an emblem, or for a picture at its full size. */
const [BESIDE_EMBLEM, BESIDE_PICTURE] = [8.5, 7.5];
/** Below this, short facts share their lines. */
const FACT_TO_A_LINE = 8;
const [SMALLEST_ART, LARGEST_EMBLEM] = [12, 30];
/** Browsers round each box to their own pixels. */
const SLACK = 0.6;

export type Paragraph = { is: "facts"; lines: FaceLine[] } | { is: "text" | "flavour"; labels: Label[] };

export interface CardFit {
  scale: number;
  /** The words above the title. */
  tag: Label[];
  costs: FaceLine[];
  stats: FaceLine[];
  statWidth: number;
  paragraphs: Paragraph[];
  /** In points. */
  sizes: { title: number; cost: number; text: number };
  /** The room for the picture or the emblem, if there is any. A picture's is set aside, and an emblem has what is left. */
  art?: CardSize & { isSetAside: boolean };
  emblem: number;
  /** False if even the smallest type runs off the card. */
  isWhole: boolean;
}

export function scaleOf({ width, height }: CardSize): number {
  return Math.round(100 * Math.min(1.15, Math.max(0.8, Math.min(width, height) / 63))) / 100;
}

function placed(face: PaperFace, place: CardPlace): FaceLine[] {
  return face.lines.filter((line) => line.place === place);
}

/** A column that is simply true has only its heading to show. */
export function valuesOf({ heading, values }: FaceLine): Label[] {
  return values.length > 0 ? values : [heading];
}

function measure(labels: Label[], gallery: Gallery, isBold = false): Measured {
  return measured(labelsRuns(labels, gallery), isBold);
}

/** The width of a cost or a stat, with its caption if it has one. One of several lines fits nowhere. */
function badgeWidth(line: FaceLine, size: number, isNamed: boolean, gallery: Gallery): number {
  const value = measure(valuesOf(line), gallery, true);
  const caption = isNamed ? lengthOf(measure([line.heading], gallery), CARD.caption) : 0;
  return value.length > 1 ? Infinity : Math.max(lengthOf(value, size), caption);
}

/** Costs that are too long for the corner are left to the text. Among several, one of nothing is not shown. */
function costsOf(
  face: PaperFace,
  room: number,
  gallery: Gallery,
): { lines: FaceLine[]; size: number; width: number } | undefined {
  const lines = placed(face, "cost").filter(({ values }) => !face.hasSeveralCosts || values[0]?.text !== "0");
  const widthAt = (size: number): number =>
    sum(lines, (line) => {
      const width = badgeWidth(line, size, face.hasSeveralCosts === true, gallery) + 2 * CARD.cost.padding;
      return Math.max(CARD.cost.height, width) + CARD.gap / 2;
    });
  const size = (face.hasSeveralCosts ? [11, 9] : [13, 11, 9]).find(
    (each) => widthAt(each) <= room * (each > 9 ? 0.4 : 0.55),
  );
  return size === undefined ? undefined : { lines, size, width: lines.length > 0 ? widthAt(size) + CARD.gap / 2 : 0 };
}

/** Boxes of one width, in rows of about one length. */
function statsOf(
  face: PaperFace,
  room: number,
  gallery: Gallery,
): { lines: FaceLine[]; width: number; height: number } {
  const { gap, stat } = CARD;
  const widthOf = (line: FaceLine): number => badgeWidth(line, stat.size, true, gallery) + stat.padding + gap / 2;
  const lines = placed(face, "stats").filter((line) => widthOf(line) <= room / 2);
  if (lines.length === 0) return { lines, width: 0, height: 0 };
  const widest = Math.max(stat.height, max(lines, widthOf) ?? 0);
  const rows = Math.ceil(lines.length / Math.max(1, Math.floor(room / widest)));
  const width = Math.min(Math.max(widest, 20), room / Math.ceil(lines.length / rows)) - gap / 2;
  return { lines, width, height: gap / 2 + rows * (stat.height + gap / 2) };
}

function paragraphsOf(face: PaperFace, elsewhere: readonly FaceLine[], isRunOn: boolean): Paragraph[] {
  const facts = face.lines.filter(
    (line) => !elsewhere.includes(line) && line.place !== "text" && line.place !== "flavour",
  );
  const [short, long] = [facts.filter((line) => !isSentence(line)), facts.filter(isSentence)];
  const each = (lines: FaceLine[]): Paragraph[] => lines.map((line) => ({ is: "facts", lines: [line] }));
  const together = (lines: FaceLine[]): Paragraph[] => (lines.length > 0 ? [{ is: "facts", lines }] : []);
  const ticks = short.filter(({ values }) => face.isDesigned && values.length === 0);
  const apart = [...together(ticks), ...each(facts.filter((line) => !ticks.includes(line)))];
  return [
    ...(isRunOn ? [...together(short), ...each(long)] : apart),
    ...placed(face, "text").map((line): Paragraph => ({ is: "text", labels: valuesOf(line) })),
    ...face.texts.map((text): Paragraph => ({ is: "text", labels: [{ text }] })),
    ...placed(face, "flavour").map((line): Paragraph => ({ is: "flavour", labels: valuesOf(line) })),
  ];
}

/** A line is drawn where one sort of paragraph follows another. */
export function isRuled(paragraphs: readonly Paragraph[], at: number): boolean {
  return at > 0 && paragraphs[at - 1]?.is !== paragraphs[at]?.is;
}

/** Flavour is a little smaller than the rules, until both are small. Facts are never as large as the largest text. */
export function sizeOf({ is }: Paragraph, size: number): number {
  if (is === "facts") return Math.min(size, BESIDE_ART);
  return is === "flavour" && size > 7 ? Math.max(7, size - 1.5) : size;
}

/** The text of a face, and its height at any size and width. */
interface Setting {
  paragraphs: Paragraph[];
  heightAt(size: number, width: number): number;
}

function settingOf(face: PaperFace, elsewhere: readonly FaceLine[], isRunOn: boolean, gallery: Gallery): Setting {
  const paragraphs = paragraphsOf(face, elsewhere, isRunOn);
  const texts = paragraphs.map((paragraph) =>
    paragraph.is === "facts"
      ? measured(
          paragraph.lines.flatMap((line, at) => [...plainRuns(at > 0 ? "\u00A0· " : ""), ...factRuns(line, gallery)]),
        )
      : measure(paragraph.labels, gallery),
  );
  const heightAt = (size: number, width: number): number =>
    sum(paragraphs, (paragraph, at) => {
      const above = isRuled(paragraphs, at) ? 2 * CARD.gap + 0.3 : CARD.gap;
      return above + heightOf(texts[at] ?? [], sizeOf(paragraph, size), width);
    });
  return { paragraphs, heightAt };
}

function headOf(face: PaperFace, tag: Label[], width: number, gallery: Gallery): { size: number; height: number } {
  const title = measure([{ text: face.text }], gallery, true);
  const fits = (size: number): boolean =>
    linesOf(title, size, width) <= (size > 11 ? 1 : size > 9 ? 2 : 3) && longestWordOf(title, size) <= width;
  const size = TITLE_SIZES.find(fits) ?? Math.min(...TITLE_SIZES);
  const capitals = tag.map((label) => ({ ...label, text: `${label.text.toUpperCase()} ` }));
  const tagLines = tag.length > 0 ? linesOf(measure(capitals, gallery, true), CARD.tag.size, width) : 0;
  const points = linesOf(title, size, width) * size * CARD.title.leading + tagLines * CARD.tag.size * CARD.tag.leading;
  return { size, height: points * POINT };
}

function isProse(line: FaceLine): boolean {
  return line.place === "text" || line.place === "flavour" || isSentence(line);
}

/** A share of the card for its art, and the smallest type that it is worth. */
type Try = [art: number, smallestText: number];

/** From the best. The share is a width on a landscape card, and otherwise a height. `room` is all that there is to share. */
function triesFor(face: PaperFace, template: CardTemplate, room: number, side: number, gallery: Gallery): Try[] {
  const isLandscape = template === "landscape";
  // The first letter of its name helps to tell a card from others, but is no use to one that has a text of its own.
  const isWordy = face.isDesigned && template !== "tile" && (face.texts.length > 0 || face.lines.some(isProse));
  const hasOnlyInitial = !gallery.hasIcon(face.icon) && face.text.startsWith(face.symbol ?? "");
  if (!gallery.has(face.picture) && isWordy && hasOnlyInitial) return [];
  if (!gallery.has(face.picture))
    return isLandscape
      ? [[0.3 * side, BESIDE_EMBLEM]]
      : [
          [0.4 * side, 9.5],
          [SMALLEST_ART + 3, BESIDE_EMBLEM],
        ];
  const full = (isLandscape ? 0.42 : 0.5) * side;
  const isTall = !isLandscape && (gallery.shapeOf(face.picture) ?? Infinity) < 1.2;
  const tries: Try[] = [
    [room, 0],
    [isTall ? 0.6 * side : full, 9.5],
    [full, BESIDE_PICTURE],
    ...[0.85, 0.7, 0.55].map((share): Try => [share * full, 7]),
    [0.4 * full, 6.5],
    [SMALLEST_ART, 0],
  ];
  return tries.filter(([art]) => art >= SMALLEST_ART);
}

/** The largest type at which a face fits. An emblem gives way to the text, and a picture shrinks for it. */
export function fitOf(face: PaperFace, format: CardFormat, gallery: Gallery): CardFit {
  const { edge, border, inset, gap } = CARD;
  const { template } = format;
  const scale = scaleOf(format);
  const [width = 0, height = 0] = [format.width, format.height].map((side) => side / scale - 2 * (edge + border));
  const textWidth = width - 2 * inset - SLACK;
  const [isTile, isLandscape] = [template === "tile", template === "landscape"];
  const costs = costsOf(face, textWidth, gallery);
  const stats = statsOf(face, textWidth, gallery);
  const types = placed(face, "type").filter((line) => !isSentence(line));
  const tag = [...(face.tag ? [{ text: face.tag }] : []), ...types.flatMap(valuesOf)];
  const head = headOf(face, tag, textWidth - (isTile ? 0 : (costs?.width ?? 0)), gallery);
  const costHeight = costs?.lines.length ? CARD.cost.height : 0;
  const headHeight = isTile ? head.height + gap : Math.max(head.height, costHeight) + 2 * gap;
  const room = height - headHeight - stats.height - CARD.stamp - SLACK;

  const elsewhere = [...(costs ? placed(face, "cost") : []), ...stats.lines, ...types];
  const [apart, runOn] = [settingOf(face, elsewhere, false, gallery), settingOf(face, elsewhere, true, gallery)];
  const settingAt = (size: number): Setting => (size < FACT_TO_A_LINE ? runOn : apart);
  const sizes = TEXT_SIZES.filter((size) => size * scale >= SMALLEST_TEXT);
  const fits = (size: number, art: number): boolean =>
    isLandscape
      ? settingAt(size).heightAt(size, textWidth - art) <= room && (art < width || apart.paragraphs.length === 0)
      : settingAt(size).heightAt(size, textWidth) + art <= room;
  const sizeFor = ([art, smallest]: Try): number | undefined =>
    sizes.find((size) => size >= smallest && (size <= BESIDE_ART || tries.length === 0) && fits(size, art));
  const tries = triesFor(face, template, isLandscape ? width : room, isLandscape ? width : height, gallery);
  // A tile's cost lies over its art, so needs that much of it.
  const lastTry: Try = [isTile ? costHeight : 0, 0];
  const best = [...tries, lastTry].find((each) => sizeFor(each) !== undefined);
  const [art, size] = [best?.[0] ?? 0, (best && sizeFor(best)) ?? Math.min(...sizes)];

  const isSetAside = isLandscape || (template === "art" && gallery.has(face.picture));
  const left = room - settingAt(size).heightAt(size, textWidth);
  const window = isLandscape ? { width: art, height: room } : { width, height: isSetAside ? art : left };
  return {
    scale,
    tag,
    costs: costs?.lines ?? [],
    stats: stats.lines,
    statWidth: stats.width,
    paragraphs: settingAt(size).paragraphs,
    sizes: { title: head.size, cost: costs?.size ?? 0, text: size },
    art: art >= SMALLEST_ART ? { ...window, isSetAside } : undefined,
    emblem: Math.floor(Math.min(LARGEST_EMBLEM, window.width - 5, window.height - 4)),
    isWhole: best !== undefined,
  };
}
