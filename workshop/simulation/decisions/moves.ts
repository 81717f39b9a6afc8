import { range } from "d3-array";
import type { Choice, Type } from "../../../dsl/model.ts";
import { withArticle } from "../../../dsl/source.ts";
import { type Execution, maskOf, PILE, type Program, SEAT, seatAt } from "../../../interpreter/runtime.ts";
import { idOf } from "../../../interpreter/view.ts";
import { isSameType } from "../../bots/learned/features/catalogue.ts";
import { columnsOf, holdsFace, playerVariables, playerZones, type Trait } from "./traits.ts";

type Rating = (value: number, state: Int32Array, seat: number) => number;

/** A sort of option at one choice: a word, a single value, the values that pass a test, or those that a formula rates highest. */
export type Move = {
  /** As a bot's line has it: the word, the value, the test or the formula. */
  code: string;
  /** As in "learns to pass", and "passes". */
  words: { plain: string; third: string };
  /** Whether it fits the option to something that the seat sees, as in following suit. */
  isMatching?: boolean;
} & (
  | { is: "word"; word: number; isPassive: boolean; isDeclining: boolean }
  | { is: "value" | "test" | "highest"; rate: Rating }
);

/** Options are told by the bits of one number, so a decision with more is not looked at. */
export const MOST_OPTIONS = 31;
/** The code of the test that every value passes. */
export const ANY_VALUE = "true";
const MOST_MOVES = 48;
const MOST_VALUES_NAMED = 24;
const NUMBERS_NAMED = range(10);

const PASSIVE = /^(?:pass|skip|wait|abstain|decline|resign|concede|surrender|forfeit|give_up|do_nothing|nothing)$/;

function choosing(thing: string): Move["words"] {
  return { plain: `choose ${thing}`, third: `chooses ${thing}` };
}

function wordMoves({ words }: Choice): Move[] {
  return words.map(({ id, verb }, word) => ({
    is: "word",
    code: id,
    word,
    isPassive: PASSIVE.test(id),
    isDeclining: PASSIVE.test(id) || verb !== undefined,
    words: id === "pass" ? { plain: id, third: "passes" } : choosing(`\`${id}\``),
  }));
}

function valueMoves({ type, noun }: Choice): Move[] {
  const members = type.is === "item" && type.kind.members.length <= MOST_VALUES_NAMED ? type.kind.members : [];
  const values = type.is === "number" ? NUMBERS_NAMED : members.map(({ value }) => value);
  return values.map((own) => ({
    is: "value",
    code: idOf(type, own),
    words: choosing(type.is === "number" ? `\`${noun}\` ${own}` : `\`${idOf(type, own)}\``),
    rate: (value) => Number(value === own),
  }));
}

function test({ noun }: Choice, code: string, clause: string, rate: Rating): Move {
  const article = withArticle(noun).slice(0, -noun.length);
  return { is: "test", code, words: choosing(`${article}\`${noun}\` ${clause}`), rate };
}

function matching(choice: Choice, code: string, clause: string, rate: Rating): Move {
  return { ...test(choice, code, clause, rate), isMatching: true };
}

function extremes(code: string, thing: (end: string) => string, rate: Rating): Move[] {
  return [
    { is: "highest", code, words: choosing(thing("highest")), rate },
    { is: "highest", code: `0 - ${code}`, words: choosing(thing("lowest")), rate: (...given) => -rate(...given) },
  ];
}

/** By a column of the chosen item, or a variable of the chosen player. */
function movesBy(choice: Choice, traits: readonly Trait[], id: string, type: Type, read: Rating): Move[] {
  const code = `${choice.noun}.${id}`;
  if (type.is === "number")
    return type.optional ? [] : extremes(code, (end) => `the \`${choice.noun}\` with the ${end} \`${id}\``, read);
  if (type.is === "truth")
    return [
      test(choice, code, `with \`${id}\``, read),
      test(choice, `not ${code}`, `without \`${id}\``, (...given) => 1 - read(...given)),
    ];
  const members = type.is === "item" && type.kind.members.length <= MOST_VALUES_NAMED ? type.kind.members : [];
  return [
    ...traits
      .filter((trait) => !trait.row && isSameType(trait.type, type))
      .map((trait) =>
        matching(
          choice,
          `${code} is ${trait.code}`,
          `whose \`${id}\` is ${String(trait.words)}`,
          (value, state, seat) => Number(read(value, state, seat) === trait.read(state, seat)),
        ),
      ),
    ...members.map((member) =>
      test(choice, `${code} is ${member.id}`, `whose \`${id}\` is \`${member.id}\``, (...given) =>
        Number(read(...given) === member.value),
      ),
    ),
  ];
}

function playerMoves(program: Program, choice: Choice, traits: readonly Trait[]): Move[] {
  const { noun } = choice;
  const seated = (code: string, who: string, step: number): Move => ({
    is: "test",
    code: `${noun} is ${code}`,
    words: choosing(`${who} as \`${noun}\``),
    rate: (value, _, seat) => Number(value - 1 === (seat + step) % program.players),
  });
  return [
    seated("me", "themselves", 0),
    seated("next(me)", "the next player", 1),
    ...playerVariables(program)
      .filter(({ variable }) => variable.seenBy === "everyone")
      .flatMap(({ variable: { id, type }, slot, mask }) =>
        movesBy(choice, traits, id, type, (value, state) => state[slot.at + value - 1]! & mask),
      ),
    ...playerZones(program)
      .filter(({ zone }) => zone.countedBy === "everyone")
      .flatMap(({ zone: { id }, piles }) =>
        extremes(
          `count(${noun}.${id})`,
          (end) => `the \`${noun}\` with the ${end} number of cards in their \`${id}\``,
          (value, state) => state[(piles[value - 1] ?? 0) + PILE.size]!,
        ),
      ),
  ];
}

function itemMoves(program: Program, choice: Choice, traits: readonly Trait[]): Move[] {
  const { type, noun } = choice;
  return [
    ...traits
      .filter((trait) => isSameType(trait.type, type))
      .map((trait) =>
        matching(choice, `${noun} is ${trait.code}`, `that is ${String(trait.words)}`, (value, state, seat) =>
          Number(value === trait.read(state, seat)),
        ),
      ),
    ...playerZones(program)
      .filter(({ zone }) => type.is === "item" && zone.holds === type.kind && zone.seenBy !== "nobody")
      .map(({ zone: { id }, piles }) =>
        matching(choice, `${noun} in me.${id}`, `that is in their \`${id}\``, (value, state, seat) =>
          Number(holdsFace(state, piles[seat]!, value)),
        ),
      ),
    ...columnsOf(program, type).flatMap(({ id, type: held, cells }) =>
      movesBy(choice, traits, id, held, (value) => cells[value]!),
    ),
  ];
}

/** The plainest first, and the words in their own order before all. Nothing can be said of a card that is chosen unseen. */
export function movesOf(program: Program, choice: Choice, traits: readonly Trait[]): Move[] {
  const { type, noun, blind } = choice;
  if (blind) return wordMoves(choice);
  return [
    ...wordMoves(choice),
    ...valueMoves(choice),
    ...(choice.words.length > 0 && type.is !== "nothing" ? [test(choice, ANY_VALUE, "of any sort", () => 1)] : []),
    ...(type.is === "player" ? playerMoves(program, choice, traits) : []),
    ...(type.is === "item" ? itemMoves(program, choice, traits) : []),
    ...(type.is === "number"
      ? extremes(
          noun,
          (end) => `the ${end} \`${noun}\``,
          (value) => value,
        )
      : []),
  ].slice(0, MOST_MOVES);
}

/** Passing, or any other word that stands for taking none of the values, as with `or stops`. */
export function isDeclining(move: Move): boolean {
  return move.is === "word" && move.isDeclining;
}

export function isPassive(move: Move): boolean {
  return move.is === "word" && move.isPassive;
}

export function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** A bit for each of a waiting seat's options that is of this sort. */
export function optionsOf(move: Move, choice: Choice, { program, state }: Execution, seat: number): number {
  const first = program.options.at + seat * program.options.stride;
  const values = state[first]!;
  if (move.is === "word") {
    const words = state[seatAt(seat) + SEAT.words]!;
    return words & (1 << move.word) ? 1 << (values + countBits(words & ((1 << move.word) - 1))) : 0;
  }
  const mask = maskOf(choice.type);
  let [bits, best] = [0, move.is === "highest" ? -Infinity : 1];
  for (let position = 0; position < values; position++) {
    const rating = move.rate(state[first + 1 + position]! & mask, state, seat);
    if (rating > best) [bits, best] = [0, rating];
    if (rating === best) bits |= 1 << position;
  }
  return bits;
}
