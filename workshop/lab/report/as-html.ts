import type { Game } from "../../../interpreter/game.ts";
import type { GameRecord } from "../../../interpreter/runtime.ts";
import { html, type Markup, page } from "../../format/html.ts";
import { endsOf } from "../../simulation/statistics/intervals.ts";
import type { Pointers, Ranking } from "./blocks.ts";
import { histogramMarkup, intervalMarkup, linesMarkup, scatterMarkup } from "./charts.ts";
import { type Item, piecesOf, placeInWords, RANKED_HEADINGS, type Report, rankedCells, storyOf } from "./document.ts";
import { STYLES } from "./styles.ts";

const OWN_STYLES = `
.playtest-report { max-width: 720px; margin: 0 auto; overflow-wrap: break-word; }
h2 { margin: 28px 0 8px; font: 700 20px Charter, Georgia, serif; break-after: avoid; }
h3 { font-size: 15px; }
p { margin: 8px 0; color: inherit; }
code { font: 0.92em ui-monospace, monospace; }
figure { margin: 12px 0; overflow-x: auto; }
figure > svg { display: block; max-width: 520px; }
table { width: 100%; font-size: 14px; }
th, td { padding: 4px 6px; }
th:first-child, td:first-child { text-align: left; }
td.bar { width: 30%; min-width: 56px; }
td.bar svg { display: block; }
td small { display: block; }
pre { margin: 0; font-size: 13px; white-space: pre-wrap; }
section > ul { display: block; padding-left: 20px; list-style: disc; font-size: inherit; }
.faint, summary { color: var(--ink-faint); font-size: 13px; }
.remark { margin: 12px 0; padding-left: 12px; border-left: 4px solid var(--line); break-inside: avoid; }
.remark p { margin: 2px 0; }
.opening .remark, .flaw .remark { border-color: var(--series-2); }
.fault .remark { border-color: var(--series-5); }
.opening { counter-reset: remark; }
.opening .remark > p:first-child { font-size: 17px; }
.opening .remark > p:first-child::before { counter-increment: remark; content: counter(remark) ". "; }
summary { cursor: pointer; }
details pre { max-height: 60vh; margin: 6px 0; padding: 8px; overflow-y: auto; border: 1px solid var(--line); }
a { color: var(--series-1); }
@media (max-width: 480px) { body { padding: 14px; } figure { padding: 8px; } td, th { font-size: 13px; } }
@media print { :root { color-scheme: light; } body { padding: 0; background: none; } details { display: none; } }
`;

const STORY_LINES = 400;

function prose(text: string): Markup {
  return html`${piecesOf(text).map((piece, at) => (at % 2 === 1 ? html`<code>${piece}</code>` : piece))}`;
}

function watching(record: GameRecord, game: Game): Markup {
  const file = `data:application/json,${encodeURIComponent(JSON.stringify(record))}`;
  return html`<details><summary>Read such a game</summary><pre>${storyOf(game, record, STORY_LINES).join("\n")}</pre>
<p class="faint"><a download="game-${record.index}.record.json" href="${file}">Save its record</a>, to open on the playground's table or with <code>houserules replay</code>.</p></details>`;
}

function placed({ place }: Pointers): Markup | undefined {
  return place && html` <code class="faint">${placeInWords(place)}</code>`;
}

function table(title: string, heading: readonly string[], rows: readonly Markup[]): Markup {
  const top = heading.map((text) => html`<th scope="col">${prose(text)}</th>`);
  return html`<figure><h3>${prose(title)}</h3><table><thead><tr>${top}</tr></thead><tbody>${rows.map((row) => html`<tr>${row}</tr>\n`)}</tbody></table></figure>`;
}

function ranking({ title, unit, rows }: Ranking): Markup {
  const ends = rows.flatMap(({ estimate }) => endsOf(estimate));
  const drawn = rows.map(({ label, estimate, note, colour }) => {
    const [value, interval] = rankedCells(estimate, unit);
    return html`<td>${prose(label)}${note && html`<small class="faint">${prose(note)}</small>`}</td><td class="bar">${intervalMarkup(estimate, ends, colour)}</td><td>${value}</td><td class="faint">${interval}</td>`;
  });
  return table(title, ["", "", ...RANKED_HEADINGS[unit]], drawn);
}

function itemOf(item: Item, game: Game): Markup {
  switch (item.is) {
    case "remark":
      return html`<div class="remark"><p><strong>${prose(item.message)}</strong></p><p>${prose(item.evidence)}${placed(item)}</p>${item.record && watching(item.record, game)}</div>`;
    case "sentence":
      return html`<p>${prose(item.text)}${placed(item)}</p>${item.record && watching(item.record, game)}`;
    case "list":
      return html`<ul>${item.items.map((text) => html`<li>${prose(text)}</li>`)}</ul>`;
    case "table":
      return table(
        item.title,
        item.heading,
        item.rows.map((row) => html`${row.map((cell) => html`<td>${prose(cell)}</td>`)}`),
      );
    case "ranking":
      return ranking(item);
    case "histogram":
      return html`<figure>${histogramMarkup(item)}</figure>`;
    case "scatter":
      return html`<figure>${scatterMarkup(item)}</figure>`;
    case "lines":
      return html`<figure>${linesMarkup(item)}</figure>`;
    case "code":
      return html`<figure><h3>${prose(item.title)}</h3><pre>${item.text}</pre></figure>`;
  }
}

/** One file, which loads nothing and runs nothing. */
export function reportAsHtml({ caption, notes, parts, closing }: Report, title: string, game: Game): string {
  const sections = parts.map(
    (part) =>
      html`<section class="${part.tone}"><h2>${prose(part.title)}</h2>\n${part.items.map((item) => html`${itemOf(item, game)}\n`)}</section>\n`,
  );
  return page(
    `${title}: playtest report`,
    "en",
    STYLES + OWN_STYLES,
    html`<article class="playtest-report"><h1>${title}</h1>
<p class="faint">${prose(caption)}</p>${notes.map((note) => html`\n<p>${prose(note)}</p>`)}
${sections}<p class="faint">${prose(closing)}</p></article>`,
  );
}
