import { type Command, InvalidArgumentError } from "commander";
import { UsageError } from "../dsl/diagnostic.ts";
import { languagesOf } from "../dsl/languages.ts";
import { quotedList } from "../dsl/wording.ts";
import type { Game } from "../interpreter/game.ts";
import type { Origin } from "../interpreter/record.ts";
import { openGame } from "./locate.ts";
import { framed, printAside } from "./terminal.ts";

export interface GameOptions {
  variant?: string[];
  set?: string[];
  players?: number;
  seed?: number;
  json?: boolean;
}

export function wholeNumber(least = Number.MIN_SAFE_INTEGER, most?: number): (text: string) => number {
  return (text) => {
    const value = /^-?(?:\d+|\d{1,3}(?:[,_]\d{3})+)$/.test(text) ? Number(text.replace(/[,_]/g, "")) : Number.NaN;
    if (Number.isSafeInteger(value) && value >= least && value <= (most ?? value)) return value;
    throw new InvalidArgumentError(
      least > Number.MIN_SAFE_INTEGER
        ? `Give a whole number from ${least}${most === undefined ? "" : ` to ${most}`}.`
        : "Give a whole number.",
    );
  };
}

export function commaList(text: string): string[] {
  return text.split(",").map((item) => item.trim());
}

export function another(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function anotherSetting(value: string, earlier?: string[]): string[] {
  if (!/^[^=\s][^=]*=/.test(value)) throw new InvalidArgumentError("Write it as PATH=VALUE, such as params.goal=50.");
  return another(value, earlier);
}

/** The flags that say which rules are meant. */
export function withRuleOptions(command: Command): Command {
  return command
    .option("--variant <id|file>", "lay a variant over the game; repeat it to stack them in order", another)
    .option(
      "--set <path=value>",
      "change one value, such as cards.<kind>.<id>.count=2; may be repeated",
      anotherSetting,
    );
}

export const JSON_OPTION = ["--json", "print one JSON value and nothing else"] as const;

export function withGameOptions(command: Command): Command {
  return withRuleOptions(command)
    .option("--players <n>", "the number of players", wholeNumber(1))
    .option("--seed <n>", "the same seed gives the same games", wholeNumber())
    .option(...JSON_OPTION);
}

export const GAME_ARGUMENT = "a folder, a YAML file, or the id of a bundled game";

export function originOf(game: string, { variant = [], set = [] }: GameOptions): Origin {
  return { game, variants: variant, set };
}

/** Shows a game's warnings on standard error. */
export function withWarningsShown(game: Game): Game {
  for (const warning of game.warnings) printAside(`${framed(warning, process.stderr)}\n`);
  return game;
}

export function openWithWarnings(origin: Origin): Game {
  return withWarningsShown(openGame(origin));
}

export const LANGUAGE_OPTION = ["--lang <code>", "the language of the game's names and texts, such as it"] as const;

/** Refuses a language in which the game has no word at all. */
export function checkLanguage({ name, rules }: Game, language: string | undefined): void {
  const languages = languagesOf(rules);
  if (language !== undefined && !languages.includes(language))
    throw new UsageError(`${name} has no texts in \`${language}\`: use ${quotedList(languages, "or")}`);
}

/** The rules that a record was played by, with the command's own game in their place and its changes on top. */
export function originOver(record: Origin, game: string | undefined, { variant = [], set = [] }: GameOptions): Origin {
  return { game: game ?? record.game, variants: [...record.variants, ...variant], set: [...record.set, ...set] };
}

export function freshSeed(): number {
  // The global is loaded on first use, where importing node:crypto would slow every command's start.
  return Number((crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n) >> 17n);
}
