import { printable } from "../../dsl/diagnostic.ts";
import { suggestion } from "../../dsl/wording.ts";
import type { Option } from "../../interpreter/narrator.ts";
import { flowed } from "../layouts.ts";
import { columns } from "../terminal.ts";

const COMMANDS = {
  undo: "take back the last decision that a person made",
  save: "save the game; with a file's name, save it there from now on",
  log: "everything that you have seen so far, in detail",
  table: "draw the table again",
  help: "this list",
  quit: "save the game and stop",
} as const;

export type CommandName = keyof typeof COMMANDS;

export const HELP = [
  "Type an option's number or its name, or one of these:",
  ...columns(
    Object.entries(COMMANDS).map(([name, about]) => [`  ${name === "save" ? "save [FILE]" : name}`, about]),
    "ll",
  ),
  "If an option has the same name as a command, put a slash before the command: /save.",
];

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

export function replyTo(line: string, options: readonly Option[]): Reply {
  const [option, another] = optionsMeant(line, options);
  if (option && !another) return { is: "option", id: option.id };
  if (another) return { is: "mistake", message: "Several options are called that: type the number of one." };
  const [, word = "", argument = ""] = /^\/?(\S*)\s*(.*)$/s.exec(line) ?? [];
  const name = word === "?" ? "help" : word.toLowerCase();
  if (Object.hasOwn(COMMANDS, name) && (name === "save" || argument === ""))
    return { is: "command", name: name as CommandName, argument: argument.replace(/^(["'])(.*)\1$/, "$2") };
  const how = isNumbered(options) ? `a number from 1 to ${options.length}` : "one of the options as it is shown";
  const hint = suggestion(
    line,
    [...options.map(({ label }) => label), ...Object.keys(COMMANDS)],
    `type ${how}, or help.`,
  );
  return { is: "mistake", message: printable(`\`${line}\` is not an option: ${hint}`) };
}
