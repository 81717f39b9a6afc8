import { sum } from "d3-array";
import { html, type Markup, page } from "../../format/html.ts";
import type { KitItem } from "../kit/items.ts";
import type { KitChange } from "../kit/kit.ts";
import type { PrintDifference } from "../rulebook/differences.ts";
import { flowingStyles, PAPERS, type PageContext } from "./paper.ts";
import { BOOK_STYLES, type RulebookCover, variantsMarkup } from "./rulebook-page.ts";
import { heightOf, measured } from "./text-fit.ts";

export interface Tonight {
  differences: PrintDifference[];
  /** Changes as they are written, where no description covers them. */
  written: string[];
  kit: KitChange;
}

const MARGIN = 16;
const SIZES = [11, 10, 9, 8, 7];
/** The title's, and each heading's. */
const [TITLE_HEIGHT, HEADING_HEIGHT] = [26, 9];

function styles(size: number): string {
  return `body { font-family: Arial, Helvetica, "Liberation Sans", "DejaVu Sans", sans-serif; font-size: ${size}pt; line-height: 1.25; }
h1 { font: bold 24pt Georgia, "Liberation Serif", serif; margin-bottom: 4mm; }
h4 { border-bottom: 0.3mm solid; }
p, pre { margin-bottom: 0.4em; }
pre { font-size: 0.8em; }
.eyebrow span { font-weight: normal; letter-spacing: 0; text-transform: none; }
del { color: #77736c; }`;
}

/** One page if it can be, in type as small as that takes. */
export function tonightPage(
  { differences, written, kit }: Tonight,
  cover: RulebookCover,
  context: PageContext,
): { html: string; isOnePage: boolean } {
  const { game, stamp, words, language, paper, gallery } = context;
  const list = (items: (KitItem & { isReplaced?: boolean })[], note: string): string =>
    items.map(({ name, copies, isReplaced }) => `${copies} × ${name}${isReplaced ? note : ""}`).join("; ");
  const [takeOut, putIn] = [list(kit.takeOut, ` (${words.oldOne})`), list(kit.toPrint, "")];
  // The two lists say what joins and leaves the box.
  const told = differences.filter(
    ({ key, now }) => !/^(?:components|zones)\./.test(key) && !(key.startsWith("cards.") && now === undefined),
  );
  const texts = [
    ...cover.variants.map(({ name, about }) => `${name}. ${about}`),
    takeOut,
    putIn,
    ...told.map(({ subject, was = "", now = "" }) => `${subject}. ${words.noLonger} ${now} ${was}`),
    ...written.flatMap((text) => text.split("\n")),
  ];
  const paragraphs = texts.map((text) => measured(gallery.runs(text), true));
  const { width, height } = PAPERS[paper];
  const room = height - 2 * MARGIN - TITLE_HEIGHT - 4 * HEADING_HEIGHT;
  const size = SIZES.find(
    (each) => sum(paragraphs, (text) => heightOf(text, each, width - 2 * MARGIN) + 0.15 * each) <= room,
  );
  const section = (heading: string, content: Markup[]): Markup | false =>
    content.length > 0 && html`<h4>${heading}</h4>${content}`;
  const rules = told.map(
    ({ subject, was, now }, at) =>
      html`<p>${subject !== told[at - 1]?.subject && html`<b>${subject}.</b> `}${now && gallery.text(now)} ${was && html`${!now && html`<i>${words.noLonger}:</i> `}<del>${gallery.text(was)}</del>`}</p>\n`,
  );
  const asWritten = written.map((text) => html`<pre>${text}</pre>`);
  const sections = [
    section(words.takeOut, takeOut ? [html`<p>${takeOut}</p>`] : []),
    section(words.putIn, putIn ? [html`<p>${putIn}</p>`] : []),
    section(words.rules, rules),
    section(words.undescribed, asWritten),
  ];
  const body = html`<p class="eyebrow">${game} · <span>${words.version(stamp)}</span></p><h1>${words.tonight}</h1>
${variantsMarkup(cover)}${sections.some(Boolean) ? sections : html`<p>${words.nothingDiffers}</p>`}`;
  const all = flowingStyles(paper, MARGIN) + BOOK_STYLES + styles(size ?? Math.min(...SIZES));
  return {
    html: page(`${game}: ${words.tonight}`, language, all, gallery.credited(body)),
    isOnePage: size !== undefined,
  };
}
