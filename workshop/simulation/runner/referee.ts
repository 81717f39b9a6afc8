import {
  botStream,
  CHANCE_STREAM,
  chanceSize,
  checkInvariants,
  type Execution,
  firstWaiting,
  Machine,
  type Observation,
  optionCount,
  optionNumbers,
  type Program,
  type Sink,
  Stream,
} from "../../../interpreter/runtime.ts";
import type { Bot } from "../../bots/model/bot.ts";
import { noSearches, type SearchCounts } from "../../bots/search/search-counts.ts";
import { randomOfTurn } from "../../bots/seating.ts";
import type { InvariantTesting } from "./invariants.ts";

/** Plays games by the reference interpreter, and gives each bot its observations. That takes far less time than a bot that searches does. */
export class Referee {
  private readonly machine: Machine;
  private readonly seen: Observation[][];
  /** What the bots chose in the last game, as far as it went. */
  private latest?: { index: number; options: number[] };
  private searches = noSearches();
  private readonly onSearch = (hasWorld: boolean): void => {
    this.searches.decisions++;
    this.searches.withoutWorld += Number(!hasWorld);
  };

  constructor(
    program: Program,
    private readonly bots: readonly Bot[],
    private readonly seed: number,
  ) {
    const sink: Sink = (observation, audience) => {
      for (const [seat, bot] of bots.entries())
        if (bot.watches && audience & (1 << seat)) this.seen[seat]?.push(observation);
    };
    this.seen = bots.map(() => []);
    this.machine = new Machine(program, bots.some((bot) => bot.watches) ? sink : undefined);
  }

  /** Those of the games since this was last called. */
  takeSearches(): SearchCounts {
    const { searches } = this;
    this.searches = noSearches();
    return searches;
  }

  /** Only the last game's are known. */
  picksOf(index: number): readonly number[] | undefined {
    return this.latest?.index === index ? this.latest.options : undefined;
  }

  /** The bots are asked only for the picks that are not `known`. */
  play(index: number, testing: InvariantTesting, known?: readonly number[]): Execution {
    const { machine, bots, seed, seen } = this;
    const chance = new Stream(seed, index, CHANCE_STREAM);
    const streams = bots.map((_, seat) => new Stream(seed, index, botStream(seat)));
    const made = bots.map(() => 0);
    const { options } = (this.latest = { index, options: [] as number[] });
    let draws = 0;
    for (const seat of seen.keys()) seen[seat] = [];
    machine.reset().start();
    for (;;) {
      while (machine.status === "chance") machine.settle(chance.below(chanceSize(machine), draws++));
      const seat = firstWaiting(machine);
      if (testing === "always" || (seat < 0 && testing !== "never")) checkInvariants(machine);
      if (seat < 0) return machine;
      const below = randomOfTurn(streams[seat]!, made[seat]!++);
      const option =
        known?.[options.length] ??
        bots[seat]!.choose({
          seat,
          players: bots.length,
          options: optionCount(machine, seat),
          numbers: () => optionNumbers(machine, seat),
          observations: seen[seat]!,
          below,
          onSearch: this.onSearch,
        });
      options.push(option);
      machine.choose(seat, option);
    }
  }
}
