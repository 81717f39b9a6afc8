import { isCard } from "../../../dsl/model.ts";
import type { Game } from "../../../interpreter/game.ts";
import {
  copyOf,
  countDecision,
  type Execution,
  FACE,
  type JournalLayout,
  type KnowledgeLayout,
  noteObserved,
  type Observation,
  PILE,
  type Program,
  readOffer,
  SEAT,
  seatAt,
  whereaboutsIn,
} from "../../../interpreter/runtime.ts";
import { Memory } from "../../../interpreter/view.ts";
import type { Bot, Turn } from "../model/bot.ts";
import { Standpoint } from "./features/standpoint.ts";
import { Actor } from "./play/actor.ts";
import { type Policy, weightsOf } from "./play/policy.ts";
import { Syllabus } from "./play/syllabus.ts";

/** What one seat has taken in of one game. `notes` is a state with nothing in it but the seat's journal and tallies. */
interface Recollection {
  memory: Memory;
  notes: Execution;
  read: number;
}

function recall(recollection: Recollection, { seat, observations }: Turn): void {
  const { memory, notes } = recollection;
  for (const observation of observations.slice(recollection.read)) {
    memory.observe(observation);
    noteObserved(notes, seat, observation);
    if (observation.event === "chose" && observation.args[0] === seat + 1) countDecision(notes, seat);
  }
  recollection.read = observations.length;
}

/** A state that holds what the seat knows where the game itself would, and nothing else. */
function standpointOf(program: Program, { memory, notes }: Recollection, { seat, observations }: Turn): Standpoint {
  const { layout, options, game } = program;
  const state = memory.asState();
  for (const { at, size } of [layout.journal as JournalLayout, layout.tallies])
    state.set(notes.state.subarray(at, at + size), at);
  const { faces } = layout.knowledge as KnowledgeLayout;
  layout.places.forEach(({ at }) => {
    for (const card of state.subarray(at + PILE.cards, at + PILE.cards + state[at + PILE.size]!))
      state[faces + copyOf(card)] = card & FACE ? 1 << seat : 0;
  });
  const offer = observations.findLast(({ event }) => event === "offer") as Observation;
  const { values, words, labels } = readOffer(offer);
  state.set([values.length, ...values], options.at + seat * options.stride);
  state[seatAt(seat) + SEAT.choice] = offer.id + 1;
  state[seatAt(seat) + SEAT.words] = words.reduce((bits, word) => bits | (1 << word), 0);
  const at = new Standpoint({ program, state });
  const choice = game.choices[offer.id];
  if (choice && isCard(choice.type)) at.whereabouts = whereaboutsIn(choice, values.length, labels);
  return at;
}

/** Plays by a policy, from its seat's observations alone. */
export function learnedBot(game: Game, policy: Policy, id = "learned"): Bot {
  const actors = new Map<number, Actor>();
  const recollections = new WeakMap<readonly Observation[], Recollection>();

  function weighed(turn: Turn): Actor {
    const { seat, players, options, observations } = turn;
    const syllabus = Syllabus.of(game, players);
    const { program } = syllabus;
    const actor = actors.get(players) ?? new Actor(syllabus, policy, weightsOf(policy), "reference");
    actors.set(players, actor);
    const recollection = recollections.get(observations) ?? {
      memory: new Memory(program, seat),
      notes: { program, state: new Int32Array(program.layout.size) },
      read: 0,
    };
    recollections.set(observations, recollection);
    recall(recollection, turn);
    actor.weigh(standpointOf(program, recollection, turn), seat, options);
    return actor;
  }

  return {
    id,
    watches: true,
    choose: (turn) => {
      if (turn.options === 1) return 0;
      const actor = weighed(turn);
      return actor.holderOf(turn.below(actor.total));
    },
    odds: (turn) => weighed(turn).odds(),
  };
}
