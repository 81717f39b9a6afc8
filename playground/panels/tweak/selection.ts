import type { HTMLAttributes, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GridCursor, GridRange } from "../../../workshop/authoring.ts";
import { cursorAfter, isInText } from "./cursor-keys.ts";

export interface Selection {
  /** `from` is the cursor, which has the focus. */
  range: GridRange;
  /** Takes the cursor and the focus to a cell. */
  goTo(this: void, cursor: GridCursor): void;
  handlers: HTMLAttributes<HTMLTableElement>;
}

function placeOf(target: EventTarget | null): GridCursor | undefined {
  const cell = (target as Element).closest<HTMLElement>("[data-column], [popover]");
  const [row, column] = [cell?.parentElement?.dataset.row, cell?.dataset.column];
  return row && column ? { row: Number(row), column: Number(column) } : undefined;
}

export function isOneCell({ from, to }: GridRange): boolean {
  return from.row === to.row && from.column === to.column;
}

/** A table's cursor and selection, which keys and the pointer move as in a spreadsheet. */
export function useSelection(grid: RefObject<HTMLTableElement | null>, last: GridCursor): Selection {
  const start = { row: 0, column: 0 };
  const [wanted, setRange] = useState<GridRange>({ from: start, to: start });
  const within = ({ row, column }: GridCursor): GridCursor => ({
    row: Math.max(0, Math.min(row, last.row)),
    column: Math.min(column, last.column),
  });
  const range = { from: within(wanted.from), to: within(wanted.to) };
  const memory = useRef<{
    /** What to do once the cell has been drawn, as one in a long table may not be yet. */
    onDrawn?: () => void;
    /** Where a run of Tabs began. Enter goes on beneath it. */
    tabbedFrom?: number;
    /** After Escape, Tab leaves the table. */
    isLeaving?: boolean;
    isDragging?: boolean;
  }>({}).current;
  useLayoutEffect(() => {
    const { onDrawn } = memory;
    memory.onDrawn = undefined;
    onDrawn?.();
  });

  const cellAt = ({ row, column }: GridCursor): HTMLElement | null | undefined =>
    grid.current?.querySelector<HTMLElement>(`[data-row="${row}"] > [data-column="${column}"]`);
  const goTo = (cursor: GridCursor): void => {
    // At the table's edge the cursor stays where it is, and what was typed there is entered all the same.
    if (cellAt(cursor)?.contains(document.activeElement)) (document.activeElement as HTMLElement).blur();
    setRange({ from: cursor, to: cursor });
    memory.onDrawn = () => {
      const cell = cellAt(cursor);
      (cell?.querySelector<HTMLElement>("[data-control]") ?? cell)?.focus({ preventScroll: true });
      cell?.scrollIntoView({ block: "nearest", inline: "nearest" });
    };
  };
  const extendTo = (to: GridCursor): void => {
    setRange({ from: range.from, to });
    memory.onDrawn = () => cellAt(to)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, target } = event;
    if (event.defaultPrevented || !placeOf(target) || key === "Shift") return;
    if (key === "Escape") extendTo(range.from);
    if (key !== "Tab") memory.isLeaving = key === "Escape";
    if (key === "a" && (event.ctrlKey || event.metaKey) && !isInText(target)) {
      event.preventDefault();
      goTo({ row: 0, column: -1 });
      return setRange({ from: { row: 0, column: -1 }, to: last });
    }
    const isExtending = shiftKey && key !== "Tab" && key !== "Enter";
    if (key === "Tab" && memory.isLeaving) return;
    const next = cursorAfter(event, isExtending ? range.to : range.from, last);
    if (!next) return;
    event.preventDefault();
    if (isExtending) return extendTo(next);
    const { tabbedFrom } = memory;
    const isInRow = key === "Tab" && next.row === range.from.row;
    memory.tabbedFrom = isInRow ? (tabbedFrom ?? range.from.column) : undefined;
    goTo(key === "Enter" && !shiftKey ? { ...next, column: tabbedFrom ?? next.column } : next);
  };
  const extendsByClick = (event: MouseEvent): GridCursor | undefined =>
    event.shiftKey && grid.current?.contains(document.activeElement) && !isInText(event.target)
      ? placeOf(event.target)
      : undefined;

  const handlers: Selection["handlers"] = {
    onKeyDown,
    onFocusIn({ target, relatedTarget }) {
      const place = placeOf(target);
      if (!place || cellAt(place)?.contains(relatedTarget as Node | null)) return;
      memory.isLeaving = false;
      setRange((now) => (isOneCell({ from: now.from, to: place }) ? now : { from: place, to: place }));
    },
    onMouseDownCapture(event) {
      const [place, corner] = [placeOf(event.target), extendsByClick(event)];
      memory.tabbedFrom = undefined;
      memory.isDragging = place !== undefined && !isInText(event.target);
      if (corner) {
        event.preventDefault();
        event.stopPropagation();
        extendTo(corner);
      } else if (place && (event.target as Element).closest("input, textarea, select, button")) {
        setRange({ from: place, to: place });
      } else if (place) {
        event.preventDefault();
        goTo(place);
      }
    },
    onMouseOver({ target, buttons }) {
      const place = placeOf(target);
      memory.isDragging &&= buttons === 1 && !isInText(document.activeElement);
      if (memory.isDragging && place) extendTo(place);
    },
    onClickCapture(event) {
      const place = placeOf(event.target);
      if (extendsByClick(event)) {
        event.preventDefault();
        event.stopPropagation();
        // Safari gives a tick box or a button no focus when it is clicked.
      } else if (place && !cellAt(place)?.contains(document.activeElement)) goTo(place);
    },
  };
  return { range, goTo, handlers };
}
