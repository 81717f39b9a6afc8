import { inLanguage } from "../../../dsl/model.ts";
import { spaced } from "../../../dsl/source.ts";
import { type CellOption, type CellValue, type GridCell, valueText } from "../../../workshop/authoring.ts";
import { language } from "../../workspace/state.ts";

export function nameOf({ id, name }: CellOption): string {
  return inLanguage(name, language.value) || spaced(id);
}

/** A value of a cell, with names in place of ids. */
export function shownValue(value: CellValue, { type }: GridCell): string {
  const named = (id: string): string => {
    const option = "options" in type ? type.options.find((each) => each.id === id) : undefined;
    return option ? nameOf(option) : id;
  };
  return (
    valueText(Array.isArray(value) ? value.map(named) : typeof value === "string" ? named(value) : value) || "empty"
  );
}
