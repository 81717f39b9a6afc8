import { groups, sum } from "d3-array";
import { counted, quotedList, RulesError } from "../../../dsl/source.ts";
import { atRandom, Engine, STOP } from "../../../interpreter/engine.ts";
import type { Game } from "../../../interpreter/game.ts";
import { labelValue, lower, Machine, maskOf, query } from "../../../interpreter/runtime.ts";
import { type RulePlace, rulePlace } from "../../../interpreter/view.ts";
import { percent } from "../../format/figures.ts";
import { worthOf } from "../../simulation/collectors/card-wins.ts";
import type { Ending } from "../../simulation/collectors/endings.ts";
import { valueInWords } from "../../simulation/figures/wording.ts";
import { estimateOf, type Rate, rateOf, type Share } from "../../simulation/statistics/intervals.ts";
import { type Part, SHARES, withSpread } from "../../simulation/statistics/spread.ts";
import { strictZ, WEIGHT } from "../report/section.ts";
import type { Sighting } from "./checks.ts";
import { type AuditContext, type CheckResult, FALSE_ALARMS, partsOf } from "./findings.ts";

/** "Almost never" is at most this share, and surely less than this part of the share with any other deal. */
const RARE = { share: 0.05, part: 1 / 3 };
const GAMES_TO_TELL_A_LABEL = 300;
const FEWEST_GAMES = 100;

interface Count {
  count: number;
  of: number;
  /** How many independent trials they are worth. */
  worth: number;
  /** Each training's share of them, if the bots are learnt. */
  parts?: Part[];
}

/** How often something happens after one deal, and after the others. */
interface Contrast extends Pick<Sighting, "subject" | "place"> {
  given: Count;
  all: Count;
  unit: "game" | "player";
  /** The deal alone, in words. */
  deal: string;
  say: (often: string) => string;
  /** A game in which it did not happen, and one in which it did. */
  examples: [number?, number?];
}

/** The labels that already have their last value at the first decision. Any other is a result of play. */
function labelsOfTheDeal({ game, seating: { players, seed }, scan }: AuditContext): number[] {
  const routines = game.rules.labels.map(({ routine }) => routine);
  const engine = new Engine(lower(game.rules, players, routines), "reference");
  const machine = new Machine(engine.program, undefined, engine.state);
  const isSettled = (label: number, { labels }: Ending): boolean => {
    try {
      return (query(machine, routines[label]!)[0]! & maskOf(routines[label]!.result)) === labels[label];
    } catch (error) {
      if (error instanceof RulesError) return false;
      throw error;
    }
  };
  // A rare value may be the only one that play brings about, so the first game with each is looked at too.
  const firsts = routines.flatMap((_, label) =>
    [...new Map(scan.endings.toReversed().map((ending) => [ending.labels[label], ending])).values()].slice(
      0,
      GAMES_TO_TELL_A_LABEL,
    ),
  );
  let settled = [...routines.keys()];
  for (const ending of [...firsts, ...scan.endings.slice(0, GAMES_TO_TELL_A_LABEL)]) {
    if (settled.length === 0) break;
    const random = atRandom(players, seed, ending.index);
    const isOver = engine.play({ chance: (size) => random.chance(size), decide: () => STOP });
    settled = settled.filter((label) => !isOver && isSettled(label, ending));
  }
  return settled;
}

function labelContrasts(context: AuditContext): Contrast[] {
  const { labels, outcomes } = context.game.rules;
  const { endings } = context.scan;
  const countIn = (games: readonly Ending[], outcome: number): Count => ({
    count: games.filter((ending) => ending.outcome === outcome).length,
    of: games.length,
    worth: games.length,
    parts: partsOf(context.scan, games, (ending) => Number(ending.outcome === outcome)),
  });
  const totals = outcomes.map((_, outcome) => countIn(endings, outcome));
  return labelsOfTheDeal(context).flatMap((at) => {
    const label = labels[at]!;
    return groups(endings, (ending) => ending.labels[at]!).flatMap(([stored, games]) => {
      const value = labelValue(label, stored);
      return outcomes.map(
        ({ id }, outcome): Contrast => ({
          subject: `${label.id} ${value} ${id}`,
          place: rulePlace(label.span),
          given: countIn(games, outcome),
          all: totals[outcome]!,
          unit: "game",
          deal: `${label.id}: ${valueInWords(value)}`,
          say: (often) => `When \`${label.id}\` is \`${valueInWords(value)}\`, the outcome is ${often} \`${id}\`.`,
          examples: [
            games.find((each) => each.outcome !== outcome)?.index,
            games.find((each) => each.outcome === outcome)?.index,
          ],
        }),
      );
    });
  });
}

function placeOfCard({ rules }: Game, id: string): RulePlace | undefined {
  const [card, namesake] = rules.kinds.flatMap(({ byId }) => byId.get(id) ?? []);
  return card && !namesake ? rulePlace(card.span) : undefined;
}

function cardContrasts({
  game,
  scan: { cardWins, endings, trainings },
  seating: { players },
}: AuditContext): Contrast[] {
  const parts = trainings?.map(({ tally }) => ({ total: sum(tally.seats), of: tally.games * players }));
  const all = { count: 0, of: endings.length * players, worth: endings.length, parts };
  for (const { winners } of endings) for (let bits = winners; bits !== 0; bits &= bits - 1) all.count++;
  const contrasts = cardWins
    .map((card, at) => ({ ...card, worth: worthOf(card), own: trainings?.map((each) => each.cardWins[at]!) }))
    .filter((card) => card.is === "dealt" && card.players > 0)
    .map(({ where, id, wins, players: of, worth, examples, own }): [string, Contrast] => [
      `${id} ${wins} ${of}`,
      {
        subject: `${where} ${id}`,
        place: placeOfCard(game, id),
        given: { count: wins, of, worth, parts: own?.map((card) => ({ total: card.wins, of: card.players })) },
        all,
        unit: "player",
        deal: `${where}: ${id}`,
        say: (often) => `A player who starts with \`${id}\` as their \`${where}\` ${often} wins.`,
        examples,
      },
    ]);
  // Two variables that hold the same card are one fact.
  return [...new Map(contrasts.toReversed()).values()].toReversed();
}

function othersIn({ given, all }: Contrast): Count {
  const of = all.of - given.of;
  const parts = given.parts?.map((own, at) => ({
    total: all.parts![at]!.total - own.total,
    of: all.parts![at]!.of - own.of,
  }));
  return { count: all.count - given.count, of, worth: (of * all.worth) / all.of, parts };
}

function opposite(counts: Count): Count {
  return {
    ...counts,
    count: counts.of - counts.count,
    parts: counts.parts?.map(({ total, of }) => ({ total: of - total, of })),
  };
}

function rateIn({ count, of, worth, parts }: Count, z?: number): Rate {
  return withSpread(rateOf(count, of, worth, z), parts, SHARES);
}

function sharesOf(given: Count, others: Count, z?: number): [here: Share, elsewhere: Share] {
  return [rateIn(given, z), rateIn(others, z)];
}

function isRare(given: Count, others: Count, z: number): boolean {
  const [here, elsewhere] = sharesOf(given, others, z);
  return here.share <= RARE.share && here.high < RARE.part * elsewhere.low;
}

/** Whether more games might yet show it to be rare. What surely almost never happens after any deal is no deal's doing. */
function mayBeRare(given: Count, others: Count): boolean {
  const [here, elsewhere] = sharesOf(given, others);
  const happens = others.count > 0 || elsewhere.high > RARE.share;
  return happens && here.low <= RARE.share && here.low < RARE.part * elsewhere.high;
}

function isOpen(contrast: Contrast): boolean {
  const [{ given }, others] = [contrast, othersIn(contrast)];
  if (given.of < FEWEST_GAMES) return true;
  return others.of > 0 && (mayBeRare(given, others) || mayBeRare(opposite(given), opposite(others)));
}

/** What other players have shown to be rare needs no second proof, only to be as rare here, and rarer than after other deals. */
function staysRare(given: Count, others: Count): boolean {
  const [here, elsewhere] = sharesOf(given, others);
  return here.share <= RARE.share && here.high <= 2 * RARE.share && here.share < elsewhere.share;
}

function judged(contrast: Contrast, z: number, known: readonly Sighting[]): Sighting[] {
  const { subject, deal, place, given, unit, say, examples } = contrast;
  const others = othersIn(contrast);
  if (others.of === 0) return [];
  const before = known.find((sighting) => sighting.subject === subject)?.figure;
  const wasAlways = before && estimateOf(before).value > 0.5;
  const isAlways =
    isRare(opposite(given), opposite(others), z) ||
    (wasAlways === true && staysRare(opposite(given), opposite(others)));
  if (!isAlways && !isRare(given, others, z) && !(wasAlways === false && staysRare(given, others))) return [];
  const isAbsolute = given.count === (isAlways ? given.of : 0);
  return [
    {
      check: "deal",
      subject,
      message: say(`${isAbsolute ? "" : "almost "}${isAlways ? "always" : "never"}`),
      evidence: `${percent(given.count / given.of)} of ${counted(given.of, `such ${unit}`)}, against ${percent(others.count / others.of)} of the others.`,
      brief: `${percent(given.count / given.of)} against ${percent(others.count / others.of)}`,
      figure: rateIn(given),
      // A deal that settles the game says more than one that rules an end out, and a label says it best.
      weight: WEIGHT.hurts + 10 * Number(isAlways) + 5 * Number(unit === "game"),
      cause: deal,
      place,
      example: examples[Number(isAlways)],
    },
  ];
}

export interface DealOptions {
  /** What other players have shown. */
  known?: readonly Sighting[];
  /** If a side hardly ever wins, so do its cards, and that is no news. */
  isLopsided?: boolean;
}

/** Labels and starting cards after which an outcome, or a player's win, is all but ruled out or all but certain. */
export function decidingDeals(context: AuditContext, { known = [], isLopsided }: DealOptions = {}): CheckResult {
  const contrasts = [...labelContrasts(context), ...(isLopsided ? [] : cardContrasts(context))];
  const z = strictZ(2 * contrasts.length, FALSE_ALARMS);
  const findings = contrasts.flatMap((contrast) => judged(contrast, z, known));
  const decisive = new Set(
    contrasts.filter((contrast) => judged(contrast, z, known).length > 0).map(({ deal }) => deal),
  );
  const deals = [...new Set(contrasts.filter(isOpen).map(({ deal }) => deal))].filter((deal) => !decisive.has(deal));
  const reason = `${counted(context.scan.endings.length, "game")} cannot tell whether ${quotedList(deals, "or")} all but rules out, or makes sure of, an outcome or a win.`;
  const reasons = [
    ...(deals.length > 0 ? [reason] : []),
    ...(isLopsided ? ["While a side hardly ever wins, what a starting card does cannot be told from its side."] : []),
  ];
  return { findings, unjudged: reasons.length > 0 ? [{ check: "deal", reason: reasons.join(" ") }] : [] };
}
