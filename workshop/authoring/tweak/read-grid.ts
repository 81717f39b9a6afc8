import { type Data, field, typedOf, wordsOf } from "../../../dsl/data.ts";
import type { Analysis } from "../../../dsl/load.ts";
import { Constants, type Kind, type Param, type Value } from "../../../dsl/model.ts";
import { capitalised, type Diagnostic, positionOf, type Span, spaced, unlessAtFault } from "../../../dsl/source.ts";
import { rulePlace } from "../../../interpreter/view.ts";
import {
  cellTypeOf,
  cellTypeOfUnread,
  cellTypeOfValues,
  computedValue,
  emptyValue,
  writtenValue,
} from "./cell-values.ts";
import { at, type Destination, destinationsOf, sheetOf, type Tweaked } from "./destination.ts";
import { type CellType, type CellValue, type GridCell, type GridColumn, type GridTable, isFormula } from "./grid.ts";
import { sectionOf, wordingCell } from "./wording-cells.ts";
import { columnsInOrder, isTyped } from "./written-entries.ts";

export interface GridSources extends Tweaked {
  base: Analysis;
  /** For what formulas come to. */
  players: number;
  /** That of the names and texts. */
  language: string;
}

const MOST_TICK_COLUMNS = 12;

/** A short list that most rows fill in reads best as a tick box for each word. The base decides, so tweaks move no column. */
function columnsFor(id: string, cell: number, cells: GridCell[]): GridColumn[] {
  const type = cells[0]?.type;
  const inBase = cells.flatMap(({ base }) => (base === undefined ? [] : [base]));
  const values = inBase.length > 0 ? inBase : cells.map(({ value }) => value);
  const filled = values.filter((value) => Array.isArray(value) && value.length > 0).length;
  const isTicks = type?.is === "words" && type.options.length <= MOST_TICK_COLUMNS;
  return isTicks && 2 * filled >= values.length && !values.some(isFormula)
    ? type.options.map((option) => ({ id, cell, option }))
    : [{ id, cell }];
}

function isMostlyFormulas(cells: GridCell[]): boolean {
  return 2 * cells.filter(({ base, value }) => isFormula(base ?? value)).length > cells.length;
}

function isWithin(span: Span, { file, line, column }: Diagnostic): boolean {
  if (file !== span.file.path) return false;
  const [start, end] = [positionOf(span), positionOf({ ...span, start: span.end })];
  return (line - start.line || column - start.column) >= 0 && (line - end.line || column - end.column) < 0;
}

class GridReader {
  private readonly destinationOf: (names: readonly string[]) => Destination;
  private readonly constants: Constants;
  private readonly errors: Diagnostic[];

  constructor(private readonly given: GridSources) {
    const { min, max } = given.loaded.checker.game.players;
    this.destinationOf = destinationsOf(given);
    this.constants = new Constants(Math.max(min, Math.min(max, given.players)));
    this.errors = given.loaded.diagnostics.filter(({ severity }) => severity === "error");
  }

  params(): GridTable {
    const destination = this.destinationOf(["params"]);
    const rows = this.given.loaded.checker.game.params.map((param) => ({
      id: param.id,
      name: new Map([["en", spaced(param.id)]]),
      cells: [this.param(destination, param)],
    }));
    return { section: "params", id: "params", columns: [{ id: "value", cell: 0, isFixed: true }], rows, removed: [] };
  }

  kind(kind: Kind): GridTable {
    const { loaded, base } = this.given;
    const section = sectionOf(kind);
    const destination = this.destinationOf([section, kind.id]);
    const sheet = loaded.checker.sheets.get(kind);
    const ids = new Set([...(kind.is === "cards" ? ["count"] : []), ...columnsInOrder(loaded, [section, kind.id])]);
    for (const id of ids) if (!sheet?.cells.has(id) || kind.axes.some((axis) => axis.id === id)) ids.delete(id);
    const cells = [...ids].map((id) => this.column(destination, kind, id));
    const followed = sheet?.follow ? ["when", "then", ...sheet.givens.map(({ id }) => id)] : [];
    const columns: GridColumn[] = [...ids]
      .flatMap((id, index) => columnsFor(id, index, cells[index] ?? []))
      .map((column) => ({
        ...column,
        label: column.option ? undefined : typedOf(sheet?.cells.get(column.id)?.rows.find(typedOf))?.heading,
        isFixed: ["count", ...followed].includes(column.id),
      }));
    const rank = ({ id, cell, option }: GridColumn): number =>
      id === "count" ? 0 : option ? 1 : isMostlyFormulas(cells[cell] ?? []) ? 3 : 2;
    columns.sort((a, b) => rank(a) - rank(b));
    if (kind.is === "cards" || kind.members.some(({ about }) => about.size > 0)) {
      columns.push({ id: "about", cell: cells.length, isFixed: true });
      cells.push(kind.members.map((member) => wordingCell(this.given, destination, member, "about")));
    }
    const rows = kind.members.map((member, row) => ({
      id: member.id,
      name: member.name,
      title: wordingCell(this.given, destination, member, "name"),
      cells: cells.flatMap((column) => column[row] ?? []),
    }));
    const removed = wordsOf(field(destination.spotOf([section, kind.id]).own, "remove")).map(({ text: id }) => ({
      id,
      name: base.checker.kinds.get(kind.id)?.byId.get(id)?.name ?? new Map([["en", capitalised(spaced(id))]]),
    }));
    return { section, id: kind.id, columns, rows, removed, sheet: sheetOf(loaded, [section, kind.id]) };
  }

  private param(destination: Destination, param: Param): GridCell {
    const { loaded, base } = this.given;
    const names = ["params", param.id];
    const declared = param.value.type.is === "unknown" ? base.checker.params.get(param.id)?.get() : undefined;
    const type = cellTypeOf((declared ?? param).value.type, loaded.checker.game.kinds);
    const read = (data: Data | undefined): CellValue | undefined => data && writtenValue(data, type);
    const { file, path, isDeclaredHere } = destination.spotOf(names);
    const data = at(loaded.data, names);
    return {
      id: names.join("."),
      file,
      path,
      keeps: 0,
      ...this.contentOf(read(data) ?? emptyValue(type), type, data?.span, () => this.constants.value(param.value)),
      base: read(at(base.data, names)),
      beneath: isDeclaredHere ? undefined : read(at(destination.beneath, names)),
      canPatch: !isDeclaredHere,
      overriddenBy: destination.overrider(data?.span),
    };
  }

  private column(destination: Destination, kind: Kind, id: string): GridCell[] {
    const { loaded, base } = this.given;
    const { checker } = loaded;
    const section = sectionOf(kind);
    const own = (data: Data | undefined, row: string): Data | undefined => at(data, [section, kind.id, row, id]);
    const held = (data: Data, row: string): Data | undefined => own(data, row) ?? own(data, "defaults");
    const column = checker.game.columns.find((each) => each.kind === kind && each.id === id);
    const isCount = kind.is === "cards" && id === "count";
    const written = kind.members.map((member) => held(loaded.data, member.id));
    const isRead = checker.parser.columnsRead.has(id) || checker.sheets.get(kind)?.follow !== undefined;
    const type: CellType = isCount
      ? { is: "number", least: 0 }
      : isTyped(loaded, kind, id) || !(column || isRead)
        ? cellTypeOfUnread(written)
        : column
          ? cellTypeOf(column.type)
          : cellTypeOfValues(written, checker.game.kinds);
    if (type.is === "word" && column?.type.is === "item") type.isOpen = checker.impliedSets.has(column.type.kind);
    const read = (data: Data | undefined): CellValue =>
      data ? writtenValue(data, type) : isCount ? 1 : emptyValue(type);
    const baseKind = base.checker.kinds.get(kind.id);
    const baseRows = baseKind && base.checker.sheets.get(baseKind)?.cells.has(id) ? baseKind.byId : undefined;
    const empty = read(own(loaded.data, "defaults"));
    return kind.members.map((member) => {
      const { file, path, isDeclaredHere } = destination.spotOf([section, kind.id, member.id]);
      const data = held(loaded.data, member.id);
      const under = isDeclaredHere ? undefined : own(destination.beneath, member.id);
      // A cell that the game has always had stays written, so that setting it back leaves the file as it was.
      const stays = isDeclaredHere && destination.isGame && own(base.data, member.id) !== undefined;
      return {
        id: [section, kind.id, member.id, id].join("."),
        file,
        path: [...path, id],
        keeps: isDeclaredHere && (kind.axes.length === 0 || member.span !== kind.span) ? path.length : 0,
        ...this.contentOf(read(data), type, data?.span, () => column && this.constants.cell(column, member.value)),
        base: baseRows?.has(member.id) ? read(held(base.data, member.id)) : undefined,
        beneath: stays ? undefined : under ? read(under) : empty,
        canPatch: under !== undefined,
        empty,
        overriddenBy: destination.overrider(own(loaded.data, member.id)?.span) ?? destination.overrider(member.span),
      };
    });
  }

  private contentOf(
    value: CellValue,
    type: CellType,
    span: Span | undefined,
    evaluate: () => Value | undefined,
  ): Pick<GridCell, "value" | "type" | "result" | "place" | "error"> {
    const error = span && this.errors.find((each) => isWithin(span, each))?.message;
    if (!isFormula(value) || !span) return { value, type, error };
    // Rules with errors may have holes in their formulas.
    const evaluated = this.errors.length > 0 ? undefined : unlessAtFault(evaluate);
    const result = evaluated === undefined ? undefined : computedValue(evaluated, type);
    return { value, type, error, result, place: rulePlace(span) };
  }
}

/**
 * Everything in a game that can be tweaked, as plain data: its parameters, its cards with the shortest kind first, and
 * its tables. Rules with errors give as much as could be read, so that a value that broke them can be taken back.
 */
export function readGrid(given: GridSources): GridTable[] {
  const reader = new GridReader(given);
  const kinds = (is: Kind["is"]): GridTable[] =>
    given.loaded.checker.game.kinds.filter((kind) => kind.is === is).map((kind) => reader.kind(kind));
  // By the base, so that adding a card moves no table.
  const size = ({ id, rows }: GridTable): number => given.base.checker.kinds.get(id)?.members.length ?? rows.length;
  return [reader.params(), ...kinds("cards").sort((a, b) => size(a) - size(b)), ...kinds("table")].filter(
    ({ section, rows, columns }) => section === "cards" || (rows.length > 0 && columns.length > 0),
  );
}
