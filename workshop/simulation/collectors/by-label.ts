import { suggestion, UsageError } from "../../../dsl/source.ts";
import { labelValue } from "../../../interpreter/runtime.ts";
import type { Collector } from "./collector.ts";
import { addTotals, Tally, type Totals } from "./tally.ts";

/** The totals of the games with each value of a label. The spec is the label's id. */
export const byLabel: Collector<string, Map<string, Totals>> = {
  start({ program }, id) {
    const ids = program.game.labels.map((label) => label.id);
    const at = ids.indexOf(id);
    const label = program.game.labels[at];
    if (!label)
      throw new UsageError(
        `there is no label called \`${id}\`: ${ids.length > 0 ? suggestion(id, ids) : "declare one under `labels`"}`,
      );
    const tallies = new Map<string, Tally>();
    return {
      add(ended) {
        const value = labelValue(label, ended.state[ended.program.layout.labels.at + at]!);
        const tally = tallies.get(value) ?? new Tally(program);
        tallies.set(value, tally);
        tally.add(ended);
      },
      result: () => new Map([...tallies].map(([value, tally]) => [value, tally.result()])),
    };
  },
  merge(byValue, later) {
    for (const [value, totals] of later) {
      const known = byValue.get(value);
      if (known) addTotals(known, totals);
      else byValue.set(value, totals);
    }
  },
};
