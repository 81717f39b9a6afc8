import { unknownBeforePlay } from "../constants.ts";
import type { Described, Localised, Message } from "../game.ts";
import type { Expression, Text } from "../program.ts";
import { type Name, type Snippet, type Span, textOf } from "../source.ts";
import type { Template } from "../syntax/tree.ts";
import { isMany } from "../types.ts";
import { spaced, spellingHint } from "../wording.ts";
import { type Data, entriesOf, field } from "../yaml/data.ts";
import type { Checker } from "./checker.ts";
import { infer } from "./expressions.ts";
import { fitList, quoted } from "./fitting.ts";
import { Scope } from "./scope.ts";

function byLanguage(data: Data | undefined): [string, Snippet][] {
  if (data?.is === "text") return [["en", data.snippet]];
  return entriesOf(data).flatMap(({ key, value }): [string, Snippet][] =>
    value.is === "text" ? [[key.text, value.snippet]] : [],
  );
}

export function localised(data: Data | undefined, fallback?: string): Localised {
  const texts = new Map(byLanguage(data).map(([language, snippet]) => [language, snippet.text.trim()]));
  if (fallback !== undefined && !texts.has("en")) texts.set("en", fallback);
  return texts;
}

export function described(key: Name, data: Data | undefined, fallback = spaced(key.text)): Described {
  return {
    id: key.text,
    span: key.span,
    name: localised(field(data, "name"), fallback),
    about: localised(field(data, "about")),
  };
}

/** The text as the rules have it and as `texts` rewords or translates it. Each version may have holes of its own. */
function buildText(written: Template | undefined, scope: Scope, id: string, span: Span): Text {
  const { checker } = scope;
  const versions = new Map<string, Template>(written ? [["en", written]] : []);
  for (const [language, snippet] of byLanguage(field(field(checker.data, "texts"), id)))
    versions.set(language, checker.parser.template(snippet));
  const reading = scope.limited("read", "a text");
  const places = new Map<string, number>();
  const args: Expression[] = [];
  const texts = new Map<string, (string | number)[]>();
  for (const [language, { pieces, holes }] of versions) {
    const numbers = holes.map((hole) => {
      const known = places.get(textOf(hole.span));
      if (known !== undefined) return known;
      const value = infer(hole, reading);
      places.set(textOf(hole.span), args.length);
      return args.push(isMany(value.type) ? fitList(checker, value) : value) - 1;
    });
    texts.set(
      language,
      pieces.flatMap((piece, index) => (index < numbers.length ? [piece, numbers[index] ?? 0] : [piece])),
    );
  }
  const message: Message = { id, span, texts, holes: args.map((arg) => arg.type) };
  checker.game.messages.push(message);
  return { message, args };
}

export function checkText(template: Template, scope: Scope, id: string): Text {
  scope.checker.declare("text", { text: id, span: template.span });
  return buildText(template, scope, id, template.span);
}

/** A choice has a prompt or a label if its sentence gives one, or `texts` does. */
export function checkPrompt(template: Template | undefined, scope: Scope, id: string, span: Span): Text | undefined {
  return template || field(field(scope.checker.data, "texts"), id) ? buildText(template, scope, id, span) : undefined;
}

/** What people see one of a choice's words as. `texts` may reword or translate it. */
export function wordName(checker: Checker, choice: string, word: string): Localised {
  return localised(field(field(checker.data, "texts"), `${choice}.${word}`), spaced(word));
}

/** A description is printed in the rulebook, so it can quote only what is known before play. */
export function checkDescription(template: Template, checker: Checker, id: string): Text {
  const text = checkText(template, Scope.formula(checker, id), id);
  for (const arg of text.args) {
    const live = unknownBeforePlay(arg);
    if (live)
      checker.fail(
        live.span,
        `a description cannot quote ${quoted(live)}, which is only known in play`,
        "quote a parameter or a card's column, or say this with `announce`",
      );
  }
  return text;
}

export function reportUnusedTexts(checker: Checker): void {
  const { messages, choices, kinds } = checker.game;
  const ids = new Set([
    ...messages.map(({ id }) => id),
    ...kinds.flatMap(({ id, members }) => members.map((member) => `${id}.${member.id}`)),
    ...choices.flatMap(({ id, words }) => words.map((word) => `${id}.${word.id}`)),
  ]);
  for (const { key } of entriesOf(field(checker.data, "texts"))) {
    // The translations of what a variant has replaced or removed are not a mistake.
    const isReplaced = checker.rules.routines.get(key.text.split(".")[0] ?? "")?.replaces;
    const isRemoved = key.text.split(".").some((part) => checker.problems.wasRemoved(part));
    if (ids.has(key.text) || isReplaced || isRemoved || checker.problems.hasErrors) continue;
    checker.problems.warning(
      key.span,
      `the rules have no text called \`${key.text}\``,
      spellingHint(key.text, ids, "a text is named after its rule, as in `turn.card`"),
    );
  }
}
