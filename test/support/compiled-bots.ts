import { RulesError } from "../../dsl/source.ts";
import { Engine } from "../../interpreter/engine.ts";
import {
  botStream,
  CHANCE_STREAM,
  chanceSize,
  firstWaiting,
  lower,
  Machine,
  optionCount,
  Stream,
} from "../../interpreter/runtime.ts";
import { randomOfTurn } from "../../workshop/bots/seating.ts";

export function programWith({ rules }, bots, notesPicks = true) {
  return lower(rules, bots.length, [], { bots: { seats: bots.map(({ script }) => script), notesPicks } });
}

/** Plays by the reference interpreter. `choose` is given a turn and the number of the decision. A fault ends the game. */
export function refereed(program, seed, index, choose) {
  const seats = Array.from({ length: program.players }, (_, seat) => ({
    observations: [] as object[],
    stream: new Stream(seed, index, botStream(seat)),
    made: 0,
  }));
  const machine = new Machine(program, (observation, audience) =>
    seats.forEach(({ observations }, seat) => audience & (1 << seat) && observations.push(observation)),
  );
  const chance = new Stream(seed, index, CHANCE_STREAM);
  const picks: number[] = [];
  try {
    machine.reset().start();
    for (let draws = 0; ; ) {
      while (machine.status === "chance") machine.settle(chance.below(chanceSize(machine), draws++));
      const seat = firstWaiting(machine);
      if (seat < 0) return { picks, machine };
      const { observations, stream } = seats[seat];
      const below = randomOfTurn(stream, seats[seat].made++);
      const turn = { seat, players: seats.length, options: optionCount(machine, seat), observations, below };
      picks.push(choose(turn, picks.length, machine));
      machine.choose(seat, picks.at(-1));
    }
  } catch (error) {
    if (error instanceof RulesError) return { picks, machine, error };
    throw error;
  }
}

/**
 * Plays games with the bots compiled, and again with the bots themselves. Generated code must make their picks, and
 * must give up any game in which they meet a fault.
 */
export function compareWithBots(game, bots, games: number, seed = 1) {
  const [noting, quiet] = [true, false].map((notesPicks) => new Engine(programWith(game, bots, notesPicks)));
  const counts = { picks: 0, faults: 0, givenUp: 0, difference: undefined as string | undefined };
  const variablesOf = ({ program, state }) =>
    [...program.layout.variables.values()].map(({ slot }) => state[slot.at]).join();
  for (let index = 0; index < games && !counts.difference; index++) {
    const { picks, machine, error } = refereed(game.program(bots.length), seed, index, (turn) =>
      bots[turn.seat].choose(turn),
    );
    const [isNoted, isPlayed] = [noting, quiet].map(
      (engine) => engine.playWithBots(seed, index, () => machine) === engine,
    );
    if (error && (isNoted || isPlayed)) counts.difference = `game ${index} misses the fault: ${error.message}`;
    else if (error) counts.faults++;
    else if (!isNoted || !isPlayed) counts.givenUp++;
    else if (noting.botPicks.join() !== picks.join())
      counts.difference = `game ${index} has the picks ${noting.botPicks.join()} for ${picks.join()}`;
    else if (variablesOf(quiet) !== variablesOf(machine)) counts.difference = `game ${index} ends differently`;
    else counts.picks += picks.length;
  }
  return counts;
}
