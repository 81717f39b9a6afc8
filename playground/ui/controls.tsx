import type { ComponentChildren, JSX, SelectHTMLAttributes } from "preact";
import { Icon, type IconName } from "./Icon.tsx";

export interface ChoiceProps<Value> {
  label: string;
  options: readonly (readonly [value: Value, text: string, isDisabled?: boolean])[];
  value: Value;
  onPick(this: void, value: Value): void;
}

type SelectProps<Value> = ChoiceProps<Value> &
  Pick<SelectHTMLAttributes<HTMLSelectElement>, "class" | "title" | "disabled">;

/** A drop-down list. Its label is only for screen readers. */
export function Select<Value extends string | number | undefined>(props: SelectProps<Value>): JSX.Element {
  const { label, options, value, onPick, ...attributes } = props;
  return (
    <select
      class="field small"
      {...attributes}
      aria-label={label}
      value={value ?? ""}
      onChange={({ currentTarget }) => onPick(options[currentTarget.selectedIndex]?.[0] as Value)}
    >
      {options.map(([each, text, isDisabled]) => (
        <option key={each} value={each ?? ""} disabled={isDisabled}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** One of a few, as buttons side by side. */
export function Segmented<Value>(props: ChoiceProps<Value> & { class?: string }): JSX.Element {
  const { label, options, value, onPick } = props;
  return (
    <div class={`segmented ${props.class ?? ""}`} role="group" aria-label={label}>
      {options.map(([each, text, isDisabled]) => (
        <button
          key={each}
          type="button"
          aria-pressed={each === value}
          disabled={isDisabled}
          onClick={() => onPick(each)}
        >
          {text}
        </button>
      ))}
    </div>
  );
}

interface CheckboxProps {
  isOn: boolean;
  onChange(this: void, isOn: boolean): void;
  disabled?: boolean;
  title?: string;
  children: ComponentChildren;
}

export function Checkbox({ isOn, onChange, disabled, title, children }: CheckboxProps): JSX.Element {
  return (
    <label class={disabled ? "muted" : undefined} title={title}>
      <input type="checkbox" checked={isOn} disabled={disabled} onChange={() => onChange(!isOn)} />
      {children}
    </label>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, ...attributes }: IconButtonProps): JSX.Element {
  return (
    <button type="button" class="button quiet icon small" aria-label={label} title={label} {...attributes}>
      <Icon name={icon} />
    </button>
  );
}
