import type { GridCursor } from "../../../workshop/authoring.ts";

const PAGE_ROWS = 10;

/** A cell's text is being changed, so that selecting, copying and pasting are the browser's own. */
export function isInText(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches("[data-caret], textarea[data-editing]");
}

/** Once a caret has been set in a cell, the arrows move it instead, while there is text on that side of it. */
function movesCaret({ target, key, shiftKey }: KeyboardEvent): boolean {
  const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  if (!isField || !target.hasAttribute("data-caret") || key === "Enter") return false;
  const { selectionStart, selectionEnd, value } = target;
  const hasLines = target instanceof HTMLTextAreaElement && target.rows > 1;
  if (shiftKey) return true;
  if (key === "ArrowLeft" || key === "Home" || (hasLines && key === "ArrowUp")) return selectionEnd !== 0;
  return (
    (key === "ArrowRight" || key === "End" || (hasLines && key === "ArrowDown")) && selectionStart !== value.length
  );
}

/** The next cell as one reads, or the one before. Past either end there is none. */
function alongRows({ row, column }: GridCursor, last: GridCursor, by: number): GridCursor | undefined {
  const width = last.column + 1;
  const place = row * width + (column < 0 && by < 0 ? 0 : column) + by;
  return place < 0 || place >= (last.row + 1) * width
    ? undefined
    : { row: Math.floor(place / width), column: place % width };
}

/** Where a key moves the cursor, or with Shift the far corner of the selection, as in a spreadsheet. Undefined if it is a key for the control. */
export function cursorAfter(
  event: KeyboardEvent,
  { row, column }: GridCursor,
  last: GridCursor,
): GridCursor | undefined {
  const by = event.shiftKey ? -1 : 1;
  if (event.key === "Tab") return alongRows({ row, column }, last, by);
  // On a button, Enter presses it.
  const isEntry = event.key === "Enter" && !(event.target instanceof HTMLButtonElement);
  if (event.altKey || event.isComposing || movesCaret(event)) return undefined;
  const isFar = event.ctrlKey || event.metaKey;
  const stride = isFar ? Infinity : 1;
  const moves = new Map([
    ["Enter", isEntry ? [by, 0] : []],
    ["ArrowUp", [-stride, 0]],
    ["ArrowDown", [stride, 0]],
    ["ArrowLeft", [0, -stride]],
    ["ArrowRight", [0, stride]],
    ["PageUp", [-PAGE_ROWS, 0]],
    ["PageDown", [PAGE_ROWS, 0]],
    ["Home", [isFar ? -Infinity : 0, -Infinity]],
    ["End", [isFar ? Infinity : 0, Infinity]],
  ]);
  const [down, across] = moves.get(event.key) ?? [];
  if (down === undefined || across === undefined) return undefined;
  return {
    row: Math.max(0, Math.min(last.row, row + down)),
    column: Math.max(-1, Math.min(last.column, column + across)),
  };
}
