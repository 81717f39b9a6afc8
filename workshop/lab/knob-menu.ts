import { load } from "../../dsl/load.ts";
import { cachedSources, type RuleTexts, spaced } from "../../dsl/source.ts";
import { settingText } from "../authoring/tweak/grid.ts";
import { allKnobs, type Knob } from "./experiments/knobs.ts";
import { suggestedTargets } from "./tune/targets.ts";

/** A value that could be varied, as a menu shows it. */
export interface KnobMenuItem {
  /** As `--vary` takes it. */
  path: string;
  group: string;
  label: string;
  /** It has a `*`, and so stands for several values. */
  isMany: boolean;
  /** What it takes if none are named, as they would be typed. Empty if that differs among several. */
  values: string;
}

function valuesText({ values }: Knob): string {
  const [first, second] = values;
  if (typeof first !== "number" || typeof second !== "number") return values.map(settingText).join(", ");
  return `${first}..${Number(values.at(-1))}${second - first > 1 ? `:${second - first}` : ""}`;
}

/** What to offer in the box for a tuning's target. */
export function targetMenu(rules: RuleTexts, players: number): string[] {
  const { game, data } = load(cachedSources(rules));
  return game ? suggestedTargets(game, data, players) : [];
}

/** Parameters, then each kind of card column by column, with an entry for the whole of a column before its cells. */
export function knobMenu(rules: RuleTexts, players: number): KnobMenuItem[] {
  const groups = new Map<string, KnobMenuItem[]>();
  for (const knob of allKnobs(rules, players).filter(({ cell }) => !cell.overriddenBy)) {
    const [section, kind = "", row = "", ...column] = knob.id.split(".");
    const isParam = section === "params";
    const what = spaced(column.join(" "));
    const group = isParam ? "Parameters" : `${spaced(kind)}: ${what}`;
    const every = { path: [section, kind, "*", ...column].join("."), label: `every ${spaced(kind)}: ${what}` };
    const items = groups.get(group) ?? (isParam ? [] : [{ ...every, group, isMany: true, values: "" }]);
    const label = `${isParam ? spaced(kind) : `${spaced(row)}: ${what}`} (now ${settingText(knob.now)})`;
    groups.set(group, items);
    items.push({ path: knob.id, group, label, isMany: false, values: valuesText(knob) });
  }
  return [...groups.values()].flat();
}
