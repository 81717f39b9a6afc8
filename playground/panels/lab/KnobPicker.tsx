import type { JSX } from "preact";
import { IconButton } from "../../ui/controls.tsx";
import { menuItems } from "./state.ts";

export interface VariedKnob {
  path: string;
  /** As typed. Empty for the usual ones. */
  values: string;
}

export function specsOf(choices: readonly VariedKnob[]): string[] {
  return choices.map(({ path, values }) => (values.trim() ? `${path}=${values}` : path));
}

interface Props {
  choices: readonly VariedKnob[];
  onChange: (choices: VariedKnob[]) => void;
  /** If there is no limit, a whole column can be chosen at once. */
  most?: number;
}

/** The values that a study may change, each with its range. */
export function KnobPicker({ choices, onChange, most }: Props): JSX.Element {
  const free = menuItems.value.filter(
    ({ path, isMany }) => !(isMany && most) && !choices.some((choice) => choice.path === path),
  );
  const add = (menu: HTMLSelectElement): void => {
    const item = free.find(({ path }) => path === menu.value);
    menu.value = "";
    if (item) onChange([...choices, { path: item.path, values: item.values }]);
  };
  return (
    <div class="lab-knobs">
      {choices.map(({ path, values }, at) => {
        const label = menuItems.value.find((item) => item.path === path)?.label ?? path;
        return (
          <div key={path} class="row">
            <label>
              <span>{label}</span>
              <input
                class="field small"
                value={values}
                placeholder="the usual values"
                title="Such as 1..6, 10..50:5, or 1, 2, 4"
                onInput={(event) => onChange(choices.with(at, { path, values: event.currentTarget.value }))}
              />
            </label>
            <IconButton icon="close" label={`Remove ${label}`} onClick={() => onChange(choices.toSpliced(at, 1))} />
          </div>
        );
      })}
      {choices.length < (most ?? Infinity) && (
        <select
          class="field small"
          aria-label="Add a value to vary"
          disabled={free.length === 0}
          onChange={(event) => add(event.currentTarget)}
        >
          <option value="">Add a value to vary…</option>
          {[...new Set(free.map(({ group }) => group))].map((group) => (
            <optgroup key={group} label={group}>
              {free
                .filter((item) => item.group === group)
                .map(({ path, label }) => (
                  <option key={path} value={path}>
                    {label}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
      )}
    </div>
  );
}
