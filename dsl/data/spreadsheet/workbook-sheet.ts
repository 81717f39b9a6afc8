import { format, isDateFormat, isPercentFormat } from "numfmt";
import { LIMITS } from "../../source/limits.ts";
import { cleanText } from "../../source/spans.ts";
import { type Cell, TOO_LARGE } from "./delimited.ts";
import { WorkbookFault, type XmlVisitor } from "./workbook-parts.ts";

/** What a workbook's sheets have in common. */
export interface SharedParts {
  strings: string[];
  /** The number format of each style. */
  formats: string[];
  /** Its days are counted from 1904, as on old Macs. */
  isFrom1904: boolean;
}

type Content = Pick<Cell, "text" | "number" | "isUnworked" | "isMerged">;

const DAYS_TO_1904 = 1462;
const TOO_LONG = `this sheet is longer than ${LIMITS.fileLength.toLocaleString("en-US")} characters`;

/** Gathers the words of a string, which may be in runs of several styles, less the readings that Japanese has beside them. */
export class RichText {
  private text = "";
  private isInText = false;
  private isInReading = false;

  toggle(element: string, isOpen: boolean): void {
    if (element === "t") this.isInText = isOpen;
    else if (element === "rPh") this.isInReading = isOpen;
  }

  add(text: string): void {
    if (this.isInText && !this.isInReading) this.text += text;
  }

  take(): string {
    const { text } = this;
    this.text = "";
    return unescaped(text);
  }
}

function unescaped(text: string): string {
  return cleanText(
    text.replace(/_x([\dA-F]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16))),
  );
}

function numberShown(raw: number, pattern: string, { isFrom1904 }: SharedParts): Content {
  // A spreadsheet works to fifteen digits, and saves seventeen.
  const number = Number(raw.toPrecision(15));
  if (pattern === "General" && Number.isSafeInteger(number)) return { text: String(number) };
  const isDate = isDateFormat(pattern);
  const text = cleanText(format(pattern, number + (isDate && isFrom1904 ? DAYS_TO_1904 : 0), { throws: false })).trim();
  return isDate || isPercentFormat(pattern) ? { text } : { text, number: String(number) };
}

/** `B7` is row 7 and column 2. */
function placeOf(reference: string): { row: number; column: number } {
  const [, letters = "", digits = ""] = /^([A-Z]{0,3})(\d{0,7})/.exec(reference) ?? [];
  const column = Array.from(letters).reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
  return { row: Number(digits), column };
}

/** Reads a sheet's XML into the cells that are filled, as the spreadsheet shows them. */
export class SheetReader implements XmlVisitor {
  /** By row, then by column from 0. */
  private readonly filled = new Map<number, (Content | undefined)[]>();
  private readonly inline = new RichText();
  private row = 0;
  private column = 0;
  private size = 0;
  private element = "";
  private cell = { type: "n", style: 0, value: "", formula: "" };

  constructor(private readonly shared: SharedParts) {}

  readonly open: NonNullable<XmlVisitor["open"]> = (name, attribute) => {
    this.element = name;
    this.inline.toggle(name, true);
    if (name === "row") [this.row, this.column] = [Number(attribute("r") ?? this.row + 1), 0];
    else if (name === "mergeCell") this.fillDown(attribute("ref") ?? "");
    else if (name === "c") {
      this.column = placeOf(attribute("r") ?? "").column || this.column + 1;
      this.cell = { type: attribute("t") ?? "n", style: Number(attribute("s") ?? 0), value: "", formula: "" };
    }
  };

  readonly text = (text: string): void => {
    if (this.element === "v") this.cell.value += text;
    else if (this.element === "f") this.cell.formula += text;
    else this.inline.add(text);
  };

  readonly close = (name: string): void => {
    this.element = "";
    this.inline.toggle(name, false);
    if (name === "c") this.put(this.row, this.column, this.content());
  };

  private content(): Content {
    const { type, style, value, formula } = this.cell;
    if (type === "inlineStr") return { text: this.inline.take() };
    if (type === "str" || type === "e" || type === "d") return { text: unescaped(value) };
    if (value === "") return formula === "" ? { text: "" } : { text: `=${formula}`, isUnworked: true };
    if (type === "s") return { text: this.shared.strings[Number(value)] ?? "" };
    if (type === "b") return { text: value === "0" ? "FALSE" : "TRUE" };
    return numberShown(Number(value), this.shared.formats[style] ?? "General", this.shared);
  }

  private spend(cells: number): void {
    this.size += cells;
    if (this.size > LIMITS.tableCells || this.filled.size > 2 * LIMITS.rows)
      throw new WorkbookFault(TOO_LARGE.message, TOO_LARGE.hint);
  }

  private put(row: number, column: number, content: Content): void {
    if (content.text.trim() === "") return;
    const cells = this.filled.get(row) ?? [];
    this.spend(Math.max(0, column - cells.length));
    cells[column - 1] = content;
    this.filled.set(row, cells);
  }

  /** A cell that is merged over several rows belongs to each that has anything of its own. */
  private fillDown(range: string): void {
    const [from, to] = range.split(":").map(placeOf);
    const content = from && this.filled.get(from.row)?.[from.column - 1];
    if (!content || !to) return;
    this.spend(Math.max(0, to.row - from.row) / 10);
    for (let row = from.row + 1; row <= to.row; row++)
      if (this.filled.has(row)) this.put(row, from.column, { ...content, isMerged: true });
  }

  /** The cells, and a text of them with tabs between, for spans to point into. */
  finish(): { text: string; rows: Cell[][] } {
    let text = "";
    const rows = [...this.filled]
      .sort(([a], [b]) => a - b)
      .map(([row, contents]) =>
        Array.from(contents, (content = { text: "" }, index): Cell => {
          const start = text.length;
          text += content.text + (index + 1 < contents.length ? "\t" : "\n");
          // One long string may stand in every cell.
          if (text.length > LIMITS.fileLength) throw new WorkbookFault(TOO_LONG, "split it into several sheets");
          return { ...content, row, column: index + 1, start, end: text.length - 1 };
        }),
      );
    return { text, rows };
  }
}
