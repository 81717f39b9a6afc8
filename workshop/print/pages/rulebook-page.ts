import { capitalised } from "../../../dsl/source.ts";
import { html, type Markup, page } from "../../format/html.ts";
import type { Caveat, Row, RulebookBlock } from "../text/blocks.ts";
import { factMarkup, isSentence, labelsMarkup } from "./labels.ts";
import { flowingStyles, type PageContext } from "./paper.ts";

/** What the first page says of a game, and of the variants that it is played with. */
export interface RulebookCover {
  about: string;
  caveats: Caveat[];
  /** Its author and its number of players. */
  facts: string[];
  variants: { name: string; about: string }[];
}

export const BOOK_STYLES = `
body { font-family: Georgia, "Liberation Serif", "DejaVu Serif", serif; font-size: 11pt; line-height: 1.36; }
h1 { font-size: 30pt; line-height: 1.1; }
h2, h3, h4 { break-after: avoid; }
h2 { border-bottom: 0.4mm solid; font-size: 16pt; margin: 7mm 0 2.5mm; }
h3 { font-size: 13pt; margin: 4.5mm 0 1mm; }
h4, .facts, table, .eyebrow { font-family: Arial, Helvetica, "Liberation Sans", "DejaVu Sans", sans-serif; }
h4, .eyebrow { color: #55524c; font-size: 8.5pt; font-weight: bold; letter-spacing: 0.08em; margin: 3.5mm 0 0.8mm; text-transform: uppercase; }
.eyebrow { margin-top: 0; }
p, pre { break-inside: avoid; margin-bottom: 1.6mm; }
pre { font-size: 8.5pt; white-space: pre-wrap; }
.facts { color: #55524c; font-size: 9pt; margin: 1.5mm 0 3mm; }
.lead { font-size: 13pt; font-style: italic; }
table { border-collapse: collapse; font-size: 8.5pt; line-height: 1.3; margin: 2mm 0 3mm; overflow-wrap: break-word; width: 100%; }
tr, .whole { break-inside: avoid; }
td small { color: #5d5a55; display: block; }
th, td { border-bottom: 0.15mm solid #c9c5be; padding: 1mm 2.5mm 1mm 1.5mm; text-align: left; vertical-align: top; }
thead th { border-color: #55524c; color: #55524c; font-size: 7.5pt; vertical-align: bottom; }
tbody th { width: 36mm; }
td b { font-weight: normal; }
td span:first-child:not(.symbol) { color: #5d5a55; }
td:last-child { overflow-wrap: anywhere; }
.things { columns: 2; list-style: none; margin-bottom: 2.5mm; }
.things b { display: inline-block; margin-right: 2mm; min-width: 7mm; text-align: right; }
.changed, .gone { background: #fdf3d4; border-left: 0.8mm solid #b9770e; padding-left: 1.5mm; }
.overruled { color: #8a5a08; display: block; font-size: 0.9em; font-style: italic; }
.overruled b { font-weight: bold; }
.gone { color: #77736c; text-decoration: line-through; }
`;

/** So few rows are kept on one page. */
const SHORT_TABLE = 12;
/** Past a few columns there is no room for one of sentences, and past the most for any. */
const [FEW_COLUMNS, MOST_COLUMNS] = [5, 7];

/** The CSS class of the row or paragraph with this key. */
type ClassOf = (key: string) => string;

function caveatsMarkup(caveats: Caveat[] | undefined, { words, gallery }: PageContext): Markup[] {
  return (caveats ?? []).map(
    ({ name, said }) =>
      html`<em class="overruled"><b>${words.overruled(name)}${said.length > 0 ? ":" : "."}</b> ${gallery.text(said.join(" "))}</em>`,
  );
}

/** A fact that half the rows have gets a column, and the rarer ones join the notes. */
function tableMarkup(rows: Row[], [first, last]: [string, string], marked: ClassOf, context: PageContext): Markup {
  const { gallery } = context;
  const headings = rows.flatMap(({ lines }) => lines.filter((line, at) => line.column !== lines[at - 1]?.column));
  const titles = new Map(headings.map(({ column, heading }) => [column, heading.text]));
  const common = [...titles.keys()].filter(
    (id) => 2 * headings.filter(({ column }) => column === id).length >= rows.length,
  );
  const isWordy = (id: string): boolean => headings.some((line) => line.column === id && isSentence(line));
  const columns = common.length > FEW_COLUMNS ? common.filter((id) => !isWordy(id)).slice(0, MOST_COLUMNS) : common;
  const notesOf = ({ lines, texts, caveats }: Row): Markup[] => [
    ...lines
      .filter(({ column }) => !columns.includes(column))
      .map((line) => html`${factMarkup(line, gallery)}${isSentence(line) ? "" : "."} `),
    ...texts.map((text) => html`<bdi>${gallery.text(text)}</bdi> `),
    ...caveatsMarkup(caveats, context),
  ];
  const hasLabels = rows.some(({ labels }) => labels.length > 0);
  const hasNotes = rows.some((row) => notesOf(row).length > 0);
  const heads = [...(hasLabels ? [first] : []), ...columns.map((id) => titles.get(id)), ...(hasNotes ? [last] : [])];
  const body = rows.map((row) => {
    const cells = columns.map((id) => {
      const [line, ...details] = row.lines.filter(({ column }) => column === id);
      const more = details.map((detail) => html`<small>${factMarkup(detail, gallery)}</small>`);
      return html`<td>${line && (line.values.length > 0 ? labelsMarkup(line.values, gallery) : "✓")}${more}</td>`;
    });
    return html`<tr class="${marked(row.key)}">${hasLabels && html`<th scope="row">${labelsMarkup(row.labels, gallery)}</th>`}${cells}${hasNotes && html`<td>${notesOf(row)}</td>`}</tr>\n`;
  });
  const head = heads.some(Boolean) && html`<thead><tr>${heads.map((text) => html`<th>${text}</th>`)}</tr></thead>`;
  return html`<table class="${rows.length <= SHORT_TABLE && "whole"}">${head}<tbody>${body}</tbody></table>\n`;
}

function blockMarkup(block: RulebookBlock, marked: ClassOf, context: PageContext): Markup {
  const { gallery } = context;
  switch (block.is) {
    case "heading":
      return html`<h${block.level}>${block.text}</h${block.level}>\n`;
    case "paragraph":
      return html`<p class="${block.isGone ? "gone" : marked(block.key)}">${[!block.isGone && block.from, block.lead].map((lead) => lead && html`<b>${capitalised(lead)}.</b> `)}${gallery.text(block.text)}${!block.isGone && caveatsMarkup(block.caveats, context)}</p>\n`;
    case "undescribed":
      return html`<pre class="changed"><b>${block.lead}</b>\n${block.text}</pre>\n`;
    case "code":
      return html`<pre class="${marked(block.key)}">${block.text}</pre>\n`;
    case "table": {
      if (block.heads) return tableMarkup(block.rows, block.heads, marked, context);
      const things = block.rows.map(
        ({ key, labels, lines }) =>
          html`<li class="${marked(key)}"><b>${labelsMarkup(lines[0]?.values ?? [], gallery)}</b> ${labelsMarkup(labels, gallery)}</li>`,
      );
      return html`<ul class="things">${things}</ul>\n`;
    }
  }
}

export function variantsMarkup({ variants }: RulebookCover): Markup[] {
  return variants.map(({ name, about }) => html`<p><b>${name}${about && "."}</b> ${about}</p>\n`);
}

/** `changed` are the keys of the paragraphs and rows to mark. */
export function rulebookPage(
  blocks: readonly RulebookBlock[],
  cover: RulebookCover,
  changed: ReadonlySet<string>,
  context: PageContext,
): string {
  const { game, stamp, words, language, paper, gallery } = context;
  // The stamp is our own letters and digits, and so is safe in a style.
  const footer = `@page { @bottom-center { color: #77736c; content: "${stamp} · " counter(page); font: 7pt Arial, sans-serif; } }`;
  return page(`${game}: ${words.rulebook}`, language, flowingStyles(paper, 18) + BOOK_STYLES + footer, [
    html`<p class="eyebrow">${words.rulebook}</p><h1>${game}</h1>
<p class="facts">${[...cover.facts, words.version(stamp)].join(" · ")}</p>
${cover.about && html`<p class="lead">${cover.about}${caveatsMarkup(cover.caveats, context)}</p>`}
${cover.variants.length > 0 && html`<h4>${words.playedWith}</h4>${variantsMarkup(cover)}`}
${(changed.size > 0 || blocks.some((block) => "isGone" in block || block.is === "undescribed")) && html`<p class="facts"><mark class="changed">${words.marked}</mark></p>`}\n`,
    gallery.credited(blocks.map((block) => blockMarkup(block, (key) => (changed.has(key) ? "changed" : ""), context))),
  ]);
}
