import { tickOf } from "../../../dsl/data.ts";
import { LARGEST_NUMBER, suggestion } from "../../../dsl/source.ts";
import type { CellOption, CellValue, GridCell } from "./grid.ts";

const NEEDS_NUMBER = "it needs a number: write 0 for none";

/** Why a text cannot go into a cell. */
export class InvalidValue {
  constructor(readonly reason: string) {}
}

/** People write `Special cure` for `special_cure`. */
export function foldedText(text: string): string {
  return text
    .normalize("NFC")
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, "_");
}

/** Finds options by id, or else by their name in any language. */
export function finderOf<Named extends CellOption>(options: readonly Named[]): (text: string) => Named | undefined {
  const names = options.flatMap((option) =>
    [...option.name.values()].map((name) => [foldedText(name), option] as const),
  );
  const loosely = new Map([...names.reverse(), ...options.map((option) => [foldedText(option.id), option] as const)]);
  const exactly = new Map(options.map((option) => [option.id, option]));
  return (text) => exactly.get(text.trim()) ?? loosely.get(foldedText(text));
}

export function unknownOption(text: string, options: readonly CellOption[]): string {
  const ids = options.map(({ id }) => id);
  return `there is no \`${text}\`: ${suggestion(foldedText(text), ids)}`;
}

function wholeNumber(text: string, least = -LARGEST_NUMBER): number | InvalidValue {
  // `2.00` is how a spreadsheet may show 2, but `2.000` may be two thousand.
  const numeral = text.replace("−", "-").replace(/[.,]00?$/, "");
  if (!/^[+-]?\d+$/.test(numeral)) return new InvalidValue(`\`${text}\` is not a whole number`);
  if (Number(numeral) < least) return new InvalidValue(`${text} is too small: the least is ${least}`);
  return Number(numeral) > LARGEST_NUMBER ? new InvalidValue(`${text} is too large`) : Number(numeral) + 0;
}

export function typedTick(text: string): boolean | InvalidValue {
  return tickOf(text) ?? new InvalidValue(`\`${text}\` is not a tick: write x, yes or 1, or leave it empty`);
}

function wordFrom(options: readonly CellOption[]): (text: string) => string | InvalidValue {
  const find = finderOf(options);
  return (text) => find(text)?.id ?? new InvalidValue(unknownOption(text, options));
}

function listFrom(
  text: string,
  gaps: RegExp,
  item: (text: string) => string | number | InvalidValue,
): string[] | InvalidValue {
  const parts = text.replace(/^\[(.*)\]$/s, "$1").split(gaps);
  const items = parts.flatMap((part) => (part.trim() === "" ? [] : [item(part.trim())]));
  return items.find((each) => each instanceof InvalidValue) ?? (items as (string | number)[]).map(String);
}

/** An empty count is 1 in a game's table, and 0 to whoever cleared it. So it stands only where it changes nothing. */
function blankValue({ type, empty, value }: GridCell): CellValue | InvalidValue {
  if (type.is === "number" && type.least === 0 && empty !== 0 && value !== empty) return new InvalidValue(NEEDS_NUMBER);
  return empty ?? (type.is === "words" || type.is === "numbers" ? [] : new InvalidValue("it needs a value"));
}

/** What a text that was pasted into a cell means. An empty one means what it does in the game's own table. */
export function typedValue(typed: string, cell: GridCell): CellValue | InvalidValue {
  const { type } = cell;
  const text = typed.trim();
  const isNone = /^(?:none|-|–|—)$/i.test(text);
  if (type.is === "truth") return typedTick(text);
  if (text === "") return blankValue(cell);
  switch (type.is) {
    case "number":
      return isNone && type.isOptional ? "none" : wholeNumber(text, type.least);
    case "word":
      return isNone ? "none" : wordFrom(type.options)(text);
    case "words":
      return isNone ? [] : listFrom(text, /[,;|\n]/, wordFrom(type.options));
    case "numbers":
      return isNone ? [] : listFrom(text, /[,;|\s]/, wholeNumber);
    case "text":
      return text;
    case "formula":
      return new InvalidValue("this column holds formulas, which are changed in the editor");
  }
}

/** What a text that was typed into a cell means. Clearing a cell empties it, and never puts its column's default there. */
export function enteredValue(typed: string, cell: GridCell): CellValue | InvalidValue {
  const { type } = cell;
  if (typed.trim() !== "") return typedValue(typed, cell);
  if (type.is === "text") return cell.empty === undefined ? new InvalidValue("it needs a name") : "";
  return type.is === "number" && !type.isOptional ? new InvalidValue(NEEDS_NUMBER) : typedValue("none", cell);
}
