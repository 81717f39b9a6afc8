import { printable } from "../../dsl/source/diagnostic.ts";
import { capitalised } from "../../dsl/source/wording.ts";
import type { Game } from "../../interpreter/game.ts";
import type { Program } from "../../interpreter/ir/lowered.ts";
import type { Result } from "../../interpreter/runtime/results.ts";
import { Speaker } from "../../interpreter/text/speaker.ts";
import type { Voice } from "../../interpreter/view/history.ts";
import type { LogEntry, View } from "../../interpreter/view/view.ts";
import { ACROSS, boardOf, type GridAxes, type Index } from "../../workshop/table/scene/readings.ts";
import { columns, type Palette, paintFor, widthOf } from "./output.ts";
import { type TerminalPhrases, terminalPhrasesIn } from "./phrases.ts";
import { type Cell, type Sight, sightsOf } from "./sights.ts";
import { fitted, indented, paragraphs, transposed, wrapped } from "./text-blocks.ts";

const BLANK = "·";
const UNSEEN = "?";
/** About what the names down the side of a grid take. */
const LABEL_ROOM = 12;
/** A third index with no more values than this is written inside the cells, as in 2/0/1. */
const MOST_IN_A_CELL = 4;

function brief(cell: Cell | undefined): string {
  return cell ? (cell.blank ? BLANK : cell.text) : UNSEEN;
}

/** What is seen of a thing that only its owner sees, without the index that says whose it is. */
function ownPart(sight: Sight, { viewer, players }: View): Sight | undefined {
  const [first, ...rest] = sight.indexes;
  if (typeof viewer !== "number" || players < 2 || first?.domain.is !== "players") return undefined;
  const corner = rest.map((index) => index.entries[0]?.id ?? "");
  const seen = first.entries.filter(({ id }) => sight.at([id, ...corner]));
  if (seen.length !== 1) return undefined;
  return { name: sight.name, indexes: rest, at: (ids) => sight.at([seen[0]?.id ?? "", ...ids]) };
}

/** Draws any game for a terminal, from a view and the game's declarations. */
export class Drawing {
  readonly speaker: Speaker;
  readonly words: TerminalPhrases;
  readonly paint: Palette;
  private readonly program: Program;

  constructor(
    private readonly game: Game,
    players: number,
    { language = "en", names = [] }: Voice,
    private readonly stream: NodeJS.WriteStream,
  ) {
    this.speaker = new Speaker(language, names);
    this.words = terminalPhrasesIn(language);
    this.paint = paintFor(stream);
    this.program = game.program(players);
  }

  /** The room for an indented line. */
  get width(): number {
    return widthOf(this.stream) - 2;
  }

  /** A terminal gets whole words on each line. A pipe gets the text unbroken, so that it can be searched. */
  prose(text: string): string {
    return printable(this.stream.isTTY ? wrapped(text, this.width).join("\n") : text);
  }

  heading(text: string): string {
    return this.paint.bold(this.prose(text));
  }

  title(): string {
    const { rules, origin } = this.game;
    const changes = [...origin.variants, ...origin.set];
    const name = this.speaker.localised(rules.name);
    return this.heading(changes.length > 0 ? this.words.withChanges(name, changes.join(", ")) : name);
  }

  log(entries: readonly LogEntry[], details = false): string[] {
    return entries
      .filter(({ detail }) => details || !detail)
      .map(({ event, text, detail }) =>
        detail ? this.paint.dim(printable(`  ${text}`)) : event === "end" ? this.heading(text) : this.prose(text),
      );
  }

  table(view: View): string[] {
    const sights = sightsOf(this.program, this.speaker, view);
    const own = sights.map((sight) => ownPart(sight, view));
    const section = (title: string, lines: string[]): string[] =>
      lines.length > 0 ? [this.heading(title), ...indented(lines)] : [];
    return paragraphs([
      section(this.words.table, this.arranged(sights.filter((_, at) => !own[at]))),
      section(this.words.yours, this.arranged(own.filter((sight) => sight !== undefined))),
    ]);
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
        row(this.words.total, (lines) => Object.values(lines).reduce((sum, points) => sum + points, 0)),
      ],
      `l${"r".repeat(scores.length)}`,
    );
    return [this.paint.bold(heading), ...body];
  }

  /** Single things come first, then one table for the things that share an index, then the grids. */
  private arranged(sights: readonly Sight[]): string[] {
    const singles: string[][] = [];
    const tables = new Map<string, Sight[]>();
    const grids: string[][] = [];
    for (const sight of sights) {
      const [index, second] = sight.indexes;
      if (!index) singles.push([sight.name, sight.at([])?.text ?? UNSEEN]);
      else if (second || boardOf(this.speaker, index)) grids.push(this.grids(sight));
      else tables.set(index.name, [...(tables.get(index.name) ?? []), sight]);
    }
    return paragraphs([
      fitted(singles, this.width),
      ...[...tables.values()].map((each) => this.sideBySide(each)),
      ...grids,
    ]);
  }

  /** A row for each value of the index, unless the table is shorter the other way round and fits the page. */
  private sideBySide(sights: readonly Sight[]): string[] {
    const { domain, entries } = (sights[0] as Sight).indexes[0] as Index;
    const name =
      domain.is === "players"
        ? ""
        : this.speaker.noun(this.game.rules, (domain.is === "kind" ? domain.kind : domain.range).id);
    const rows = [
      [capitalised(name), ...sights.map((sight) => sight.name)],
      ...entries.map(({ id, label }) => [label, ...sights.map((sight) => sight.at([id])?.text ?? UNSEEN)]),
    ];
    const [tall, flat] = [fitted(rows, this.width), fitted(transposed(rows), this.width)];
    return domain.is !== "players" && !flat.includes("") && flat.length < tall.length ? flat : tall;
  }

  /** The last two indexes make a grid, or the last one if it is a board. There is a grid for each value of the others. */
  private grids({ name, indexes, at }: Sight): string[] {
    const [first, ...rest] = indexes as [Index, ...Index[]];
    const last = indexes.at(-1) as Index;
    const board = boardOf(this.speaker, last);
    if (indexes.length === 3 && last.entries.length <= MOST_IN_A_CELL && !board) {
      const together = (ids: readonly string[]): Cell | undefined => {
        const cells = last.entries.map(({ id }) => at([...ids, id]));
        return cells[0] && { text: cells.map(brief).join("/"), blank: cells.every((cell) => cell?.blank) };
      };
      const parts = last.entries.map(({ label }) => label).join("/");
      return this.grids({ name: `${name}: ${parts}`, indexes: indexes.slice(0, 2), at: together });
    }
    if (indexes.length > (board ? 1 : 2)) {
      return paragraphs(
        first.entries.map(({ id, label }) =>
          this.grids({ name: `${name} (${label})`, indexes: rest, at: (ids) => at([id, ...ids]) }),
        ),
      );
    }
    if (board) {
      const extras = last.entries.slice(board.ids.flat().length).map(({ id, label }) => [label, brief(at([id]))]);
      const cells = board.ids.map((ids) => ids.map((id) => at([id])));
      return [...this.grid(name, board.axes, cells), ...columns(extras, "ll")];
    }
    return this.grid(
      name,
      indexes.map((index) => ({ name: index.name, labels: index.entries.map(({ label }) => label) })),
      first.entries.map((outer) => last.entries.map((inner) => at([outer.id, inner.id]))),
    );
  }

  /** Players go across the page when the other index would crowd it. */
  private grid(name: string, axes: GridAxes["axes"], cells: (Cell | undefined)[][]): string[] {
    const [first, second] = axes;
    const isCrowded =
      first?.name === "" && second !== undefined && second.labels.join("  ").length > this.width - LABEL_ROOM;
    const turned = isCrowded || ACROSS.test(first?.name ?? "");
    const [down, across] = turned ? axes.toReversed() : axes;
    if (!down || !across) return [];
    const texts = (turned ? transposed(cells) : cells).map((row) =>
      row.map((cell) => (cell?.seat === undefined ? brief(cell) : `P${cell.seat + 1}`)),
    );
    // Columns as wide as a player's mark keep a board from shifting as it fills.
    const header = across.labels.map((label) => label.padEnd(2));
    const rows = down.labels.map((label, row) => [label, ...(texts[row] ?? [])]);
    const seats = [...new Set(cells.flat().flatMap((cell) => cell?.seat ?? []))]
      .filter((seat) => this.speaker.player(seat) !== this.speaker.phrases.player(seat + 1))
      .sort((a, b) => a - b);
    const notes = [
      down.name && across.name ? this.words.axes(down.name, across.name) : "",
      seats.map((seat) => this.words.markIs(`P${seat + 1}`, this.speaker.player(seat))).join(", "),
    ].filter(Boolean);
    return [
      printable(name) + (notes.length > 0 ? this.paint.dim(printable(` (${notes.join("; ")})`)) : ""),
      ...fitted([["", ...header], ...rows], this.width),
    ];
  }
}
