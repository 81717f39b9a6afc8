import { RulesError } from "../dsl/diagnostic.ts";
import { chanceSize } from "../interpreter/chance.ts";
import { firstWaiting, optionCount } from "../interpreter/decisions.ts";
import type { Game } from "../interpreter/game.ts";
import { Machine } from "../interpreter/machine.ts";
import type { Observation, Sink } from "../interpreter/observations.ts";
import { checkInvariants } from "../interpreter/queries.ts";
import { botStream, CHANCE_STREAM, Stream } from "../interpreter/random.ts";
import { type Bot, luckOfTurn, playOut } from "./bots.ts";

/** Plays the games of one run with no log and no record. Game `index` is the one that a `Match` with these bots plays. */
export class Playouts {
  private readonly machine: Machine;
  private readonly seen: Observation[][];

  constructor(
    private readonly game: Game,
    private readonly bots: readonly Bot[],
    private readonly seed: number,
    private readonly checksInvariants = false,
  ) {
    this.seen = bots.map(() => []);
    const sink: Sink = (observation, audience) => {
      for (const [seat, bot] of bots.entries())
        if (bot.watches && audience & (1 << seat)) this.seen[seat]?.push(observation);
    };
    this.machine = new Machine(game.program(bots.length), bots.some((bot) => bot.watches) ? sink : undefined);
  }

  /** Gives the ended game, which lasts until the next call. Throws a PlayError if the rules go wrong. */
  play(index: number): Machine {
    try {
      return this.run(index);
    } catch (error) {
      // Playing it again as a match meets the same fault, this time with a record.
      if (error instanceof RulesError) {
        const match = this.game.start({ players: this.bots.length, seed: this.seed, index });
        playOut(match, this.bots, this.checksInvariants ? () => match.checkInvariants() : undefined);
      }
      throw error;
    }
  }

  private run(index: number): Machine {
    const { machine, bots, seed, seen } = this;
    const chance = new Stream(seed, index, CHANCE_STREAM);
    const lucks = bots.map((_, seat) => new Stream(seed, index, botStream(seat)));
    const made = bots.map(() => 0);
    let draws = 0;
    for (const seat of seen.keys()) seen[seat] = [];
    machine.reset().start();
    for (;;) {
      while (machine.status === "chance") machine.settle(chance.below(chanceSize(machine), draws++));
      if (this.checksInvariants) checkInvariants(machine);
      const seat = firstWaiting(machine);
      if (seat < 0) return machine;
      const below = luckOfTurn(lucks[seat]!, made[seat]!++);
      machine.choose(
        seat,
        bots[seat]!.choose({
          seat,
          players: bots.length,
          options: optionCount(machine, seat),
          observations: seen[seat]!,
          below,
        }),
      );
    }
  }
}
