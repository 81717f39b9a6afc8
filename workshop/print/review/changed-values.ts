import { union } from "d3-array";
import { type Described, elementOf, type Member, type Node, nodesIn } from "../../../dsl/model.ts";
import { type Span, spaced } from "../../../dsl/source.ts";
import { isName } from "../../../dsl/syntax.ts";
import type { Change } from "../../authoring/changes/change.ts";
import { changesBetween } from "../../authoring/changes/changes.ts";
import { type DataPart, dataPartsOf, partAt } from "../../authoring/contents/parts.ts";
import { type Description, mentionsWords } from "../text/descriptions.ts";
import type { Edition } from "../text/edition.ts";
import { membersOf } from "../text/followed-rows.ts";
import { paramsIn } from "../text/routines.ts";
import type { EditionComparison } from "./comparison.ts";

/** With the columns of effects and formulas, these are what an `about` is printed in place of. */
const FORMULAS = ["when", "then", "winners", "points"];
/** "One" is left out, since it is so often no number. */
const NUMERALS = ["", "", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/** The cards in the box, and the words of which some card there is one, such as its suit. Each comes with such a card. */
function inTheBox(edition: Edition): Map<string, { name: Member; card: Member }> {
  const { game, constants } = edition;
  const cards = game.kinds
    .flatMap(({ is, members }) => (is === "cards" ? members : []))
    .filter((card) => edition.isInBox(card));
  const wordsOn = (card: Member): Member[] =>
    game.columns.flatMap((column) => {
      const type = elementOf(column.type);
      if (column.kind !== card.kind || type.is !== "item" || type.kind.is !== "set") return [];
      return membersOf(type, [constants.cell(column, card.value)].flat());
    });
  return new Map(
    cards.flatMap((card) =>
      [card, ...wordsOn(card)].map((name) => [`${name.kind.id}.${name.id}`, { name, card }] as const),
    ),
  );
}

/** Marks the descriptions that fit and that were not written with the change at `span` in mind, and gives them. */
function overrule(
  comparison: EditionComparison,
  span: Span,
  said: string,
  fits: (each: Description) => boolean,
): Description[] {
  const layer = comparison.after.layerOf(span);
  const stale = comparison.descriptions.filter((each) => fits(each) && !comparison.isAware(each, layer));
  for (const { owner } of stale) comparison.after.findings.overrule(owner, { layer, said: [said], isOnFace: true });
  return stale;
}

/** An `about` whose formulas have changed under it. */
function reviewFormulas(comparison: EditionComparison, roots: DataPart[]): void {
  const { before, after } = comparison;
  const computed = new Set([...before.reached, ...after.reached].map(({ id }) => id));
  for (const description of comparison.descriptions) {
    const { owner, path } = description;
    if (!path || "body" in owner || path.startsWith("kit.")) continue;
    const [was, is] = roots.map((root) => partAt(root, path.split(".")));
    if (!was) continue;
    for (const column of union(is?.parts.keys() ?? [], was.parts.keys())) {
      const { value, span } = is?.parts.get(column) ?? { span: owner.span };
      const isExplained = FORMULAS.includes(column) || computed.has(`${path.split(".")[1]}.${column}`);
      const isChanged = (value?.meaning ?? "") !== (was.parts.get(column)?.value?.meaning ?? "");
      if (!isExplained || !isChanged || comparison.isAware(description, after.layerOf(span))) continue;
      const message = `this changes the \`${column}\` of \`${owner.id}\`, but not its \`about\``;
      after.findings.outdated.add(owner);
      after.findings.warn(span, message, "give it a new `about`; until then, the formula is printed in its place");
    }
  }
}

/** Whether a description tells of the value at this path, rather than quoting it. */
function isAbout({ game, findings }: Edition, description: Description, path: string): boolean {
  const { owner, quotes, steps } = description;
  const [section, id = "", row = "", column] = path.split(".");
  const names = (thing: string): boolean => mentionsWords(description, spaced(thing).replace(/s$/, ""));
  if (findings.outdated.has(owner)) return false;
  if (section === "variables") return names(id);
  if (section === "params")
    return !paramsIn(quotes).includes(id) && (owner === game || names(id) || paramsIn(steps).includes(id));
  return column === "count" ? names(row) && description.path === undefined : path === `${description.path}.${column}`;
}

/** Words that spell out a number or a name which a parameter, a column or a variable's start no longer has. */
function reviewValue(comparison: EditionComparison, { path, before, words }: Change, span: Span): void {
  if (typeof before !== "number" && (typeof before !== "string" || !isName(before))) return;
  const { after } = comparison;
  const spellings = [String(before), typeof before === "number" ? (NUMERALS[before] ?? "") : ""];
  const isStale = (description: Description): boolean =>
    spellings.some((each) => mentionsWords(description, each)) && isAbout(after, description, path);
  const first = overrule(comparison, span, `${words}.`, isStale).find(({ owner }) => owner !== after.game);
  if (!first) return;
  const isOwnCell = first.path && path.startsWith(`${first.path}.`);
  const hole = path.startsWith("params.")
    ? path
    : isOwnCell && path.replace(/^cards\..*\./, "card.").replace(/^tables\..*\./, "row.");
  const hint = `${hole ? `write \`{${hole}}\` there in its place, or ` : ""}reword it under \`texts\``;
  after.findings.warn(span, `this changes \`${path}\`, but \`${first.id}\` still says ${before}`, hint);
}

/** Words about a zone or variable that other people now see. */
function reviewAudience(comparison: EditionComparison, change: Change, span: Span): void {
  const [, id] = change.path.split(".");
  const isChanged = (node: Node): boolean =>
    (node.is === "zone" && node.zone.id === id) || (node.is === "variable" && node.variable.id === id);
  const fits = ({ steps, path = "" }: Description): boolean =>
    !/^(?:outcomes|scoring)\./.test(path) && nodesIn(steps).some(isChanged);
  overrule(comparison, span, `${change.words}.`, fits);
}

/** Words that name a card, a sort of card or a piece that has left the box. */
function reviewRemovals(comparison: EditionComparison, root: DataPart): void {
  const { before, after } = comparison;
  const removed = (thing: Described, span: Span, ownPath?: string): void => {
    const fits = (each: Description): boolean =>
      !(ownPath && each.path === ownPath) && mentionsWords(each, thing.name.get("en") ?? "");
    overrule(comparison, span, after.words.leftOut(after.name(thing)), fits);
  };
  const left = inTheBox(after);
  for (const [key, { name, card }] of inTheBox(before)) {
    if (left.has(key)) continue;
    const path = `cards.${card.kind.id}.${card.id}`;
    removed(name, partAt(root, `${path}.count`.split("."))?.span ?? after.whereRemoved(path), path);
  }
  for (const piece of before.game.kit)
    if (!after.game.kit.some(({ id }) => id === piece.id)) removed(piece, after.whereRemoved(`kit.${piece.id}`));
}

/** Finds the words that a change to the YAML has made untrue. */
export function reviewValues(comparison: EditionComparison): void {
  const { before, after } = comparison;
  const root = dataPartsOf(after.loaded);
  reviewFormulas(comparison, [dataPartsOf(before.loaded), root]);
  for (const change of changesBetween(before.loaded, after.loaded)) {
    const { topic, path } = change;
    const part = topic === "rules" && partAt(root, path.split("."));
    if (!part) continue;
    if (/^(?:params|cards|tables)\.|^variables\..*\.start$/.test(path)) reviewValue(comparison, change, part.span);
    else if (/^(?:zones|variables)\.[^.]+\.(?:seen|counted)_by$/.test(path))
      reviewAudience(comparison, change, part.span);
  }
  reviewRemovals(comparison, root);
}
