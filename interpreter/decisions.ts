import { rulesError } from "../dsl/diagnostic.ts";
import type { Choice } from "../dsl/game.ts";
import { placeOf, type Span } from "../dsl/source.ts";
import { isCard } from "../dsl/types.ts";
import { runaway } from "./budgets.ts";
import { ALL_WITNESSES, FACE, witnessed } from "./cards.ts";
import { HEAD, maskOf, SEAT, STATUS, seatAt } from "./layout.ts";
import type { StepOf } from "./lowered.ts";
import { ALL_SEEING, everyone } from "./observations.ts";
import { interchangeable, itemsAt, placeOfCard, type Table } from "./table.ts";

function optionsAt({ program }: Table, seat: number): number {
  return program.options.at + seat * program.options.stride;
}

/** The choice that a seat has yet to answer, if any. */
export function openChoice({ program, state }: Table, seat: number): Choice | undefined {
  return state[HEAD.status] === STATUS.deciding
    ? program.game.choices[state[seatAt(seat) + SEAT.choice]! - 1]
    : undefined;
}

/** The lowest seat that has yet to answer, or -1. */
export function firstWaiting({ program, state }: Table): number {
  if (state[HEAD.status] !== STATUS.deciding) return -1;
  for (let seat = 0; seat < program.players; seat++) if (state[seatAt(seat) + SEAT.choice] !== 0) return seat;
  return -1;
}

export function optionCount(table: Table, seat: number): number {
  let count = table.state[optionsAt(table, seat)]!;
  for (let words = table.state[seatAt(seat) + SEAT.words]!; words !== 0; words &= words - 1) count++;
  return count;
}

/** The position of the option that stands for this physical card, or -1. */
export function optionForCard(table: Table, seat: number, card: number): number {
  return itemsAt(table.state, optionsAt(table, seat)).findIndex((option) =>
    interchangeable(table, option, card, "visible"),
  );
}

function order(table: Table, a: number, b: number, areCards: boolean): number {
  return areCards ? (a & FACE) - (b & FACE) || placeOfCard(table, a) - placeOfCard(table, b) : a - b;
}

/**
 * Puts a list's values in order, one of each, at `target`. The order is the declared one, never the list's,
 * so the options say nothing of how a secret list was arranged, and seeded bots can choose by position.
 */
export function arrange(table: Table, list: number, target: number, areCards: boolean): void {
  const { state } = table;
  let count = 0;
  for (let index = 1; index <= state[list]!; index++) {
    const value = state[list + index]!;
    let place = count;
    while (place > 0 && order(table, state[target + place]!, value, areCards) > 0) place--;
    let twin = place;
    while (
      twin > 0 &&
      areCards &&
      order(table, state[target + twin]!, value, true) === 0 &&
      !interchangeable(table, state[target + twin]!, value, "visible")
    )
      twin--;
    if (twin > 0 && order(table, state[target + twin]!, value, areCards) === 0) continue;
    for (let later = count++; later > place; later--) state[target + later + 1] = state[target + later]!;
    state[target + place + 1] = value;
  }
  state[target] = count;
}

/** The label's holes for each option, taken from where that value stood before the options were arranged. */
function labelsOf(
  { state }: Table,
  { values, labels }: StepOf<"offer">,
  choice: Choice,
  options: Int32Array,
): number[] {
  if (!values || !labels) return [];
  const [listed, holes, width] = [
    itemsAt(state, values.at),
    itemsAt(state, labels.at),
    choice.label?.holes.length ?? 0,
  ];
  return [...options].flatMap((option) => [...holes.subarray(listed.indexOf(option) * width).subarray(0, width)]);
}

/** That someone is being asked shows only if whatever they answer would. */
export function isAskedOpenly({ secret, words }: Choice): boolean {
  return !secret && words.every((word) => !word.secret);
}

/** `prompt` is read only if someone is watching. */
export function offer(
  table: Table,
  step: StepOf<"offer">,
  seat: number,
  words: number,
  prompt: (state: Int32Array) => number[],
): void {
  const { choice: number, span } = step;
  const { program, state, sink } = table;
  const choice = program.game.choices[number] as Choice;
  const target = optionsAt(table, seat);
  if (++state[HEAD.decisions]! > program.game.limits.decisions) throw runaway(table, "decisions", span);
  state[target] = 0;
  if (step.values) arrange(table, step.values.at, target, isCard(choice.type));
  if (state[target] === 0 && words === 0) {
    throw rulesError(
      span,
      `player ${seat + 1} has to choose \`${choice.noun}\`, and has no option`,
      choice.forbiddenAt
        ? `the \`forbid\` at ${placeOf(choice.forbiddenAt)} may have taken the last one: end it with \`, if possible\``
        : "add `, or passes`, or ask only `if` there is something to choose",
    );
  }
  state[seatAt(seat) + SEAT.choice] = number + 1;
  state[seatAt(seat) + SEAT.words] = words;
  state[HEAD.waiting]!++;
  if (!sink) return;
  const chooser = (1 << seat) | ALL_SEEING;
  const values = Array.from(itemsAt(state, target), (value) => value & maskOf(choice.type));
  if (isAskedOpenly(choice))
    sink({ event: "asked", id: number, args: [seat + 1] }, everyone(program.players) & ~chooser, span);
  const labels = labelsOf(table, step, choice, itemsAt(state, target));
  sink(
    {
      event: "offer",
      id: number,
      args: [seat + 1, words, values.length, ...values, labels.length, ...labels, ...prompt(state)],
    },
    chooser,
    span,
  );
}

function answerOf({ state }: Table, choice: Choice, seat: number): number[] {
  return [seat + 1, state[seatAt(seat) + SEAT.word]!, state[seatAt(seat) + SEAT.value]! & maskOf(choice.type)];
}

/** Takes a seat's option by its position, and says whether every seat has now answered. */
export function answer(table: Table, seat: number, option: number): boolean {
  const { program, state } = table;
  const at = seatAt(seat);
  const number = state[at + SEAT.choice]! - 1;
  const choice = program.game.choices[number] as Choice;
  const values = state[optionsAt(table, seat)]!;
  let words = state[at + SEAT.words]!;
  for (let skipped = values; skipped < option; skipped++) words &= words - 1;
  const value = option < values ? state[optionsAt(table, seat) + 1 + option]! : 0;
  state[at + SEAT.word] = option < values ? 0 : 32 - Math.clz32(words & -words);
  state[at + SEAT.value] =
    value !== 0 && isCard(choice.type) ? witnessed(value, choice.secret ? seat + 1 : ALL_WITNESSES) : value;
  state[at + SEAT.choice] = 0;
  state[HEAD.budget] = program.game.limits.steps;
  table.sink?.(
    { event: "chose", id: number, args: answerOf(table, choice, seat) },
    (1 << seat) | ALL_SEEING,
    choice.span,
  );
  return --state[HEAD.waiting]! === 0;
}

/** Tells the other seats of an answer, once all who chose at once have given theirs. */
export function report(table: Table, number: number, seat: number, confidants: number, span: Span): void {
  const { program, state, sink } = table;
  if (!sink) return;
  const choice = program.game.choices[number] as Choice;
  const { secret } = choice.words[state[seatAt(seat) + SEAT.word]! - 1] ?? choice;
  const audience = (secret ? confidants : everyone(program.players)) & ~((1 << seat) | ALL_SEEING);
  if (audience !== 0) sink({ event: "chose", id: number, args: answerOf(table, choice, seat) }, audience, span);
}
