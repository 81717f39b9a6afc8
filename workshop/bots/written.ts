import { type CheckedGame, type Choice, isCard, type Kind, type ScriptedBot, type Tactic } from "../../dsl/model.ts";
import { rulesError } from "../../dsl/source.ts";
import {
  cardInView,
  lower,
  Machine,
  type Observation,
  type Program,
  query,
  readOffer,
  whereaboutsIn,
} from "../../interpreter/runtime.ts";
import { Memory } from "../../interpreter/view.ts";
import type { Bot, Turn } from "./model/bot.ts";

interface Candidate {
  position: number;
  word?: number;
  value: number;
  weight: number;
}

/** The values of the prompt's holes that have names. */
function toldValues({ prompt, told }: Choice, holes: readonly number[]): number[] {
  let next = 0;
  return (prompt?.holes ?? []).flatMap((type, index) => {
    const value = holes[next++] ?? 0;
    if (type.is === "list") next += value;
    return told[index] === undefined ? [] : [value];
  });
}

/** For an option's marks to be readable, it is matched with a card that the seat knows. */
function knownCard(
  { program, state }: Machine,
  kind: Kind,
  face: number,
  [place = 0, position = -1]: readonly number[],
): number {
  const places = program.layout.places.flatMap((_, number) => number);
  return cardInView(program, state, 0, places, kind, face, place, position);
}

function narrowed(candidates: Candidate[], tactic: Tactic, rate: (candidate: Candidate) => number): Candidate[] {
  const concerned = candidates.filter(({ word }) => word === tactic.word);
  const ratings = new Map(concerned.map((candidate) => [candidate, rate(candidate)]));
  const best = Math.max(...ratings.values());
  if (tactic.is === "weigh") {
    const least = Math.min(...ratings.values());
    if (least < 0)
      throw rulesError(tactic.span, `this gives a weight of ${least}`, "a weight is 0 or more: try `max(0, …)`");
    return candidates.map((candidate) => ({ ...candidate, weight: ratings.get(candidate) ?? candidate.weight }));
  }
  const kept = concerned.filter((candidate) => ratings.get(candidate) === (tactic.is === "pick" ? 1 : best));
  return kept.length > 0 ? kept : candidates;
}

function totalWeight(candidates: readonly Candidate[]): number {
  return candidates.reduce((sum, { weight }) => sum + weight, 0);
}

function drawn(candidates: readonly Candidate[], turn: Turn): number {
  let ticket = turn.below(totalWeight(candidates));
  return candidates.find(({ weight }) => (ticket -= weight) < 0)?.position ?? 0;
}

function oddsOf(candidates: readonly Candidate[], { options }: Turn): number[] {
  const [odds, total] = [Array<number>(options).fill(0), totalWeight(candidates)];
  for (const { position, weight } of candidates) odds[position] = weight / total;
  return odds;
}

/**
 * A bot from a game's own files. Its formulas are worked out on a state rebuilt from its seat's observations,
 * so it could not read a secret even if the checker let it try.
 */
export function writtenBot(game: CheckedGame, script: ScriptedBot): Bot {
  const { id, tactics } = script;
  const programs = new Map<number, Program>();
  const memories = new WeakMap<readonly Observation[], { memory: Memory; read: number }>();

  function imagined({ seat, players, observations }: Turn): Machine {
    const program =
      programs.get(players) ??
      lower(
        game,
        players,
        [...tactics.values()].flat().map(({ rating }) => rating),
      );
    programs.set(players, program);
    const { memory, read } = memories.get(observations) ?? { memory: new Memory(program, seat), read: 0 };
    for (const observation of observations.slice(read)) memory.observe(observation);
    memories.set(observations, { memory, read: observations.length });
    return new Machine(program, undefined, memory.asState());
  }

  /** The options that the lines leave. If none of them has any weight, all have the same. */
  function candidatesAt(turn: Turn): Candidate[] {
    const offer = turn.observations.findLast(({ event }) => event === "offer") as Observation;
    const choice = game.choices[offer.id] as Choice;
    const lines = tactics.get(choice);
    if (!lines) return Array.from({ length: turn.options }, (_, position) => ({ position, value: 0, weight: 1 }));
    const machine = imagined(turn);
    const { values, words, labels, holes } = readOffer(offer);
    const copies = whereaboutsIn(choice, values.length, labels);
    const told = toldValues(choice, holes);
    const { type } = choice;
    const options = [
      ...values.map((value, index) => ({
        value: type.is === "item" && isCard(type) ? knownCard(machine, type.kind, value, copies[index] ?? []) : value,
      })),
      ...words.map((word) => ({ word, value: 0 })),
    ];
    let candidates = options.map((option, position): Candidate => ({ ...option, position, weight: 1 }));
    for (const tactic of lines) {
      candidates = narrowed(
        candidates,
        tactic,
        ({ value }) => query(machine, tactic.rating, undefined, [turn.seat + 1, value, ...told])[0] ?? 0,
      );
    }
    return totalWeight(candidates) > 0 ? candidates : candidates.map((candidate) => ({ ...candidate, weight: 1 }));
  }

  return {
    id: id.replaceAll("_", "-"),
    watches: true,
    script,
    choose: (turn) => drawn(candidatesAt(turn), turn),
    odds: (turn) => oddsOf(candidatesAt(turn), turn),
  };
}
