import { blankOf } from "../../../dsl/model/types.ts";
import { RulesError } from "../../../dsl/source/diagnostic.ts";
import { type Engine, STOP } from "../../../interpreter/engine.ts";
import { choiceSite } from "../../../interpreter/ir/choice-sites.ts";
import type { Program } from "../../../interpreter/ir/lowered.ts";
import type { Observation } from "../../../interpreter/ir/observations.ts";
import { idOf } from "../../../interpreter/text/ids.ts";
import { type Speaker } from "../../../interpreter/text/speaker.ts";
import { Rng } from "../../bots/search/rng.ts";
import { Searcher } from "../../bots/search/searcher.ts";
import type { World } from "../../bots/search/world.ts";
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

const WORLDS = 128;
/** Each world gives this many samples, with so many Metropolis moves between them. */
const SAMPLES = 8;
const MOVES = 3;
/** Past these, the odds are spread too thin to say anything. */
const LARGEST_HAND = 3;
const MOST_VALUES = 24;

/** Puts a world on the table, with whatever chance does unseen before the next decision. False if that ends in a fault. */
function layOut(engine: Engine, { steps }: World, rng: Rng): boolean {
  let made = 0;
  try {
    engine.play({
      decide: () => steps[made++]?.pick ?? STOP,
      chance: (size) => steps[made++]?.pick ?? rng.below(size),
    });
    return true;
  } catch (error) {
    if (error instanceof RulesError) return false;
    throw error;
  }
}

/** An answer to a choice made at once has no effect until all have answered, and imagined seats answer in another order. */
function settled(program: Program, observations: readonly Observation[]): readonly Observation[] {
  const [offer, last] = [
    observations.findLast(({ event }) => event !== "asked" && event !== "chose"),
    observations.at(-1),
  ];
  const isOwn = last?.event === "chose" && offer?.event === "offer" && last.args[0] === offer.args[0];
  return isOwn && choiceSite(program, program.game.choices[last.id]!)?.statement.together
    ? observations.slice(0, -1)
    : observations;
}

/** For each value of a secret, in how many worlds each of some seats has it. */
class Counts {
  private readonly byValue = new Map<number, number[]>();
  private largest = 0;

  constructor(
    private readonly secret: Secret,
    private readonly seats: readonly number[],
  ) {}

  add(engine: Engine): void {
    const { byValue, seats } = this;
    seats.forEach((seat, place) => {
      const values = this.secret.read(engine, seat);
      this.largest = Math.max(this.largest, values.length);
      for (const value of new Set(values)) {
        if (!byValue.has(value))
          byValue.set(
            value,
            seats.map(() => 0),
          );
        byValue.get(value)![place]!++;
      }
    });
  }

  /** Nothing, if nobody has anything yet or there is too much to tell. */
  suspicion({ game }: Program, speaker: Speaker, worlds: number): Suspicion[] {
    const { byValue, secret } = this;
    const { id, type } = secret;
    const values = [...byValue.keys()].sort((a, b) => a - b);
    if (values.every((value) => value === blankOf(type))) return [];
    if (this.largest > LARGEST_HAND || values.length > MOST_VALUES) return [];
    const named = values.map((value) => {
      const member = type.is === "item" ? type.kind.members[value - 1] : undefined;
      return { id: idOf(type, value), text: speaker.label(type, value), ...(member && ownLook(game, member)) };
    });
    const players = this.seats.map((seat, place) => ({
      seat,
      shares: values.map((value) => byValue.get(value)![place]! / worlds),
    }));
    return [{ id, name: secret.name(speaker), values: named, players }];
  }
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
  const counts = secretsOf(program).map((secret) => new Counts(secret, others));
  let worlds = 0;
  for (const world of searcher.imagine(
    seat,
    settled(program, observations),
    { size: WORLDS, samples: SAMPLES, moves: MOVES },
    rng,
  )) {
    if (!layOut(searcher.engine, world, rng)) continue;
    worlds++;
    for (const each of counts) each.add(searcher.engine);
  }
  return { worlds, secrets: counts.flatMap((each) => each.suspicion(program, speaker, worlds)) };
}
