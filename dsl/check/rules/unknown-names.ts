import { entriesOf, field, wordsOf } from "../../data/yaml/data.ts";
import type { Expression } from "../../model/program.ts";
import { describe, isMany, join, type Type, UNKNOWN } from "../../model/types.ts";
import type { Hint } from "../../source/diagnostic.ts";
import { type Name, textOf } from "../../source/spans.ts";
import { didYouMean, nearest, quotedList, spellingHint } from "../../source/wording.ts";
import { KEYWORDS } from "../../syntax/tokens.ts";
import type { Checker, Gap } from "../context/checker.ts";
import type { Scope } from "../context/scope.ts";
import { FUNCTIONS } from "./functions.ts";

const OTHER_WORDS = new Map([
  ["break", "to leave a loop, write `stop repeating`"],
  ["continue", "put the rest of the loop under an `if`"],
  ["null", "write `none`"],
  ["end", "a block ends where its indentation does; to end the game, write `end with` and an outcome"],
  ["original", "`original` can be used only under `instead of`"],
  ["result", "`result` can be used only under `after`, for something that gives a value"],
  ["passes", "a comma goes before the `or` of `, or passes`"],
  ["len", "write `count( )`"],
  ["length", "write `count( )`"],
  ["size", "write `count( )`"],
]);

interface Setting {
  hint?: Type;
  isCall: boolean;
  isDomain: boolean;
}

function advice({ text }: Name, scope: Scope, { hint, isCall, isDomain }: Setting): Hint {
  const { checker } = scope;
  if (isCall)
    return spellingHint(
      text,
      [...checker.routines.keys(), ...FUNCTIONS.keys()],
      OTHER_WORDS.get(text) ?? `declare it with \`rule ${text}(…):\` or \`define ${text}(…) = …\``,
    );
  if (checker.params.has(text)) return `it is a parameter: write \`params.${text}\``;
  if (isDomain && scope.frame.isCell)
    return `put \`given: [${text}]\` beside the rows, and hand one over in brackets, as in \`card.effect(${text})\``;
  if (isDomain) return `nothing here says which ${text} is meant: pass one to this rule, or write \`for each ${text}\``;
  const owner = scope.visibleNames().find((id) => membersOf(checker, scope.find(id)?.type ?? UNKNOWN).includes(text));
  if (owner) return didYouMean(`${owner}.${text}`);
  const found = FUNCTIONS.get(text);
  if (found) return `write it like \`${found.example}\``;
  const names = [
    ...(hint?.is === "truth" ? ["true", "false"] : []),
    ...scope.visibleNames(),
    ...checker.variables.keys(),
    ...checker.zones.keys(),
    ...checker.routines.keys(),
    ...(hint?.is === "number" ? [] : checker.members.keys()),
    "players",
    "params",
    ...(hint?.is === "number" ? [] : ["true", "false", "nobody", ...KEYWORDS.command]),
    ...(hint?.is === "number" && !hint.optional ? [] : ["none"]),
  ];
  const toDeclare =
    scope.power === "change"
      ? `declare it under \`variables\`, or with \`let ${text} = …\``
      : `write a number in digits, or the name of something that the game declares${hint ? "" : "; new words go under `sets`"}`;
  return OTHER_WORDS.get(text) ?? spellingHint(text, names, toDeclare);
}

function noteGap(name: Name, scope: Scope, setting: Pick<Gap, "wanted" | "receiver">): void {
  const known = new Map(scope.visibleNames().map((id) => [id, scope.find(id)?.type ?? UNKNOWN]));
  scope.checker.index.gaps.push({ name, known, ...setting });
}

export function unknownName(name: Name, scope: Scope, setting: Setting): Expression {
  const { checker } = scope;
  const { hint, isCall, isDomain } = setting;
  const { text } = name;
  noteGap(name, scope, { wanted: hint });
  if (hint?.is === "item" && !isDomain && !nearest(text, scope.visibleNames())) {
    const ids = [...hint.kind.byId.keys()];
    return checker.unknown(name, `there is no ${hint.kind.id} called \`${text}\``, () =>
      nearest(text, ids) || !nearest(text, [...checker.variables.keys(), ...checker.routines.keys()])
        ? spellingHint(text, ids)
        : advice(name, scope, setting),
    );
  }
  return checker.unknown(
    name,
    isCall ? `there is no rule or definition called \`${text}\`` : `nothing here is called \`${text}\``,
    () => advice(name, scope, setting),
  );
}

/** What may follow a dot, after a value of this type. */
export function membersOf(checker: Checker, type: Type): string[] {
  // Read from the YAML, because the misspelling may be inside the very zone or variable that would have to be checked.
  const owner = type.is === "item" ? type.kind.id : type.is;
  const stored = ["variables", "zones"]
    .flatMap((section) => entriesOf(field(checker.data, section)))
    .filter(({ value }) => wordsOf(field(value, "per"))[0]?.text === owner);
  const definitions = [...checker.routines.values()].filter(({ declaration, routine }) => {
    const first = routine.parameters[0];
    return declaration.is === "define" && first && first.type.is !== "unknown" && join(first.type, type);
  });
  const columns = type.is === "item" ? (checker.sheets.get(type.kind)?.columns.keys() ?? []) : [];
  return [...columns, ...stored.map(({ key }) => key.text), ...definitions.map((entry) => entry.routine.id)];
}

export function unknownMember(receiver: Expression, name: Name, scope: Scope): Expression {
  const { checker } = scope;
  noteGap(name, scope, { receiver: receiver.type });
  return checker.unknown(name, `${describe(receiver.type)} has no \`${name.text}\``, () => {
    const list = textOf(receiver.span);
    if (receiver.type.is === "list" && membersOf(checker, receiver.type.of).includes(name.text))
      return `there may be several, as in a tie: write \`first(${list}).${name.text}\`, or use \`for each\``;
    if (isMany(receiver.type))
      return `for how many there are, write \`count(${textOf(receiver.span)})\`; to look at each, use \`for each\``;
    const names = membersOf(checker, receiver.type);
    // The column that was meant must not then be reported as unread.
    checker.parser.columnsRead.add(nearest(name.text, names) ?? "");
    return spellingHint(
      name.text,
      names,
      names.length > 0 ? `it has ${quotedList(names, "and")}` : "declare it under `variables`, with `per`",
    );
  });
}
