import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { writeDelimited } from "../../../dsl/data.ts";
import {
  changeFor,
  clearing,
  copiedCells,
  type GridRange,
  type GridTable,
  placePasteOver,
} from "../../../workshop/authoring.ts";
import { isInText } from "./cursor-keys.ts";
import { showReport } from "./state.ts";
import { runCommand, setCells } from "./writing.ts";

function paste(table: GridTable, text: string, range: GridRange, mayAdd: boolean): void {
  const { tweaks, added, problems } = placePasteOver(table, text, range, mayAdd);
  if (problems.length > 0) showReport({ heading: "Nothing was pasted.", problems });
  else if (added) void runCommand(table.id, { is: "paste rows", rows: added, changes: tweaks.map(changeFor) });
  else if (tweaks.length > 0) setCells(tweaks, "The paste");
  else showReport({ heading: "The paste is the same as what is there." });
}

/** Copies, cuts and pastes the selection. A browser sends these to the page, not to the tick box or picker that has the focus. */
export function useClipboard(
  grid: RefObject<HTMLTableElement | null>,
  table: GridTable,
  range: GridRange,
  mayAdd: boolean,
): void {
  useLayoutEffect(() => {
    const handle = (event: ClipboardEvent): void => {
      const { type, clipboardData } = event;
      const { activeElement } = document;
      if (!grid.current?.tBodies[0]?.contains(activeElement) || isInText(activeElement)) return;
      event.preventDefault();
      const text = type === "paste" && clipboardData?.getData("text/plain");
      if (text) paste(table, text, range, mayAdd);
      if (type !== "paste") clipboardData?.setData("text/plain", writeDelimited(copiedCells(table, range), "\t"));
      if (type === "cut") setCells(clearing(table, range), "Cutting");
    };
    const listening = new AbortController();
    for (const type of ["copy", "cut", "paste"] as const) document.addEventListener(type, handle, listening);
    return () => listening.abort();
  });
}
