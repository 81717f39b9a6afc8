import { nearest, printable } from "../../../dsl/source.ts";
import type { Option } from "../../../interpreter/view.ts";
import { columns } from "../../terminal/columns.ts";
import type { TerminalPhrases } from "../../terminal/phrases.ts";
import { flowed } from "../../terminal/text-blocks.ts";

export type CommandName = keyof TerminalPhrases["commands"];

function commandNames(words: TerminalPhrases): CommandName[] {
  return Object.keys(words.commands) as CommandName[];
}

export function helpLines(words: TerminalPhrases): string[] {
  const rows = commandNames(words).map((name) => [
    `  ${words.commands[name]}${name === "save" ? " [FILE]" : ""}`,
    words.help[name],
  ]);
  return [words.helpOpening, ...columns(rows, "ll"), words.helpClosing];
}

/** The command that a word names, in the players' language or in English. */
export function commandCalled(word: string, words: TerminalPhrases): CommandName | undefined {
  const typed = word === "?" ? "help" : word.toLowerCase();
  return commandNames(words).find((name) => name === typed || words.commands[name] === typed);
}

export type Reply =
  | { is: "option"; id: string }
  | { is: "command"; name: CommandName; argument: string }
  | { is: "mistake"; message: string };

/** Where an option is itself a number, none is given another: a typed 3 must never mean a bid of 5. */
function isNumbered(options: readonly Option[]): boolean {
  return !options.some(({ label }) => /^-?\d+$/.test(label));
}

const MOST_IN_ONE_COLUMN = 6;

export function menuLines(options: readonly Option[], width: number): string[] {
  const labels = options.map(({ label }) => label);
  if (!isNumbered(options)) return flowed(labels, width);
  const digits = String(options.length).length;
  const items = labels.map((label, index) => `${String(index + 1).padStart(digits)}) ${label}`);
  return flowed(items, options.length > MOST_IN_ONE_COLUMN ? width : 0);
}

function plain(text: string): string {
  return text
    .normalize()
    .toLowerCase()
    .replace(/[\s_]+/g, " ");
}

function optionsMeant(line: string, options: readonly Option[]): Option[] {
  if (isNumbered(options) && /^\d+$/.test(line)) return options.filter((_, index) => index + 1 === Number(line));
  const labelled = options.filter(({ label }) => plain(label) === plain(line));
  const named = options.filter(({ id }) => plain(id) === plain(line));
  return labelled.length === 1 || named.length === 0 ? labelled : named;
}

export function replyTo(line: string, options: readonly Option[], words: TerminalPhrases): Reply {
  const [option, another] = optionsMeant(line, options);
  if (option && !another) return { is: "option", id: option.id };
  if (another) return { is: "mistake", message: words.ambiguous };
  const [, word = "", argument = ""] = /^\/?(\S*)\s*(.*)$/s.exec(line) ?? [];
  const name = commandCalled(word, words);
  if (name && (name === "save" || argument === ""))
    return { is: "command", name, argument: argument.replace(/^(["'])(.*)\1$/, "$2") };
  const meant = nearest(line, [...options.map(({ label }) => label), ...Object.values(words.commands)]);
  const how = isNumbered(options) ? words.typeANumber(options.length) : words.typeAnOption;
  return { is: "mistake", message: printable(words.notAnOption(line, meant ? words.didYouMean(meant) : how)) };
}
