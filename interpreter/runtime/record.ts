import { UsageError } from "../../dsl/source.ts";

export const RECORD_FORMAT = 1;

/** A decision or a chance result, by meaning. `choice` and `chance` say where in the rules it was, for messages. */
export type RecordStep = { seat: number; choice: string; option: string } | { chance: string; result: string };

/** Which rules were played, as they were asked for. */
export interface Origin {
  game: string;
  variants: string[];
  set: string[];
  /** The stamp of what those rules meant at the time. Records that release 1.0 wrote have none. */
  readonly version?: string;
}

/** A game as it can be saved. It holds every secret. */
export interface GameRecord extends Origin {
  format: number;
  players: number;
  seed: number;
  /** Which game of the seed's run this is. */
  index: number;
  steps: RecordStep[];
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const isText = (value: unknown): boolean => typeof value === "string";
const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every(isText);
const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && Number(value) >= 0;

function isStep(step: unknown): boolean {
  if (!isObject(step)) return false;
  return "chance" in step
    ? isText(step.chance) && isText(step.result)
    : isCount(step.seat) && isText(step.choice) && isText(step.option);
}

const FIELDS = {
  game: isText,
  variants: isTexts,
  set: isTexts,
  players: isCount,
  seed: Number.isSafeInteger,
  index: isCount,
  steps: Array.isArray,
};

/** Checks that parsed JSON is a record. Throws a UsageError that says what is wrong with it. */
export function asRecord(value: unknown): GameRecord {
  if (!isObject(value) || value.format === undefined)
    throw new UsageError("this is not the record of a game: it has no `format`");
  if (typeof value.format === "number" && value.format > RECORD_FORMAT)
    throw new UsageError(
      `this record is in format ${value.format}, and this houserules reads format ${RECORD_FORMAT}: upgrade to open it`,
    );
  if (value.format !== RECORD_FORMAT)
    throw new UsageError(`this record is damaged: its \`format\` should be the number ${RECORD_FORMAT}`);
  for (const [name, isValid] of Object.entries(FIELDS)) {
    if (!isValid(value[name]))
      throw new UsageError(`this record is damaged: its \`${name}\` is missing or of the wrong kind`);
  }
  if (value.version !== undefined && !isText(value.version))
    throw new UsageError("this record is damaged: its `version` is not a text");
  const damaged = (value.steps as unknown[]).findIndex((step) => !isStep(step));
  if (damaged >= 0)
    throw new UsageError(`this record is damaged: step ${damaged + 1} is neither a decision nor a chance result`);
  return value as unknown as GameRecord;
}
