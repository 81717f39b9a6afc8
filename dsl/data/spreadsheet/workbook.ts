import { isValidFormat } from "numfmt";
import { beside, fileName } from "../../source/files.ts";
import { LIMITS } from "../../source/limits.ts";
import { cleanText } from "../../source/spans.ts";
import { workbookBytes } from "../../source/workbook-text.ts";
import type { Cell } from "./delimited.ts";
import { RESAVE_WORKBOOK, WorkbookFault, WorkbookParts } from "./workbook-parts.ts";
import { RichText, type SharedParts, SheetReader } from "./workbook-sheet.ts";

export interface WorkbookSheet {
  name: string;
  isHidden: boolean;
  /** Its rows that are not empty. Only a sheet that is asked for is unpacked. */
  read(): { text: string; rows: Cell[][] } | WorkbookFault;
}

/** The formats that a workbook names by number alone. The dates among them follow the reader's country, so ours are ISO's. */
const BUILT_IN_FORMATS = new Map(
  Object.entries({
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    14: "yyyy-mm-dd",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: "yyyy-mm-dd h:mm",
    45: "mm:ss",
    46: "[h]:mm:ss",
    56: "m-d",
  }),
);

function attempt<Result>(read: () => Result): Result | WorkbookFault {
  try {
    return read();
  } catch (error) {
    if (error instanceof WorkbookFault) return error;
    throw error;
  }
}

/** The paths that a part refers to, by the id of each reference and by the last word of its type. */
function linksOf(parts: WorkbookParts, path: string): Map<string, string> {
  const links = new Map<string, string>();
  parts.read(beside(path, `_rels/${fileName(path)}.rels`), {
    open: (_, attribute) => {
      const target = attribute("Target") ?? "";
      for (const key of [attribute("Id"), fileName(attribute("Type") ?? "")])
        if (key) links.set(key, beside(target.startsWith("/") ? "" : path, target));
    },
  });
  return links;
}

function stringsIn(parts: WorkbookParts, path = ""): string[] {
  const [strings, rich] = [[] as string[], new RichText()];
  parts.read(path, {
    open: (name) => rich.toggle(name, true),
    text: (text) => rich.add(text),
    close: (name) => (name === "si" ? strings.push(rich.take()) : rich.toggle(name, false)),
  });
  return strings;
}

function formatsIn(parts: WorkbookParts, path = ""): string[] {
  const [codes, formats] = [new Map(BUILT_IN_FORMATS), [] as string[]];
  let isOfCells = false;
  parts.read(path, {
    open: (name, attribute) => {
      const code = name === "numFmt" ? attribute("formatCode") : undefined;
      if (code && isValidFormat(code)) codes.set(attribute("numFmtId") ?? "", code);
      if (name === "xf" && isOfCells) formats.push(codes.get(attribute("numFmtId") ?? "") ?? "General");
      isOfCells ||= name === "cellXfs";
    },
    close: (name) => (isOfCells &&= name !== "cellXfs"),
  });
  return formats;
}

function whyNoWorkbook(bytes: Uint8Array): WorkbookFault {
  const start = new TextDecoder().decode(bytes.subarray(0, 32));
  if (start.startsWith("version https://git-lfs"))
    return new WorkbookFault("this file only stands for a workbook in Git LFS", "fetch it with `git lfs pull`");
  return bytes[0] === 0xd0 && bytes[1] === 0xcf
    ? new WorkbookFault("this workbook has a password, or is in the old XLS format", RESAVE_WORKBOOK)
    : new WorkbookFault("this file is not an XLSX workbook, whatever its name says", RESAVE_WORKBOOK);
}

function sheetsIn(text: string): WorkbookSheet[] {
  if (text.length > (4 * LIMITS.workbookBytes) / 3 + 4)
    throw new WorkbookFault(
      `this workbook is larger than ${LIMITS.workbookBytes / 1_000_000} MB`,
      "take the pictures out of it, or save the cards' sheet as CSV",
    );
  const bytes = workbookBytes(text);
  const parts = new WorkbookParts(bytes);
  const main = linksOf(parts, "").get("officeDocument") ?? "xl/workbook.xml";
  const links = linksOf(parts, main);
  const shared: SharedParts = {
    strings: stringsIn(parts, links.get("sharedStrings")),
    formats: formatsIn(parts, links.get("styles")),
    isFrom1904: false,
  };
  const cellsAt = (path: string): ReturnType<SheetReader["finish"]> => {
    const reader = new SheetReader(shared);
    if (!parts.read(path, reader)) throw new WorkbookFault("this workbook is damaged", RESAVE_WORKBOOK);
    return reader.finish();
  };
  const sheets: WorkbookSheet[] = [];
  parts.read(main, {
    open: (name, attribute) => {
      if (name === "workbookPr") shared.isFrom1904 ||= /^(?:1|true)$/.test(attribute("date1904") ?? "");
      if (name !== "sheet") return;
      const path = links.get(attribute("id") ?? "") ?? "";
      let cells: ReturnType<WorkbookSheet["read"]> | undefined;
      sheets.push({
        name: cleanText(attribute("name") ?? "").trim(),
        isHidden: (attribute("state") ?? "visible") !== "visible",
        read: () => (cells ??= attempt(() => cellsAt(path))),
      });
    },
  });
  if (sheets.length === 0) throw whyNoWorkbook(bytes);
  return sheets;
}

let latest: { text: string; sheets: WorkbookSheet[] | WorkbookFault } | undefined;

/** The sheets of a workbook as `Files.read` gives it. The last one is kept, since a game names it for each of its sheets. */
export function workbookSheets(text: string): WorkbookSheet[] | WorkbookFault {
  if (latest?.text !== text) latest = { text, sheets: attempt(() => sheetsIn(text)) };
  return latest.sheets;
}
