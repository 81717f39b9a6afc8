import { blankOf } from "../../../dsl/model.ts";
import { RulesError } from "../../../dsl/source.ts";
import { type Engine, STOP } from "../../../interpreter/engine.ts";
import type { Observation, Program } from "../../../interpreter/runtime.ts";
import { idOf, type Speaker } from "../../../interpreter/view.ts";
import { Rng } from "../../bots/search/rng.ts";
import { Searcher } from "../../bots/search/searcher.ts";
import { positionOf, type World } from "../../bots/search/world.ts";
import { ownLook } from "../scene/looks.ts";
import type { Label } from "../scene/model.ts";
import { type Secret, secretsOf } from "./secrets.ts";

/** How likely each player is to have each value of one secret. */
export interface Suspicion {
  id: string;
  name: string;
  values: (Label & { id: string })[];
  /** For each other player, the share of worlds in which they have each value. */
  players: { seat: number; shares: number[] }[];
}

export interface Suspicions {
  /** How many imagined worlds the shares are of. With none, there are no suspicions. */
  worlds: number;
  secrets: Suspicion[];
}

/** Each of `size` worlds gives this many samples, with so many Metropolis moves between them. */
const SAMPLING = { size: 128, samples: 8, moves: 3 };
/** Past these, the odds are spread too thin to say anything. */
const LARGEST_HAND = 3;
const MOST_VALUES = 24;

/** Puts a world on the table, with whatever chance does unseen before the next decision. False if that ends in a fault. */
function playWorld(engine: Engine, world: World, rng: Rng): boolean {
  engine.state.set(positionOf(world));
  try {
    engine.resume({ decide: () => STOP, chance: (size) => rng.below(size) });
    return true;
  } catch (error) {
    if (error instanceof RulesError) return false;
    throw error;
  }
}

/** An answer to a choice made at once has no effect until all have answered, and imagined seats answer in another order. */
function settled(program: Program, observations: readonly Observation[]): readonly Observation[] {
  const offer = observations.findLast(({ event }) => event !== "asked" && event !== "chose");
  const last = observations.at(-1);
  const isOwn = last?.event === "chose" && offer?.event === "offer" && last.args[0] === offer.args[0];
  return isOwn && program.choiceSites.get(program.game.choices[last.id]!)?.statement.together
    ? observations.slice(0, -1)
    : observations;
}

/** `held` is, for each world and seat, what the seat has. Nothing, if nobody has anything yet or there is too much to tell. */
function suspicionOf(
  { game }: Program,
  speaker: Speaker,
  secret: Secret,
  seats: number[],
  held: number[][][],
): Suspicion[] {
  const { id, type } = secret;
  const values = [...new Set(held.flat(2))].sort((a, b) => a - b);
  if (values.every((value) => value === blankOf(type))) return [];
  if (held.flat().some((hand) => hand.length > LARGEST_HAND) || values.length > MOST_VALUES) return [];
  const named = values.map((value) => {
    const member = type.is === "item" ? type.kind.members[value - 1] : undefined;
    return { id: idOf(type, value), text: speaker.label(type, value), ...(member && ownLook(game, member)) };
  });
  const players = seats.map((seat, place) => ({
    seat,
    shares: values.map((value) => held.filter((world) => world[place]!.includes(value)).length / held.length),
  }));
  return [{ id, name: secret.name(speaker), values: named, players }];
}

/** What a seat should suspect of the others if they play at random. The same observations always give the same figures. */
export function suspicionsOf(
  program: Program,
  seat: number,
  observations: readonly Observation[],
  speaker: Speaker,
): Suspicions {
  const searcher = Searcher.of(program);
  const rng = new Rng(observations.length);
  const others = Array.from({ length: program.players }, (_, other) => other).filter((other) => other !== seat);
  const samples = secretsOf(program).map((secret) => ({ secret, held: [] as number[][][] }));
  let worlds = 0;
  for (const world of searcher.imagine(seat, settled(program, observations), SAMPLING, rng)) {
    if (!playWorld(searcher.engine, world, rng)) continue;
    worlds++;
    for (const { secret, held } of samples) held.push(others.map((other) => secret.read(searcher.engine, other)));
  }
  return {
    worlds,
    secrets: samples.flatMap(({ secret, held }) => suspicionOf(program, speaker, secret, others, held)),
  };
}
