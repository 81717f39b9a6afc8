import { type Cell, type Delimited, readDelimited } from "../../../dsl/data.ts";
import {
  type Diagnostic,
  diagnostic,
  didYouMean,
  type Hint,
  nearest,
  quotedList,
  type SourceFile,
  sourceFile,
} from "../../../dsl/source.ts";
import type { Named } from "../../simulation/collectors/legend.ts";
import { columnHeaded, headerOf, type LogColumn, NO_HEADER, newerFormat, type Playtest, plainWord } from "./columns.ts";
import { botsInNotes } from "./notes.ts";

/** The rules that a log is read against. */
export interface KnownRules {
  outcomes: readonly Named[];
  /** Their stamps. A game under any other may have ended in a way that these rules do not have. */
  versions: readonly string[];
}

export interface PlaytestLog {
  /** `outcome` is an id, or else the log's own words for an outcome of other rules. */
  playtests: Playtest[];
  /** An error is a row that does not count, and a warning is a cell that was left out of one that does. */
  problems: Diagnostic[];
}

const MOST_BROKEN_QUOTES = 20;
const MOST_PROBLEMS = 100;

/** A line with a stray quote is blanked and the rest read again, so that it costs one row. */
function rowsOf({ text }: SourceFile): { rows: Cell[][]; faults: NonNullable<Delimited["fault"]>[] } {
  const faults = [];
  let [rest, read] = [text, readDelimited(text)];
  for (; read.fault; read = readDelimited(rest, read.delimiter)) {
    faults.push(read.fault);
    if (faults.length > MOST_BROKEN_QUOTES || rest[read.fault.offset] !== '"') break;
    const start = rest.lastIndexOf("\n", read.fault.offset) + 1;
    rest = rest.slice(0, start) + rest.slice(start).replace(/.*/, (line) => " ".repeat(line.length));
  }
  return { rows: read.rows, faults };
}

/** Undoes what handwriting and spreadsheets do to a stamp: capitals, O for 0, l for 1, and lost zeros in front. */
function versionIn(text: string): string {
  const stamp = text
    .toLowerCase()
    .replace(/^(?:versione?\s+|[#'])/, "")
    // What follows the six characters on a printed card names only its wording.
    .replace(/^([\da-z]{6})\s*[-–]\s*[\da-z]{3}$|^(?=.*\d)([\da-z]{6}) ?[\da-z]{3}$/, "$1$2");
  if (/^\d{3,5}$/.test(stamp)) return stamp.padStart(6, "0");
  return /^[\da-z]{6}$/.test(stamp) ? stamp.replaceAll("o", "0").replace(/[il]/g, "1") : text;
}

/** A number, or the players' names. */
function playersIn(text: string): number | undefined {
  const number = /^(\d{1,2})(?:[.,]0+)?\s*(?:p|players?|giocatori)?$/i.exec(text)?.[1];
  if (number !== undefined) return Number(number) || undefined;
  const names = text.split(/\s*(?:[,;&/\n]|\s(?:and|e)\s)\s*/).filter(Boolean);
  return names.length > 1 && names.every((name) => /^\p{L}/u.test(name)) ? names.length : undefined;
}

function botsIn(text: string): number | undefined {
  if (/^(?:no|none|nessuno|false|falso)$/i.test(text)) return 0;
  const number = /^(\d{1,2})(?:[.,]0+)?(?:\s+\p{L}.*)?$/u.exec(text)?.[1];
  return number === undefined ? undefined : Number(number);
}

/** `45`, `45 min`, `12,5`, `1h 30` or `1:30`. Three figures after a point may be thousands, so they are not read. */
function minutesIn(text: string): number | undefined {
  if (/^\d(?:\.\d+)?e\+?0?\d$/i.test(text)) return Number(text);
  const plain = /^(?:~|about |circa )?\s*(\d+(?:[.,](?:\d{1,2}|\d{4,}))?)\s*(?:m|mins?\.?|minut[ei]s?|['′’])?$/i.exec(
    text,
  );
  if (plain) return Number(plain[1]?.replace(",", "."));
  const clock =
    /^(\d{1,2})\s*(?:h|hours?|or[ae])\s*(?:(\d{1,2})\s*(?:m|min)?)?$/i.exec(text) ??
    /^(0?\d):([0-5]\d)(?::\d\d)?$/.exec(text);
  return clock ? Number(clock[1]) * 60 + Number(clock[2] ?? 0) : undefined;
}

/** Reads a log as people save it. A row that cannot be read is reported, and the others still count. */
export function readPlaytests(path: string, text: string, { outcomes, versions }: KnownRules): PlaytestLog {
  const plainFile = sourceFile(path, text);
  const { rows, faults } = rowsOf(plainFile);
  const file = { ...plainFile, cells: rows.flat() };
  const log: PlaytestLog = { playtests: [], problems: [] };
  const report = (severity: Diagnostic["severity"], at: Partial<Cell>, message: string, hint: Hint): undefined => {
    const span = { file: at.row ? file : plainFile, start: at.start ?? 0, end: at.end ?? 0 };
    if (log.problems.length < MOST_PROBLEMS) log.problems.push(diagnostic(severity, span, message, hint));
  };
  const newer = newerFormat(rows);
  if (newer) {
    report("error", newer.cell, newer.message, newer.hint);
    return log;
  }
  for (const { offset, message, hint } of faults) report("error", { start: offset }, message, hint);
  const filled = rows.filter((row) => row.some((cell) => cell.text.trim() !== ""));
  const header = headerOf(filled);
  if (!header && filled.length > 0) report("error", filled[0]?.[0] ?? {}, NO_HEADER.message, NO_HEADER.hint);
  if (!header) return log;

  const ids = outcomes.map(({ id }) => id);
  // An id comes last, so that it wins over another outcome's name.
  const meanings = new Map([
    ...outcomes.flatMap(({ id, name }) => [...name.values()].map((each) => [plainWord(each), id] as const)),
    ...ids.map((id) => [plainWord(id), id] as const),
  ]);
  const choices = `write ${quotedList([...new Set(ids)], "or")}, or the name of one`;

  const playtestIn = (row: Cell[]): Playtest | undefined => {
    const cellOf = (column: LogColumn): Cell | undefined => row[header.columns.indexOf(column)];
    const textOf = (column: LogColumn): string => cellOf(column)?.text.trim() ?? "";
    const [typed, version] = [textOf("outcome"), versionIn(textOf("version"))];
    const place = cellOf("outcome") ?? row[0] ?? {};
    if (typed === "") return report("error", place, "this row has no outcome, so it does not count", choices);
    let outcome = meanings.get(plainWord(typed));
    if (outcome === undefined && columnHeaded(typed) === "outcome") return undefined;
    const likely = outcome ?? meanings.get(nearest(plainWord(typed), meanings.keys()) ?? "");
    if (likely === undefined && version !== "" && !versions.includes(version) && /\p{L}/u.test(typed)) outcome = typed;
    if (outcome === undefined) {
      const message = `the game has no outcome called \`${typed}\`, so this row does not count`;
      return report("error", place, message, likely === undefined ? choices : didYouMean(likely));
    }
    const isBlank = (column: LogColumn): boolean => /^(?:|[-–—?]|n\/?a)$/i.test(textOf(column));
    const bots = isBlank("bots") ? botsInNotes(textOf("notes")) : botsIn(textOf("bots"));
    if (bots === undefined) {
      const message = `\`${textOf("bots")}\` is not a number of bots, so this row does not count`;
      return report("error", cellOf("bots") ?? {}, message, "write how many seats bots played, or leave it empty");
    }
    const numberOf = (column: LogColumn, read: typeof minutesIn, hint: string): number | undefined => {
      const written = textOf(column);
      if (isBlank(column)) return undefined;
      const message = `\`${written}\` is not a number of ${column}, so the game counts without one`;
      return read(written.normalize("NFKC")) ?? report("warning", cellOf(column) ?? {}, message, hint);
    };
    return {
      date: textOf("date"),
      version,
      variants: textOf("variants"),
      players: numberOf("players", playersIn, "write how many played, or their names with commas between"),
      outcome,
      minutes: numberOf("minutes", minutesIn, "write it as 45, or as 1h 30"),
      notes: textOf("notes"),
      ...(bots > 0 && { bots }),
    };
  };
  log.playtests = filled.slice(header.at + 1).flatMap((row) => playtestIn(row) ?? []);
  log.problems.sort((a, b) => a.line - b.line);
  return log;
}
