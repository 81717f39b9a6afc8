import type { JSX } from "preact";
import { knownBots } from "./measuring.ts";

interface BotProps {
  label: string;
  bot: string;
  onPick: (bot: string) => void;
}

export function BotPicker({ label, bot, onPick }: BotProps): JSX.Element {
  return (
    <label>
      {label}
      <select class="field small" value={bot} onChange={(event) => onPick(event.currentTarget.value)}>
        {[...new Set([...knownBots.value, bot])].map((id) => (
          <option key={id}>{id}</option>
        ))}
      </select>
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
  return (
    <label>
      {label}
      <select
        class="field small"
        value={count ?? ""}
        onChange={(event) => onPick(counts[event.currentTarget.selectedIndex] as Count)}
      >
        {counts.map((each) => (
          <option key={each} value={each ?? ""}>
            {each?.toLocaleString("en-US") ?? "the usual"}
          </option>
        ))}
      </select>
    </label>
  );
}
