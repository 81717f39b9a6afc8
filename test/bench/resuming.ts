import { atRandom, type Director, Engine, STOP } from "../../interpreter/engine.ts";
import type { Program } from "../../interpreter/ir/lowered.ts";
import { type Player, ratesOf } from "./rounds.ts";

const POSITIONS = 64;
/** Five contenders for each of four games have to fit in the benchmark's time. */
const BRISKLY = { rounds: 5, roundSeconds: 0.08, warmUpSeconds: 1.1 };

/** Makes some of a game's picks again, and then stops. */
class Replay implements Director {
  private picks: number[] = [];
  private next = 0;
  private end = 0;

  of(picks: number[], from: number, to: number): this {
    this.picks = picks;
    this.next = from;
    this.end = to;
    return this;
  }

  decide(): number {
    return this.next < this.end ? this.picks[this.next++] : STOP;
  }

  chance(): number {
    return this.decide();
  }
}

function picksOf(engine: Engine, index: number): number[] {
  const [random, picks] = [atRandom(engine.program.players, 1, index), [] as number[]];
  const noted = (pick: number): number => (picks.push(pick), pick);
  engine.play({
    decide: (seat, count) => noted(random.decide(seat, count)),
    chance: (size) => noted(random.chance(size)),
  });
  return picks;
}

export const RESUMING_HEADINGS = [
  "ns, halfway through a game",
  "replay to there",
  "copy",
  "copy and take one pick",
  "copy and finish at random",
  "a whole game at random",
  "replay ÷ copy",
  "replay ÷ one pick",
];

/** The figures under `RESUMING_HEADINGS`. */
export function costsOfResuming(program: Program): number[] {
  const [engine, replay] = [new Engine(program), new Replay()];
  const games = Array.from({ length: POSITIONS }, (_, index) => {
    const picks = picksOf(engine, index);
    const half = picks.length >> 1;
    engine.play(replay.of(picks, 0, half));
    return { picks, half, position: engine.state.slice() };
  });
  const each =
    (use: (game: (typeof games)[number], index: number) => unknown): Player =>
    (from, to) => {
      for (let index = from; index < to; index++) use(games[index % POSITIONS], index);
    };
  const contenders = [
    each(({ picks, half }) => engine.play(replay.of(picks, 0, half))),
    each(({ position }) => engine.state.set(position)),
    each(({ position, picks, half }) => (engine.state.set(position), engine.resume(replay.of(picks, half, half + 1)))),
    each(({ position }, key) => (engine.state.set(position), engine.resumeAtRandom(key, Infinity))),
    each((_, index) => engine.playAtRandom(1, index)),
  ];
  const costs = ratesOf(contenders, 0, BRISKLY).map((rate) => 1e9 / rate);
  if (engine.notice) throw new Error(engine.notice);
  return [...costs, costs[0] / costs[1], costs[0] / costs[2]];
}
