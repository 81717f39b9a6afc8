import { itemOf } from "../../../dsl/model.ts";
import { capitalised } from "../../../dsl/source.ts";
import type { Observation, Program } from "../../../interpreter/runtime.ts";
import { isLogged, Memory, Narrator, Speaker, ViewBuilder } from "../../../interpreter/view.ts";
import { oddsOfEnds, type Policy, planOf } from "./best-response.ts";
import { type GameTree, playTo } from "./game-tree.ts";
import { type Cell, cellKey, cellOf, varyingCells } from "./varying-values.ts";
import type { Work } from "./work.ts";

/** An information state, in the game's own words, and how it is played. */
export interface Situation {
  seat: number;
  /** The share of games in which it comes up. */
  reach: number;
  /** The cards whose faces the player knows, their secret values, and the others that differ between their situations. */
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
    for (let seat = 0; seat < program.players; seat++)
      ofSequences[ends.sequence[end * program.players + seat]!]! += odds;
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

/** A board's squares that hold no player and no piece would bury the few that do. */
function isEmptySquare({ game }: Program, memory: Memory, { variable, index }: Cell): boolean {
  const { per, type } = game.variables[variable]!;
  const isBoard = per.some(({ is }) => is !== "players") && (type.is === "player" || type.is === "item");
  return isBoard && !memory.value(variable, index)[0];
}

function knownValues(narrator: Narrator, memory: Memory, cells: readonly Cell[]): string[] {
  return [...new Map(cells.map((cell) => [cellKey(cell), cell])).values()]
    .sort((a, b) => a.variable - b.variable || a.index - b.index)
    .map(({ variable, index }) =>
      narrator.sentence({ event: "value", id: variable, args: [index, ...memory.value(variable, index)] }),
    );
}

/** Whether a card came from a shared pile that the seat cannot see into, and still lies where it went. */
function isDrawnAndHeld({ layout }: Program, memory: Memory, seat: number, { event, args }: Observation): boolean {
  const [from = 0, , to = 0, , face = 0] = args;
  const source = layout.places[from];
  if (event !== "move" || !source || source.zone.per.length > 0 || source.seen & (1 << seat)) return false;
  return knownFaces(memory, to).includes(face);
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
  varying: readonly Cell[],
): Pick<Situation, "knows" | "seen"> {
  const { program } = narrator;
  const [builder, memory] = [new ViewBuilder(program, narrator, seat), new Memory(program, seat)];
  for (const observation of observations) for (const each of [builder, memory]) each.observe(observation);
  const { log } = builder.view();
  const [cells, seen] = [varying.filter((cell) => !isEmptySquare(program, memory, cell)), [] as string[]];
  let logged = 0;
  for (const [index, observation] of observations.entries()) {
    const { event, id, args } = observation;
    const entry = isLogged(observation) ? log[logged++] : undefined;
    const isFollowedBy = (later: Observation["event"]): boolean =>
      observations.some((each, at) => at > index && each.event === later && each.id === id && each.args[0] === args[0]);
    if (entry && !entry.detail) {
      seen.push(entry.text);
    } else if (event === "value" && !isFollowedBy("value")) {
      if (isTelling[index] || program.game.variables[id]?.seenBy === "owner") cells.push(cellOf(observation));
    } else if (isTelling[index] && event === "offer") {
      if (isFollowedBy("chose"))
        seen.push(`${narrator.decision(observation).prompt} ${narrator.sentence(observation)}`);
    } else if (isTelling[index]) {
      // A choice that is only a detail is one that an announcement goes on to tell.
      const isToldAnyway = event === "chose" || (event === "asked" && isFollowedBy("chose"));
      if (!isToldAnyway && !isDrawnAndHeld(program, memory, seat, observation))
        seen.push(narrator.sentence(observation));
    }
  }
  return { knows: [...knownCards(program, narrator, memory), ...knownValues(narrator, memory, cells)], seen };
}

/** Those that follow are lost to rounding when the odds of many ends are added up. */
const REACH_DIGITS = 13;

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
  const varying = wanted > 0 ? varyingCells(tree) : [];
  const strategy: Situation[] = [];
  for (const state of likeliest.subarray(0, Math.min(wanted, count))) {
    yield { done: strategy.length / Math.min(wanted, likeliest.length), doing: "Putting it into words" };
    if (signal?.aborted && strategy.length >= MOST_AFTER_STOPPING) break;
    const [seat, { observations }] = [seats[state]!, playTo(tree, state)];
    const { choice, prompt, options } = narrator.decision(observations.findLast(({ event }) => event === "offer")!);
    strategy.push({
      seat,
      reach: Number(reach[state]!.toPrecision(REACH_DIGITS)),
      ...inWords(narrator, seat, observations, tellingIn(state), varying[seat]!),
      choice,
      prompt,
      options: options.map(({ id, label }, option) => ({ id, label, share: policy[first[state]! + option]! })),
    });
  }
  return { situations: likeliest.length, strategy };
}
