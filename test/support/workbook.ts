import { strToU8, zipSync } from "fflate";
import { columnLetters } from "../../dsl/source.ts";

/** A string is shared, as Excel saves it. An object gives the rest of a `<c>` element, or a number in a format. */
type Cell = string | number | boolean | undefined | { xml: string } | { number: number; format: string | number };
type Sheet = Cell[][] | { rows: Cell[][]; isHidden?: boolean; merged?: string[] };

const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

function escaped(text: string) {
  return text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function links(targets: [type: string, target: string][]) {
  const each = targets.map(
    ([type, target], at) => `<Relationship Id="rId${at}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships>${each.join("")}</Relationships>`;
}

/** An XLSX file, as ECMA-376 lays one out. `parts` are put in as they are, in place of any of the same path. */
export function workbook(sheets: Record<string, Sheet>, parts: Record<string, string | Uint8Array> = {}) {
  const [strings, formats] = [[] as string[], [0] as (string | number)[]];
  const cellXml = (cell: Cell) => {
    if (typeof cell === "string")
      return ` t="s"><v>${strings.push(`<si><t xml:space="preserve">${escaped(cell)}</t></si>`) - 1}</v>`;
    if (typeof cell === "boolean") return ` t="b"><v>${Number(cell)}</v>`;
    if (typeof cell !== "object") return cell === undefined ? ">" : `><v>${cell}</v>`;
    return "xml" in cell ? cell.xml : ` s="${formats.push(cell.format) - 1}"><v>${cell.number}</v>`;
  };
  const all = Object.entries(sheets).map(([name, sheet]) => ({
    name,
    ...(Array.isArray(sheet) ? { rows: sheet } : sheet),
  }));
  const sheetParts = all.map(({ rows, merged = [] }, at) => {
    const data = rows.map(
      (cells, row) =>
        `<row r="${row + 1}">${cells.map((cell, column) => `<c r="${columnLetters(column + 1)}${row + 1}"${cellXml(cell)}</c>`).join("")}</row>`,
    );
    const merges = merged.map((range) => `<mergeCell ref="${range}"/>`).join("");
    return [
      `xl/worksheets/sheet${at}.xml`,
      `<worksheet><sheetData>${data.join("")}</sheetData><mergeCells>${merges}</mergeCells></worksheet>`,
    ];
  });
  const tabs = all.map(
    ({ name, isHidden }, at) =>
      `<sheet name="${escaped(name)}" ${isHidden ? 'state="hidden"' : ""} r:id="rId${at + 2}"/>`,
  );
  const codes = formats.map((code, at) =>
    typeof code === "string" ? `<numFmt numFmtId="${200 + at}" formatCode="${escaped(code)}"/>` : "",
  );
  const styles = formats.map((code, at) => `<xf numFmtId="${typeof code === "string" ? 200 + at : code}"/>`);
  const files: Record<string, string | Uint8Array> = {
    "_rels/.rels": links([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook xmlns:r="${RELATIONS}"><sheets>${tabs.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": links([
      ["sharedStrings", "sharedStrings.xml"],
      ["styles", "/xl/styles.xml"],
      ...all.map((_, at): [string, string] => ["worksheet", `worksheets/sheet${at}.xml`]),
    ]),
    "xl/sharedStrings.xml": `<sst>${strings.join("")}</sst>`,
    "xl/styles.xml": `<styleSheet><numFmts>${codes.join("")}</numFmts><cellXfs>${styles.join("")}</cellXfs></styleSheet>`,
    ...Object.fromEntries(sheetParts),
    ...parts,
  };
  return zipSync(
    Object.fromEntries(
      Object.entries(files).map(([path, part]) => [path, typeof part === "string" ? strToU8(part) : part]),
    ),
    { level: 1 },
  );
}
