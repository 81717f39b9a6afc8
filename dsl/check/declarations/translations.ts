import { type Data, field } from "../../data/yaml/data.ts";
import { localised } from "../../data/yaml/localised.ts";
import type { Described } from "../../model/game.ts";
import type { Local } from "../../model/program.ts";
import { itemOf } from "../../model/types.ts";
import type { Checker } from "../context/checker.ts";
import { checkFixedText, textCalled, versionsOf } from "../rules/texts.ts";

/** An `about` may be a note with braces of its own, so it has holes only if one plainly asks for a value. */
function hasHoles(text: string, locals: readonly Local[]): boolean {
  const starts = Array.from(text.matchAll(/\{\s*([\p{L}\p{N}_]+)/gu), (match) => match[1]);
  return ["params", "count", ...locals.map(({ id }) => id)].some((word) => starts.includes(word));
}

function explain(checker: Checker, thing: Described, id: string, written: Data | undefined, locals: Local[]): void {
  const versions = [...versionsOf(checker, id, written)];
  thing.about = new Map(versions.map(([language, { text }]) => [language, text.trim()]));
  if (versions.some(([, { text }]) => hasHoles(text, locals)))
    thing.liveAbout = checkFixedText(checker, id, written, locals);
}

/** Gives a thing the name and the `about` that `texts` has for it under `id`. `data` is its own entry. */
export function translate(checker: Checker, thing: Described, id: string, data?: Data, locals: Local[] = []): void {
  thing.name = new Map([...thing.name, ...localised(textCalled(checker, id))]);
  explain(checker, thing, `${id}.about`, field(data, "about"), locals);
}

function translateRows(checker: Checker): void {
  for (const kind of checker.game.kinds) {
    const table =
      kind.is === "set" ? undefined : field(field(checker.data, kind.is === "cards" ? "cards" : "tables"), kind.id);
    const locals: Local[] = [{ id: kind.is === "cards" ? "card" : "row", span: kind.span, type: itemOf(kind) }];
    const usual: Described = { id: kind.id, span: kind.span, name: new Map(), about: new Map() };
    explain(checker, usual, `${kind.id}.about`, field(field(table, "defaults"), "about"), locals);
    for (const member of kind.members) {
      explain(checker, member, `${kind.id}.${member.id}.about`, field(field(table, member.id), "about"), locals);
      if (member.about.size === 0) [member.about, member.liveAbout] = [usual.about, usual.liveAbout];
    }
  }
}

function nameNouns(checker: Checker): void {
  const columns = [...checker.sheets.values()].flatMap(({ kind, cells }) =>
    Array.from(cells.keys(), (column) => `${kind.id}.${column}`),
  );
  for (const id of [...checker.kinds.keys(), ...checker.ranges.keys(), ...columns]) {
    const heading = textCalled(checker, `heading.${id}`);
    if (heading) checker.game.nouns.set(id, localised(heading));
  }
}

/** Applies `texts` to everything that is declared in YAML, and checks the values that each `about` quotes. */
export function translateDeclarations(checker: Checker): void {
  const { game, data } = checker;
  translate(checker, game, "game");
  game.about = new Map([...localised(field(data, "about")), ...game.about]);
  for (const [prefix, section, things] of [
    ["zone", "zones", game.zones],
    ["variable", "variables", game.variables],
    ["outcome", "outcomes", game.outcomes],
    ["scoring", "scoring", game.scoring],
  ] as const) {
    for (const thing of things)
      translate(checker, thing, `${prefix}.${thing.id}`, field(field(data, section), thing.id));
  }
  translateRows(checker);
  nameNouns(checker);
}
