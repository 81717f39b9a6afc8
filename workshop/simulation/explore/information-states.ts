import type { Observation, Sink } from "../../../interpreter/runtime.ts";

/** Where each seat's observations stand: a numbered history up to its last decision, and what it has observed since. */
export interface Trails {
  histories: number[];
  since: string[];
}

const STRETCHES = 2 ** 26;

/** Counts distinct (seat, observations) exactly, by numbering each history as the last one plus the stretch that followed. */
export class InformationStates {
  /** The trails of the game being played. Set it to go back to an earlier position. */
  trails: Trails;
  private readonly observations = new Map<string, number>();
  private readonly stretches = new Map<string, number>();
  private readonly histories = new Map<number, number>();

  constructor(private readonly players: number) {
    this.trails = {
      histories: Array.from({ length: players }, (_, seat) => seat),
      since: Array.from({ length: players }, () => ""),
    };
  }

  get count(): number {
    return this.histories.size;
  }

  readonly sink: Sink = (observation: Observation, audience) => {
    if ((audience & ((1 << this.players) - 1)) === 0) return;
    const number = numberFor(this.observations, `${observation.event} ${observation.id} ${observation.args.join()}`);
    const { histories, since } = this.trails;
    this.trails = {
      histories,
      since: since.map((stretch, seat) => (audience & (1 << seat) ? `${stretch} ${number}` : stretch)),
    };
  };

  /** Notes that a seat is to decide here. */
  reach(seat: number): void {
    const { histories, since } = this.trails;
    const history =
      this.players + numberFor(this.histories, histories[seat]! * STRETCHES + numberFor(this.stretches, since[seat]!));
    this.trails = { histories: histories.with(seat, history), since: since.with(seat, "") };
  }
}

function numberFor<Key>(numbers: Map<Key, number>, key: Key): number {
  const number = numbers.get(key) ?? numbers.size;
  if (number === numbers.size) numbers.set(key, number);
  return number;
}
