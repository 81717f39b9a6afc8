import { sum } from "d3-array";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LARGEST_NUMBER } from "../../../dsl/source.ts";
import {
  type CellValue,
  enteredValue,
  type GridCell,
  InvalidValue,
  sameValue,
  valueText,
} from "../../../workshop/authoring.ts";
import type { ControlProps } from "./control-props.ts";
import { showReport } from "./state.ts";
import { setCell } from "./writing.ts";

const LETTERS_IN_A_LINE = 40;

function linesFor(text: string): number {
  return sum(text.split("\n"), (line) => Math.max(1, Math.ceil(line.length / LETTERS_IN_A_LINE)));
}

/** Undefined if the value is no number. */
function stepped({ type }: GridCell, from: CellValue | InvalidValue, by: number): number | undefined {
  if (type.is !== "number" || from instanceof InvalidValue) return undefined;
  const now = typeof from === "number" ? from : 0;
  return Math.max(type.least ?? -LARGEST_NUMBER, Math.min(LARGEST_NUMBER, now + by));
}

/** A cell that is typed in as a spreadsheet's is: what is typed replaces what was there, unless a click or F2 has set the caret. */
export function TextCell({ cell, label, tabIndex }: ControlProps): JSX.Element {
  const input = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const [draft, setDraft] = useState<string | undefined>(undefined);
  const [hasCaret, setCaret] = useState(false);
  /** The last key was a sign, and stepped the number from `before`. */
  const signed = useRef<{ sign: string; before: CellValue } | undefined>(undefined);
  const isProse = cell.type.is === "text";
  const isEmpty = (cell.value === "none" && !isProse) || sameValue(cell.value, []);
  const text = draft ?? (isEmpty ? "" : valueText(cell.value));
  const isEditing = hasCaret || draft !== undefined;
  const isCount = cell.type.is === "number" && cell.type.least === 0;

  // So that the next thing typed never lands on the end of a value that has just been entered.
  useLayoutEffect(() => {
    if (draft === undefined && input.current === document.activeElement) input.current?.select();
  }, [draft, text]);

  const finish = (): void => {
    signed.current = undefined;
    setDraft(undefined);
    setCaret(false);
  };
  const commit = (): void => {
    finish();
    if (draft === undefined) return;
    const value = enteredValue(draft, cell);
    if (value instanceof InvalidValue) showReport({ heading: `${label} was not changed.`, problems: [value.reason] });
    else setCell(cell, value);
  };
  const step = (event: KeyboardEvent, by: number): void => {
    const value = stepped(cell, draft === undefined ? cell.value : enteredValue(draft, cell), by);
    if (value === undefined) return;
    event.preventDefault();
    finish();
    setCell(cell, value);
    if (event.key === "+" || event.key === "-") signed.current = { sign: event.key, before: cell.value };
    input.current?.select();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, altKey } = event;
    const isCommand = event.ctrlKey || event.metaKey;
    if (isCommand && key === "z" && draft !== undefined) {
      event.preventDefault();
      finish();
    }
    if (isCommand || event.isComposing) return;
    if (key === "Enter" && altKey && isProse && input.current) {
      event.preventDefault();
      const { selectionStart, selectionEnd } = input.current;
      input.current.setRangeText("\n", isEditing ? selectionStart : text.length, selectionEnd, "end");
      return setDraft(input.current.value);
    }
    // The cursor stays on a cell that has refused a value.
    if (key === "Enter" && draft !== undefined && enteredValue(draft, cell) instanceof InvalidValue) {
      event.preventDefault();
      commit();
    }
    if (key === "Escape") finish();
    if (key === "F2") {
      setCaret(true);
      input.current?.setSelectionRange(text.length, text.length);
    }
    if (altKey && (key === "ArrowUp" || key === "ArrowDown")) step(event, key === "ArrowUp" ? 1 : -1);
    // Where a number may be negative, a minus starts it.
    if (!isEditing && (key === "+" || (key === "-" && isCount))) step(event, Number(`${key}1`));
  };
  const type = (typed: string): void => {
    // A sign that a digit follows was the start of a number, and no step.
    const start = /^\d/.test(typed) ? signed.current : undefined;
    signed.current = undefined;
    if (start) setCell(cell, start.before);
    setDraft((start?.sign ?? "") + typed);
  };
  const shared = {
    ref: input,
    "data-control": true,
    "data-caret": hasCaret || undefined,
    "data-editing": isEditing || undefined,
    autocomplete: "off",
    "aria-label": label,
    "aria-invalid": cell.error !== undefined || undefined,
    tabIndex,
    value: text,
    onInput: () => type(input.current?.value ?? ""),
    onMouseDown(event: MouseEvent) {
      if (input.current === document.activeElement) {
        signed.current = undefined;
        return setCaret(true);
      }
      // The first click only picks the cell.
      event.preventDefault();
      input.current?.focus();
    },
    onFocus: () => input.current?.select(),
    onBlur: commit,
    onKeyDown,
  };
  return isProse ? (
    <textarea {...shared} class="tweak-prose" dir="auto" spellcheck={isEditing} rows={isEditing ? linesFor(text) : 1} />
  ) : (
    <input
      {...shared}
      class="tweak-text figure"
      style={{ width: `${Math.max(2, text.length) + 1}ch` }}
      inputMode={isCount ? "numeric" : undefined}
      onPaste={finish}
    />
  );
}

export function Stepper(props: ControlProps): JSX.Element {
  const { cell, label } = props;
  const button = (by: number, word: string, sign: string): JSX.Element => {
    const value = stepped(cell, cell.value, by) ?? cell.value;
    return (
      <button
        type="button"
        tabIndex={-1}
        aria-label={`${word} ${label}`}
        disabled={value === cell.value}
        onClick={() => setCell(cell, value)}
      >
        {sign}
      </button>
    );
  };
  return (
    <span class="tweak-stepper">
      {button(-1, "Lower", "−")}
      <TextCell {...props} />
      {button(1, "Raise", "+")}
    </span>
  );
}
