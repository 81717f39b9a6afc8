import { mean, sum } from "d3-array";
import { openGame } from "../../cli/files/locate.ts";
import { atRandom, Engine } from "../../interpreter/engine.ts";
import type { Game } from "../../interpreter/game.ts";
import { aimOf, type Execution, HEAD, openChoice } from "../../interpreter/runtime.ts";
import {
  beginTraining,
  botNamed,
  type Learnt,
  LearntTable,
  learnedBot,
  learntFrom,
  TRAININGS,
  train,
} from "../../workshop/bots.ts";
import { Playouts } from "../../workshop/simulation/runner/playouts.ts";
import { solving } from "../../workshop/simulation/solve/solve.ts";
import { ratesOf } from "./rounds.ts";

export interface Row {
  id: string;
  what: string;
  measure: (seed: number) => number;
  shown: (figure: number) => string;
  least?: number;
  most?: number;
  /** If not, the figure is the mean over the seeds. */
  isBestOfSeeds?: boolean;
}

const GAMES = "test/bench/games";

function remembered<Key extends unknown[], Value>(work: (...key: Key) => Value): (...key: Key) => Value {
  const known = new Map<string, Value>();
  return (...key) => known.get(key.join()) ?? (known.set(key.join(), work(...key)).get(key.join()) as Value);
}

const gameOf = remembered((name: string): Game => openGame({ game: name, variants: [], set: [] }));

const trained = remembered((name: string, seed: number): Learnt & { seconds: number } => {
  const [game, before] = [gameOf(name), process.cpuUsage()];
  const course = { players: game.players.default, seed, index: 0, strength: 100 };
  const learnt = learntFrom(train(game, beginTraining(game, course), Infinity));
  const { user, system } = process.cpuUsage(before);
  return { ...learnt, seconds: (user + system) / 1e6 };
});

/** Decisions a second. */
const randomRate = remembered((name: string): number => {
  const [engine, games] = [new Engine(gameOf(name).program()), 1000];
  const decisions = Array.from({ length: games }, (_, index) => {
    engine.play(atRandom(engine.program.players, 0, index));
    return engine.state[HEAD.decisions]!;
  });
  const play = (from: number, to: number): void => {
    for (let index = from; index < to; index++) engine.playAtRandom(0, index);
  };
  return ratesOf([play])[0]! * (sum(decisions) / games);
});

type Score = (ended: Execution, seat: number) => number;

const won: Score = ({ state }, seat) => (state[HEAD.winners]! >> seat) & 1;
const lost: Score = (ended, seat) => Number(ended.state[HEAD.winners] !== 0 && !won(ended, seat));
/** A win that is shared counts for its share. */
const shareOfWin: Score = (ended, seat) => {
  const winners = sum(Array.from({ length: ended.program.players }, (_, each) => won(ended, each)));
  return winners === 0 ? 1 / ended.program.players : won(ended, seat) / winners;
};

/** The mean score of one seat, which is each in turn. */
function seatByTurns(
  game: Game,
  games: number,
  tableFor: (seat: number) => (index: number) => Execution,
  score: Score,
): number {
  const tables = Array.from({ length: game.players.default }, (_, seat) => tableFor(seat));
  return mean(
    Array.from({ length: games }, (_, index) => score(tables[index % tables.length]!(index), index % tables.length)),
  ) as number;
}

function amongRandom(name: string, seed: number, games: number, score: Score, isLearnt = true): number {
  const [game, { policy }] = [gameOf(name), trained(name, seed)];
  return seatByTurns(
    game,
    games,
    (seat) => {
      const table = new LearntTable(
        game,
        Array(game.players.default)
          .fill(undefined)
          .with(seat, isLearnt ? policy : undefined),
      );
      return (index) => table.play(seed, index);
    },
    score,
  );
}

function among(name: string, seed: number, games: number, rival: string): number {
  const game = gameOf(name);
  const { policy } = trained(name, seed);
  const [bot, rivals] = [learnedBot(game, policy), Array(game.players.default).fill(botNamed(game, rival))];
  return seatByTurns(
    game,
    games,
    (seat) => {
      const table = new Playouts(game, rivals.with(seat, bot), seed, {
        policies: rivals.map((_, each) => (each === seat ? policy : undefined)),
      });
      return (index) => table.play(index);
    },
    shareOfWin,
  );
}

function exploitability(name: string, seed: number): number {
  const game = gameOf(name);
  const work = solving(game, { bots: [learnedBot(game, trained(name, seed).policy)], situations: 0 });
  for (;;) {
    const step = work.next();
    if (step.done) return step.value.exploitability;
  }
}

/** In self-play, how often the humans win, and how often patient zero passes on the first day. */
const infection = remembered((seed: number): { humans: number; givesUp: number } => {
  const [game, games] = [gameOf("infection2"), 20_000];
  const table = new LearntTable(game, Array(6).fill(trained("infection2", seed).policy));
  const { engine } = table;
  const addressOf = (id: string): number =>
    [...engine.program.layout.variables.values()].find(({ variable }) => variable.id === id)!.slot.at;
  const [day, infected] = [addressOf("day"), addressOf("kept_infected")];
  const counts = { humans: 0, asked: 0, passed: 0 };
  const decide = table.decide.bind(table);
  table.decide = (seat, options) => {
    const pick = decide(seat, options);
    const isAsked =
      engine.state[day] === 1 &&
      engine.state[infected + seat] !== 0 &&
      openChoice(engine, seat)?.id === "place_action.card";
    counts.asked += Number(isAsked);
    counts.passed += Number(isAsked && pick === options - 1);
    return pick;
  };
  for (let index = 0; index < games; index++)
    counts.humans += Number(game.rules.outcomes[table.play(seed, index).state[HEAD.outcome]!]?.id === "humans");
  return { humans: counts.humans / games, givesUp: counts.passed / counts.asked };
});

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const chips = (amount: number): string => amount.toFixed(3);

function costRows(name: string, seconds: number): Row[] {
  return [
    {
      id: `${name}-speed`,
      what: "decisions a second in training ÷ in random play",
      measure: (seed) => trained(name, seed).decisions / trained(name, seed).seconds / randomRate(name),
      shown: (ratio) => `1/${(1 / ratio).toFixed(1)}`,
      least: 1 / 15,
    },
    {
      id: `${name}-time`,
      what: "all trainings on two cores, from the CPU time of one",
      measure: (seed) => (trained(name, seed).seconds * TRAININGS) / 2,
      shown: (time) => `${time.toFixed(0)} s`,
      most: seconds,
    },
  ];
}

function shareRow(
  id: string,
  what: string,
  target: Pick<Row, "least" | "most" | "isBestOfSeeds">,
  measure: Row["measure"],
): Row {
  return { id, what, measure, shown: percent, ...target };
}

export const ROWS: Row[] = [
  ...costRows("infection2", 20),
  shareRow(
    "infection2-gain",
    "one learnt seat among random ones gains",
    { least: 0.07 },
    (seed) => amongRandom("infection2", seed, 120_000, aimOf) - amongRandom("infection2", seed, 120_000, aimOf, false),
  ),
  shareRow("infection2-humans", "the humans win, in self-play", { least: 0.8 }, (seed) => infection(seed).humans),
  shareRow(
    "infection2-giving-up",
    "patient zero passes on day 1, in the training where that is commonest",
    { least: 0.9, isBestOfSeeds: true },
    (seed) => infection(seed).givesUp,
  ),
  ...costRows("intrigue-city", 60),
  shareRow("intrigue-city-random", "wins against three random", { least: 0.85 }, (seed) =>
    amongRandom("intrigue-city", seed, 1000, shareOfWin),
  ),
  shareRow("intrigue-city-search", "wins against three `search:50`", { least: 0.25 }, (seed) =>
    among("intrigue-city", seed, 16, "search:50"),
  ),
  {
    id: "kuhn-poker",
    what: "exploitability",
    measure: (seed) => exploitability("kuhn-poker", seed),
    shown: chips,
    most: 0.02,
  },
  {
    id: "leduc-poker",
    what: "exploitability",
    measure: (seed) => exploitability("leduc-poker", seed),
    shown: chips,
    most: 0.25,
  },
  shareRow("pig", "wins against `hold-at-20`", { least: 0.48 }, (seed) => among("pig", seed, 20_000, "hold-at-20")),
  shareRow("tic-tac-toe", "loses to random", { most: 0.01 }, (seed) => amongRandom("tic-tac-toe", seed, 20_000, lost)),
  shareRow("connect-four", "loses to random", { most: 0.03 }, (seed) =>
    amongRandom("connect-four", seed, 10_000, lost),
  ),
  ...["harbour-trade", "market-town", "mountain-mine"].flatMap((name) => [
    shareRow(`${name}-random`, "a deck builder: wins against random", { least: 0.75 }, (seed) =>
      amongRandom(`${GAMES}/${name}`, seed, 2000, shareOfWin),
    ),
    shareRow(`${name}-money`, "a deck builder: wins against `money`", { least: 0.45 }, (seed) =>
      among(`${GAMES}/${name}`, seed, 2000, "money"),
    ),
  ]),
  shareRow("night-market", "a drafting game: wins against three random", { least: 0.5 }, (seed) =>
    amongRandom(`${GAMES}/night-market`, seed, 4000, shareOfWin),
  ),
];
