import type { Choice } from "../../dsl/model.ts";
import { ENTRY, HEADING, headingAt, type JournalLayout, type Topic } from "../ir/journal.ts";
import { maskOf, SEAT, seatAt } from "../ir/layout.ts";
import { type Observation, readArguments, readOffer } from "../ir/observations.ts";
import { absorb } from "./digests.ts";
import type { Execution } from "./execution.ts";

/** Keeps up the journal of a program that has one: see ir/journal.ts. Play that no director leads leaves it as it was. */

function journalOf({ program }: Execution): JournalLayout {
  return program.layout.journal as JournalLayout;
}

/** Gives the event's hash. Hashes are summed, since a seat hears of its own answer before others that were given at once. */
function enter(state: Int32Array, topic: Topic, seat: number, subject: number, word: number, value: number): number {
  const at = topic.at + subject * topic.entrySize + seat * topic.seatStride;
  const times = ++state[at + ENTRY.times]!;
  state[at + ENTRY.word] = word;
  state[at + ENTRY.value] = value;
  if (word > 0) state[at + ENTRY.counts + word - 1]!++;
  else if (topic.counted > 0) state[at + ENTRY.counts + topic.words + value]!++;
  return absorb(absorb(absorb(topic.key, subject), times + (word << 20)), value);
}

function note(exec: Execution, topic: Topic, audience: number, subject: number, word: number, value: number): void {
  const { state } = exec;
  const journal = journalOf(exec);
  if (topic.seatStride === 0) {
    state[journal.at]! += enter(state, topic, 0, subject, word, value);
    return;
  }
  for (let rest = audience & ((1 << exec.program.players) - 1); rest !== 0; rest &= rest - 1) {
    const seat = 31 - Math.clz32(rest & -rest);
    state[headingAt(journal, seat) + HEADING.hash]! += enter(state, topic, seat, subject, word, value);
  }
}

/** For a message that has a topic. */
export function noteSaid(exec: Execution, message: number, audience: number, subject: number, value: number): void {
  note(exec, journalOf(exec).messages[message] as Topic, audience, subject, 0, value);
}

/** Likewise from the message's holes, as they are observed. */
export function noteMessage(exec: Execution, message: number, audience: number, args: readonly number[]): void {
  const topic = journalOf(exec).messages[message];
  if (!topic) return;
  const holes = readArguments(exec.program.game.messages[message]?.holes ?? [], args).map(([, value]) => value);
  const [subject = 0, value = 0] = [holes[topic.subjectHole], holes[topic.valueHole]];
  if (Array.isArray(subject)) subject.forEach((player, place) => noteSaid(exec, message, audience, player, place + 1));
  else noteSaid(exec, message, audience, subject, Number(value));
}

/** Of a card that is chosen face down, only the chooser notes the face. */
function noteChosen(
  exec: Execution,
  number: number,
  audience: number,
  seat: number,
  word: number,
  value: number,
): void {
  const topic = journalOf(exec).choices[number];
  if (!topic) return;
  const blind = exec.program.game.choices[number]!.isFaceDown ? audience & ~(1 << seat) : 0;
  note(exec, topic, audience & ~blind, seat + 1, word, value);
  if (blind !== 0) note(exec, topic, blind, seat + 1, word, 0);
}

/** The seat's answer lies in the state, and the others are about to be told of it. */
export function noteAnswer(exec: Execution, number: number, seat: number, confidants: number): void {
  const { program, state } = exec;
  const choice = program.game.choices[number] as Choice;
  const word = state[seatAt(seat) + SEAT.word]!;
  const isSecret = word > 0 ? choice.words[word - 1]!.secret : choice.secret;
  const value = state[seatAt(seat) + SEAT.value]! & maskOf(choice.type);
  noteChosen(exec, number, isSecret ? confidants | (1 << seat) : -1, seat, word, value);
}

/** Which of a prompt's holes a seat's heading keeps, in order. */
export function keptHoles({ prompt }: Choice): number[] {
  const singles = (prompt?.holes ?? []).flatMap((type, hole) => (type.is === "list" ? [] : [hole]));
  return singles.slice(0, HEADING.size - HEADING.holes);
}

export function notePrompt(exec: Execution, choice: Choice, seat: number, args: readonly number[]): void {
  const holes = readArguments(choice.prompt?.holes ?? [], args);
  const at = headingAt(journalOf(exec), seat) + HEADING.holes;
  keptHoles(choice).forEach((hole, place) => (exec.state[at + place] = Number(holes[hole]?.[1])));
}

/** Writes one seat's part of the journal from what it observes, as it would stand in the game itself. */
export function noteObserved(exec: Execution, seat: number, observation: Observation): void {
  const { event, id, args } = observation;
  const [player = 0, word = 0, value = 0] = args;
  if (event === "say") noteMessage(exec, id, 1 << seat, args);
  if (event === "chose") noteChosen(exec, id, 1 << seat, player - 1, word, value);
  if (event === "offer") notePrompt(exec, exec.program.game.choices[id] as Choice, seat, readOffer(observation).holes);
}
