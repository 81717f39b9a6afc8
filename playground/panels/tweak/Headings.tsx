import { max } from "d3-array";
import type { JSX } from "preact";
import { type GridCell, type GridColumn, type GridTable, valueText } from "../../../workshop/authoring.ts";
import { Icon } from "../../ui/Icon.tsx";
import { ColumnMenu, type Run } from "./menus.tsx";
import { headingOf, nameOf } from "./wording.ts";

/** In letters. */
const [NARROWEST_TEXT, WIDEST_NAME, WIDEST_TEXT] = [9, 20, 40];

function headingClass({ option }: GridColumn, cell: GridCell | undefined): string | undefined {
  if (option) return "tweak-upright tweak-grouped";
  return cell?.type.is === "truth" ? "tweak-upright" : undefined;
}

/** A column of text is as wide as its longest cell, whether or not that is on show. */
function widthOf(cells: (GridCell | undefined)[], widest: number, spare: number): { minWidth: string } | undefined {
  if (cells[0]?.type.is !== "text") return undefined;
  const longest = max(cells, (cell) => (cell ? valueText(cell.value).length : 0)) ?? 0;
  return { minWidth: `${Math.min(widest, Math.max(NARROWEST_TEXT, longest)) + spare}ch` };
}

function Heading({ column, isFirst, run }: { column: GridColumn; isFirst: boolean; run: Run }): JSX.Element {
  const words = <span>{headingOf(column)}</span>;
  const heading = column.isFixed ? (
    words
  ) : (
    <ColumnMenu column={column} run={run}>
      {words}
      <Icon name="down" />
    </ColumnMenu>
  );
  if (!column.option) return heading;
  return (
    <>
      {isFirst && <b class="tweak-group">{heading}</b>}
      <span>{nameOf(column.option)}</span>
    </>
  );
}

export function Headings({ table: { columns, rows }, run }: { table: GridTable; run: Run }): JSX.Element {
  const titles = rows.map(({ title }) => title);
  const hasBadge = titles.some((title) => title && title.base === undefined);
  return (
    <thead>
      <tr>
        <th scope="col" class="tweak-name" style={widthOf(titles, WIDEST_NAME, hasBadge ? 12 : 5)}>
          name
        </th>
        {columns.map((column, index) => {
          const cells = rows.map((row) => row.cells[column.cell]);
          return (
            <th
              key={`${column.id} ${column.option?.id}`}
              scope="col"
              class={headingClass(column, cells[0])}
              style={widthOf(cells, WIDEST_TEXT, 3)}
            >
              <Heading column={column} isFirst={columns[index - 1]?.id !== column.id} run={run} />
            </th>
          );
        })}
      </tr>
    </thead>
  );
}
