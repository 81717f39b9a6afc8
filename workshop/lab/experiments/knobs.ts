import { analyse } from "../../../dsl/load.ts";
import { cachedSources, counted, type RuleTexts, suggestion, UsageError } from "../../../dsl/source.ts";
import { type CellValue, type GridCell, isFormula, sameValue } from "../../authoring/tweak/grid.ts";
import { readGrid } from "../../authoring/tweak/read-grid.ts";
import { type Tweak, ticked, withTweaks } from "../../authoring/tweak/tweaks.ts";
import { InvalidValue, typedTick, typedValue } from "../../authoring/tweak/typed-values.ts";

/** One value that a sweep or a tuning may change. */
export interface Knob {
  /** As `--set` names it. One word of a list, such as an ability, is the list's path and then the word. */
  id: string;
  cell: GridCell;
  word?: string;
  /** What it is now, or what its formula comes to. */
  now: CellValue;
  values: CellValue[];
}

export const MOST_VALUES = 1000;
const USUAL_STEPS = 8;
const RANGE = /^(-?\d+)\s*(?:\.\.|to)\s*(-?\d+)(?:\s*(?::|by|step)\s*(\d+))?$/;

/** Reads `4`, `1,2,5`, `1..6` or `10..50:5`. Anything else in the list is left as it is. */
export function expanded(text: string): string[] {
  const items: string[] = [];
  for (const item of text.split(",").map((each) => each.trim())) {
    const [, from, to, by = "1"] = RANGE.exec(item) ?? [];
    const [low, step] = [Number(from), Number(by)];
    const size = from === undefined ? 1 : Math.floor((Number(to) - low) / step) + 1;
    if (step === 0 || size < 1)
      throw new UsageError(`\`${item}\` holds no value: write a range like 1..6, or 10..50:5`);
    if (!(items.length + size <= MOST_VALUES))
      throw new UsageError(
        `\`${text}\` is more than ${counted(MOST_VALUES, "value")}: take larger steps, as in 10..50:5`,
      );
    items.push(...(from === undefined ? [item] : Array.from({ length: size }, (_, at) => String(low + at * step))));
  }
  return [...new Set(items)];
}

/** From about half of a number to about twice it. */
function around(now: number, least = Math.min(0, 2 * now)): number[] {
  const [low, high] = [Math.min(now - 2, now / 2, now * 2), Math.max(now + 2, now / 2, now * 2)];
  const step = Math.ceil((high - low) / USUAL_STEPS);
  const values = Array.from({ length: 2 * USUAL_STEPS + 1 }, (_, at) => now + (at - USUAL_STEPS) * step);
  return values.filter((value) => value >= Math.max(least, low) && value <= high);
}

function knobsOfCell(cell: GridCell): Knob[] {
  const { id, type } = cell;
  const now = cell.result ?? cell.value;
  const both = [false, true];
  switch (type.is) {
    case "number":
      return [{ id, cell, now, values: typeof now === "number" ? around(now, type.least) : [] }];
    case "truth":
      return [{ id, cell, now, values: both }];
    case "word":
      return [{ id, cell, now, values: type.options.map((option) => option.id) }];
    case "words": {
      const list = cell.value;
      if (!Array.isArray(list)) return [];
      return type.options.map(({ id: word }) => ({
        id: `${id}.${word}`,
        cell,
        word,
        now: list.includes(word),
        values: both,
      }));
    }
    case "numbers":
    case "text":
    case "formula":
      return [];
  }
}

/** Every value that can be changed, each with the values that it takes if none are named. */
export function allKnobs(rules: RuleTexts, players: number): Knob[] {
  const sources = cachedSources(rules);
  const loaded = analyse(sources);
  const tables = loaded.game ? readGrid({ sources, loaded, base: loaded, players, language: "en" }) : [];
  return tables.flatMap(({ rows }) => rows.flatMap(({ cells }) => cells.flatMap(knobsOfCell)));
}

function valueFor(knob: Knob, text: string): CellValue {
  const isSwitch = knob.word !== undefined || knob.cell.type.is === "truth";
  const value = isSwitch
    ? /^(?:on|off)$/i.test(text)
      ? /^on$/i.test(text)
      : typedTick(text)
    : typedValue(text, knob.cell);
  if (text === "" || value instanceof InvalidValue)
    throw new UsageError(`for \`${knob.id}\`, ${value instanceof InvalidValue ? value.reason : "it needs a value"}`);
  return value;
}

function matching(path: string, all: readonly Knob[]): Knob[] {
  const steps = path.split(".");
  const found = all.filter(({ id, word }) => {
    const own = id.split(".");
    const isWhole = own.length === steps.length || (word !== undefined && own.length === steps.length + 1);
    return isWhole && steps.every((step, at) => step === "*" || step === own[at]);
  });
  if (found.length > 0) return found;
  const ids = all.map(({ id }) => id);
  const example = ids[0] === undefined ? "this game has no parameter or card" : `write a path such as \`${ids[0]}\``;
  throw new UsageError(`there is no value called \`${path}\` to vary: ${suggestion(path, ids, example)}`);
}

/** Reads `PATH` or `PATH=VALUES`, where `*` stands for any name. A later one has the last word on a value. */
export function knobsNamed(specs: readonly string[], all: readonly Knob[]): Knob[] {
  const knobs = new Map<string, Knob>();
  for (const spec of specs) {
    const [path = "", ...rest] = spec.split("=");
    const texts = rest.length > 0 ? expanded(rest.join("=")) : undefined;
    for (const knob of matching(path.trim(), all)) {
      const values = texts ? [...new Set(texts.map((text) => valueFor(knob, text)))] : knob.values;
      if (knob.cell.overriddenBy)
        throw new UsageError(`\`${knob.id}\` cannot be varied, since ${knob.cell.overriddenBy} sets it`);
      if (values.length === 0) throw new UsageError(`say which values \`${knob.id}\` may take, as in ${knob.id}=1..6`);
      knobs.set(knob.id, { ...knob, values });
    }
  }
  return [...knobs.values()];
}

export interface KnobSetting {
  knob: Knob;
  value: CellValue;
}

/** A variant's text with these settings in it. */
export function withSettings(text: string, settings: readonly KnobSetting[]): string {
  const tweaks = new Map<string, Tweak>();
  for (const { knob, value } of settings) {
    const { cell, word } = knob;
    const sofar = { ...cell, value: tweaks.get(cell.id)?.value ?? cell.value };
    tweaks.set(cell.id, { cell, value: word === undefined ? value : ticked(sofar, word, value === true) });
  }
  return withTweaks(text, [...tweaks.values()]);
}

const TRIED = "(values tried).yaml";

export function rulesWith(rules: RuleTexts, settings: readonly KnobSetting[]): RuleTexts {
  if (settings.every(({ knob, value }) => !isFormula(knob.cell.value) && sameValue(knob.now, value))) return rules;
  const texts = { ...rules.texts, [TRIED]: withSettings("name: Values tried\n", settings) };
  return { ...rules, texts, variants: [...rules.variants, TRIED] };
}
