import { range } from "d3-array";
import { type DataMap, readYamlValue } from "../../../dsl/data.ts";
import { type BalanceExpectation, type CheckedGame, checkBalance, sidesOf } from "../../../dsl/model.ts";
import { Problems, quotedList, sourceFile, spaced, UsageError } from "../../../dsl/source.ts";
import { factionsOf, suggestedTargets } from "./targets.ts";

/** One figure, and the range that it should lie in. */
export interface Goal extends Pick<BalanceExpectation, "players" | "subject" | "low" | "high"> {
  /** As a balance expectation would say it. */
  text: string;
  /** The target itself says for how many players it is. */
  namesPlayers: boolean;
}

const FRACTIONS = new Map(Object.entries({ half: 2, third: 3, quarter: 4, fourth: 4, fifth: 5, sixth: 6, tenth: 10 }));
const FRACTION = new RegExp(String.raw`\b(?:(a|one|two|three)[\s-]+)?(${[...FRACTIONS.keys()].join("|")})s?\b`, "gi");
/** What "about" allows: percentage points either way for a share, and a part of the number for an average. */
const ABOUT = { points: 3, part: 0.05 };
const WITH_PLAYERS = /\b(?:with|at|for)\s+(\d{1,3})(?:\s*(?:to|\.\.|[-–])\s*(\d{1,3}))?\s+(?:players?|seats)\b/i;
const VERBLESS = /^((?:player|seat) \d+|.+?)[\s:=]+((?:about|around|roughly|at least|at most|from)\b.*|-?\d.*)$/i;
const LONGEST = 1000;

function rounded(value: number): number {
  return Number(value.toFixed(1));
}

function withPercentages(clause: string): string {
  return clause.replace(/\s*\bper ?cent\b/gi, "%").replace(FRACTION, (_, times: string | undefined, part: string) => {
    const parts = ["two", "three"].indexOf(times?.toLowerCase() ?? "") + 2;
    return `${rounded((100 * parts) / (FRACTIONS.get(part.toLowerCase()) ?? 1))}%`;
  });
}

/** Puts the looser words that a target allows into those of an expectation. A number by itself means about that much. */
function tightened(clause: string): string {
  return clause
    .replace(/%\s+the\s+(?=time|games)/i, "% of the ")
    .replace(
      /(\b(?:wins?|happens?|averages?)\s+(?:in\s+)?|^in\s+)(?=-?[\d.]+\s*%?(?:$|\s+(?!to\b)\p{L}))/iu,
      "$1about ",
    )
    .replace(/\b(?:about|around|roughly)\s+(-?\d+(?:\.\d+)?)\s*(%?)/i, (_, number: string, sign: string) => {
      const value = Number(number);
      if (sign)
        return `${rounded(Math.max(0, value - ABOUT.points))} to ${rounded(Math.min(100, value + ABOUT.points))}%`;
      const margin = Math.max(0.1, Math.abs(value) * ABOUT.part);
      return `${rounded(value - margin)} to ${rounded(value + margin)} `;
    })
    .replace(/^in\s+(.*\d)\s+(\p{L}[\p{L}\d_ ]*)$/iu, "$2 averages $1")
    .replace(/\s+/g, " ")
    .trim();
}

/** `each faction` means the outcomes that have `winners`, with those of one side as one, whatever the game calls its sides. */
function spelledOut(clause: string, game: CheckedGame, data: DataMap): string[] {
  const [, noun = "", rest] = /^(?:each|every)\s+(\S+)\s+(.*)$/i.exec(clause) ?? [];
  if (rest === undefined || /^(?:player|seat)$/i.test(noun)) return [clause];
  if (/^outcome$/i.test(noun)) return game.outcomes.map(({ id }) => `${id} ${rest.replace(/^wins\b/i, "happens")}`);
  const ids = factionsOf(game, data);
  if (ids.length < 2)
    throw new UsageError(
      `\`each ${noun}\` stands for the different \`winners\` of the outcomes, and this game has fewer than two: name the outcomes, or write \`each player\``,
    );
  return ids.map((id) => `${id} ${id.endsWith("s") ? rest.replace(/^wins\b/, "win") : rest}`);
}

function expectationOf(text: string, game: CheckedGame): BalanceExpectation {
  const problems = new Problems();
  const data = readYamlValue(sourceFile("target", JSON.stringify({ balance: { goal: text } })), 0, problems);
  const [read] = data.is === "map" ? checkBalance(data, game, [], problems) : [];
  const [fault] = problems.list();
  if (fault?.message.includes("does not read"))
    throw new UsageError(`\`${text.replace(WITH_PLAYERS, "").trim()}\` does not read as a target`);
  if (fault || !read) throw new UsageError(`in the target \`${text}\`, ${fault?.message}: ${fault?.hint}`);
  if (read.games !== undefined || read.bots.length > 0)
    throw new UsageError(`the target \`${text}\` names games or bots: those are settings of the whole search`);
  return read;
}

/** Puts an outcome's id in place of the name that players see, unless that name starts as some id does. */
function withIds(target: string, game: CheckedGame): string {
  const ids = [...game.outcomes, ...sidesOf(game), ...game.metrics].map(({ id }) => spaced(id).toLowerCase());
  const names = game.outcomes
    .flatMap(({ id, name }) =>
      [...name.values()].map((each) => ({ id, name: each.replace(/[.!]+$/, "").toLowerCase() })),
    )
    .filter(({ name }) => !ids.some((id) => `${name} `.startsWith(`${id} `)))
    .sort((a, b) => b.name.length - a.name.length);
  return names.reduce((text, { id, name }) => {
    const words = name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
    return text.replace(
      new RegExp(String.raw`(?<=^|[,;]|\band\b|players?\b)\s*["“]?${words}["”]?(?=[\s:])`, "giu"),
      ` ${id}`,
    );
  }, target);
}

/** Gives a verb to a claim that has none, such as `dawn 30%`. */
function withVerb(clause: string, game: CheckedGame): string {
  const [, subject = "", rest] = VERBLESS.exec(clause) ?? [];
  if (rest === undefined || /^in\b|\b(?:wins?|happens?|averages?)\b/i.test(clause)) return clause;
  const isNamed = ({ id }: { id: string }): boolean => spaced(id).toLowerCase() === spaced(subject).toLowerCase();
  const isOutcome = game.outcomes.some(isNamed) && !sidesOf(game).some(isNamed);
  const wins = subject.endsWith("s") ? "win" : "wins";
  return `${subject} ${game.metrics.some(isNamed) ? "averages" : isOutcome ? "happens" : wins} ${rest}`;
}

function goalsAt(claim: string, game: CheckedGame, players: number, namesPlayers: boolean): Goal[] {
  const { subject, low, high, text } = expectationOf(`with ${players} players ${claim}`, game);
  const goal = { players, namesPlayers, subject, low, high, text };
  if (subject.is !== "seat" || subject.seat !== undefined) return [goal];
  return range(players).map((seat) => ({
    ...goal,
    subject: { is: "seat", seat },
    text: text.replace(/(?:each|every) \S+/i, `player ${seat + 1}`),
  }));
}

function goalsIn(target: string, game: CheckedGame, data: DataMap, usual: readonly number[]): Goal[] {
  const clauses = withIds(target, game)
    .replace(/\bbetween\s+(\S+)\s+and\b/gi, "$1 to")
    .replace(/\.\s*$/, "")
    .split(/[,;\n]|\band\b/i);
  let named: number[] | undefined;
  return clauses.flatMap((written) => {
    const [, from, to = from] = WITH_PLAYERS.exec(written) ?? [];
    if (from !== undefined) named = range(Math.min(Number(from), Number(to)), Math.max(Number(from), Number(to)) + 1);
    const clause = tightened(withVerb(withPercentages(written.replace(WITH_PLAYERS, "").trim()), game));
    const seat = Number(/^(?:player|seat) (\d+)/i.exec(clause)?.[1] ?? 0);
    const counts = named ?? usual.filter((players) => players >= Math.min(seat, Math.max(...usual)));
    return (clause ? spelledOut(clause, game, data) : []).flatMap((claim) =>
      counts.flatMap((players) => goalsAt(claim, game, players, named !== undefined)),
    );
  });
}

/**
 * Reads claims with commas or `and` between them. A `with 5 players` holds until the next, and before any, a claim is
 * for each of the `usual` numbers. Throws a UsageError that suggests targets.
 */
export function goalsOf(target: string, game: CheckedGame, data: DataMap, usual: readonly number[]): Goal[] {
  if (target.length > LONGEST) throw new UsageError(`a target is at most ${LONGEST} characters long`);
  const examples = (): string => quotedList(suggestedTargets(game, data, usual[0]!), "or");
  if (!/[\p{L}\d]/u.test(target)) throw new UsageError(`the target is empty: write one such as ${examples()}`);
  try {
    const goals = goalsIn(target, game, data, usual);
    if (goals.length === 0) throw new UsageError("the target is empty");
    return goals;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(`${error.message.replace(/[^?]$/, "$&.")} Targets for this game: ${examples()}`);
  }
}

/** How far values lie outside their ranges: 0.1 is ten points of a share, or a tenth of an average. Below 0, how far inside they all are. */
export function missOf(goals: readonly Goal[], values: readonly number[]): number {
  const misses = goals.map(({ subject, low, high }, at) => {
    const value = values[at] ?? 0;
    const scale = subject.is === "metric" ? Math.max(1, Math.abs(Number.isFinite(high) ? high : low)) : 1;
    return Math.max(low - value, value - high) / scale;
  });
  return Math.hypot(...misses.filter((miss) => miss > 0)) || Math.max(...misses);
}
