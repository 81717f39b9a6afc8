import type { CheckedGame, Described } from "./game.ts";
import type { Expression, Local, Statement } from "./program.ts";
import { callsIn, nodesIn, partsOf, reachedFrom } from "./walk.ts";

/** Those who win together, such as a faction, with every outcome that they win. */
export interface Side {
  /** The id of its only outcome, or of the one that is named after it; else a word of its formula. */
  id: string;
  /** The same for two spellings of one formula, in one game or in two. */
  key: string;
  /** Their places among the game's outcomes. */
  outcomes: number[];
}

/** A formula with its one-line definitions written out, and its names for items replaced by numbers. */
interface Spelling {
  key: string;
  /** The words and rows that it names, such as `human`. */
  words: string[];
}

/** Undefined if it ranks the players, or draws lots, or is whoever a rule had in hand: those win alone, not as a side. */
function spell(formula: Expression, names: ReadonlyMap<Local, Spelling>, depth = 0): Spelling | undefined {
  if (formula.is === "local") return names.get(formula.local);
  if (formula.is === "ranked" || (formula.is === "builtin" && formula.name === "random")) return undefined;
  if (formula.is === "constant") {
    const word = formula.type.is === "item" ? formula.type.kind.members[formula.value - 1]?.id : undefined;
    return { key: word ?? String(formula.value), words: word ? [word] : [] };
  }
  const inside = formula.is === "each" ? new Map(names).set(formula.local, { key: `#${depth}`, words: [] }) : names;
  const parts = partsOf(formula).flatMap((part) => spell(part, inside, depth + Number(formula.is === "each")) ?? []);
  if (parts.length < partsOf(formula).length) return undefined;
  if (formula.is === "call") {
    const { body, parameters } = formula.routine;
    const [only] = body;
    const isPlain = !reachedFrom(callsIn(body)).includes(formula.routine);
    if (only?.is === "return" && only.value && isPlain)
      return spell(only.value, new Map(parameters.map((local, at) => [local, parts[at]!])), depth);
  }
  const keys = parts.map(({ key }) => key);
  if (formula.is === "compare" && formula.operator.startsWith("is")) keys.sort();
  return { key: `${formula.is} ${nameIn(formula)}(${keys.join()})`, words: parts.flatMap(({ words }) => words) };
}

/** What tells a formula from another of its sort with the same parts. */
function nameIn(formula: Expression): string {
  if ("operator" in formula) return formula.operator;
  if ("name" in formula) return formula.name;
  if ("variable" in formula) return formula.variable.id;
  if ("zone" in formula) return formula.zone.id;
  if ("column" in formula) return formula.column.id;
  if ("param" in formula) return formula.param.id;
  return "routine" in formula ? formula.routine.id : "";
}

/** `humans + demons` and `[thief, fence]` each have two. */
function groupsIn(winners: Expression): Expression[] {
  if (winners.is === "list") return winners.items;
  return winners.is === "builtin" && winners.name === "join" ? winners.args.flatMap(groupsIn) : [winners];
}

/** What the designer calls these players, if the formula says. */
function wordFor(formula: Expression, { key, words }: Spelling): string | undefined {
  if (formula.is === "every") return "everyone";
  if ((formula.is === "call" || formula.is === "variable") && partsOf(formula).length === 0) return nameIn(formula);
  return words.length === 1 && !/\bnot\b/.test(key) ? words[0] : undefined;
}

/** As `humans` is of `human`, `wolves` of `wolf` and `town` of `townspeople`. */
function isFormOf(id: string, word: string): boolean {
  return id.length > 2 && word.startsWith(id.replace(/(?:ies|ves|.)$/, ""));
}

interface Team {
  groups: Expression[];
  spellings: Spelling[];
}

/** For each outcome, the winners at every place that ends a game with it. Undefined stands for any who are no side. */
function winnersByOutcome({ main, outcomes }: CheckedGame): (Team | undefined)[][] {
  const ends = nodesIn([...main, ...reachedFrom(callsIn(main)).flatMap(({ body }) => body)]).filter(
    (node) => node.is === "end",
  );
  const teamOf = (winners: Expression): Team | undefined => {
    const groups = groupsIn(winners);
    const spellings = groups.flatMap((group) => spell(group, new Map()) ?? []);
    return groups.length > 0 && spellings.length === groups.length ? { groups, spellings } : undefined;
  };
  return outcomes.map((outcome) => ends.filter((end) => end.outcome === outcome).map((end) => teamOf(end.winners)));
}

function idFor({ groups, spellings }: Team, own: readonly Described[], taken: readonly string[]): string {
  const ids = own.map(({ id }) => id);
  const word = groups.length === 1 ? wordFor(groups[0]!, spellings[0]!) : undefined;
  const namesakes = ids.filter((id) => word !== undefined && isFormOf(id, word));
  if (namesakes.length === 1) return namesakes[0]!;
  return word === undefined || taken.includes(word) ? ids.join("_or_") : word;
}

function findSides(game: CheckedGame): Side[] {
  const byOutcome = winnersByOutcome(game);
  const keysOf = (team: Team | undefined): string[] => team?.spellings.map(({ key }) => key).sort() ?? [];
  const includes = (team: Team | undefined, part: Team): boolean =>
    keysOf(part).every((key) => keysOf(team).includes(key));
  const all = new Map(byOutcome.flat().flatMap((team) => (team ? [[keysOf(team).join(" + "), team] as const] : [])));
  // A win that two sides share is no third side.
  const teams = [...all].filter(
    ([key, team]) => ![...all].some(([other, part]) => other !== key && includes(team, part)),
  );
  const [lone] = teams.length === 1 ? teams[0]![1].groups : [];
  // With nobody against them, one player kept in a variable is whoever won.
  if (lone?.type.is === "player" && (lone.is === "variable" || lone.is === "call")) return [];
  const sides: Side[] = [];
  for (const [key, team] of teams) {
    const outcomes = [...byOutcome.keys()].filter(
      (at) => byOutcome[at]!.length > 0 && byOutcome[at]!.every((each) => includes(each, team)),
    );
    const own = outcomes.map((at) => game.outcomes[at]!);
    const taken = [...game.outcomes, ...sides].map(({ id }) => id);
    if (own.length > 0) sides.push({ id: own.length > 1 ? idFor(team, own, taken) : own[0]!.id, key, outcomes });
  }
  return sides;
}

const found = new WeakMap<Statement[], Side[]>();

/** Outcomes are one side's if the same formula names their winners. An outcome that two sides share is in both. */
export function sidesOf(game: CheckedGame): Side[] {
  const sides = found.get(game.main) ?? findSides(game);
  found.set(game.main, sides);
  return sides;
}

export function hasSeveralOutcomes({ outcomes }: { outcomes: readonly unknown[] }): boolean {
  return outcomes.length > 1;
}

/** The sides that a report shows: all of them if any can win in more than one way, and else none, as the outcomes say it all. */
export function sidesShown(game: CheckedGame): Side[] {
  return sidesOf(game).some(hasSeveralOutcomes) ? sidesOf(game) : [];
}
