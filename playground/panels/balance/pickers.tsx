import type { JSX } from "preact";
import { PANEL } from "../../../workshop/simulation.ts";
import { type ChoiceProps, Select } from "../../ui/controls.tsx";
import { knownBots } from "./state.ts";

type Props<Value> = Omit<ChoiceProps<Value>, "options">;

export function BotPicker({ offersPanel, ...props }: Props<string> & { offersPanel?: boolean }): JSX.Element {
  const bots = [...new Set([...(offersPanel ? [PANEL, `${PANEL}:10`] : []), ...knownBots.value, props.value])];
  return (
    <label>
      {props.label}
      <Select {...props} options={bots.map((id) => [id, id])} />
    </label>
  );
}

/** Among `counts`, undefined stands for the usual number, whatever that is. */
export function CountPicker<Count extends number | undefined>({
  counts,
  ...props
}: Props<Count> & { counts: Count[] }): JSX.Element {
  return (
    <label>
      {props.label}
      <Select {...props} options={counts.map((each) => [each, each?.toLocaleString("en-US") ?? "the usual"])} />
    </label>
  );
}
