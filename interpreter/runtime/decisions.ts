import { type Choice, isCard, itemsAt } from "../../dsl/model.ts";
import { placeOf, rulesError, type Span } from "../../dsl/source.ts";
import { ALL_WITNESSES, FIRST_WITNESS, witnessed } from "../ir/cards.ts";
import { HEAD, maskOf, SEAT, STATUS, seatAt } from "../ir/layout.ts";
import type { StepOf } from "../ir/lowered.ts";
import { ALL_SEEING, everyone } from "../ir/observations.ts";
import { type Execution, interchangeable, placeOfCard } from "./execution.ts";
import { notePrompt } from "./journal.ts";
import { arrange, detailsOf } from "./options.ts";
import { runaway } from "./runaway.ts";

function optionsAt({ program }: Execution, seat: number): number {
  return program.options.at + seat * program.options.stride;
}

/** The choice that a seat has yet to answer, if any. */
export function openChoice({ program, state }: Execution, seat: number): Choice | undefined {
  return state[HEAD.status] === STATUS.deciding
    ? program.game.choices[state[seatAt(seat) + SEAT.choice]! - 1]
    : undefined;
}

/** The lowest seat that has yet to answer, or -1. */
export function firstWaiting({ program, state }: Execution): number {
  if (state[HEAD.status] !== STATUS.deciding) return -1;
  for (let seat = 0; seat < program.players; seat++) if (state[seatAt(seat) + SEAT.choice] !== 0) return seat;
  return -1;
}

export function optionCount(exec: Execution, seat: number): number {
  let count = exec.state[optionsAt(exec, seat)]!;
  for (let words = exec.state[seatAt(seat) + SEAT.words]!; words !== 0; words &= words - 1) count++;
  return count;
}

/** The position of the option that stands for this physical card, or -1. */
export function optionForCard(exec: Execution, seat: number, card: number): number {
  return itemsAt(exec.state, optionsAt(exec, seat)).findIndex((option) =>
    interchangeable(exec, option, card, "visible"),
  );
}

/** That someone is being asked shows only if whatever they answer would. */
export function isAskedOpenly({ secret, words }: Choice): boolean {
  return !secret && words.every((word) => !word.secret);
}

/** Whether everyone learns the face of the card that is chosen. */
export function isNamedOpenly({ secret, isFaceDown }: Choice): boolean {
  return !secret && !isFaceDown;
}

/** `prompt` is read only if someone is watching, or a journal is kept. */
export function offer(
  exec: Execution,
  step: StepOf<"offer">,
  seat: number,
  words: number,
  prompt: (state: Int32Array) => number[],
): void {
  const { choice: number, span } = step;
  const { program, state, sink } = exec;
  const choice = program.game.choices[number] as Choice;
  const target = optionsAt(exec, seat);
  if (++state[HEAD.decisions]! > program.game.limits.decisions) throw runaway(exec, "decisions", span);
  state[target] = 0;
  if (step.values) arrange(exec, step.values.at, target, choice);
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
  if (program.layout.journal) notePrompt(exec, choice, seat, prompt(state));
  if (!sink) return;
  const chooser = (1 << seat) | ALL_SEEING;
  const values = Array.from(itemsAt(state, target), (value) => value & maskOf(choice.type));
  if (isAskedOpenly(choice))
    sink({ event: "asked", id: number, args: [seat + 1] }, everyone(program.players) & ~chooser, span);
  const labels = detailsOf(exec, choice, seat, step.values?.at ?? 0, step.labels?.at ?? 0);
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

function answerOf({ state }: Execution, choice: Choice, seat: number): number[] {
  return [seat + 1, state[seatAt(seat) + SEAT.word]!, state[seatAt(seat) + SEAT.value]! & maskOf(choice.type)];
}

/** Takes a seat's option by its position, and says whether every seat has now answered. */
export function answer(exec: Execution, seat: number, option: number): boolean {
  const { program, state } = exec;
  const at = seatAt(seat);
  const number = state[at + SEAT.choice]! - 1;
  const choice = program.game.choices[number] as Choice;
  const values = state[optionsAt(exec, seat)]!;
  let words = state[at + SEAT.words]!;
  for (let skipped = values; skipped < option; skipped++) words &= words - 1;
  const value = option < values ? state[optionsAt(exec, seat) + 1 + option]! : 0;
  state[at + SEAT.word] = option < values ? 0 : 32 - Math.clz32(words & -words);
  state[at + SEAT.value] =
    value !== 0 && isCard(choice.type)
      ? witnessed(value, isNamedOpenly(choice) ? ALL_WITNESSES : FIRST_WITNESS + seat)
      : value;
  state[at + SEAT.choice] = 0;
  state[HEAD.budget] = program.game.limits.steps;
  exec.sink?.(
    { event: "chose", id: number, args: answerOf(exec, choice, seat) },
    (1 << seat) | ALL_SEEING,
    choice.span,
  );
  return --state[HEAD.waiting]! === 0;
}

/** Tells the other seats of an answer, once all who chose at once have given theirs. */
export function report(exec: Execution, number: number, seat: number, confidants: number, span: Span): void {
  const { program, state, sink } = exec;
  if (!sink) return;
  const choice = program.game.choices[number] as Choice;
  const { secret } = choice.words[state[seatAt(seat) + SEAT.word]! - 1] ?? choice;
  const audience = (secret ? confidants : everyone(program.players)) & ~((1 << seat) | ALL_SEEING);
  const [player = 0, word = 0, value = 0] = answerOf(exec, choice, seat);
  const place = program.layout.places[choice.isFaceDown ? placeOfCard(exec, state[seatAt(seat) + SEAT.value]!) : 0];
  const seesFace = choice.isFaceDown && word === 0 ? (place?.seen ?? 0) : -1;
  if (audience & seesFace) sink({ event: "chose", id: number, args: [player, word, value] }, audience & seesFace, span);
  if (audience & ~seesFace) sink({ event: "chose", id: number, args: [player, 0, 0] }, audience & ~seesFace, span);
}
