import { type Director, Engine, type EngineName } from "../../../interpreter/engine.ts";
import type { Game } from "../../../interpreter/game.ts";
import { type Execution, HEAD } from "../../../interpreter/runtime.ts";
import { Standpoint } from "./features/standpoint.ts";
import { Actor } from "./play/actor.ts";
import { type Policy, weightsOf } from "./play/policy.ts";
import { Syllabus } from "./play/syllabus.ts";
import { Luck } from "./play/table.ts";

/** How some games ended. */
export interface Forecast {
  games: number;
  outcomes: number[];
  /** The games that each seat won, and last, those that nobody did. */
  seats: number[];
  /** Those that had several winners. */
  shared: number;
}

function noGames({ program: { game, players } }: Execution): Forecast {
  return { games: 0, outcomes: game.outcomes.map(() => 0), seats: Array<number>(players + 1).fill(0), shared: 0 };
}

function addGame(forecast: Forecast, { program: { players }, state }: Execution): Forecast {
  const winners = state[HEAD.winners]!;
  forecast.games++;
  forecast.outcomes[state[HEAD.outcome]!]!++;
  for (let seat = 0; seat < players; seat++) forecast.seats[seat]! += (winners >> seat) & 1;
  if (winners === 0) forecast.seats[players]!++;
  if (winners & (winners - 1)) forecast.shared++;
  return forecast;
}

/** That of a game that is over. */
export function certainty(ended: Execution): Forecast {
  return addGame(noGames(ended), ended);
}

/**
 * Estimates who will win from a position, by having learnt bots finish the game many times. Unlike the critic's, this
 * estimate holds for sides, for the dead and for those whose turn it is not. It starts from every secret.
 */
export class Forecaster {
  /** Of `learningProgram`. The position is put here. */
  readonly engine: Engine;
  private readonly syllabus: Syllabus;
  private readonly at: Standpoint;
  private readonly luck: Luck;
  private readonly actors = new Map<Policy, Actor>();

  constructor(
    game: Game,
    players: number,
    private readonly engineName?: EngineName,
  ) {
    this.syllabus = Syllabus.of(game, players);
    this.engine = new Engine(this.syllabus.program, engineName);
    this.at = new Standpoint(this.engine);
    this.luck = new Luck(players);
  }

  /** Finishes the game with the luck of so many of a seed's games, from `first` on. The position is lost. Rules that go wrong throw. */
  forecast(policy: Policy, seed: number, first: number, games: number): Forecast {
    const { engine, luck, at, actors } = this;
    const actor = actors.get(policy) ?? new Actor(this.syllabus, policy, weightsOf(policy), this.engineName);
    actors.set(policy, actor);
    const director: Director = {
      decide: (seat, options) => luck.pick(actor, at, seat, options),
      chance: (size) => luck.ofChance(size),
    };
    const [position, forecast] = [engine.state.slice(), noGames(engine)];
    for (let index = first; index < first + games; index++) {
      engine.state.set(position);
      luck.begin(seed, index);
      engine.resume(director);
      addGame(forecast, engine);
    }
    return forecast;
  }
}
