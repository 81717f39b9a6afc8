import {
  type Cell,
  cellAt,
  cellsUnder,
  columnByLetter,
  columnIdFor,
  damageTo,
  gridOf,
  headingOf,
  headingRow,
  isFilled,
  isNumeric,
  type SheetCells,
  type SheetGrid,
  sameWords,
  senseOf,
  splitAt,
  type TableOptions,
  usableId,
} from "../../../dsl/data.ts";
import { type Name, Problems } from "../../../dsl/source.ts";
import { type Clues, guessRoles } from "./guess-roles.ts";
import { nameOnlyIn, notCardsIn } from "./not-cards.ts";
import type { HeadingRole } from "./sheet-import.ts";

export const KIND = "card";
export const SHEET_OPTIONS: TableOptions = {
  kind: KIND,
  isPatch: false,
  needsCounts: true,
  mayGuessCounts: true,
  mentions: () => false,
};

export interface PlannedColumn {
  top: Cell;
  /** What the YAML calls it: its heading, or its letter if that would be unclear. */
  heading: string;
  role: HeadingRole;
  cells: string[];
  /** Its name in the rules, unless it is left out. */
  id?: string;
}

/** What the YAML is to say of one sheet, and the cards that this gives. */
export interface SheetPlan {
  sheet: SheetCells;
  hasHeadings: boolean;
  columns: PlannedColumn[];
  /** Headings by column. */
  named: Map<string, string>;
  leaveOut: string[];
  notCards: string[];
  nameOnly: string[];
  grid: SheetGrid;
}

/** Columns that mean something to the language, whatever a designer meant by them. */
const SPECIAL = ["name", "count", "art", "before", "after", "when", "then"];

/** A list of cards may start at once. Its first row then has no word that heads a column, and has numbers or sentences. */
function headingsOf({ rows }: SheetCells): Cell[] {
  const found = headingRow(rows, KIND, []) ?? [];
  const isCard =
    found.every(({ text }) => !senseOf(text) || text.trim().split(/\s+/).length > 3) &&
    found.some(({ text }) => /\S+(?:\s+\S+){3}/.test(text));
  return rows.length < 2 || !isCard || found.filter(isFilled).length > 2 ? found : [];
}

/** The ids that the sheet has, if the rules can use them as they are. */
function idsIn(columns: PlannedColumn[], rows: Cell[][]): PlannedColumn | undefined {
  const column = columns.find(({ heading, role }) => sameWords(heading, "id") && role === "note");
  const isUsable = (id: string): boolean => /^\p{L}[\p{L}\p{N}_]*$/u.test(id) && !usableId(id, "?").startsWith("?");
  const isWhole = column?.cells.length === rows.length && new Set(column.cells).size === rows.length;
  return isWhole && column.cells.every(isUsable) ? column : undefined;
}

function gridFor(plan: Omit<SheetPlan, "grid" | "nameOnly">): SheetGrid | undefined {
  const { sheet, hasHeadings, named, leaveOut, notCards } = plan;
  const asName = (text: string): Name => ({ text, span: { file: sheet.file, start: 0, end: 0 } });
  const meanings = {
    headings: hasHeadings ? undefined : asName("none"),
    columns: new Map([...named].map(([column, heading]) => [column, asName(heading)])),
    leaveOut,
    notCards,
    nameOnly: [],
    ticks: new Map(),
  };
  return gridOf(sheet, meanings, SHEET_OPTIONS, new Problems());
}

/** The headings that have to be given a column by name: the three that matter most, and those that could not name their own. */
function namedColumns(columns: PlannedColumn[], ids: PlannedColumn | undefined): Map<string, string> {
  const headingFor = (role: HeadingRole): string | undefined => columns.find((each) => each.role === role)?.heading;
  const named = new Map<string, string>();
  if (columns.some(({ top }) => sameWords(top.text, "id"))) named.set("id", ids?.heading ?? "none");
  named.set("name", headingFor("name") ?? "none").set("count", headingFor("count") ?? "none");
  const art = headingFor("art");
  if (art) named.set("art", art);
  const taken = new Set([...SPECIAL, "id", ...columns.map(({ top }) => columnIdFor(top))]);
  for (const { top, heading, role } of columns) {
    const own = headingOf(top.text, false);
    const isUnfit = own.is === "note" || own.is === "id" || (own.is === "value" && SPECIAL.includes(own.column));
    if (role === "note" || [...named.values()].includes(heading) || (!isUnfit && heading !== columnByLetter(top)))
      continue;
    const base = columnIdFor(top);
    let id = base;
    for (let number = 2; isFilled(top) && taken.has(id); number++) id = `${base}_${number}`;
    taken.add(id);
    named.set(id, heading);
  }
  return named;
}

/** Undefined if the sheet has no cards at all. Its own ids are kept only if it `isAlone`, since another sheet may repeat them. */
export function planSheet(
  sheet: SheetCells,
  given: Readonly<Record<string, HeadingRole>>,
  clues: Omit<Clues, "rows">,
  isAlone: boolean,
): SheetPlan | undefined {
  const headings = headingsOf(sheet);
  const { tops, rows: under } = splitAt(sheet, headings);
  const rows = under.filter((row) => !/^#\s/.test(row.find(isFilled)?.text.trim() ?? ""));
  const columns = tops.flatMap((top): PlannedColumn[] => {
    const cells = cellsUnder(rows, top);
    const text = top.text.trim().replace(/\s+/g, " ");
    // A row that is longer than the headings has had a cell split in two, and must be asked about.
    const isRagged =
      sheet.delimiter !== undefined &&
      headings.length > 0 &&
      top.column > headings.length &&
      cells.length < Math.max(3, rows.length);
    if (isRagged || (text === "" && cells.length === 0)) return [];
    const isClear = text !== "" && text !== "none" && tops.find((each) => sameWords(each.text, text)) === top;
    return [{ top, heading: isClear ? text : columnByLetter(top), role: "label", cells }];
  });
  const guessed = columns.map(({ top, cells }) => ({ text: damageTo(top.text.trim()) ? "" : top.text.trim(), cells }));
  const said = guessed.flatMap((each, at) =>
    Object.entries(given).flatMap(([heading, role]) =>
      heading === columns[at]?.heading ? [[each, role] as const] : [],
    ),
  );
  const roles = guessRoles(guessed, new Map(said), { ...clues, rows: rows.length });
  for (const [at, column] of columns.entries()) {
    const role = roles[at] ?? "label";
    // With no headings there is nothing to tell a note by, and all is printed.
    const isPrinted = headings.length === 0 && role === "note" && !Object.hasOwn(given, column.heading);
    column.role = isPrinted ? (column.cells.every(isNumeric) ? "stat" : "text") : role;
  }
  const named = namedColumns(columns, isAlone ? idsIn(columns, rows) : undefined);
  const isRead = ({ top, heading }: PlannedColumn): boolean =>
    heading !== named.get("id") && (isFilled(top) || sheet.delimiter !== undefined);
  const leaveOut = columns.filter((column) => column.role === "note" && isRead(column)).map(({ heading }) => heading);
  const plan = { sheet, hasHeadings: headings.length > 0, columns, named, leaveOut, notCards: [] as string[] };
  const whole = gridFor(plan);
  plan.notCards = whole ? notCardsIn(whole) : [];
  const grid = plan.notCards.length > 0 ? gridFor(plan) : whole;
  if (!grid) return undefined;
  for (const column of columns) {
    const read = grid.columns.find(({ top }) => top.column === column.top.column);
    column.id = read && "column" in read.heading ? read.heading.column : undefined;
    column.cells = read ? grid.rows.flatMap((row) => cellAt(row, read)?.text.trim() ?? []) : column.cells;
  }
  return { ...plan, nameOnly: nameOnlyIn(grid), grid };
}
