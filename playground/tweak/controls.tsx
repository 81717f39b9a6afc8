import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { LARGEST_NUMBER } from "../../dsl/limits.ts";
import { type Cell, type CellValue, isFormula, type Option, sameValue, valueText } from "../../workshop/tweak/grid.ts";
import { ticked } from "../../workshop/tweak/tweaks.ts";
import { Misfit, typedValue } from "../../workshop/tweak/typed-values.ts";
import { reveal } from "../workspace/state.ts";
import { Flyout } from "./Flyout.tsx";
import { applyTweaks, tell } from "./tweaking.ts";
import { nameOf, shownValue } from "./wording.ts";

export interface ControlProps {
  cell: Cell;
  /** The row and the column, in words. */
  label: string;
  /** 0 at the cursor, which is the table's one tab stop. */
  tabIndex: number;
}

/** Past this many, a picker lists its options only while it is at the cursor. */
const FEW_OPTIONS = 60;

export function setCell(cell: Cell, value: CellValue): void {
  if (!sameValue(value, cell.value)) applyTweaks([{ cell, value }]);
}

function TextBox({ cell, label, tabIndex, step }: ControlProps & { step?: (by: number) => void }): JSX.Element {
  const [draft, setDraft] = useState<string | undefined>(undefined);
  const text = draft ?? (cell.value === "none" || sameValue(cell.value, []) ? "" : valueText(cell.value));
  const commit = (): void => {
    if (draft === undefined) return;
    const value = typedValue(draft, cell);
    setDraft(undefined);
    if (value instanceof Misfit) tell({ heading: `${label} was not changed.`, problems: [value.reason] });
    else setCell(cell, value);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, shiftKey, ctrlKey, metaKey } = event;
    // Where a number may be negative, a minus starts it.
    const minus = cell.sort.is === "number" && cell.sort.least === 0 ? "-" : undefined;
    const by =
      key === "+" || (shiftKey && key === "ArrowUp") ? 1 : key === minus || (shiftKey && key === "ArrowDown") ? -1 : 0;
    if (key === "Enter") commit();
    if (key === "Escape") setDraft(undefined);
    if (by === 0 || !step || ctrlKey || metaKey) return;
    event.preventDefault();
    setDraft(undefined);
    step(by);
  };
  return (
    <input
      data-control
      class="tweak-text figure"
      style={{ width: `${Math.max(2, text.length) + 1}ch` }}
      inputMode={step ? "numeric" : undefined}
      autocomplete="off"
      aria-label={label}
      tabIndex={tabIndex}
      value={text}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onFocus={(event) => event.currentTarget.select()}
      onBlur={commit}
      onKeyDown={onKeyDown}
    />
  );
}

function Stepper(props: ControlProps & { least?: number }): JSX.Element {
  const { cell, label, least = -LARGEST_NUMBER } = props;
  const now = typeof cell.value === "number" ? cell.value : 0;
  const step = (by: number): void => setCell(cell, Math.max(least, Math.min(LARGEST_NUMBER, now + by)));
  return (
    <span class="tweak-stepper">
      <button
        type="button"
        tabIndex={-1}
        aria-label={`Lower ${label}`}
        disabled={now <= least}
        onClick={() => step(-1)}
      >
        −
      </button>
      <TextBox {...props} step={step} />
      <button type="button" tabIndex={-1} aria-label={`Raise ${label}`} onClick={() => step(1)}>
        +
      </button>
    </span>
  );
}

/** For a truth, or for one word of a list. */
function TickBox({ cell, label, tabIndex, option }: ControlProps & { option?: Option }): JSX.Element {
  const isOn = isTicked(cell.value, option);
  return (
    <input
      data-control
      type="checkbox"
      class="tweak-tick"
      aria-label={label}
      tabIndex={tabIndex}
      checked={isOn}
      onChange={(event) => {
        // The box follows the rules, and stays as it was if they cannot be changed.
        event.currentTarget.checked = isOn;
        setCell(cell, option ? ticked(cell, option.id, !isOn) : !isOn);
      }}
    />
  );
}

export function isTicked(value: CellValue | undefined, option: Option | undefined): boolean {
  return option ? Array.isArray(value) && value.includes(option.id) : value === true;
}

function Picker({ cell, label, tabIndex, options }: ControlProps & { options: Option[] }): JSX.Element {
  const listed =
    options.length <= FEW_OPTIONS || tabIndex === 0 ? options : options.filter(({ id }) => id === cell.value);
  return (
    <select
      data-control
      class={cell.value === "none" ? "tweak-pick tweak-none" : "tweak-pick"}
      aria-label={label}
      tabIndex={tabIndex}
      value={valueText(cell.value)}
      onChange={({ currentTarget }) => {
        const picked = currentTarget.value;
        currentTarget.value = valueText(cell.value);
        setCell(cell, picked);
      }}
    >
      {cell.empty !== undefined && <option value="none">none</option>}
      {listed.map((option) => (
        <option key={option.id} value={option.id}>
          {nameOf(option)}
        </option>
      ))}
    </select>
  );
}

function ListPicker({ cell, label, tabIndex, options }: ControlProps & { options: Option[] }): JSX.Element {
  const shown = shownValue(cell.value, cell);
  const look = sameValue(cell.value, []) ? "tweak-pick tweak-none" : "tweak-pick";
  return (
    <Flyout label={`${label}: ${shown}`} face={shown} class={look} tabIndex={tabIndex}>
      {options.map((option) => (
        <label key={option.id} class="tweak-choice">
          <TickBox cell={cell} label={nameOf(option)} tabIndex={0} option={option} />
          {nameOf(option)}
        </label>
      ))}
    </Flyout>
  );
}

/** A formula is replaced only by asking for that in so many words. */
function FormulaChip({ cell, label, tabIndex, isNarrow }: ControlProps & { isNarrow: boolean }): JSX.Element {
  const { value, result, place, overriddenBy } = cell;
  const text = shownValue(value, cell);
  const face = (
    <>
      <i aria-hidden="true">{overriddenBy ? "⊘" : "ƒ"}</i>
      {!isNarrow && <code>{text}</code>}
    </>
  );
  const what = overriddenBy ? "set elsewhere to" : "the formula";
  return (
    <Flyout label={`${label}: ${what} ${text}`} face={face} class="tweak-formula" tabIndex={tabIndex}>
      <pre>{text}</pre>
      {overriddenBy && <p class="muted">{overriddenBy} has the last word on this, so a tweak would do nothing.</p>}
      <div class="tweak-actions">
        {place && (
          <button type="button" class="button small" onClick={() => reveal(place.file, place.line, place.column)}>
            Show in the editor
          </button>
        )}
        {result !== undefined && !overriddenBy && (
          <button type="button" class="button small" onClick={() => setCell(cell, result)}>
            Replace with {shownValue(result, cell)}
          </button>
        )}
      </div>
    </Flyout>
  );
}

/** Whatever suits the cell. With an `option`, it stands for that one word of the cell's list. */
export function Control({ option, ...props }: ControlProps & { option?: Option }): JSX.Element {
  const { value, sort, overriddenBy } = props.cell;
  if (sameValue(value, { formula: "" }))
    return (
      <button
        data-control
        type="button"
        class="tweak-empty"
        aria-label={`${props.label}: empty`}
        tabIndex={props.tabIndex}
      />
    );
  if (isFormula(value) || sort.is === "formula" || overriddenBy)
    return <FormulaChip {...props} isNarrow={option !== undefined} />;
  if (option || sort.is === "truth") return <TickBox {...props} option={option} />;
  switch (sort.is) {
    case "number":
      return <Stepper {...props} least={sort.least} />;
    case "word":
      return <Picker {...props} options={sort.options} />;
    case "words":
      return <ListPicker {...props} options={sort.options} />;
    case "numbers":
      return <TextBox {...props} />;
  }
}
