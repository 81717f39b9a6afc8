import { isPicture, isPointer, isWorkbook, LIMITS, UsageError } from "../../dsl/source.ts";
import { asRecord, RECORD_FORMAT, type RecordStep } from "../../interpreter/runtime.ts";
import { FOLDER_LIMITS, mostBytesIn, pathProblem, type Texts } from "../../workshop/authoring.ts";
import { differences, withChanges } from "../workspace/texts.ts";

// The shapes in which work is stored and shared. What is read back is checked field by field, since anyone can write it.

export const STORAGE_FORMAT = 1;
const MOST_MOVES = 200_000;
const LONGEST_WORD = 200;

/** What the designer has done to a game's rules. */
export interface Draft {
  /** The path of the main file. */
  game: string;
  /** The files that were edited from. Without them, they are the game's own, whatever those are by now. */
  files?: Texts;
  /** Whole texts, with null for a deleted file. */
  edits: Readonly<Record<string, string | null>>;
  variants: readonly string[];
  houseRule?: string;
}

/** Edits that wait to be saved, with the files that they were made from. */
export interface UnsavedEntry extends Draft {
  /** What an unfinished save held. If that went through, the edits were made from these texts. */
  sent?: Draft["edits"];
}

/** Where the designer was, in the game and in the files. */
export interface PagePosition {
  players?: number;
  seed: number;
  index: number;
  language: string;
  moves: readonly RecordStep[];
  /** The stamp of the rules that the moves were made by. */
  version?: string;
  seats: readonly string[];
  openFile: string;
}

export interface LinkContents extends Draft, PagePosition {
  /** A short link has this in place of `files`. */
  fingerprint?: string;
  /** How many pictures the game has, and the workbooks that came without what was pasted into them. */
  leftOut?: { pictures: number; pastedInto: readonly string[] };
}

/** What a download needs besides its files, to open as it was left. */
export type ZipSettings = Pick<LinkContents, "game" | "variants" | "houseRule" | "players">;

export function editsBetween(before: Texts, after: Texts): Draft["edits"] {
  return Object.fromEntries(differences(before, after).map((path) => [path, after[path] ?? null]));
}

export function withEdits(texts: Texts, { edits }: Draft): Texts {
  return withChanges(texts, Object.entries(edits));
}

type Check = (value: unknown) => boolean;

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const isPath: Check = (value) => typeof value === "string" && pathProblem(value) === undefined;
const isWord: Check = (value) => typeof value === "string" && value.length <= LONGEST_WORD;
const isText: Check = (value) => typeof value === "string" && value.length <= FOLDER_LIMITS.fileBytes;
const isCount: Check = (value) => Number.isSafeInteger(value) && Number(value) >= 0;

function optional(check: Check): Check {
  return (value) => value === undefined || check(value);
}

function listOf(check: Check, most: number): Check {
  return (value) => Array.isArray(value) && value.length <= most && value.every(check);
}

function isContent(path: string, value: unknown): boolean {
  if (typeof value !== "string") return false;
  if (isPicture(path)) return isPointer(value);
  // Base64 takes four characters for three bytes.
  return isWorkbook(path) ? value.length <= 4 * Math.ceil(mostBytesIn(path) / 3) : isText(value);
}

/** Edits may name twice as many files as a game has: all that were deleted, and all that are new. */
function byPath(check: (path: string, value: unknown) => boolean, times = 1): Check {
  return (value) => {
    if (!isObject(value)) return false;
    const paths = Object.keys(value);
    const pictures = paths.filter(isPicture).length;
    return (
      pictures <= times * FOLDER_LIMITS.pictures &&
      paths.length - pictures <= times * FOLDER_LIMITS.files &&
      paths.every((path) => !pathProblem(path, { mayBePicture: true }) && check(path, value[path]))
    );
  };
}

function areMoves(steps: unknown): boolean {
  try {
    const empty = { format: RECORD_FORMAT, game: "", variants: [], set: [], players: 0, seed: 0, index: 0 };
    return asRecord({ ...empty, steps }).steps.length <= MOST_MOVES;
  } catch {
    return false;
  }
}

const DRAFT: Record<keyof Draft, Check> = {
  game: (value) => isPath(value) && /\/.*\.ya?ml$/i.test(String(value)),
  files: optional(byPath(isContent)),
  edits: byPath((path, value) => value === null || isContent(path, value), 2),
  variants: listOf(isPath, FOLDER_LIMITS.files),
  houseRule: optional(isPath),
};

const POSITION: Record<keyof PagePosition, Check> = {
  players: optional(isCount),
  seed: Number.isSafeInteger,
  index: isCount,
  language: isWord,
  moves: areMoves,
  version: optional(isWord),
  seats: listOf(isWord, LIMITS.players),
  openFile: isPath,
};

/** These paths may climb, and are only looked for among an upload's files. */
const SETTINGS: Record<keyof ZipSettings, Check> = {
  game: isText,
  variants: listOf(isText, FOLDER_LIMITS.files),
  houseRule: optional(isText),
  players: POSITION.players,
};

export class NewerFormat extends UsageError {}

/** `what` names the thing in a message, as in "this link". */
export function checkFormat(format: unknown, what: string): void {
  if (format === STORAGE_FORMAT) return;
  if (!Number.isSafeInteger(format) || Number(format) < STORAGE_FORMAT) throw new UsageError(`${what} is damaged`);
  throw new NewerFormat(
    `${what} is in format ${String(format)}, and this playground reads format ${STORAGE_FORMAT}: upgrade houserules to open it`,
  );
}

function fieldsOf(json: string, checks: Record<string, Check>, what: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw new UsageError(`${what} is damaged`);
  }
  const fields = isObject(value) ? value : {};
  checkFormat(fields.format, what);
  const wrong = Object.entries(checks).find(([name, check]) => !check(fields[name]));
  if (wrong) throw new UsageError(`${what} is damaged: its \`${wrong[0]}\` cannot be used`);
  return Object.fromEntries(Object.keys(checks).map((name) => [name, fields[name]]));
}

export function toJson(value: UnsavedEntry | PagePosition | ZipSettings): string {
  return JSON.stringify({ format: STORAGE_FORMAT, ...value });
}

export function readDraft(json: string, what: string): Draft {
  return fieldsOf(json, DRAFT, what) as Draft;
}

export function readUnsaved(json: string, what: string): UnsavedEntry {
  return fieldsOf(json, { ...DRAFT, sent: optional(DRAFT.edits) }, what) as UnsavedEntry;
}

export function readPosition(json: string, what: string): PagePosition {
  return fieldsOf(json, POSITION, what) as PagePosition;
}

export function readSettings(json: string, what: string): ZipSettings {
  return fieldsOf(json, SETTINGS, what) as ZipSettings;
}

export function readShared(json: string, what: string): LinkContents {
  const leftOut = optional(
    (value) => isObject(value) && isCount(value.pictures) && listOf(isPath, FOLDER_LIMITS.files)(value.pastedInto),
  );
  return fieldsOf(json, { ...DRAFT, ...POSITION, fingerprint: optional(isWord), leftOut }, what) as LinkContents;
}
