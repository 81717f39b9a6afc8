import { parseArgs } from "node:util";
import { deviation, mean, range, sum } from "d3-array";
import { openGame } from "../../cli/files/locate.ts";
import { diskCache } from "../../cli/files/training-cache.ts";
import type { Game } from "../../interpreter/game.ts";
import { aimOf } from "../../interpreter/runtime.ts";
import { STRONG_GAMES, strongBot } from "../../workshop/bots/strong.ts";
import { type Bot, botNamed, learnedBot, type Policy } from "../../workshop/bots.ts";
import { Playouts } from "../../workshop/simulation/runner/playouts.ts";
import { trainNow } from "../../workshop/simulation/scheduler/trainings.ts";
import { Z } from "../../workshop/simulation/statistics/intervals.ts";
import { cpuSeconds } from "./against-random.ts";

interface Trial {
  players: number;
  /** For each seed. Each deal is played twice, with the two bots changing places. */
  deals: number;
  /** How many games the strong bot imagines. The level's own number would take too long for so many games. */
  imagined: number;
  /** So many games of plain search take at least as long as one of the strong bot's. */
  exchange: number;
}

const TRIALS: Record<string, Trial> = {
  infection2: { players: 6, deals: 100, imagined: 60, exchange: 3 },
  "intrigue-city": { players: 4, deals: 2, imagined: 120, exchange: 2 },
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seeds: { type: "string", default: "4" },
    deals: { type: "string" },
    imagined: { type: "string" },
    training: { type: "string", default: "100" },
    against: { type: "string", multiple: true, default: ["search", "practised"] },
  },
});

/** Of the decisions with more than one option. */
class Clock {
  readonly seconds: number[] = [];

  timed(bot: Bot): Bot {
    return {
      ...bot,
      choose: (turn) => {
        const start = cpuSeconds();
        const pick = bot.choose(turn);
        if (turn.options > 1) this.seconds.push(cpuSeconds() - start);
        return pick;
      },
    };
  }

  get milliseconds(): number {
    return 1000 * mean(this.seconds)!;
  }
}

function policyFor(game: Game, players: number, seed: number): Policy {
  const bot = `learned:${values.training}`;
  const seating = { players, seed, bots: [bot], count: 1 };
  return trainNow(game, seating, { cache: diskCache() })![bot][0].policy;
}

/** The bots sit alternately, and then change places. Gives how much more of the aim a seat gets with the first. */
function leadIn(game: Game, players: number, bots: Bot[], seed: number, deal: number): number {
  const leads = [0, 1].flatMap((shift) => {
    const sides = range(players).map((seat) => (seat + shift) % 2);
    const ended = new Playouts(
      game,
      sides.map((side) => bots[side]),
      seed,
    ).play(deal);
    return sides.map((side, seat) => (side === 0 ? 1 : -1) * aimOf(ended, seat));
  });
  return sum(leads) / players;
}

const points = (share: number): string => (100 * share).toFixed(1);
const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(" | ")} |`);

function measure(id: string, against: string): void {
  const game = openGame({ game: id, variants: [], set: [] });
  const trial = TRIALS[id] ?? { players: game.players.default, deals: 10, imagined: STRONG_GAMES, exchange: 2 };
  const { players } = trial;
  const [deals, imagined] = [Number(values.deals ?? trial.deals), Number(values.imagined ?? trial.imagined)];
  const name = against === "search" ? `search:${Math.ceil(imagined * trial.exchange)}` : against;
  const clocks = [new Clock(), new Clock()];
  const bySeed = range(Number(values.seeds)).map((seed) => {
    const policy = policyFor(game, players, seed);
    const rival = name === "practised" ? learnedBot(game, policy) : botNamed(game, name);
    const bots = [strongBot(game, policy, imagined), rival].map((bot, side) => clocks[side].timed(bot));
    return range(deals).map((deal) => leadIn(game, players, bots, seed, deal));
  });
  const leads = bySeed.flat();
  const [lead, reach] = [mean(leads)!, (Z * deviation(leads)!) / Math.sqrt(leads.length)];
  const [own, rivals] = clocks.map(({ milliseconds }) => milliseconds);
  const [isFair, isMet] = against === "search" ? [rivals >= own, lead > 0] : [true, lead + reach >= 0];
  row(
    id,
    imagined,
    name,
    2 * leads.length,
    `${points(lead)} (${points(lead - reach)} to ${points(lead + reach)})`,
    bySeed.map((each) => points(mean(each)!)).join(", "),
    `${own.toFixed(1)} and ${rivals.toFixed(1)}`,
    (1000 * clocks[0].seconds.reduce((most, each) => Math.max(most, each))).toFixed(0),
    against === "search" ? "ahead" : "not behind",
    isFair ? (isMet ? "met" : "missed") : "search had less time",
  );
  if (!isFair || !isMet) process.exitCode = 1;
}

row("game", "imagined", "against", "games", "lead in points", "by seed", "CPU ms each", "slowest", "target", "");
row(...Array.from({ length: 10 }, () => "---"));
for (const id of positionals.length > 0 ? positionals : Object.keys(TRIALS))
  for (const against of values.against) measure(id, against);
