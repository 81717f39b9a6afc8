import type { Written } from "../../../dsl/data.ts";
import { nearest } from "../../../dsl/source.ts";
import type { GridCell, GridRow, GridTable } from "./grid.ts";
import { type Tweak, writtenFor } from "./tweaks.ts";
import { foldedText } from "./typed-values.ts";

/** A row that is to be added, with its cells by column. */
export interface NewRow {
  name: string;
  cells?: Record<string, Written>;
}

/** Whether a name that no row has is more likely one of theirs, mistyped. `Wolf 2` is no slip for `Wolf 1`. */
export function isSlip(name: string, rows: readonly GridRow[]): boolean {
  const typed = foldedText(name);
  const digitsOf = (text: string): string => text.replace(/\D/g, "");
  const names = rows.flatMap((row) => [row.id, ...row.name.values()]).map(foldedText);
  const alike = names.filter((each) => digitsOf(each) === digitsOf(typed));
  return nearest(typed, alike) !== undefined;
}

/** Stands in for a row that is not there yet, so that a paste can fill it as it does any other. */
export function blankRow({ rows: [model] }: GridTable, name: string): GridRow {
  const cells = (model?.cells ?? []).map(
    ({ type, empty, wording }, at): GridCell => ({
      id: `${name}\n${at}`,
      path: [],
      keeps: 0,
      type,
      value: empty ?? "",
      empty,
      canPatch: false,
      wording: wording && { ...wording, others: {} },
    }),
  );
  return { id: name, name: new Map(), cells };
}

/** What a blank row has come to hold. `tweaks` are by their cells' ids. */
export function filledRow({ columns }: GridTable, row: GridRow, tweaks: ReadonlyMap<string, Tweak>): NewRow {
  const cells = columns.flatMap(({ id, cell }) => {
    const tweak = tweaks.get(row.cells[cell]?.id ?? "");
    const written = tweak && writtenFor(tweak);
    return written === undefined ? [] : [[id, written] as const];
  });
  return { name: row.id, cells: Object.fromEntries(cells) };
}
