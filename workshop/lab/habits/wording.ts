import { greatest, groups } from "d3-array";
import { capitalised, inWords, spaced, withArticle } from "../../../dsl/source.ts";
import { idOf } from "../../../interpreter/view.ts";
import { wholePercent } from "../../format/figures.ts";
import { DECISION } from "../../simulation/collectors/decisions.ts";
import type { Move } from "../../simulation/decisions/moves.ts";
import { conditionsInWords } from "./conditions.ts";
import { type Habit, keepersOf, type Occasion, pooled, rateOfUse, type Usage } from "./habits.ts";
import type { Sample } from "./sample.ts";

const MANY = 0.25;

/** Such as "`infected`", for "ends up `infected`". */
export function roleInWords({ vocabulary: { role } }: Sample, value: number): string {
  if (!role || role.type.is === "player") return `player ${value}`;
  return typeof role.words === "string" ? `\`${idOf(role.type, value)}\`` : `where ${role.words[value]}`;
}

/** Such as "an `infected` player". */
export function playerInWords(sample: Sample, value: number | undefined): string {
  const { role } = sample.vocabulary;
  if (!role || value === undefined) return "a practised player";
  if (role.type.is === "player") return roleInWords(sample, value);
  if (role.type.is === "truth") return `a player, ${roleInWords(sample, value)},`;
  const id = idOf(role.type, value);
  return `${withArticle(id).slice(0, -id.length)}\`${id}\` player`;
}

/** The game's own name for these players, if a label gives one to nearly all of them. */
export function titleOf(sample: Sample, players: readonly { game: number; seat: number }[]): string | undefined {
  const title = sample.vocabulary.titles.find(
    (_, at) =>
      players.filter(({ game, seat }) => sample.games[game]!.titled[at] === seat).length > 0.95 * players.length,
  );
  return title && spaced(title.label.id);
}

export function whoInWords(sample: Sample, { choice, role, rows }: Occasion): string {
  const players = rows.map((row) => ({ game: choice.part(row, DECISION.game), seat: choice.part(row, DECISION.seat) }));
  return (role === undefined ? undefined : titleOf(sample, players)) ?? playerInWords(sample, role);
}

/** The move and its situation. The choice is named only where another has the same move. */
export function moveInWords(sample: Sample, { choice, move, conditions }: Occasion, form: keyof Move["words"]): string {
  const { words } = choice.moves[move]!;
  const isShared = sample.choices.some(
    (other) => other !== choice && other.count > 0 && other.moves.some((each) => each.words.plain === words.plain),
  );
  return `${words[form]}${isShared ? ` at \`${choice.choice.id}\`` : ""}${conditionsInWords(choice, conditions)}`;
}

/** Such as "96% of the time in 2 of 4 trainings, and 31% or 35% in the others". */
export function ratesInWords([keepers = [], others = []]: readonly Usage[][]): string {
  const rate = `${wholePercent(rateOfUse(pooled(keepers)))} of the time`;
  if (others.length === 0) return rate;
  const each = (usages: readonly Usage[]): string =>
    inWords([...new Set(usages.map((usage) => wholePercent(rateOfUse(usage))))], "or");
  const count = `${keepers.length} of ${keepers.length + others.length} trainings`;
  return `${each(keepers)} of the time in ${count}, but ${each(others)} in the other${others.length > 1 ? "s" : ""}`;
}

/** The decisions at which the habit was kept to, in the trainings that have it. */
function rowsShowing(sample: Sample, habit: Habit): number[] {
  const { choice, move, rows, isShunned } = habit;
  const trainings = keepersOf(sample, habit)[0]!.map(({ training }) => training);
  return rows.filter(
    (row) => choice.isMade(row, move) !== isShunned && trainings.includes(sample.trainingOf(choice, row)),
  );
}

/** Another role that many of those who keep to a habit end the game in, and their decisions. */
function sequelOf(sample: Sample, { choice, role }: Habit, rows: readonly number[]): [number, number[]] | undefined {
  const byLastRole = groups(rows, (row) => sample.gameOf(choice, row).lastRoles[choice.part(row, DECISION.seat)]!);
  const others = byLastRole.filter(
    ([last, own]) => role !== undefined && last !== role && own.length >= MANY * rows.length,
  );
  return greatest(others, ([, own]) => own.length);
}

/** What is done, a sentence or two of figures for it, and a game that shows it. */
export function habitInWords(sample: Sample, habit: Habit): { message: string; evidence: string; game: number } {
  const camps = keepersOf(sample, habit);
  const [usage, rows] = [pooled(camps[0]!), rowsShowing(sample, habit)];
  const rate = rateOfUse(usage);
  const manner = habit.isShunned ? (rate <= 0.1 ? "learns not to " : "tends not to ") : rate < 0.8 ? "tends to " : "";
  const does = manner + moveInWords(sample, habit, manner ? "plain" : "third");
  const sequel = sequelOf(sample, habit, rows);
  const then = sequel
    ? ` They end the game ${roleInWords(sample, sequel[0])} in ${wholePercent(sequel[1].length / rows.length)} of those cases.`
    : "";
  const figures = `${ratesInWords(camps)} (random play: ${wholePercent(usage.expected / usage.open)})`;
  return {
    message: capitalised(`${camps.length > 1 ? "in some trainings, " : ""}${whoInWords(sample, habit)} ${does}`),
    evidence: `${figures}.${then}`,
    game: habit.choice.part((sequel?.[1] ?? rows)[0]!, DECISION.game),
  };
}
