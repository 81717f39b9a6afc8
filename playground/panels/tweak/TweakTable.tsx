import type { HTMLAttributes, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { capitalised, counted, spaced } from "../../../dsl/source.ts";
import {
  type GridCell,
  type GridColumn,
  type GridCursor,
  type GridTable,
  isFormula,
  placePaste,
  sameValue,
  type Tweak,
} from "../../../workshop/authoring.ts";
import { baseName } from "../../workspace/state.ts";
import { type ControlProps } from "./control-props.ts";
import { Control, isTicked } from "./controls.tsx";
import { cursorAfter } from "./cursor-keys.ts";
import { applyTweaks, setCell, showReport } from "./state.ts";
import { nameOf, shownValue } from "./wording.ts";

const ROWS_AT_A_TIME = 100;

function titleOf({ section, id }: GridTable): string {
  if (section === "params") return "Parameters";
  return capitalised(section === "cards" ? `${spaced(id).replace(/(?:^| )cards?$/, "")} cards`.trim() : spaced(id));
}

/** What would put every changed cell back to the base. */
function waysBack({ rows }: GridTable): Tweak[] {
  return rows
    .flatMap(({ cells }) => cells)
    .flatMap((cell) =>
      cell.base === undefined || cell.overriddenBy || sameValue(cell.base, cell.value)
        ? []
        : [{ cell, value: cell.base }],
    );
}

/** Several cells at once are reported, with a way to undo them. */
function applyMany(tweaks: readonly Tweak[], what: string): void {
  const undo = applyTweaks(tweaks);
  if (undo) showReport({ heading: `${what} changed ${counted(tweaks.length, "cell")}.`, problems: [], undo });
}

function paste(table: GridTable, text: string, cursor: GridCursor): void {
  const { tweaks, problems } = placePaste(table, text, cursor);
  if (problems.length > 0) showReport({ heading: "Nothing was pasted.", problems });
  else if (tweaks.length > 0) applyMany(tweaks, "The paste");
  else showReport({ heading: "The paste is the same as what is there.", problems: [] });
}

function headingClass({ option }: GridColumn, cell: GridCell | undefined): string | undefined {
  if (option) return "tweak-upright tweak-grouped";
  return cell?.type.is === "truth" ? "tweak-upright" : undefined;
}

function CellContent({ column: { option }, ...props }: ControlProps & { column: GridColumn }): JSX.Element {
  const { cell, label, tabIndex } = props;
  const { base, value } = cell;
  const isTick = (option !== undefined || cell.type.is === "truth") && !isFormula(value) && !isFormula(base);
  const isChanged =
    base !== undefined && (isTick ? isTicked(base, option) !== isTicked(value, option) : !sameValue(base, value));
  const was = !isChanged ? "" : isTick ? (isTicked(base, option) ? "ticked" : "not ticked") : shownValue(base, cell);
  return (
    <div
      class={isChanged ? "tweak-cell hstack changed" : "tweak-cell hstack"}
      title={isChanged ? `${baseName.value}: ${was}` : undefined}
    >
      <Control {...props} option={option} />
      {isChanged && isTick && <span class="visually-hidden">{`${baseName.value}: ${was}`}</span>}
      {isChanged && !isTick && !cell.overriddenBy && (
        <button
          type="button"
          class="tweak-back truncate"
          tabIndex={tabIndex}
          aria-label={`Set ${label} back to ${was}`}
          onClick={({ currentTarget }) => {
            currentTarget.parentElement?.querySelector<HTMLElement>("[data-control]")?.focus();
            setCell(cell, base);
          }}
        >
          ↺ {was}
        </button>
      )}
    </div>
  );
}

function Headings({ table: { columns, rows } }: { table: GridTable }): JSX.Element {
  return (
    <thead>
      <tr>
        <th scope="col" class="tweak-name truncate">
          <span class="visually-hidden">Name</span>
        </th>
        {columns.map((column, index) => (
          <th
            key={`${column.id} ${column.option?.id}`}
            scope="col"
            class={headingClass(column, rows[0]?.cells[column.cell])}
          >
            {column.option && columns[index - 1]?.id !== column.id && <b class="tweak-group">{spaced(column.id)}</b>}
            <span>{column.option ? nameOf(column.option) : spaced(column.id)}</span>
          </th>
        ))}
      </tr>
    </thead>
  );
}

export function TweakTable({ table }: { table: GridTable }): JSX.Element {
  const { columns, rows, section } = table;
  const [wanted, setCursor] = useState<GridCursor>({ row: 0, column: 0 });
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  const grid = useRef<HTMLTableElement>(null);
  /** After Escape, Tab leaves the table. */
  const isLeaving = useRef(false);
  const last = { row: Math.min(shown, rows.length) - 1, column: columns.length - 1 };
  const cursor = { row: Math.min(wanted.row, last.row), column: Math.min(wanted.column, last.column) };
  const changed = waysBack(table);

  // A browser sends a paste to the page, not to the tick box or picker that has the focus.
  useEffect(() => {
    const onPaste = (event: ClipboardEvent): void => {
      const text = event.clipboardData?.getData("text/plain");
      if (!text || !grid.current?.contains(document.activeElement)) return;
      event.preventDefault();
      paste(table, text, cursor);
    };
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  });

  const focus = ({ row, column }: GridCursor): void => {
    const place = grid.current?.tBodies[0]?.rows[row]?.cells[column + 1];
    // At the table's edge the cursor stays where it is, and what was typed there is entered all the same.
    if (place?.contains(document.activeElement)) (document.activeElement as HTMLElement).blur();
    (place?.querySelector<HTMLElement>("[data-control]") ?? place)?.focus();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if ((event.target as Element).closest("[popover]")) return;
    if (event.key === "Escape") isLeaving.current = true;
    else if (event.key !== "Tab" && event.key !== "Shift") isLeaving.current = false;
    const next = event.key === "Tab" && isLeaving.current ? undefined : cursorAfter(event, cursor, last);
    if (!next) return;
    event.preventDefault();
    focus(next);
  };
  const placed = (row: number, column: number): HTMLAttributes<HTMLTableCellElement> => ({
    onFocusIn: ({ currentTarget, relatedTarget }) => {
      if (!currentTarget.contains(relatedTarget as Node | null)) isLeaving.current = false;
      setCursor({ row, column });
    },
    onClick: ({ currentTarget }) => currentTarget.contains(document.activeElement) || focus({ row, column }),
  });
  const tabIndex = (row: number, column: number): number => (row === cursor.row && column === cursor.column ? 0 : -1);

  return (
    <section class={`tweak-table tweak-${section}`}>
      <header class="hstack">
        <h3>{titleOf(table)}</h3>
        {changed.length > 0 && (
          <button type="button" class="button quiet small" onClick={() => applyMany(changed, "Setting back")}>
            ↺ Set {counted(changed.length, "change")} back
          </button>
        )}
      </header>
      <div class="tweak-scroll">
        {/* biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a grid is a table with arrow keys */}
        <table ref={grid} role="grid" aria-label={titleOf(table)} onKeyDown={onKeyDown}>
          {section !== "params" && <Headings table={table} />}
          <tbody>
            {rows.slice(0, shown).map((each, row) => (
              <tr key={each.id}>
                <th
                  scope="row"
                  class="tweak-name truncate"
                  title={each.id}
                  tabIndex={tabIndex(row, -1)}
                  {...placed(row, -1)}
                >
                  {capitalised(nameOf(each))}
                  {each.cells[0]?.base === undefined && <span class="badge changed">new</span>}
                </th>
                {columns.map((column, place) => {
                  const cell = each.cells[column.cell];
                  const heading =
                    section === "params" ? [] : [spaced(column.id), column.option && nameOf(column.option)];
                  const label = [capitalised(nameOf(each)), ...heading].filter(Boolean).join(" ");
                  return (
                    <td key={`${column.id} ${column.option?.id}`} {...placed(row, place)}>
                      {cell && (
                        <CellContent cell={cell} column={column} label={label} tabIndex={tabIndex(row, place)} />
                      )}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > shown && (
        <button type="button" class="button small" onClick={() => setShown(shown + ROWS_AT_A_TIME)}>
          Show more of its {counted(rows.length, "row")}
        </button>
      )}
    </section>
  );
}
