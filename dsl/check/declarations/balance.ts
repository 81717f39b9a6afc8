import { type DataMap, entriesOf, field } from "../../data/yaml/data.ts";
import type { BalanceExpectation, CheckedGame, Described } from "../../model/game.ts";
import { hasSeveralOutcomes, sidesOf } from "../../model/sides.ts";
import type { Hint } from "../../source/diagnostic.ts";
import type { Problems } from "../../source/problems.ts";
import { type Name, type Snippet, spanIn } from "../../source/spans.ts";
import { counted, quotedList, spellingHint } from "../../source/wording.ts";
import type { Layer } from "../../variants/layers.ts";

export const MOST_GAMES = 10_000_000;

const NUMBER = String.raw`-?\d+(?:\.\d+)?\s*%?`;
/** A bot's name may end in its strength, as `search:200` does. */
const ID = String.raw`[\p{L}\p{N}_:-]+`;
const PLAYERS = /\b(?:with|and)\s+(\d+)\s+players?\b/diu;
const GAMES = /\b(?:of|in|over)\s+(\d[\d,_]*)\s+games?\b|\bof\s+(?:the\s+)?(?:games|time)\b/diu;
const BOTS = new RegExp(String.raw`\b(?:with|between|by|and)\s+(${ID}(?:\s*(?:,|\band\b)\s*${ID})*)\s+bots\b`, "diu");
const PANEL = /\b(?:with|across|for|and)\s+the\s+(panel(?::\d+)?)(?:\s+bots)?\b/diu;
const CLAIM = new RegExp(
  String.raw`^[\s,]*(?:the\s+)?(?<subject>\S.*?)\s+(?<verb>wins?|happens?|averages?)\s+(?:in\s+)?` +
    String.raw`(?:(?:from\s+|between\s+)?(?<low>${NUMBER})\s*(?:to|and|[-–])\s*(?<high>${NUMBER})|at\s+least\s+(?<least>${NUMBER})|at\s+most\s+(?<most>${NUMBER}))[\s,.]*$`,
  "diu",
);
const LONGEST = 400;
const FORMS =
  "write it like `with 4 players humans win 45 to 65%`, `player 1 wins at most 30%` or `turns averages 8 to 12`";

function idOf({ text }: Name): string {
  return text.replace(/\s+/g, "_");
}

function called<Thing extends { id: string }>(name: Name, things: readonly Thing[]): Thing | undefined {
  const typed = idOf(name);
  return things.find(({ id }) => id === typed) ?? things.find(({ id }) => id.toLowerCase() === typed.toLowerCase());
}

class ExpectationReader {
  private isMoot = false;
  /** The sentence, with the clauses that have been read blanked out. */
  private rest: string;

  constructor(
    private readonly snippet: Snippet,
    private readonly game: CheckedGame,
    private readonly isInherited: boolean,
    private readonly layers: readonly Layer[],
    private readonly problems: Problems,
  ) {
    this.rest = snippet.text.replace(/\s/g, " ");
  }

  read(key: Name): BalanceExpectation | undefined {
    const whole = this.piece([0, this.rest.length]);
    if (this.rest.length > LONGEST) return this.fail(whole, "this expectation is too long", FORMS);
    const [players, games] = [PLAYERS, GAMES].map((clause) => this.take(clause));
    const bots = this.take(PANEL) ?? this.take(BOTS);
    const groups = CLAIM.exec(this.rest)?.indices?.groups;
    const part = (name: string): Name | undefined => groups?.[name] && this.piece(groups[name]);
    const [named, verb] = [part("subject"), part("verb")];
    if (!named || !verb) return this.fail(whole, "this does not read as an expectation", FORMS);
    const seats = this.players(players);
    const subject = this.side(named, verb) ?? this.subject(named, /^a/i.test(verb.text), seats);
    const bounds = this.bounds(part("low") ?? part("least"), part("high") ?? part("most"), subject.is !== "metric");
    return {
      id: key.text,
      span: whole.span,
      text: whole.text.replace(/\s+/g, " ").trim(),
      players: seats,
      subject,
      ...bounds,
      games: games && this.games(games),
      bots: bots?.text.split(/,|\band\b/).map((bot) => ({ text: bot.trim(), span: bots.span })) ?? [],
      isInherited: this.isInherited,
      isMoot: this.isMoot,
    };
  }

  private piece([start, end]: [number, number]): Name {
    return { text: this.snippet.text.slice(start, end), span: spanIn(this.snippet, start, end) };
  }

  private take(clause: RegExp): Name | undefined {
    const found = clause.exec(this.rest)?.indices?.[1];
    this.rest = this.rest.replace(clause, (words) => " ".repeat(words.length));
    return found && this.piece(found);
  }

  private fail({ span }: Name, message: string, hint: Hint): undefined {
    this.problems.error(span, message, hint);
  }

  private lacks(name: Name, message: string, hint: Hint): void {
    if (this.isInherited) this.isMoot = true;
    else this.fail(name, message, hint);
  }

  private players(written: Name | undefined): number {
    const { min, max, default: usual } = this.game.players;
    const players = written ? Number(written.text) : usual;
    if (written && (players < min || players > max))
      this.lacks(written, `the game cannot be played by ${written.text}`, `write a number from ${min} to ${max}`);
    return players;
  }

  private games(written: Name): number {
    const games = Number(written.text.replace(/[,_]/g, ""));
    if (games < 2 || games > MOST_GAMES)
      this.fail(
        written,
        `an expectation cannot be tested on ${counted(games, "game")}`,
        `write a number from 2 to ${MOST_GAMES.toLocaleString("en-US")}`,
      );
    return games;
  }

  /**
   * `humans win` counts every outcome that they win, and `humans happens` only the one. An outcome's name stands for its
   * side if the side is called so, or if it was the side's only outcome before a variant added more.
   */
  private side(named: Name, verb: Name): BalanceExpectation["subject"] | undefined {
    if (!/^w/i.test(verb.text)) return undefined;
    const { outcomes } = this.game;
    const sides = sidesOf(this.game).filter(hasSeveralOutcomes);
    const outcome = called(named, outcomes);
    const own = sides.filter((side) => side.outcomes.some((at) => outcomes[at] === outcome));
    const side = called(named, sides) ?? (own.length === 1 ? own[0] : undefined);
    if (!side) return undefined;
    if (!outcome || side.id === outcome.id) return { is: "side", id: side.id };
    const layerOf = ({ span }: Described): number => this.layers.findIndex(({ paths }) => paths.has(span.file.path));
    const others = side.outcomes.map((at) => outcomes[at]!).filter((each) => each !== outcome);
    if (others.every((each) => layerOf(each) > layerOf(outcome))) return { is: "side", id: side.id };
    // Where no other side wins, the outcomes are only ways of ending.
    if (sidesOf(this.game).length === 1 || this.isInherited) return undefined;
    const replacements = [`${side.id} ${verb.text}`, `${outcome.id} happens`];
    this.fail(
      { ...named, span: { ...named.span, end: verb.span.end } },
      `those who win by \`${outcome.id}\` also win by ${quotedList(
        others.map(({ id }) => id),
        "and",
      )}`,
      {
        text: `write \`${replacements[0]}\` for all their wins, or \`${replacements[1]}\` for this outcome alone`,
        replacements,
      },
    );
    return undefined;
  }

  private subject(named: Name, isMetric: boolean, players: number): BalanceExpectation["subject"] {
    if (!isMetric && /^(?:each|every)\s+(?:player|seat)$/i.test(named.text)) return { is: "seat" };
    const seat = isMetric ? Number.NaN : Number(/^(?:player|seat)\s+(\d+)$/i.exec(named.text)?.[1]);
    if (seat < 1 || seat > players)
      this.lacks(named, `there is no player ${seat} in a game of ${players}`, `players count from 1 to ${players}`);
    if (seat >= 0) return { is: "seat", seat: seat - 1 };
    const [is, declared, others, verb] = isMetric
      ? (["metric", this.game.metrics, this.game.outcomes, "wins"] as const)
      : (["outcome", this.game.outcomes, this.game.metrics, "averages"] as const);
    const typed = idOf(named);
    const id = called(named, declared)?.id;
    const sides = isMetric ? [] : sidesOf(this.game);
    const meant = others.some((other) => other.id === typed) ? verb : sides.some((side) => side.id === typed) && "wins";
    const hint = meant
      ? `write \`${typed} ${meant}\``
      : spellingHint(
          typed,
          [...declared, ...sides].map((each) => each.id),
        );
    if (id === undefined) this.lacks(named, `there is no ${is} called \`${typed}\``, hint);
    return { is, id: id ?? typed };
  }

  private bounds(from: Name | undefined, to: Name | undefined, isShare: boolean): { low: number; high: number } {
    const last = to ?? from;
    const isPercent = last?.text.includes("%") ?? false;
    const [low = -Infinity, high = Infinity] = [from, to].map(
      (end) => end && Number.parseFloat(end.text) / (isPercent ? 100 : 1),
    );
    if (last && isShare && !isPercent) this.fail(last, "a share of games is a percentage", "write it like `45 to 65%`");
    else if (last && low > high) this.fail(last, "this range runs backwards", "write the smaller number first");
    else if (last && isShare && [low, high].some((end) => Number.isFinite(end) && (end < 0 || end > 1)))
      this.fail(last, "a share of games lies between 0 and 100%", "write it like `45 to 65%`");
    return { low, high };
  }
}

/** Reads `balance`, once the rest of the game is known to be sound. */
export function checkBalance(
  data: DataMap,
  game: CheckedGame,
  layers: Layer[],
  problems: Problems,
): BalanceExpectation[] {
  const overlaid = layers.filter((layer) => layer.is !== "set").slice(0, -1);
  return entriesOf(field(data, "balance")).flatMap(({ key, value }) => {
    if (value.is !== "text") return [];
    const isInherited = overlaid.some((layer) => layer.paths.has(value.span.file.path));
    return new ExpectationReader(value.snippet, game, isInherited, layers, problems).read(key) ?? [];
  });
}
