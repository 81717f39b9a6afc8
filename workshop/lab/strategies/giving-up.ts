import { greatest, mode, range, rollup } from "d3-array";
import { capitalised, counted } from "../../../dsl/source.ts";
import { idOf, rulePlace } from "../../../interpreter/view.ts";
import { wholePercent } from "../../format/figures.ts";
import { DECISION } from "../../simulation/collectors/decisions.ts";
import type { Order } from "../../simulation/collectors/orders.ts";
import { isPassive } from "../../simulation/decisions/moves.ts";
import { levelInWords, resultInWords } from "../habits/gains.ts";
import { campsOf, type Occasion, occasionsAt, usagesOf } from "../habits/habits.ts";
import type { Sample } from "../habits/sample.ts";
import { playerInWords, ratesInWords, roleInWords, titleOf } from "../habits/wording.ts";
import { type Finding, gameToWatch, WEIGHT } from "../report/section.ts";
import { type Check, type Outcome, outcomesOf, type Study, UNORDERED, type Verdicts } from "./trials.ts";

const DECISIONS_TRIED = 6_000_000;
const MOST_ROLES = 8;
/** To pass is to sit the game out only if it is open at this share of a role's turns. */
const MOST_TURNS = 0.7;
/** To pass is to change sides if this share of the wins then come in another role. */
const MOST_WINS = 2 / 3;

/** Each is an arm, with the arm that it is held against. */
const WAYS = { always: [1, 2], once: [3, 4] } as const;

/** A role that players start in, and where it can pass, the commonest first. */
interface Suspect {
  role?: number;
  passes: Occasion[];
}

function suspectsIn(sample: Sample): Suspect[] {
  const dealt = new Set(sample.games.flatMap(({ firstRoles }) => firstRoles));
  const roles = sample.vocabulary.role ? sample.roles.filter((role) => dealt.has(role)) : [undefined];
  return roles.flatMap((role) => {
    const passes = sample.choices
      .flatMap((choice) => (choice.moves.some(isPassive) ? occasionsAt(sample, choice, role) : []))
      .filter(({ choice, move }) => isPassive(choice.moves[move]!));
    return passes.length > 0 ? [{ role, passes: passes.sort((a, b) => b.rows.length - a.rows.length) }] : [];
  });
}

function ordersFor({ passes }: Suspect): Order[] {
  const moves = passes.map(({ choice, move }) => ({ choice: choice.number, move }));
  return [false, true].flatMap((isOnce) => (["take", "avoid"] as const).map((to) => ({ moves, to, isOnce })));
}

/** A decision that follows straight on the same seat's at another choice, as a target follows a card, is part of that turn. */
function canSitOut(sample: Sample, { role }: Suspect): boolean {
  const all = sample.choices.flatMap((choice) => sample.rowsOf(choice, role).map((row) => ({ choice, row })));
  const keyOf = ({ choice, row }: (typeof all)[number], back = 0): string =>
    `${choice.part(row, DECISION.game)} ${choice.part(row, DECISION.seat)} ${choice.part(row, DECISION.number) - back}`;
  const choices = new Map(all.map((each) => [keyOf(each), each.choice]));
  const turns = all.filter((each) => (choices.get(keyOf(each, 1)) ?? each.choice) === each.choice);
  const open = turns.filter(({ choice, row }) =>
    choice.moves.some((move, at) => isPassive(move) && choice.isOpen(row, at)),
  );
  return open.length >= MOST_TURNS * turns.length;
}

/** The other role that most of the winners end in, and their share, if most do not end in their own. */
function desertion({ role }: Suspect, outcome: Outcome, arm: number): { role: number; share: number } | undefined {
  const roles = outcome.rolesOfWinners(arm);
  const others = roles.filter((each) => each !== role);
  if (role === undefined || others.length <= MOST_WINS * roles.length) return undefined;
  const last = mode(others);
  return { role: last, share: others.filter((each) => each === last).length / roles.length };
}

/** The decisions of those who started in the role: all of them, or each player's first. */
function ownOccasion(sample: Sample, { role, passes: [pass] }: Suspect, isOnce: boolean): Occasion {
  const { choice, rows } = pass!;
  const own = rows.filter(
    (row) => sample.gameOf(choice, row).firstRoles[choice.part(row, DECISION.seat)] === (role ?? 0),
  );
  const playerOf = (row: number): string => `${choice.part(row, DECISION.game)} ${choice.part(row, DECISION.seat)}`;
  return { ...pass!, rows: isOnce ? [...rollup(own, ([first]) => first!, playerOf).values()] : own };
}

/** Such as "on day 1". */
function firstChance({ choice, rows }: Occasion): string {
  const clock = choice.traits.findIndex(({ unit }) => unit !== undefined);
  const times = new Set(clock < 0 ? [] : rows.map((row) => choice.value(row, clock)));
  return times.size === 1 ? `on ${choice.traits[clock]!.unit} ${[...times][0]}` : "at the first chance";
}

function findingOf(
  study: Study,
  suspect: Suspect,
  all: Outcome,
  way: keyof typeof WAYS,
  trainings: number[],
): Finding<Check> {
  const { sample, game, practised } = study;
  const [[arm, against], outcome] = [WAYS[way], all.of(trainings)];
  const occasion = ownOccasion(sample, suspect, way === "once");
  const { choice, move, rows } = occasion;
  const players = rows.map((row) => ({ game: choice.part(row, DECISION.game), seat: choice.part(row, DECISION.seat) }));
  const { role } = sample.vocabulary;
  const who = role ? (titleOf(sample, players) ?? playerInWords(sample, suspect.role)) : "a player";
  const deserted = desertion(suspect, outcome, arm);
  const pass = `${choice.moves[move]!.words.plain} ${way === "once" ? firstChance(occasion) : "every time"}`;
  const then = deserted ? `, and wait to be made ${roleInWords(sample, deserted.role)} and win with that side` : "";
  const gain = outcome.gain(arm, against);
  const where =
    trainings.length < sample.skilled.length
      ? ` against ${trainings.length} of ${sample.skilled.length} trainings`
      : "";
  const camps = campsOf(usagesOf(sample, occasion));
  const evidence = [
    `One who does so ${resultInWords(game, outcome.level(arm))}, and one who ${way === "once" ? "does not" : "never passes"} ${levelInWords(game, outcome.level(against))}, in ${counted(gain.of, "game")} with the same luck${where}.`,
    ...(deserted
      ? [`${wholePercent(deserted.share)} of those wins come as ${roleInWords(sample, deserted.role)}.`]
      : []),
    ...(camps[0]!.length > 0 ? [`Practised players do so ${ratesInWords(camps)}.`] : []),
  ];
  const shown = greatest(
    range(rows.length).filter((at) => choice.isMade(rows[at]!, move)),
    (at) => {
      const { aims, lastRoles } = sample.games[players[at]!.game]!;
      return aims[players[at]!.seat]! + Number(lastRoles[players[at]!.seat] === deserted?.role);
    },
  );
  return {
    check: "giving-up",
    subject: [...(role ? [idOf(role.type, suspect.role!)] : []), choice.moves[move]!.code].join(" "),
    message: `${capitalised(who)} does best by giving up: it pays to ${pass}${then}.`,
    evidence: evidence.join(" "),
    figure: { of: gain.of, mean: gain.mean, low: gain.low, high: gain.high },
    weight: WEIGHT.spoils,
    place: rulePlace(choice.choice.span),
    record: shown === undefined ? undefined : gameToWatch(study, practised.seating, players[shown]!.game),
  };
}

/**
 * A seat is made to pass, and made not to. Passing must beat trying, and do about as well as practised play. It is giving up
 * if the seat then takes no part in the game, or wins mostly by being moved to another side. One training is enough, since
 * one table that finds it spoils the game.
 */
export async function givingUp(study: Study): Promise<Verdicts> {
  const { sample } = study;
  const everyone = suspectsIn(sample);
  const suspects = everyone.slice(0, MOST_ROLES);
  const trials = suspects.map((suspect) => ({ role: suspect.role, orders: ordersFor(suspect) }));
  const outcomes = await outcomesOf(study, trials, DECISIONS_TRIED, "Trying whether giving up pays");
  const verdicts: Verdicts = { findings: [], unjudged: [] };
  const doubt = (reason: string): void => void verdicts.unjudged.push({ check: "giving-up", reason });
  suspects.forEach((suspect, at) => {
    const [all, isIdle] = [outcomes[at]!, canSitOut(sample, suspect)];
    const isSurrender = (way: keyof typeof WAYS, outcome: Outcome): boolean =>
      (way === "always" && isIdle) || desertion(suspect, outcome, WAYS[way][0]) !== undefined;
    const pays = (way: keyof typeof WAYS, trainings: number[]): boolean => {
      const [[arm, against], outcome] = [WAYS[way], all.of(trainings)];
      const slack = outcome.gain(arm, against).mean / 4;
      return outcome.isBetter(arm, against) && outcome.isAsGood(arm, UNORDERED, slack) && isSurrender(way, outcome);
    };
    const ways = (["once", "always"] as const).map((way) => ({
      way,
      trainings: pays(way, sample.skilled) ? sample.skilled : sample.skilled.filter((each) => pays(way, [each])),
    }));
    const { way, trainings } = greatest(ways, (each) => each.trainings.length)!;
    if (trainings.length > 0) return void verdicts.findings.push(findingOf(study, suspect, all, way, trainings));
    if (isSurrender("always", all) && all.isInDoubt(...WAYS.always))
      doubt(`Too few games were played to tell whether ${playerInWords(sample, suspect.role)} does best by giving up.`);
  });
  if (everyone.length > MOST_ROLES) doubt(`Only the first ${MOST_ROLES} of ${everyone.length} roles were tried.`);
  return verdicts;
}
