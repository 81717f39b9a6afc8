import type { Cursor } from "../../workshop/tweak/paste.ts";

const PAGE_ROWS = 10;

/** Left and right move the caret instead, while there is text on that side of it. */
function movesCaret({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLInputElement) || target.selectionStart === null) return false;
  const { selectionStart, selectionEnd, value } = target;
  if (selectionStart === 0 && selectionEnd === value.length) return false;
  if (key === "ArrowLeft" || key === "Home") return selectionEnd !== 0;
  return (key === "ArrowRight" || key === "End") && selectionStart < value.length;
}

/** Where a key moves the cursor, as in a spreadsheet. Undefined if it is a key for the control. */
export function cursorAfter(event: KeyboardEvent, { row, column }: Cursor, last: Cursor): Cursor | undefined {
  if (event.shiftKey || event.altKey || movesCaret(event)) return undefined;
  const isFar = event.ctrlKey || event.metaKey;
  const stride = isFar ? Infinity : 1;
  const moves = new Map([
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
