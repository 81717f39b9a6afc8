import { type Data, entriesOf, field, wordsOf } from "../../data/yaml/data.ts";
import { localised } from "../../data/yaml/localised.ts";
import { valuesAt } from "../../model/constants.ts";
import { inLanguage, type Kind, type Localised, type Member, madeRows } from "../../model/game.ts";
import { type Snippet, spanIn } from "../../source/spans.ts";
import { spaced, spellingHint } from "../../source/wording.ts";
import { isName } from "../../syntax/tokens.ts";
import type { Checker, Sheet } from "../context/checker.ts";
import { textCalled } from "../rules/texts.ts";

/** `{rank}`, or `{card.rank}` as an `about` has it. */
const HOLE = /\{\s*(?:(?:card|row)\.)?([^{}]*?)\s*\}/g;

function holesIn(text: string): string[] {
  return Array.from(text.matchAll(HOLE), ([, column = ""]) => column);
}

function snippetsOf(text: Data | undefined): Snippet[] {
  return [text, ...entriesOf(text).map(({ value }) => value)].flatMap((each) =>
    each?.is === "text" ? [each.snippet] : [],
  );
}

/** What the rows that `one_per` makes are called, unless they are given a name. */
function usualPattern({ axes }: Kind): string {
  const holes = axes.map((axis) => `{${axis.id}}`);
  const isGrid = axes.length > 1 && axes.every((axis) => axis.type.is === "number");
  return isGrid ? `(${holes.join(", ")})` : holes.join(" ");
}

class RowNamer {
  constructor(
    private readonly checker: Checker,
    private readonly sheet: Sheet,
  ) {}

  /** The words or numbers in a row's cell, each in its languages. There are none if it is empty, or a formula. */
  private partsOf({ kind, value: row }: Member, column: string): Localised[] {
    const cell = this.sheet.cells.get(column)?.rows[row - 1];
    const at = kind.axes.findIndex(({ id }) => id === column);
    const axis = kind.axes[at];
    if (!cell && axis && row <= madeRows(kind)) {
      const value = valuesAt(kind.axes, row - 1)[at] ?? 0;
      const name = axis.type.is === "item" ? axis.type.kind.members[value - 1]?.name : undefined;
      return [name ?? localised(undefined, String(value))];
    }
    const words = wordsOf(cell);
    const formula = words.find(({ text }) => !isName(text) && !/^-?\d+$/.test(text));
    if (!formula) return words.map(({ text }) => this.nameOf(text, column));
    this.checker.problems.warning(
      formula.span,
      `a name quotes \`{${column}}\`, and cannot work out this formula`,
      "write a number or a word here, or give this row a `name` of its own",
    );
    return [];
  }

  private nameOf(word: string, column: string): Localised {
    const members = this.checker.members.get(word) ?? [];
    const member = members.find(({ kind }) => kind.id === column) ?? members[0];
    return member?.name ?? localised(undefined, spaced(word));
  }

  /** Undefined if the row has nothing to put in one of the holes. Braces that name no column stay as they are. */
  filled(patterns: Localised, member: Member): Localised | undefined {
    const columns = [...patterns.values()].flatMap(holesIn).filter((column) => this.sheet.cells.has(column));
    const parts = new Map(columns.map((column) => [column, this.partsOf(member, column)]));
    for (const column of columns) this.sheet.quoted.add(column);
    if ([...parts.values()].some((words) => words.length === 0)) return undefined;
    const fill = (language: string): string =>
      (inLanguage(patterns, language) ?? "").replace(
        HOLE,
        (hole, column: string) =>
          parts
            .get(column)
            ?.map((word) => inLanguage(word, language))
            .join(", ") ?? hole,
      );
    // A pattern with no words of its own serves every language that its parts have.
    const shared = /\p{L}/u.test(patterns.get("en")?.replace(HOLE, "") ?? "") ? [] : [...parts.values()].flat();
    const languages = [patterns, ...shared].flatMap((text) => [...text.keys()]);
    return new Map(languages.map((language) => [language, fill(language)]));
  }

  /** Braces in a text that every row shares are there to be filled in, so those that will not be are a slip. */
  reportIdleHoles(names: Snippet[], abouts: Snippet[]): void {
    const { kind, cells } = this.sheet;
    for (const snippet of [...names, ...abouts]) {
      for (const { 0: hole, 1: column = "", index } of snippet.text.matchAll(HOLE)) {
        const span = spanIn(snippet, index + 1, index + hole.length - 1);
        const message = `\`${hole}\` is shown as it is, and not filled in`;
        const quoted = `${kind.is === "cards" ? "card" : "row"}.${column}`;
        if (names.includes(snippet) && !cells.has(column)) {
          const otherwise = `a name can quote only a column of \`${kind.id}\``;
          this.checker.problems.warning(span, message, spellingHint(column, cells.keys(), otherwise));
        } else if (abouts.includes(snippet) && cells.has(column) && !hole.includes(".")) {
          const hint = { text: `in an \`about\`, write \`{${quoted}}\``, replacements: [quoted] };
          this.checker.problems.warning(span, message, hint);
        }
      }
    }
  }
}

/** Gives each row the `name` in `defaults` if it has none of its own, and fills the `{rank}` and `{suit}` of either. */
export function nameRows(checker: Checker, sheet: Sheet, table: Data): void {
  const { kind } = sheet;
  const namer = new RowNamer(checker, sheet);
  const defaults = field(table, "defaults");
  const shared = [field(defaults, "name"), textCalled(checker, `${kind.id}.name`)];
  const written = new Map(shared.flatMap((text) => [...localised(text)]));
  const made = new Map([["en", usualPattern(kind)], ...written]);
  namer.reportIdleHoles(shared.flatMap(snippetsOf), snippetsOf(field(defaults, "about")));
  for (const member of kind.members) {
    const own = field(field(table, member.id), "name");
    const isMade = member.value <= madeRows(kind);
    const patterns = own ? localised(own) : isMade ? made : written;
    // Beside the cards that `one_per` makes, a joker is not called as they are unless it has their columns.
    const isExtra =
      !own && !isMade && kind.axes.length > 0 && ![...written.values()].some((text) => text.includes("{"));
    const name = (isExtra ? undefined : namer.filled(patterns, member)) ?? [];
    member.name = new Map([...member.name, ...name, ...localised(textCalled(checker, `${kind.id}.${member.id}`))]);
  }
}
