import { isPicture, isPlaytestLog, isRuleFile, isWorkbook, LIMITS } from "../../../dsl/source.ts";

// What the playground's page and its local server agree on.

/** Texts by path. A workbook is its bytes in base64, and a picture is a pointer to its bytes. */
export type Texts = Readonly<Record<string, string>>;

/** What a served folder, an upload or a share link may hold. Pictures and workbooks are counted apart from rule files. */
export const FOLDER_LIMITS = {
  files: 2_000,
  fileBytes: 4_000_000,
  bytes: 20_000_000,
  workbookBytes: 40_000_000,
  pictures: 10_000,
  pictureBytes: 1_000_000_000,
  depth: 12,
} as const;

/** How large one file may be. */
export function mostBytesIn(path: string): number {
  if (isPicture(path)) return LIMITS.pictureBytes;
  return isWorkbook(path) ? LIMITS.workbookBytes : FOLDER_LIMITS.fileBytes;
}

export interface FolderListing {
  /** The folder's own name. */
  name: string;
  /** Tells this folder from any other that is served at the same address. */
  key: string;
  /** Changes whenever a file does. */
  stamp: string;
  /** With plain line ends, whatever is on disk. */
  texts: Texts;
  /** The playtest logs, which are not among `texts`. */
  logs: Texts;
  /** A sentence for each file that is not served. */
  leftOut: string[];
  /** A sentence for each file that is not Unicode, which says how it was read. */
  assumed: string[];
}

/** `before` is the text that the page believes to be on disk. No text means no file. */
export interface Save {
  path: string;
  before?: string;
  text?: string;
}

/** A conflict means that the file is not as the page believed, and was left alone. */
export type Saved = { is: "saved"; note?: string } | { is: "conflict" };

export interface ListedCommit {
  id: string;
  subject: string;
  /** ISO 8601. */
  date: string;
}

export function withPlainLineEnds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

/** Hidden folders and installed packages hold no rules of the designer's, nor does the file by which Excel locks a workbook. */
export function isIgnoredName(name: string): boolean {
  return (
    name.startsWith(".") || /^~\$.*\.xlsx$/i.test(name) || ["node_modules", "__macosx"].includes(name.toLowerCase())
  );
}

/** Why a path cannot be that of a rule file inside a folder, on any system. Undefined if it can. */
export function pathProblem(path: string, { mayBeLog = false, mayBePicture = false } = {}): string | undefined {
  const names = path.split("/");
  if (names.some((name) => name === "" || name === "..")) return "it must stay inside the folder";
  if (names.some(isIgnoredName)) return "it is hidden, or among installed packages";
  if (/[\\:\p{Cc}]/u.test(path)) return "a name may not hold `\\`, `:` or a control character";
  if (names.length > FOLDER_LIMITS.depth || names.some((name) => name.length > 200)) return "it is too long";
  if (isPlaytestLog(path)) return mayBeLog ? undefined : "that is the name of a playtest log";
  if (mayBePicture && isPicture(path)) return undefined;
  if (!isRuleFile(path)) return "the name of a rule file ends in .yaml, .rules, .csv or .tsv";
  return undefined;
}
