import {
  type CheckedGame,
  callsIn,
  type Message,
  NOTHING,
  nodesIn,
  PLAYER,
  reachedFrom,
  ringOf,
  type Type,
} from "../../dsl/model.ts";

/**
 * A journal keeps in the state what each seat has heard said and seen chosen, in a fixed amount of room.
 *
 *     announce "{player} answers: {faction}."     for each player: how often, the last faction, and how often each
 *     player chooses card from market, or passes  for each player: how often, the last answer, and how often each
 */

/** A subject's entry is these, then how often each word and each value came up, if the topic counts them. */
export const ENTRY = { times: 0, word: 1, value: 2, counts: 3 } as const;

/** Each seat's heading is a sum of hashes of what was not for all to hear, then the holes of its last prompt. */
export const HEADING = { hash: 0, holes: 1, size: 5 } as const;

/** One message or one choice. */
export interface Topic {
  id: string;
  /** A hash of the id. */
  key: number;
  at: number;
  /** From one seat's entries to the next's. It is 0 where everyone always hears the same. */
  seatStride: number;
  entrySize: number;
  /** What there is an entry for each of. `NOTHING` if there is only one. */
  subject: Type;
  value: Type;
  /** Which of a message's holes they are, or -1. A subject that is a list of players stands for each, with its place as the value. */
  subjectHole: number;
  valueHole: number;
  words: number;
  /** How many values are counted, with `none`. */
  counted: number;
}

export interface JournalLayout {
  /** The sum of hashes of what everyone heard. The seats' headings follow. */
  at: number;
  size: number;
  /** By their numbers. Those that there was no room for have none. */
  messages: (Topic | undefined)[];
  choices: (Topic | undefined)[];
}

const MOST_ROOM = 16_384;
const MOST_ROOM_FOR_COUNTS = 2048;
const MOST_SUBJECTS = 32;

/** A hash that is never 0. What is keyed by a name, and not by a number, outlasts edits to other rules. */
export function keyOfName(name: string): number {
  return (
    name.split("").reduce((key, letter) => Math.imul((key ^ (key >>> 13)) + letter.charCodeAt(0), 0x2c1b3c6d), 1) || 1
  );
}

export function headingAt({ at }: JournalLayout, seat: number): number {
  return at + 1 + seat * HEADING.size;
}

/** For each message that play may come to, whether everyone always hears it. */
function spokenMessages(game: CheckedGame): Map<Message, boolean> {
  const spoken = new Map<Message, boolean>();
  for (const steps of [game.main, ...reachedFrom(callsIn(game.main)).map(({ body }) => body)])
    for (const node of nodesIn(steps))
      if (node.is === "say") spoken.set(node.text.message, !node.audience && spoken.get(node.text.message) !== false);
  return spoken;
}

function partsOfMessage({ holes }: Message): Pick<Topic, "subject" | "value" | "subjectHole" | "valueHole"> {
  const singles = holes.flatMap((type, hole) => (type.is === "list" ? [] : [hole]));
  const player = holes.findIndex(({ is }) => is === "player");
  const several = holes.findIndex((type) => type.is === "list" && type.of.is === "player");
  if (player < 0 && several >= 0)
    return { subject: PLAYER, value: { is: "number" }, subjectHole: several, valueHole: -1 };
  const item = holes.findIndex((type) => type.is === "item" && type.kind.members.length <= MOST_SUBJECTS);
  const subjectHole = player >= 0 ? player : singles.length > 1 ? item : -1;
  const valueHole = singles.find((hole) => hole !== subjectHole) ?? -1;
  return { subject: holes[subjectHole] ?? NOTHING, value: holes[valueHole] ?? NOTHING, subjectHole, valueHole };
}

export function layOutJournal(game: CheckedGame, players: number, at: number): JournalLayout {
  let size = 1 + players * HEADING.size;
  const topic = (
    id: string,
    parts: ReturnType<typeof partsOfMessage>,
    words: number,
    isPublic: boolean,
  ): Topic | undefined => {
    const range = (type: Type): number => (type.is === "player" || type.is === "item" ? ringOf(type, players) + 1 : 0);
    const [subjects, pages] = [Math.max(1, range(parts.subject)), isPublic ? 1 : players];
    const counted = range(parts.value) * subjects * pages <= MOST_ROOM_FOR_COUNTS ? range(parts.value) : 0;
    const entrySize = ENTRY.counts + words + counted;
    const room = entrySize * subjects * pages;
    if (size + room > MOST_ROOM) return undefined;
    size += room;
    return {
      id,
      key: keyOfName(id),
      ...parts,
      at: at + size - room,
      seatStride: isPublic ? 0 : room / pages,
      entrySize,
      words,
      counted,
    };
  };
  const choices = game.choices.map(({ id, type, words, secret, isFaceDown }) =>
    topic(
      id,
      { subject: PLAYER, value: type, subjectHole: -1, valueHole: -1 },
      words.length,
      !secret && !isFaceDown && words.every((word) => !word.secret),
    ),
  );
  const spoken = spokenMessages(game);
  const messages = game.messages.map((message) =>
    spoken.has(message) ? topic(message.id, partsOfMessage(message), 0, spoken.get(message) === true) : undefined,
  );
  return { at, size, messages, choices };
}
