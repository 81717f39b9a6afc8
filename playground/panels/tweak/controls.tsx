import type { JSX } from "preact";
import { idFromName } from "../../../dsl/data.ts";
import { spaced } from "../../../dsl/source.ts";
import {
  type CellOption,
  type CellValue,
  type GridCell,
  isFormula,
  sameValue,
  ticked,
  valueText,
} from "../../../workshop/authoring.ts";
import { Popover } from "../../ui/Popover.tsx";
import { ask } from "../../ui/questions.ts";
import { reveal } from "../../workspace/state.ts";
import { type ControlProps } from "./control-props.ts";
import { Stepper, TextCell } from "./TextCell.tsx";
import { nameOf, shownValue } from "./wording.ts";
import { setCell } from "./writing.ts";

/** Past this many, a picker lists its options only while it is at the cursor. */
const FEW_OPTIONS = 60;
/** No id has a space in it. */
const ANOTHER = "another word";

/** For a truth, or for one word of a list. */
function TickBox({ cell, label, tabIndex, option }: ControlProps & { option?: CellOption }): JSX.Element {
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

export function isTicked(value: CellValue | undefined, option: CellOption | undefined): boolean {
  return option ? Array.isArray(value) && value.includes(option.id) : value === true;
}

async function askForWord(cell: GridCell, label: string): Promise<void> {
  const faultOf = (text: string): string | undefined =>
    /^\p{L}/u.test(text) ? undefined : "a word starts with a letter";
  const word = await ask({ title: label, yes: "Use it", field: { label: "Word", start: "", faultOf } });
  if (word !== undefined) setCell(cell, idFromName(word));
}

function Picker({ cell, label, tabIndex, options }: ControlProps & { options: CellOption[] }): JSX.Element {
  const listed =
    options.length <= FEW_OPTIONS || tabIndex === 0 ? options : options.filter(({ id }) => id === cell.value);
  const isKnown = cell.value === "none" || listed.some(({ id }) => id === cell.value);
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
        if (picked === ANOTHER) void askForWord(cell, label);
        else setCell(cell, picked);
      }}
    >
      {cell.empty !== undefined && <option value="none">none</option>}
      {listed.map((option) => (
        <option key={option.id} value={option.id}>
          {nameOf(option)}
        </option>
      ))}
      {!isKnown && <option value={valueText(cell.value)}>{spaced(valueText(cell.value))}</option>}
      {cell.type.is === "word" && cell.type.isOpen && <option value={ANOTHER}>Another word…</option>}
    </select>
  );
}

function ListPicker({ cell, label, tabIndex, options }: ControlProps & { options: CellOption[] }): JSX.Element {
  const shown = shownValue(cell.value, cell);
  const className = sameValue(cell.value, []) ? "tweak-pick tweak-none" : "tweak-pick";
  return (
    <Popover
      kind="dialog"
      align="left"
      label={`${label}: ${shown}`}
      face={shown}
      button={{ class: className, tabIndex, "data-control": true }}
    >
      {options.map((option) => (
        <label key={option.id} class="tweak-choice hstack">
          <TickBox cell={cell} label={nameOf(option)} tabIndex={0} option={option} />
          {nameOf(option)}
        </label>
      ))}
    </Popover>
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
    <Popover
      kind="dialog"
      align="left"
      label={`${label}: ${what} ${text}`}
      face={face}
      button={{ class: "tweak-formula", tabIndex, "data-control": true }}
    >
      <pre class="tweak-source">{text}</pre>
      {overriddenBy && <p class="muted">{overriddenBy} has the last word on this, so a tweak would do nothing.</p>}
      <div class="tweak-actions hstack">
        {place && (
          <button type="button" class="button small" onClick={() => reveal(place)}>
            Show in the editor
          </button>
        )}
        {result !== undefined && !overriddenBy && (
          <button type="button" class="button small" onClick={() => setCell(cell, result)}>
            Replace with {shownValue(result, cell)}
          </button>
        )}
      </div>
    </Popover>
  );
}

/** Whatever suits the cell. With an `option`, it stands for that one word of the cell's list. */
export function Control({ option, ...props }: ControlProps & { option?: CellOption }): JSX.Element {
  const { value, type, overriddenBy } = props.cell;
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
  if (isFormula(value) || type.is === "formula" || overriddenBy)
    return <FormulaChip {...props} isNarrow={option !== undefined} />;
  if (option || type.is === "truth") return <TickBox {...props} option={option} />;
  switch (type.is) {
    case "number":
      return <Stepper {...props} />;
    case "word":
      return <Picker {...props} options={type.options} />;
    case "words":
      return <ListPicker {...props} options={type.options} />;
    case "numbers":
    case "text":
      return <TextCell {...props} />;
  }
}
