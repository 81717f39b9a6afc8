import { type Data, entriesOf, field } from "../../data/yaml/data.ts";
import { byLanguage, localised } from "../../data/yaml/localised.ts";
import { iconWord } from "../../model/art.ts";
import { BUILT_IN_ICONS } from "../../model/built-in-icons.ts";
import { unknownBeforePlay } from "../../model/constants.ts";
import type { Localised, Message } from "../../model/game.ts";
import type { Expression, Local, Text } from "../../model/program.ts";
import { isMany } from "../../model/types.ts";
import { type Snippet, type SourceFile, type Span, textOf } from "../../source/spans.ts";
import { didYouMean, spaced, spellingHint } from "../../source/wording.ts";
import { isReserved } from "../../syntax/tokens.ts";
import type { Template } from "../../syntax/tree.ts";
import type { Checker } from "../context/checker.ts";
import { fitList, quoted } from "../context/coercion.ts";
import { Scope } from "../context/scope.ts";
import { infer } from "./expressions.ts";
import { isGlobalName } from "./references.ts";

/** The entry of `texts` with this name, which is thereby known to mean something. */
export function textCalled(checker: Checker, id: string): Data | undefined {
  checker.textNames.add(id);
  return field(field(checker.data, "texts"), id);
}

/** Leaves out what is older than the English: a variant that says something new must not be read in the old words. */
function current(checker: Checker, versions: [string, Snippet][], english?: SourceFile): Map<string, Snippet> {
  const files = [
    ...versions.flatMap(([language, { file }]) => (language === "en" ? [file] : [])),
    ...(english ? [english] : []),
  ];
  const since = Math.max(0, ...files.map((file) => checker.layerOf(file)));
  return new Map(versions.filter(([, { file }]) => checker.layerOf(file) >= since));
}

/** A text of the YAML in each language, as it is written there and as `texts` has it. */
export function versionsOf(checker: Checker, id: string, written: Data | undefined): Map<string, Snippet> {
  return current(checker, [...byLanguage(written), ...byLanguage(textCalled(checker, id))]);
}

/** The text as the rules have it and as `others` reword or translate it. Each version may have holes of its own. */
function buildText(
  written: Template | undefined,
  scope: Scope,
  id: string,
  span: Span,
  others: Iterable<[string, Snippet]> = byLanguage(textCalled(scope.checker, id)),
  isIcon?: (inside: string, file: SourceFile) => boolean,
): Text {
  const { checker } = scope;
  const versions = new Map<string, Template>(written ? [["en", written]] : []);
  for (const [language, snippet] of others)
    versions.set(
      language,
      checker.parser.template(snippet, (inside) => isIcon?.(inside, snippet.file) ?? false),
    );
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
  return template || textCalled(scope.checker, id) ? buildText(template, scope, id, span) : undefined;
}

/** What people see one of a choice's words as. `texts` may reword or translate it. */
export function wordName(checker: Checker, choice: string, word: string): Localised {
  return localised(textCalled(checker, `${choice}.${word}`), spaced(word));
}

/** What is printed can quote only what is known before play. */
function knownBeforePlay(checker: Checker, text: Text, locals: readonly Local[] = []): Text {
  for (const arg of text.args) {
    const live = unknownBeforePlay(arg, locals);
    if (live)
      checker.fail(
        live.span,
        `a description cannot quote ${quoted(live)}, which is only known in play`,
        "quote a parameter or a card's column, or say this with `announce`",
      );
  }
  return text;
}

/** A rule has a description if its first lines give one, or `texts` does. `heading` is where the rule is named. */
export function checkDescription(
  template: Template | undefined,
  checker: Checker,
  id: string,
  heading: Span,
): Text | undefined {
  const { span } = template ?? { span: heading };
  const others = current(checker, byLanguage(textCalled(checker, id)), span.file);
  if (!template && others.size === 0) return undefined;
  if (template) checker.declare("text", { text: id, span });
  return knownBeforePlay(checker, buildText(template, Scope.formula(checker, id), id, span, others));
}

/**
 * Whether braces in a card's text hold an icon, and not a value. A name of the game's is always its value. In a sheet
 * any other word may be an icon's, and elsewhere it is a slip unless there is such an icon.
 */
function holdsIcon(checker: Checker, locals: readonly Local[], inside: string, file: SourceFile): boolean {
  const names = inside.split(/[\s-]+/);
  const isOfGame = (name: string): boolean =>
    isReserved(name) ||
    isGlobalName(checker, name) ||
    [checker.members, checker.kinds, checker.ranges].some((named) => named.has(name)) ||
    locals.some(({ id }) => id === name);
  if (!/^\p{L}[\p{L}\p{N}_ -]*$/u.test(inside) || names.some(isOfGame)) return false;
  const given = entriesOf(field(field(checker.data, "layout"), "icons")).map(({ key }) => iconWord(key.text));
  return file.cells !== undefined || BUILT_IN_ICONS.has(iconWord(inside)) || given.includes(iconWord(inside));
}

/** A text of the YAML whose holes may quote the parameters, and the one card, row or piece in `locals`. */
export function checkFixedText(
  checker: Checker,
  id: string,
  written: Data | undefined,
  locals: readonly Local[],
): Text | undefined {
  const versions = versionsOf(checker, id, written);
  const span = (written ?? textCalled(checker, id))?.span;
  if (!span || versions.size === 0) return undefined;
  const text = buildText(undefined, Scope.formula(checker, id, locals), id, span, versions, (inside, file) =>
    holdsIcon(checker, locals, inside, file),
  );
  return { ...knownBeforePlay(checker, text, locals), subject: locals[0] };
}

export function reportUnusedTexts(checker: Checker): void {
  const ids = checker.textNames;
  for (const { key } of entriesOf(field(checker.data, "texts"))) {
    // The translations of what a variant has replaced or removed are not a mistake.
    const isReplaced = checker.rules.routines.get(key.text.split(".")[0] ?? "")?.replaces;
    const isRemoved = checker.problems.mentionsRemoved(key.text);
    if (ids.has(key.text) || isReplaced || isRemoved || checker.problems.hasErrors) continue;
    const longer = [...ids].filter((id) => id.split(".").includes(key.text)).slice(0, 3);
    checker.problems.warning(
      key.span,
      `the rules have no text called \`${key.text}\``,
      longer.length > 0
        ? didYouMean(...longer)
        : spellingHint(key.text, ids, "a text is named after its rule, as in `turn.card`"),
    );
  }
}
