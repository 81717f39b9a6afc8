import { type Data, entriesOf, field, mergeData, readLayers } from "../../../dsl/data.ts";
import type { Loaded } from "../../../dsl/load.ts";
import { type CheckedGame, Constants, type Kind, type Param, type Value } from "../../../dsl/model.ts";
import { Problems, type Sources, type Span, spaced } from "../../../dsl/source.ts";
import { rulePlace } from "../../../interpreter/view.ts";
import { cellTypeOf, cellTypeOfValues, computedValue, emptyValue, writtenValue } from "./cell-values.ts";
import { type CellType, type CellValue, type GridCell, type GridColumn, type GridTable, isFormula } from "./grid.ts";

export interface GridSources {
  sources: Sources;
  /** What `sources` load as. */
  loaded: Loaded;
  base: Loaded;
  /** The variant that tweaks go into. Without one, a new one will be laid over all the others. */
  houseRule?: string;
  /** For what formulas come to. */
  players: number;
}

/** The house rule's place among the layers. */
interface HouseRulePlace {
  beneath: Data;
  own?: Data;
  /** The files that have their say after the house rule's own text. */
  above: Set<string>;
}

function houseRulePlace({ sources, houseRule = "" }: GridSources): HouseRulePlace {
  const problems = new Problems();
  const [game, ...rest] = readLayers(sources, problems);
  const own = rest.find(({ paths }) => paths.has(houseRule));
  const under = own ? rest.slice(0, rest.indexOf(own)) : rest.filter(({ is }) => is !== "set");
  const above = new Set(["--set", ...rest.slice(under.length).flatMap(({ paths }) => [...paths])]);
  above.delete(houseRule);
  return { beneath: mergeData([game, ...under], problems), own: own?.documents[0], above };
}

function at(data: Data | undefined, path: readonly string[]): Data | undefined {
  const found = path.reduce(field, data);
  return found?.is === "blank" ? undefined : found;
}

/** The path to something in the house rule, through the `add` or `replace` under which it may be declared. */
function pathInHouseRule(own: Data | undefined, names: readonly string[]): { path: string[]; isDeclaredHere: boolean } {
  const path: string[] = [];
  for (const name of names) {
    const operation = ["add", "replace"].find((word) => field(at(own, [...path, word]), name));
    path.push(...(operation ? [operation, name] : [name]));
  }
  return { path, isDeclaredHere: path.length > names.length };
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

class GridReader {
  private readonly houseRule: HouseRulePlace;
  private readonly constants: Constants;

  constructor(
    private readonly given: GridSources,
    private readonly game: CheckedGame,
  ) {
    this.houseRule = houseRulePlace(given);
    this.constants = new Constants(Math.max(game.players.min, Math.min(game.players.max, given.players)));
  }

  params(): GridTable {
    const rows = this.game.params.map((param) => ({
      id: param.id,
      name: new Map([["en", spaced(param.id)]]),
      cells: [this.param(param)],
    }));
    return { section: "params", id: "params", columns: [{ id: "value", cell: 0 }], rows };
  }

  kind(kind: Kind): GridTable {
    const section = kind.is === "cards" ? "cards" : "tables";
    const table = at(this.given.loaded.data, [section, kind.id]);
    const written = ["defaults", ...kind.byId.keys()].flatMap((id) => entriesOf(field(table, id)));
    const ids = new Set([...(kind.is === "cards" ? ["count"] : []), ...written.map(({ key }) => key.text)]);
    for (const id of ["name", "about", ...kind.axes.map((axis) => axis.id)]) ids.delete(id);
    const cells = [...ids].map((id) => this.column(section, kind, id));
    const columns = [...ids].flatMap((id, index) => columnsFor(id, index, cells[index] ?? []));
    const rank = ({ id, cell, option }: GridColumn): number =>
      id === "count" ? 0 : option ? 1 : isMostlyFormulas(cells[cell] ?? []) ? 3 : 2;
    const rows = kind.members.map(({ id, name }, row) => ({
      id,
      name,
      cells: cells.flatMap((column) => column[row] ?? []),
    }));
    return { section, id: kind.id, columns: columns.sort((a, b) => rank(a) - rank(b)), rows };
  }

  private param(param: Param): GridCell {
    const { loaded, base } = this.given;
    const names = ["params", param.id];
    const type = cellTypeOf(param.value.type, this.game.kinds);
    const read = (data: Data | undefined): CellValue | undefined => data && writtenValue(data, type);
    const { path, isDeclaredHere } = pathInHouseRule(this.houseRule.own, names);
    const data = at(loaded.data, names);
    return {
      id: names.join("."),
      path,
      keeps: 0,
      ...this.contentOf(read(data) ?? emptyValue(type), type, data?.span, () => this.constants.value(param.value)),
      base: read(at(base.data, names)),
      beneath: isDeclaredHere ? undefined : read(at(this.houseRule.beneath, names)),
      canPatch: !isDeclaredHere,
      overriddenBy: this.overrider(data?.span),
    };
  }

  private column(section: string, kind: Kind, id: string): GridCell[] {
    const { loaded, base } = this.given;
    const own = (data: Data, row: string): Data | undefined => at(data, [section, kind.id, row, id]);
    const held = (data: Data, row: string): Data | undefined => own(data, row) ?? own(data, "defaults");
    const column = this.game.columns.find((each) => each.kind === kind && each.id === id);
    const isCount = kind.is === "cards" && id === "count";
    const type: CellType = isCount
      ? { is: "number", least: 0 }
      : column
        ? cellTypeOf(column.type)
        : cellTypeOfValues(
            kind.members.map((member) => held(loaded.data, member.id)),
            this.game.kinds,
          );
    const read = (data: Data | undefined): CellValue =>
      data ? writtenValue(data, type) : isCount ? 1 : emptyValue(type);
    const baseRows = base.game?.kinds.find((each) => each.id === kind.id)?.byId;
    const empty = read(own(loaded.data, "defaults"));
    return kind.members.map((member) => {
      const { path, isDeclaredHere } = pathInHouseRule(this.houseRule.own, [section, kind.id, member.id]);
      const data = held(loaded.data, member.id);
      const under = isDeclaredHere ? undefined : own(this.houseRule.beneath, member.id);
      return {
        id: [section, kind.id, member.id, id].join("."),
        path: [...path, id],
        keeps: isDeclaredHere ? path.length : 0,
        ...this.contentOf(read(data), type, data?.span, () => column && this.constants.cell(column, member.value)),
        base: baseRows?.has(member.id) ? read(held(base.data, member.id)) : undefined,
        beneath: under ? read(under) : empty,
        canPatch: under !== undefined,
        empty,
        overriddenBy: this.overrider(own(loaded.data, member.id)?.span) ?? this.overrider(member.span),
      };
    });
  }

  private contentOf(
    value: CellValue,
    type: CellType,
    span: Span | undefined,
    evaluate: () => Value | undefined,
  ): Pick<GridCell, "value" | "type" | "result" | "place"> {
    if (!isFormula(value) || !span) return { value, type };
    const evaluated = evaluate();
    const result = evaluated === undefined ? undefined : computedValue(evaluated, type);
    return { value, type, result, place: rulePlace(span) };
  }

  private overrider(span: Span | undefined): string | undefined {
    return span && this.houseRule.above.has(span.file.path) ? span.file.path : undefined;
  }
}

/** Everything in a game that can be tweaked, as plain data: its parameters, its cards with the shortest kind first, and its tables. Empty if the rules have errors. */
export function readGrid(given: GridSources): GridTable[] {
  const { game } = given.loaded;
  if (!game) return [];
  const reader = new GridReader(given, game);
  const kinds = (is: Kind["is"]): GridTable[] =>
    game.kinds.filter((kind) => kind.is === is).map((kind) => reader.kind(kind));
  return [reader.params(), ...kinds("cards").sort((a, b) => a.rows.length - b.rows.length), ...kinds("table")].filter(
    ({ rows, columns }) => rows.length > 0 && columns.length > 0,
  );
}
