import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { CheckedGame, Message } from "../../../dsl/model.ts";

/** The parts of a game that no play can depend on. The texts that play does use are reached through its rules. */
const BESIDE_PLAY: (keyof CheckedGame)[] = [
  "id",
  "messages",
  "textColumns",
  "nouns",
  "kit",
  "scenarios",
  "balance",
  "bots",
  "hints",
];
/** At any depth: places in files, and words for people. */
const WORDING = new Set([
  "span",
  "forbiddenAt",
  "name",
  "about",
  "liveAbout",
  "description",
  "texts",
  "verb",
  "amendments",
]);

function matters(key: string, value: unknown, owner: object): boolean {
  // A built-in function has a `name` too.
  if (key === "name" && typeof value === "string") return true;
  if (value === undefined || WORDING.has(key)) return false;
  // A choice gains a prompt when a translation gives it one, which tells the chooser nothing unless it has holes.
  return !(key === "prompt" && "noun" in owner && (value as Message).holes.length === 0);
}

const known = new WeakMap<CheckedGame, string>();

/**
 * A digest that two games share only if they play alike and have the same aim. It is taken over the checked game, less
 * what is known not to count, so that whatever the language gains later makes a difference until it is listed here.
 */
export function meaningOf(game: CheckedGame): string {
  const numbers = new Map<object, number>();
  const waiting: object[] = [];
  /** Rules refer to each other in circles, so an object is written once, and stands elsewhere for its number. */
  const mention = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null) return typeof value === "function" ? null : value;
    if (!numbers.has(value)) numbers.set(value, waiting.push(value));
    return [numbers.get(value)];
  };
  const partsOf = (value: object): unknown[] =>
    value instanceof Map || value instanceof Set || Array.isArray(value)
      ? [...value]
      : Object.entries(value)
          .filter(([key, part]) => matters(key, part, value))
          .flat();
  if (known.has(game)) return known.get(game)!;
  mention({ ...game, ...Object.fromEntries(BESIDE_PLAY.map((key) => [key, undefined])) });
  const written: unknown[] = [];
  for (const value of waiting) written.push(partsOf(value).map(mention));
  // The learner takes the texts of play in the order in which they were declared.
  written.push(game.messages.flatMap((message) => numbers.get(message) ?? []));
  known.set(game, bytesToHex(sha256(utf8ToBytes(JSON.stringify(written)))));
  return known.get(game)!;
}
