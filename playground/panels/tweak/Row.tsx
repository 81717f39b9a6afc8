import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type CellOption, type GridColumn, type GridRow, isFormula, sameValue } from "../../../workshop/authoring.ts";
import { classes } from "../../ui/classes.ts";
import { baseName } from "../../workspace/state.ts";
import type { ControlProps } from "./control-props.ts";
import { Control, isTicked } from "./controls.tsx";
import { RowMenu, type Run } from "./menus.tsx";
import { headingOf, nameOf, rowTitle, shownValue } from "./wording.ts";
import { setCell } from "./writing.ts";

interface Props {
  row: GridRow;
  index: number;
  columns: GridColumn[];
  /** The column that the cursor is in, if it is in this row. */
  cursor: number | undefined;
  /** The first and the last column of the selection, if that takes in this row. */
  selected: [number, number] | undefined;
  run: Run;
}

function CellContent({ option, ...props }: ControlProps & { option?: CellOption }): JSX.Element {
  const { cell, label, tabIndex } = props;
  const { base, value, error } = cell;
  const isTick = (option !== undefined || cell.type.is === "truth") && !isFormula(value) && !isFormula(base);
  const isChanged =
    base !== undefined && (isTick ? isTicked(base, option) !== isTicked(value, option) : !sameValue(base, value));
  const was = !isChanged ? "" : isTick ? (isTicked(base, option) ? "ticked" : "not ticked") : shownValue(base, cell);
  return (
    <div
      class={classes("tweak-cell hstack", isChanged && "changed", error !== undefined && "faulty")}
      title={error ?? (isChanged ? `${baseName.value}: ${was}` : undefined)}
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
          ↺ {cell.type.is !== "text" && was}
        </button>
      )}
    </div>
  );
}

function drawn({ row, index, columns, cursor, selected, run }: Props): JSX.Element {
  const [{ title }, name] = [row, rowTitle(row)];
  const tabIndex = (column: number): number => (column === cursor ? 0 : -1);
  const placed = (column: number): { "data-column": number; "aria-selected"?: true } => ({
    "data-column": column,
    "aria-selected": (selected && column >= selected[0] && column <= selected[1]) || undefined,
  });
  return (
    <tr data-row={index} aria-rowindex={index + 2}>
      <th scope="row" class="tweak-name" tabIndex={title ? undefined : tabIndex(-1)} {...placed(-1)}>
        {title ? (
          <div class="tweak-title hstack">
            <CellContent cell={title} label={`${name} name`} tabIndex={tabIndex(-1)} />
            {title.base === undefined && <span class="badge changed">new</span>}
            <RowMenu row={row} tabIndex={tabIndex(-1)} run={run} />
          </div>
        ) : (
          <span class="tweak-label">{name}</span>
        )}
      </th>
      {columns.map((column, place) => {
        const cell = row.cells[column.cell];
        const heading = title ? [headingOf(column), column.option && nameOf(column.option)] : [];
        const label = [name, ...heading].filter(Boolean).join(" ");
        return (
          <td key={`${column.id} ${column.option?.id}`} {...placed(place)}>
            {cell && <CellContent cell={cell} option={column.option} label={label} tabIndex={tabIndex(place)} />}
          </td>
        );
      })}
    </tr>
  );
}

/** A move of the cursor draws only the rows that it leaves and enters. */
export function Row(props: Props): JSX.Element {
  const { row, index, columns, cursor, selected, run } = props;
  return useMemo(() => drawn(props), [row, index, columns, cursor, selected?.[0], selected?.[1], run]);
}
