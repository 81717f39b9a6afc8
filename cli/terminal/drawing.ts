import { sum, transpose } from "d3-array";
import { capitalised, printable } from "../../dsl/source.ts";
import type { Game } from "../../interpreter/game.ts";
import type { Program, Result } from "../../interpreter/runtime.ts";
import { type LogEntry, Speaker, type View, type Voice } from "../../interpreter/view.ts";
import { withIconsAsWords } from "../../workshop/art.ts";
import { type Area, type Board, type Grid, type Spot, sceneOf } from "../../workshop/table.ts";
import { laidOver } from "../files/own-name.ts";
import { columns, padded, textWidth } from "./columns.ts";
import { type Palette, paintFor, terminalWidth } from "./output.ts";
import { type TerminalPhrases, terminalPhrasesIn } from "./phrases.ts";
import { fitted, indented, paragraphs, wrapped } from "./text-blocks.ts";
import { briefText, fullText, thingsIn } from "./things.ts";

/** About what the names down the side of a grid take. */
const LABEL_ROOM = 12;
/** A board of no more places than this is written inside a grid's cells. */
const MOST_IN_A_CELL = 4;

/** The board or grid that these areas hold, if they hold one. */
function layoutIn(areas: readonly Area[]): Board | Grid | undefined {
  return thingsIn(areas).find((thing) => thing.is === "board" || thing.is === "grid");
}

function textsOf(spots: readonly Spot[]): string[] {
  return spots.map(({ label }) => label.text);
}

/** Draws any game for a terminal: its log, its scores, and the plain scene of its table. */
export class Drawing {
  readonly speaker: Speaker;
  readonly words: TerminalPhrases;
  readonly paint: Palette;
  private readonly program: Program;

  constructor(
    private readonly game: Game,
    players: number,
    private readonly voice: Voice,
    private readonly stream: NodeJS.WriteStream,
  ) {
    const { language = "en", names = [] } = voice;
    this.speaker = new Speaker(language, names);
    this.words = terminalPhrasesIn(language);
    this.paint = paintFor(stream);
    this.program = game.program(players);
  }

  /** The room for an indented line. */
  get width(): number {
    return terminalWidth(this.stream) - 2;
  }

  /** A terminal gets whole words on each line. A pipe gets the text unbroken, so that it can be searched. */
  prose(written: string): string {
    const text = withIconsAsWords(written);
    return printable(this.stream.isTTY ? wrapped(text, this.width).join("\n") : text);
  }

  heading(text: string): string {
    return this.paint.bold(this.prose(text));
  }

  title(): string {
    const { rules, origin } = this.game;
    const changes = laidOver(origin);
    const name = this.speaker.localised(rules.name);
    return this.heading(changes.length > 0 ? this.words.withChanges(name, changes.join(", ")) : name);
  }

  log(entries: readonly LogEntry[], details = false): string[] {
    return entries
      .filter(({ detail }) => details || !detail)
      .map(({ event, text, detail }) =>
        detail
          ? this.paint.dim(printable(`  ${withIconsAsWords(text)}`))
          : event === "end"
            ? this.heading(text)
            : this.prose(text),
      );
  }

  table(view: View): string[] {
    const { seats, viewer, middle } = sceneOf(this.program, view, { ...this.voice, isPlain: true });
    const section = (title: string, areas: readonly Area[]): string[] =>
      areas.length > 0 ? [this.heading(title), ...indented(this.areas(areas))] : [];
    const own = seats.find(({ seat }) => seat === viewer)?.areas ?? [];
    return paragraphs([section(this.words.table, middle), section(this.words.yours, own)]);
  }

  scores({ scores = [] }: Result): string[] {
    const row = (name: string, points: (lines: Record<string, number>) => number): string[] => [
      capitalised(name),
      ...scores.map((lines) => String(points(lines))),
    ];
    if (scores.length === 0) return [];
    const [heading = "", ...body] = columns(
      [
        [this.words.points, ...scores.map((_, seat) => this.speaker.player(seat))],
        ...this.game.rules.scoring.map(({ id, name }) => row(this.speaker.localised(name), (lines) => lines[id] ?? 0)),
        row(this.words.total, (lines) => sum(Object.values(lines))),
      ],
      `l${"r".repeat(scores.length)}`,
    );
    return [this.paint.bold(heading), ...body];
  }

  /** Single things come first, then one table for the boards that have the same places, then the grids. */
  private areas(areas: readonly Area[]): string[] {
    const singles: string[][] = [];
    const tables = new Map<string, [title: string, board: Board][]>();
    const grids: string[][] = [];
    for (const area of areas) {
      const [title, layout] = [area.label.text, layoutIn([area])];
      if (!layout) singles.push([title, fullText([area], this.words)]);
      else if (layout.is === "grid" || layout.spots.some((spot) => layoutIn(spot.areas)))
        grids.push(this.layouts(title, [area]));
      else {
        const key = [layout.name, ...textsOf(layout.spots)].join();
        tables.set(key, [...(tables.get(key) ?? []), [title, layout]]);
      }
    }
    const sideBySide = [...tables.values()].map((boards) => this.sideBySide(boards));
    return paragraphs([fitted(singles, this.width), ...sideBySide, ...grids]);
  }

  /** A row for each place, unless the table is shorter the other way round and fits the page. */
  private sideBySide(boards: readonly [title: string, board: Board][]): string[] {
    const { name = "", spots = [] } = boards[0]?.[1] ?? {};
    const rows = [
      [capitalised(name), ...textsOf(spots)],
      ...boards.map(([title, board]) => [title, ...board.spots.map(({ areas }) => fullText(areas, this.words))]),
    ];
    const [tall, flat] = [fitted(transpose<string>(rows), this.width), fitted(rows, this.width)];
    return name !== "" && !flat.includes("") && flat.length < tall.length ? flat : tall;
  }

  /** A board whose places hold grids gives a grid for each place. */
  private layouts(title: string, areas: readonly Area[]): string[] {
    const blocks = thingsIn(areas).flatMap((thing): string[][] => {
      if (thing.is === "grid") return this.layers(title, thing);
      if (thing.is !== "board") return [];
      return thing.spots.some((spot) => layoutIn(spot.areas))
        ? thing.spots.map((spot) => this.layouts(`${title} (${spot.label.text})`, spot.areas))
        : [this.sideBySide([[title, thing]])];
    });
    return paragraphs(blocks);
  }

  /** A grid whose cells hold more than fits in one is drawn once for each place within a cell. */
  private layers(title: string, grid: Grid): string[][] {
    const placesIn = ({ areas }: Spot): Spot[] =>
      thingsIn(areas).flatMap((thing) =>
        thing.is === "board" ? thing.spots : thing.is === "grid" ? thing.rows.flatMap(({ cells }) => cells) : [],
      );
    const places = grid.rows.flatMap(({ cells }) => cells.map(placesIn)).find((each) => each.length > 0);
    if (!places) return [this.grid(title, grid)];
    if (places.length <= MOST_IN_A_CELL) return [this.grid(`${title}: ${textsOf(places).join("/")}`, grid)];
    return places.flatMap(({ label }, at) => {
      const rows = grid.rows.map((row) => ({ ...row, cells: row.cells.map((cell) => placesIn(cell)[at] ?? cell) }));
      return this.layers(`${title} (${label.text})`, { ...grid, rows });
    });
  }

  /** A player in a cell is written as P1, by the number on their pawn. Players go across the page when the other axis would crowd it. */
  private grid(title: string, { axes, columns: headings, rows }: Grid): string[] {
    const names = new Map<number, string>();
    const cellText = ({ areas }: Spot): string => {
      const [thing, more] = thingsIn(areas);
      if (more || thing?.is !== "token" || thing.shape !== "pawn") return briefText(areas, this.words);
      names.set(Number(thing.symbol), thing.text);
      return `P${thing.symbol}`;
    };
    const texts = [
      ["", ...textsOf(headings)],
      ...rows.map(({ heading, cells }) => [heading.label.text, ...cells.map(cellText)]),
    ];
    const isCrowded = axes.down === "" && textWidth(textsOf(headings).join("  ")) > this.width - LABEL_ROOM;
    const [header = [], ...body] = isCrowded ? transpose<string>(texts) : texts;
    const legend = [...names]
      .filter(([number, name]) => name !== this.speaker.phrases.player(number))
      .sort(([a], [b]) => a - b)
      .map(([number, name]) => this.words.markIs(`P${number}`, name));
    const notes = [axes.down && axes.across && this.words.axes(axes.down, axes.across), legend.join(", ")];
    const note = notes.filter(Boolean).join("; ");
    return [
      printable(title) + (note && this.paint.dim(printable(` (${note})`))),
      // Columns as wide as a player's mark keep a board from shifting as it fills.
      ...fitted([header.map((label) => label && padded(label, 2)), ...body], this.width),
    ];
  }
}
