import { type Data, type Entry, entriesOf, field, wordsOf } from "../../data/yaml/data.ts";
import { described, localised } from "../../data/yaml/localised.ts";
import { TABLE_SETTINGS } from "../../data/yaml/shapes.ts";
import { Constants, valuesAt } from "../../model/constants.ts";
import { type Axis, type Described, type Kind, type Member, madeRows } from "../../model/game.ts";
import { typeOfDomain } from "../../model/types.ts";
import { RulesError } from "../../source/diagnostic.ts";
import { LIMITS } from "../../source/limits.ts";
import type { Name } from "../../source/spans.ts";
import { capitalised, spaced } from "../../source/wording.ts";
import { howToAdd } from "../../variants/merge-data.ts";
import type { Checker } from "../context/checker.ts";
import { domainNamed } from "../context/type-names.ts";
import { textCalled } from "../rules/texts.ts";
import { fixed, formulaIn, isUsableName } from "../rules/yaml-values.ts";

function rowsOf(table: Data): Entry[] {
  return entriesOf(table).filter(({ key }) => !TABLE_SETTINGS.has(key.text));
}

export function addMember(checker: Checker, kind: Kind, about: Described): Member {
  const name = new Map([...about.name, ...localised(textCalled(checker, `${kind.id}.${about.id}`))]);
  const member = { ...about, name, kind, value: kind.members.length + 1 };
  kind.members.push(member);
  kind.byId.set(member.id, member);
  checker.members.set(member.id, [...(checker.members.get(member.id) ?? []), member]);
  checker.declare(kind.id, { text: member.id, span: member.span });
  return member;
}

function isFreeTypeName(checker: Checker, name: Name): boolean {
  const taken = checker.kinds.get(name.text)?.span ?? checker.ranges.get(name.text)?.name.span;
  const builtIn = ["player", "number", "truth", "params"];
  return checker.isFree(name, taken && ["set, table or kind of card", taken], builtIn) && isUsableName(checker, name);
}

export function addKind(checker: Checker, is: Kind["is"], name: Name): Kind {
  const kind: Kind = { is, id: name.text, span: name.span, members: [], byId: new Map(), axes: [] };
  checker.kinds.set(kind.id, kind);
  checker.game.kinds.push(kind);
  checker.declare(is, name);
  return kind;
}

function declareRange(checker: Checker, key: Name, data: Data): void {
  checker.defer(checker.ranges, key, () => {
    const value = fixed(checker, formulaIn(checker, data, key.text), "a range");
    if (value.is === "range") return { id: key.text, span: key.span, low: value.low, high: value.high };
    if (value.is !== "broken")
      checker.fail(
        value.span,
        "a set is a list of words, or a range of numbers",
        "write it like `[red, green]` or `1..8`",
      );
    return undefined;
  });
  checker.declare("range", key);
}

function declareSet(checker: Checker, { key, value }: Entry): void {
  if (value.is === "text") {
    if (value.snippet.text.includes("..")) return declareRange(checker, key, value);
    checker.fail(
      value.span,
      "a set is a list of words, or a range of numbers",
      `put the words in square brackets, or write a range such as \`1..8\``,
    );
    return checker.problems.skipped(`${key.text} ${value.snippet.text}`);
  }
  const kind = addKind(checker, "set", key);
  if (!hasRoom(checker, kind, entriesOf(value).length)) return;
  for (const word of entriesOf(value)) {
    if (/^\d+$/.test(word.key.text)) {
      checker.fail(
        value.span,
        "the words of a set cannot be numbers",
        "write a range such as `1..8`, or spell the numbers out",
      );
      return;
    }
    if (isUsableName(checker, word.key))
      addMember(checker, kind, {
        ...described(word.key, undefined),
        name: localised(word.value, spaced(word.key.text)),
      });
  }
}

function axisNamed(checker: Checker, name: Name): Axis | undefined {
  const domain = domainNamed(checker, name);
  if (!domain) return undefined;
  try {
    const { min, max } = checker.game.players;
    const [few, many] = [new Constants(min).extent(domain), new Constants(max).extent(domain)];
    if (domain.is !== "players" && few.first === many.first && few.size === many.size)
      return { id: name.text, type: typeOfDomain(domain), ...few };
    checker.fail(
      name.span,
      "the rows of a table cannot depend on the number of players",
      "make the most that are ever needed, and give cards a `count` that depends on `count(players)`",
    );
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    checker.problems.adopt(error.diagnostics);
  }
  return undefined;
}

function makeRows(checker: Checker, kind: Kind, table: Data): void {
  const names = wordsOf(field(table, "one_per"));
  const axes = names.flatMap((name) => axisNamed(checker, name) ?? []);
  if (axes.length < names.length) return checker.problems.lostFile();
  kind.axes = axes;
  if (!hasRoom(checker, kind, madeRows(kind))) return;
  for (let row = 1; row <= madeRows(kind); row++) {
    const parts = valuesAt(axes, row - 1).map((value, index) => ({ axis: axes[index] as Axis, value }));
    const words = parts.map(({ axis, value }) =>
      axis.type.is === "item" ? axis.type.kind.members[value - 1]?.id : String(value).replace("-", "minus"),
    );
    const id = (axes[0]?.type.is === "number" ? [kind.id, ...words] : words).join("_");
    addMember(checker, kind, described({ text: id, span: kind.span }, field(table, id)));
  }
}

function hasRoom(checker: Checker, kind: Kind, rows: number, span = kind.span): boolean {
  const limit = kind.is === "cards" ? LIMITS.differentCards : LIMITS.rows;
  if (rows <= limit) return true;
  checker.problems.fileError(
    span,
    `\`${kind.id}\` would have ${rows.toLocaleString("en-US")} rows`,
    `the limit is ${limit.toLocaleString("en-US")}`,
  );
  kind.axes = [];
  return false;
}

function addRows(checker: Checker, kind: Kind, table: Data): void {
  const rows = rowsOf(table).filter(({ key }) => !kind.byId.has(key.text));
  const last = rows.at(-1)?.key.span;
  if (!hasRoom(checker, kind, kind.members.length + rows.length, last?.file.cells ? last : kind.span)) return;
  for (const { key, value, expectsMadeRow } of rows) {
    if (expectsMadeRow) checker.noSuch(key, kind.id, kind.byId.keys(), howToAdd(key));
    else if (isUsableName(checker, key))
      addMember(checker, kind, described(key, value, kind.is === "cards" ? capitalised(spaced(key.text)) : undefined));
  }
}

/** Declares every set, table and kind of card with its members, and gives the tables and kinds of card with their YAML. */
export function declareKinds(checker: Checker): Map<Kind, Data> {
  for (const entry of entriesOf(field(checker.data, "sets")))
    if (isFreeTypeName(checker, entry.key)) declareSet(checker, entry);
  const tables = new Map<Kind, Data>();
  for (const [section, is] of [
    ["tables", "table"],
    ["cards", "cards"],
  ] as const) {
    for (const { key, value } of entriesOf(field(checker.data, section)))
      if (isFreeTypeName(checker, key)) tables.set(addKind(checker, is, key), value);
  }
  for (const [kind, table] of tables) if (!field(table, "one_per")) addRows(checker, kind, table);
  for (const [kind, table] of tables) {
    if (!field(table, "one_per")) continue;
    makeRows(checker, kind, table);
    addRows(checker, kind, table);
  }
  return tables;
}
