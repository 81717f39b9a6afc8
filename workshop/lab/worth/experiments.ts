import { max, sum } from "d3-array";
import { RulesError } from "../../../dsl/source.ts";
import { seatsIn } from "../../../interpreter/runtime.ts";
import { type Trained, trainingCount } from "../../bots/trainings.ts";
import type { Change } from "../../simulation/collectors/experimenter.ts";
import type { Offers } from "../../simulation/collectors/offers.ts";
import type { Specs } from "../../simulation/collectors/registry.ts";
import { Things } from "../../simulation/collectors/things.ts";
import { banOf } from "../../simulation/collectors/trial-table.ts";
import type { Collected } from "../../simulation/runner/collected.ts";
import type { Job } from "../../simulation/runner/job.ts";
import { Run } from "../../simulation/scheduler/run.ts";
import { playWhole } from "../../simulation/scheduler/scheduler.ts";
import { trainingsFor } from "../../simulation/scheduler/trainings.ts";
import { collectedIn } from "../experiments/measure.ts";
import type { SectionContext } from "../report/section.ts";
import type { Item } from "./groups.ts";
import { type Way, type Worths, worthOf } from "./worths.ts";

/** One look at some items. `decisions` is its whole budget, and `players` the most that any one trial needs, at the usual strength. */
export interface Look {
  doing: string;
  decisions: number;
  players: number;
  /** Its games start here, so that no item is confirmed by the luck that made it stand out. */
  first: number;
}

export interface Wanted {
  item: Item;
  way: Way;
}

const SURVEY = { decisions: 300_000, mostGames: 4000, fewestGames: 200 };
/** Below this strength, budgets shrink no further. */
const LEAST_STRENGTH = 5;
/** What a game costs beyond its decisions, in decisions. */
const SETTING_UP = 5;
/** With fewer players than this, a trial is not worth making. */
const FEWEST_PLANNED = 120;
/** The most of a look's budget that goes on the games as they are, each of which is played twice. */
const PLAIN_SHARE = 0.4;
const BATCHES = 24;
/** Of the length of a whole training. */
const ADAPTING = 0.08;

function scaleOf({ practised }: SectionContext): number {
  return Math.max(LEAST_STRENGTH, practised.strength) / 100;
}

async function play<Collect extends Specs>(
  context: SectionContext,
  job: Pick<Job<Collect>, "collect" | "trainings">,
  games: number,
  doing: string,
): Promise<Collected<Collect>> {
  const { rules, practised } = context;
  const trainings = { ...practised.seating.trainings, ...job.trainings };
  const run = new Run<Job<Collect>>(
    { ...practised.seating, rules, collect: job.collect, trainings, invariants: "never", onFailure: "count" },
    games,
    Math.ceil(games / BATCHES),
  );
  await playWhole(context, [run], doing);
  return collectedIn(run);
}

export async function survey(context: SectionContext): Promise<Offers> {
  const { decisions, seating } = context.practised;
  const wanted = Math.min(SURVEY.mostGames, SURVEY.decisions / (decisions + SETTING_UP)) * Math.sqrt(scaleOf(context));
  const games = Math.max(SURVEY.fewestGames, Math.ceil(wanted));
  return (await play(context, { collect: { offers: { seed: seating.seed } } }, games, "Looking at the cards")).offers;
}

/** Tries items, and keeps the latest figures of each. */
export class Experiments {
  /** The standard deviation of a player's aim. Sizes are judged by it, so that they mean the same in any game. */
  readonly deviation: number;
  /** Items without which games did not end. */
  readonly endless = new Set<Item>();
  private readonly found = new Map<Item, Worths>();
  private readonly adapted: Record<string, readonly Trained[]> = {};

  constructor(
    private readonly context: SectionContext,
    private readonly offers: Offers,
  ) {
    const { games, payoffs, squares } = offers.totals;
    const { players } = context.practised.seating;
    const seats = games * players;
    this.deviation = Math.sqrt(Math.max(0, squares / seats - (payoffs / seats) ** 2)) / players;
  }

  of(item: Item): Worths {
    return this.found.get(item) ?? {};
  }

  /** Takes them in order, for as long as the budget gives each enough players. */
  async look({ doing, decisions, players: most, first }: Look, wanted: readonly Wanted[]): Promise<void> {
    const { context, offers } = this;
    const { players, seed, trainings } = context.practised.seating;
    const scale = scaleOf(context);
    const budget = (decisions * scale) / (offers.totals.decisions / offers.totals.games + SETTING_UP);
    const tried = wanted.slice(0, Math.max(1, affordable(wanted, (budget * (1 - PLAIN_SHARE)) / FEWEST_PLANNED)));
    if (tried.length === 0) return;
    const each = Math.min(Math.max(FEWEST_PLANNED, most * scale), (budget * (1 - PLAIN_SHARE)) / sum(tried, gamesFor));
    const games = Math.ceil(
      Math.min((budget * PLAIN_SHARE) / 2, each / Math.max(0.1, Math.min(...tried.map(reachOf)))),
    );
    const spec = {
      seed,
      first: first * trainingCount(trainings),
      trainings: trainingCount(trainings),
      longest: 4 * offers.longest + 100,
      trials: tried.map((one) => ({ ...this.changeOf(one), odds: each / (games * reachOf(one)) })),
    };
    const isAdapted = tried.some(({ way }) => way === "adapt");
    const { trials } = await play(
      context,
      { collect: { trials: spec }, trainings: isAdapted ? this.adapted : {} },
      games,
      doing,
    );
    for (const [at, { item, way }] of tried.entries()) {
      const worth = worthOf(trials[at]!, players, this.deviation);
      if (worth === "endless") this.endless.add(item);
      else if (worth !== "rare") this.found.set(item, { ...this.of(item), [way]: worth });
    }
  }

  /**
   * In each training, one seat practises without each item, against a table that plays as before. Since any practice against
   * such a table gains something, the same seat also practises with no ban. Gives the items for which all that went well.
   */
  async practiseWithout(items: readonly Item[]): Promise<Item[]> {
    const { context } = this;
    const { game, rules, practised } = context;
    const { trainings, players, bots } = practised.seating;
    const { all } = new Things(game.program(players));
    const request = (item: Item, isBanned: boolean): [string, Parameters<typeof trainingsFor>[1][number]] => {
      const seat = learnerOf(item);
      const bans = isBanned ? [banOf(all[item.chosen!.thing]!, seat)] : [];
      const adapting = { share: ADAPTING, learners: [seat], bans };
      return [
        isBanned ? withoutName(item) : controlName(item),
        { ...practised.seating, rules, game, from: trainings, adapting },
      ];
    };
    const requests = [...new Map(items.flatMap((item) => [request(item, false), request(item, true)]))];
    const trained = await trainingsFor(
      context,
      requests.map(([, each]) => each),
      "Practising without some cards",
    );
    for (const [at, [name]] of requests.entries()) {
      const each = trained[at];
      if (each && !(each instanceof RulesError)) this.adapted[name] = each[bots[0]!]!;
    }
    return items.filter((item) => this.adapted[withoutName(item)] && this.adapted[controlName(item)]);
  }

  private changeOf({ item, way }: Wanted): Change {
    if (way === "deal") return { is: way, source: item.dealt!.source, kind: item.dealt!.kind, face: item.dealt!.face };
    const { thing, reach } = item.chosen!;
    if (way !== "adapt") return { is: way, thing };
    const isEarly = reach >= this.context.practised.seating.players / 3;
    return { is: way, thing, seat: learnerOf(item), without: withoutName(item), control: controlName(item), isEarly };
  }
}

/** The first seat that is ever offered it. */
function learnerOf({ chosen }: Item): number {
  return 31 - Math.clz32(chosen!.seats & -chosen!.seats);
}

function withoutName({ chosen }: Item): string {
  return `without ${chosen!.thing}`;
}

function controlName(item: Item): string {
  return `control ${learnerOf(item)}`;
}

function reachOf({ item, way }: Wanted): number {
  if (way === "deal") return item.dealt!.reach;
  const { reach, seats } = item.chosen!;
  return way === "adapt" ? reach / seatsIn(seats, 31).length : reach;
}

/** The games that it takes to try one player. */
function gamesFor({ item, way }: Wanted): number {
  return { deal: 1, take: 2, adapt: 2, forbid: max([0.05, (item.chosen?.takers ?? 0) / (item.chosen?.reach ?? 1)])! }[
    way
  ];
}

/** How many, from the first, take no more than so many games for a player each. */
function affordable(wanted: readonly Wanted[], games: number): number {
  let left = games;
  return wanted.filter((one) => (left -= gamesFor(one)) >= 0).length;
}
