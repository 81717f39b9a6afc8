import { type Command, InvalidArgumentError, Option } from "commander";
import { languagesOf } from "../../../dsl/data.ts";
import { quotedList, UsageError } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import type { Origin } from "../../../interpreter/runtime.ts";
import { openGame } from "../../files/locate.ts";
import { slashed } from "../../files/paths.ts";
import { printWarnings } from "../../terminal/output.ts";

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

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function collectSetting(value: string, earlier?: string[]): string[] {
  if (!/^[^=\s][^=]*=/.test(value)) throw new InvalidArgumentError("Write it as PATH=VALUE, such as params.goal=50.");
  return collect(value, earlier);
}

/** The flags that say which rules are meant. */
export function withRuleOptions(command: Command): Command {
  return command
    .option("--variant <id|file>", "lay a variant over the game; repeat it to stack them in order", collect)
    .option(
      "--set <path=value>",
      "change one value, such as cards.<kind>.<id>.count=2; may be repeated",
      collectSetting,
    );
}

export const JSON_OPTION = ["--json", "print one JSON value and nothing else"] as const;
export const BASE_FLAG = "--base <git-ref>";
export const GAME_ARGUMENT = "a folder, a YAML file, or the id of a bundled game";

export function playersOption(about = "the number of players (default: the game's usual number)"): Option {
  return new Option("--players <n>", about).argParser(wholeNumber(1));
}

export function seedOption(about = "the same seed gives the same games (default: 0)"): Option {
  return new Option("--seed <n>", about).argParser(wholeNumber());
}

/**
 * The flags that every command with a game takes, so that a script can hand the same ones to each.
 * A command words `--players` or `--seed` for itself, or hides one that cannot change what it gives.
 */
export function withGameOptions(command: Command, { players = playersOption(), seed = seedOption() } = {}): Command {
  return withRuleOptions(command)
    .addOption(players)
    .addOption(seed)
    .option(...JSON_OPTION);
}

export function gameCommand(program: Command, name: string, own?: { players?: Option; seed?: Option }): Command {
  return withGameOptions(program.command(name).argument("<game>", GAME_ARGUMENT), own);
}

/** The foot of a command's help. */
export function examples(...lines: string[]): ["after", string] {
  const heading = lines.length > 1 ? "Examples" : "Example";
  return ["after", `\n${heading}:${lines.map((line) => `\n  houserules ${line}`).join("")}`];
}

export function originOf(game: string, { variant = [], set = [] }: Pick<GameOptions, "variant" | "set">): Origin {
  return { game: slashed(game), variants: variant.map(slashed), set };
}

/** Shows a game's warnings on standard error. */
export function withWarningsShown(game: Game): Game {
  printWarnings(game.warnings);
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
export function originOver(record: Origin, game: string | undefined, options: GameOptions): Origin {
  const own = originOf(game ?? record.game, options);
  return { game: own.game, variants: [...record.variants, ...own.variants], set: [...record.set, ...own.set] };
}

export function freshSeed(): number {
  // The global is loaded on first use, where importing node:crypto would slow every command's start.
  return Number((crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n) >> 17n);
}
