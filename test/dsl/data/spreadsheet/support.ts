import { readdirSync, readFileSync } from "node:fs";
import { parseDocument } from "yaml";
import { writeDelimited } from "../../../../dsl/data/spreadsheet/delimited.ts";
import { tableRows } from "../../../../dsl/data/spreadsheet/write-table.ts";
import { entriesOf, field } from "../../../../dsl/data/yaml/data.ts";
import { load } from "../../../../dsl/load.ts";
import { filesFrom, isRuleFile } from "../../../../dsl/source/files.ts";

export const GAME_FOLDERS = ["rules", "test/fixtures/games"].flatMap((parent) =>
  readdirSync(parent, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? [`${parent}/${entry.name}`] : [],
  ),
);

export function textsIn(folder): Record<string, string> {
  return Object.fromEntries(
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter(isRuleFile)
      .map((path) => [path.replaceAll("\\", "/"), readFileSync(`${folder}/${path}`, "utf8").replaceAll("\r\n", "\n")]),
  );
}

/** The same game with every kind of card and every table moved out of its YAML, into files such as `action.csv`. */
export function inSpreadsheets(texts: Record<string, string>, delimiter: "," | ";" | "\t" = ",") {
  const { data } = load({ files: filesFrom(texts), game: "game.yaml" });
  const moved = { ...texts };
  const extension = delimiter === "\t" ? "tsv" : "csv";
  for (const path of Object.keys(texts).filter((each) => /^[^/]+\.yaml$/.test(each))) {
    const document = parseDocument(texts[path], { schema: "failsafe" });
    for (const section of ["cards", "tables"]) {
      document.delete(section);
      for (const { key, value } of path === "game.yaml" ? entriesOf(field(data, section)) : []) {
        moved[`${key.text}.${extension}`] = writeDelimited(tableRows(value), delimiter);
        document.setIn([section, key.text, "from"], `${key.text}.${extension}`);
      }
    }
    moved[path] = document.toString({ lineWidth: 0 });
  }
  return moved;
}
