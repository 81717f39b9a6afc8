import { itemOf } from "../../../dsl/model.ts";
import { capitalised } from "../../../dsl/source.ts";
import type { Observation, Program } from "../../../interpreter/runtime.ts";
import { isLogged, Memory, Narrator, Speaker, ViewBuilder } from "../../../interpreter/view.ts";
import { oddsOfEnds, type Policy, planOf } from "./best-response.ts";
import { type GameTree, observationsIn } from "./game-tree.ts";
import type { Work } from "./work.ts";

/** An information state, in the game's own words, and how it is played. */
export interface Situation {
  seat: number;
  /** The share of games in which it comes up. */
  reach: number;
  /** The cards whose faces the player knows, and the values that could have been otherwise. */
  knows: string[];
  /** What else they have seen happen, in order. */
  seen: string[];
  choice: string;
  prompt: string;
  options: { id: string; label: string; share: number }[];
}

/** The share of games that pass through each state. */
function reachOfStates(tree: GameTree, policy: Policy): Float64Array {
  const { program, states, ends } = tree;
  const [ofSequences, reach] = [new Float64Array(tree.sequences), new Float64Array(states.count)];
  oddsOfEnds(tree, planOf(tree, policy)).forEach((odds, end) => {
    for (let seat = 0; seat < program.players; seat++) ofSequences[ends.sequence[end * program.players + seat]!]! += odds;
  });
  for (let state = states.count - 1; state >= 0; state--) {
    for (let at = states.first[state]!; at < states.first[state + 1]!; at++) reach[state]! += ofSequences[at]!;
    ofSequences[states.previous[state]!]! += reach[state]!;
  }
  return reach;
}

function knownFaces(memory: Memory, place: number): number[] {
  const { cards, somewhere } = memory.pile(place);
  return [...cards.map(({ face }) => face).filter((face) => face !== 0), ...somewhere];
}

function knownCards({ layout }: Program, narrator: Narrator, memory: Memory): string[] {
  return layout.places.flatMap(({ zone }, place) => {
    const faces = knownFaces(memory, place).map((face) => narrator.speaker.label(itemOf(zone.holds), face));
    return faces.length > 0 ? capitalised(`${narrator.place(place)}: ${faces.join(", ")}.`) : [];
  });
}

/**
 * Tells what a seat's log would, and of the table's bookkeeping only what sets this state apart from others.
 * What still stands, such as a card in hand, is given as known rather than as seen.
 */
function inWords(
  narrator: Narrator,
  seat: number,
  observations: readonly Observation[],
  isTelling: readonly boolean[],
): Pick<Situation, "knows" | "seen"> {
  const { program } = narrator;
  const [builder, memory] = [new ViewBuilder(program, narrator, seat), new Memory(program, seat)];
  for (const observation of observations) for (const each of [builder, memory]) each.observe(observation);
  const { log } = builder.view();
  const [knows, seen] = [knownCards(program, narrator, memory), [] as string[]];
  let logged = 0;
  observations.forEach((observation, index) => {
    const { event, id, args } = observation;
    const entry = isLogged(observation) ? log[logged++] : undefined;
    if (entry && !entry.detail) return void seen.push(entry.text);
    // A choice that is a detail is one that an announcement goes on to tell.
    if (!isTelling[index] || event === "chose") return;
    const [first = 0, , to = 0, , face = 0] = args;
    const later = observations.slice(index + 1);
    if (event === "offer") {
      const isAnswered = later.some((each) => each.event === "offer");
      if (isAnswered) seen.push(`${narrator.decision(observation).prompt} ${narrator.sentence(observation)}`);
    } else if (event === "value" && !later.some((each) => each.event === event && each.id === id && each.args[0] === first)) {
      knows.push(narrator.sentence(observation));
    } else {
      const isDrawn = event === "move" && to !== 0 && !((program.layout.places[first]?.seen ?? 0) & (1 << seat));
      const isShared = program.layout.places[first]?.zone.per.length === 0;
      if (!(isDrawn && isShared && knownFaces(memory, to).includes(face))) seen.push(narrator.sentence(observation));
    }
  });
  return { knows, seen };
}

/** However many were asked for, a run that has been stopped describes no more than these. */
const MOST_AFTER_STOPPING = 200;

/**
 * The likeliest situations, and how many there are in all. Those with one option do not count, and nor do those that a
 * seat's own play keeps it from.
 */
export function* describeSituations(
  tree: GameTree,
  policy: Policy,
  wanted: number,
  language: string,
  signal?: AbortSignal,
): Work<{ situations: number; strategy: Situation[] }> {
  const { count, seat: seats, first, previous } = tree.states;
  const [plan, reach] = [planOf(tree, policy), reachOfStates(tree, policy)];
  // Odds that differ only by rounding leave the states in the order of the tree.
  const rank = Float32Array.from(reach);
  const likeliest = Int32Array.from({ length: count }, (_, state) => state)
    .filter((state) => first[state + 1]! - first[state]! > 1 && plan[previous[state]!]! > 0)
    .sort((a, b) => rank[b]! - rank[a]! || a - b);
  const narrator = new Narrator(tree.program, new Speaker(language, []));
  const tellingIn = tree.informationStates.findTelling();
  const strategy: Situation[] = [];
  for (const state of likeliest.subarray(0, Math.min(wanted, count))) {
    yield { done: strategy.length / Math.min(wanted, likeliest.length), doing: "Putting it into words" };
    if (signal?.aborted && strategy.length >= MOST_AFTER_STOPPING) break;
    const [seat, observations] = [seats[state]!, observationsIn(tree, state)];
    const { choice, prompt, options } = narrator.decision(observations.findLast(({ event }) => event === "offer")!);
    strategy.push({
      seat,
      reach: reach[state]!,
      ...inWords(narrator, seat, observations, tellingIn(state)),
      choice,
      prompt,
      options: options.map(({ id, label }, option) => ({ id, label, share: policy[first[state]! + option]! })),
    });
  }
  return { situations: likeliest.length, strategy };
}
