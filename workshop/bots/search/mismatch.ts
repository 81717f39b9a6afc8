import { elementOf, itemOf, NOTHING, type Type } from "../../../dsl/model.ts";
import { RulesError } from "../../../dsl/source.ts";
import { firstWaiting, Machine, type Observation, type Program, type Sink } from "../../../interpreter/runtime.ts";
import { areSameType, type MissingValue, type World } from "./world.ts";
import type { WorldReplay } from "./world-replay.ts";

/** Where a world first departs from what the seat observed. */
export interface Mismatch {
  /** How many observations agree, and as a fraction, how much of the next. */
  agreed: number;
  want?: MissingValue;
}

/** The type of one of an observation's arguments, if it is a value of the game's. */
function typeAt({ game }: Program, { event, id, args }: Observation, position: number): Type | undefined {
  if ((event === "move" && position === 4) || (event === "show" && position % 3 === 2)) return itemOf(game.kinds[id]!);
  if ((event === "value" && position > 0) || (event === "mark" && position === 2))
    return elementOf(game.variables[id]?.type ?? NOTHING);
  if (event === "offer" && position > 2 && position < 3 + args[2]!) return game.choices[id]!.type;
  if (event !== "say") return undefined;
  let end = 0;
  for (const hole of game.messages[id]!.holes) {
    if (hole.is === "list" && position === end) return undefined;
    end += hole.is === "list" ? 1 + args[end]! : 1;
    if (position < end) return elementOf(hole);
  }
  return undefined;
}

export function holdsValue(program: Program, observation: Observation, { type, meaning }: MissingValue): boolean {
  return observation.args.some(
    (arg, position) => arg === meaning && areSameType(typeAt(program, observation, position) ?? NOTHING, type),
  );
}

function compare(program: Program, agreed: number, imagined: Observation, real?: Observation): Mismatch | undefined {
  if (imagined.event !== real?.event || imagined.id !== real.id) return { agreed };
  const position = real.args.findIndex((arg, index) => arg !== imagined.args[index]);
  if (position < 0) return imagined.args.length === real.args.length ? undefined : { agreed };
  const type = typeAt(program, real, position);
  return {
    agreed: agreed + (position + 1) / (real.args.length + 1),
    want: type && { type, meaning: real.args[position]!, instead: imagined.args[position] },
  };
}

/** Saves telling the other seats of each move. */
class OneSeatMachine extends Machine {
  watched = 0;
}

/** Hashes say only that a world has gone wrong since its last step. This says how, by the reference interpreter. */
export function findMismatch(replay: WorldReplay, world: World): Mismatch {
  const { program, state } = replay.engine;
  const { seat, observations } = replay.evidence;
  const last = world.steps.at(-1);
  let agreed = last?.at ?? 0;
  let finding: Mismatch | undefined;
  const sink: Sink = (observation, audience) => {
    if (finding || !(audience & (1 << seat))) return;
    finding = compare(program, agreed, observation, observations[agreed]);
    agreed++;
  };
  const machine = new OneSeatMachine(program, sink, state);
  machine.watched = 1 << seat;
  if (last) replay.rewind(world, world.steps.length - 1);
  try {
    if (!last) machine.reset().start();
    else if (last.site < 0) machine.settle(last.pick);
    else machine.choose(firstWaiting(machine), last.pick);
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
  }
  return finding ?? { agreed, want: world.want };
}
