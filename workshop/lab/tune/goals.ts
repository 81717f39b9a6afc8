import { type DataMap, field, readYamlValue } from "../../../dsl/data.ts";
import { type BalanceExpectation, type CheckedGame, checkBalance, sidesOf } from "../../../dsl/model.ts";
import { Problems, sourceFile, spaced, UsageError } from "../../../dsl/source.ts";

/** One figure, and the range that it should lie in. */
export interface Goal extends Pick<BalanceExpectation, "players" | "subject" | "low" | "high"> {
  /** As a balance expectation would say it. */
  text: string;
}

const FRACTIONS = new Map(Object.entries({ half: 2, third: 3, quarter: 4, fourth: 4, fifth: 5, sixth: 6, tenth: 10 }));
const FRACTION = new RegExp(String.raw`\b(?:(a|one|two|three)[\s-]+)?(${[...FRACTIONS.keys()].join("|")})s?\b`, "gi");
/** What "about" allows: percentage points either way for a share, and a part of the number for an average. */
const ABOUT = { points: 3, part: 0.05 };
const WITH_PLAYERS = /\bwith\s+(\d+)\s+players?\b/i;
const LONGEST = 1000;

function rounded(value: number): number {
  return Number(value.toFixed(1));
}

/** Puts the looser words that a target allows into those of an expectation. */
function tightened(clause: string): string {
  return clause
    .replace(FRACTION, (_, times: string | undefined, part: string) => {
      const parts = ["two", "three"].indexOf(times?.toLowerCase() ?? "") + 2;
      return `${rounded((100 * parts) / (FRACTIONS.get(part.toLowerCase()) ?? 1))}%`;
    })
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
  const winners = game.outcomes.flatMap(({ id }, at) => {
    const sides = sidesOf(game).filter(({ outcomes }) => outcomes.includes(at));
    if (sides.length > 0) return sides.map((side) => side.id);
    return field(field(field(data, "outcomes"), id), "winners") ? [id] : [];
  });
  const ids = [...new Set(winners)];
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
  if (fault || !read) throw new UsageError(`in the target \`${text}\`, ${fault?.message}: ${fault?.hint}`);
  if (read.games !== undefined || read.bots.length > 0)
    throw new UsageError(`the target \`${text}\` names games or bots: those are settings of the whole search`);
  return read;
}

/** Reads claims with commas or `and` between them. A `with 5 players` holds until the next. Throws a UsageError. */
export function goalsOf(target: string, game: CheckedGame, data: DataMap, usual: number): Goal[] {
  if (target.length > LONGEST) throw new UsageError(`a target is at most ${LONGEST} characters long`);
  const clauses = target
    .replace(/\bbetween\s+(\S+)\s+and\b/gi, "$1 to")
    .replace(/\.\s*$/, "")
    .split(/[,;\n]|\band\b/i);
  let players = usual;
  const goals = clauses.flatMap((written) => {
    players = Number(WITH_PLAYERS.exec(written)?.[1] ?? players);
    const clause = tightened(written.replace(WITH_PLAYERS, "").trim());
    return (clause ? spelledOut(clause, game, data) : []).flatMap((claim): Goal[] => {
      const { subject, low, high, text } = expectationOf(`with ${players} players ${claim}`, game);
      if (subject.is !== "seat" || subject.seat !== undefined) return [{ players, subject, low, high, text }];
      return Array.from({ length: players }, (_, seat) => ({
        players,
        subject: { is: "seat", seat },
        low,
        high,
        text: text.replace(/(?:each|every) \S+/i, `player ${seat + 1}`),
      }));
    });
  });
  if (goals.length > 0) return goals;
  const example = `${spaced(game.outcomes[0]?.id ?? "player 1")} wins about half`;
  throw new UsageError(`the target is empty: write one such as \`${example}\``);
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
