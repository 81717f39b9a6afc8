import { range as numbers } from "d3-array";
import type { JSX } from "preact";
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { counted } from "../../../dsl/source.ts";
import {
  cellsOf,
  clearing,
  type GridRange,
  type GridTable,
  sameValue,
  type Tweak,
  valueText,
} from "../../../workshop/authoring.ts";
import { classes } from "../../ui/classes.ts";
import { useClipboard } from "./clipboard.ts";
import { isInText } from "./cursor-keys.ts";
import { Headings } from "./Headings.tsx";
import { AddButtons, type Run } from "./menus.tsx";
import { Row } from "./Row.tsx";
import { isOneCell, useSelection } from "./selection.ts";
import { nameOf, rowNoun, titleOf } from "./wording.ts";
import { runCommand, setCells } from "./writing.ts";

/** A longer table scrolls by itself, and only this many of its rows are drawn, in steps of a few. */
const [ROWS_DRAWN, STEP] = [50, 10];

/** What would put every changed cell back to the base. */
function waysBack({ rows }: GridTable): Tweak[] {
  return rows
    .flatMap(cellsOf)
    .flatMap((cell) =>
      cell.base === undefined || cell.overriddenBy || sameValue(cell.base, cell.value)
        ? []
        : [{ cell, value: cell.base }],
    );
}

/** The ids of the rows that have some words in any cell. */
function idsWith({ rows }: GridTable, words: string): Set<string> {
  const wanted = words.trim().toLowerCase();
  const found = rows.filter((row) => cellsOf(row).some(({ value }) => valueText(value).toLowerCase().includes(wanted)));
  return new Set(found.map(({ id }) => id));
}

function Body({ table, range, top, run }: { table: GridTable; range: GridRange; top: number; run: Run }): JSX.Element {
  const { rows, columns } = table;
  const { from, to } = range;
  const first = Math.max(0, Math.min(top, rows.length - ROWS_DRAWN));
  // The cursor's row is always drawn, or scrolling away would take the focus and what was being typed.
  const drawn = [...new Set([...numbers(first, first + ROWS_DRAWN), from.row, to.row, rows.length])]
    .filter((index) => index <= rows.length)
    .sort((one, other) => one - other);
  const selected = (index: number): [number, number] | undefined =>
    isOneCell(range) || (index - from.row) * (index - to.row) > 0
      ? undefined
      : [Math.min(from.column, to.column), Math.max(from.column, to.column)];
  return (
    <tbody>
      {drawn.flatMap((index, at) => {
        const [row, skipped] = [rows[index], index - (drawn[at - 1] ?? -1) - 1];
        const cursor = index === from.row ? from.column : undefined;
        return [
          ...(skipped > 0 ? [<tr key={`before ${index}`} class="tweak-gap" style={{ "--rows": skipped }} />] : []),
          ...(row ? [<Row key={row.id} {...{ row, index, columns, cursor, run }} selected={selected(index)} />] : []),
        ];
      })}
    </tbody>
  );
}

function Removed({ table, run }: { table: GridTable; run: Run }): JSX.Element | null {
  if (table.removed.length === 0) return null;
  return (
    <p class="row note">
      Removed:
      {table.removed.map((row) => (
        <button
          key={row.id}
          type="button"
          class="tweak-back"
          aria-label={`Put ${nameOf(row)} back`}
          onClick={() => run({ is: "restore row", id: row.id, name: nameOf(row) })}
        >
          ↺ {nameOf(row)}
        </button>
      ))}
    </p>
  );
}

export function TweakTable({ table: whole }: { table: GridTable }): JSX.Element {
  const { section, id } = whole;
  /** A row that was found stays while it is being changed. */
  const [found, setFound] = useState<{ words: string; ids: Set<string> } | undefined>(undefined);
  const [top, setTop] = useState(0);
  /** A row or column that is about to be read, and that the cursor will then go to. */
  const [sought, setSought] = useState<{ id: string; isRow: boolean } | undefined>(undefined);
  const table = useMemo(
    () => (found ? { ...whole, rows: whole.rows.filter((row) => found.ids.has(row.id)) } : whole),
    [whole, found],
  );
  const changed = useMemo(() => waysBack(whole), [whole]);
  const grid = useRef<HTMLTableElement>(null);
  const { range, goTo, handlers } = useSelection(grid, {
    row: table.rows.length - 1,
    column: table.columns.length - 1,
  });
  // While some rows are hidden, a name that is not on show may still be a row's.
  useClipboard(grid, table, range, section !== "params" && !found);
  const run = useCallback<Run>(
    (command) =>
      void runCommand(id, command).then((made) => {
        if (made === undefined) return;
        setFound(undefined);
        setSought({ id: made, isRow: command.is.endsWith("row") });
      }),
    [id],
  );
  useLayoutEffect(() => {
    const index = (sought?.isRow ? table.rows : table.columns).findIndex((each) => each.id === sought?.id);
    if (index < 0) return;
    setSought(undefined);
    goTo(sought?.isRow ? { row: index, column: 0 } : { row: range.from.row, column: index });
  }, [table, sought]);

  const clearOnDelete = (event: KeyboardEvent): void => {
    const isTyped = (event.target as Element).matches(".tweak-text, .tweak-name *") && isOneCell(range);
    if (!["Delete", "Backspace"].includes(event.key) || isTyped || isInText(event.target)) return;
    if (!(event.target as Element).closest("[data-column], [popover]")?.matches("[data-column]")) return;
    event.preventDefault();
    setCells(clearing(table, range), "Clearing");
  };
  const followScroll = ({ scrollTop, scrollHeight }: HTMLElement): void =>
    setTop(STEP * Math.floor(((scrollTop / scrollHeight) * table.rows.length) / STEP - 1));
  const isLong = whole.rows.length > ROWS_DRAWN;
  const headings = useMemo(() => <Headings table={whole} run={run} />, [whole, run]);

  return (
    <section class={`tweak-table tweak-${section}`} aria-label={titleOf(whole)}>
      <header class="hstack">
        <h3 class="truncate">{titleOf(whole)}</h3>
        {changed.length > 0 && (
          <button type="button" class="button quiet small changed" onClick={() => setCells(changed, "Setting back")}>
            ↺ <span>Set {counted(changed.length, "change")} back</span>
          </button>
        )}
        {section !== "params" && <AddButtons table={whole} run={run} />}
      </header>
      {(isLong || found) && (
        <input
          type="search"
          class="field small"
          aria-label={`Find a ${rowNoun(whole)}`}
          placeholder={`Find among ${counted(whole.rows.length, rowNoun(whole))}`}
          value={found?.words ?? ""}
          onInput={({ currentTarget: { value: words } }) =>
            setFound(words === "" ? undefined : { words, ids: idsWith(whole, words) })
          }
        />
      )}
      <div class={classes("tweak-scroll", isLong && "long")} onScroll={(event) => followScroll(event.currentTarget)}>
        <table
          ref={grid}
          // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a grid is a table with arrow keys
          role="grid"
          aria-label={titleOf(whole)}
          aria-rowcount={table.rows.length + 1}
          aria-multiselectable
          onKeyDownCapture={clearOnDelete}
          {...handlers}
        >
          {section !== "params" && headings}
          <Body table={table} range={range} top={top} run={run} />
        </table>
      </div>
      <Removed table={whole} run={run} />
    </section>
  );
}
