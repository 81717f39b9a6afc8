import type { JSX } from "preact";
import { Select } from "../../ui/controls.tsx";
import { knownBots } from "./state.ts";

interface BotProps {
  label: string;
  bot: string;
  onPick: (bot: string) => void;
}

export function BotPicker({ label, bot, onPick }: BotProps): JSX.Element {
  const bots = [...new Set([...knownBots.value, bot])];
  return (
    <label>
      {label}
      <Select label={label} options={bots.map((id) => [id, id])} value={bot} onPick={onPick} />
    </label>
  );
}

interface CountProps<Count> {
  label: string;
  /** Undefined stands for the usual number, whatever that is. */
  counts: readonly Count[];
  count: Count;
  onPick: (count: Count) => void;
}

export function CountPicker<Count extends number | undefined>(props: CountProps<Count>): JSX.Element {
  const { label, counts, count, onPick } = props;
  const options = counts.map((each) => [each, each?.toLocaleString("en-US") ?? "the usual"] as const);
  return (
    <label>
      {label}
      <Select label={label} options={options} value={count} onPick={onPick} />
    </label>
  );
}
