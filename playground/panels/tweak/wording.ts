import { inLanguage } from "../../../dsl/model.ts";
import { capitalised, spaced } from "../../../dsl/source.ts";
import {
  type CellOption,
  type CellValue,
  type GridCell,
  type GridColumn,
  type GridRow,
  type GridTable,
  valueText,
} from "../../../workshop/authoring.ts";
import { language } from "../../workspace/state.ts";

export function nameOf({ id, name }: CellOption): string {
  return inLanguage(name, language.value) || spaced(id);
}

export function rowTitle(row: GridRow): string {
  return capitalised(row.title ? valueText(row.title.value) : nameOf(row));
}

export function headingOf({ id, label }: GridColumn): string {
  return label && id !== "count" ? label : spaced(id);
}

export function rowNoun({ section }: GridTable): string {
  return section === "cards" ? "card" : "row";
}

export function titleOf({ section, id }: GridTable): string {
  if (section === "params") return "Parameters";
  return capitalised(section === "cards" ? `${spaced(id).replace(/(?:^| )cards?$/, "")} cards`.trim() : spaced(id));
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
