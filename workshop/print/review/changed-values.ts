import type { Member } from "../../../dsl/model/game.ts";
import { elementOf } from "../../../dsl/model/types.ts";
import { type Node, nodesIn } from "../../../dsl/model/walk.ts";
import { diagnostic } from "../../../dsl/source/diagnostic.ts";
import type { Span } from "../../../dsl/source/spans.ts";
import { spaced } from "../../../dsl/source/wording.ts";
import { isName } from "../../../dsl/syntax/tokens.ts";
import type { Change } from "../../authoring/changes/change.ts";
import { changesBetween } from "../../authoring/changes/changes.ts";
import { type DataPart, dataPartsOf } from "../../authoring/contents/parts.ts";
import { type Description, mentionsWords } from "../text/descriptions.ts";
import type { Edition } from "../text/edition.ts";
import type { EditionComparison } from "./comparison.ts";

/** With the columns of effects and formulas, these are what an `about` is printed in place of. */
const FORMULAS = ["when", "then", "winners", "points"];
/** "One" is left out, since it is so often no number. */
const NUMERALS = ["", "", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

function partAt(whole: DataPart, path: string): DataPart | undefined {
  return path.split(".").reduce<DataPart | undefined>((part, key) => part?.parts.get(key), whole);
}

/** The cards in the box, and the words of which some card there is one, such as its suit. Each comes with such a card. */
function inTheBox(edition: Edition): Map<string, { name: Member; card: Member }> {
  const { game, tables, constants } = edition;
  const cards = game.kinds
    .flatMap(({ is, members }) => (is === "cards" ? members : []))
    .filter((card) => tables.some((each) => edition.copies(card, each) > 0));
  const wordsOn = (card: Member): Member[] =>
    game.columns.flatMap((column) => {
      const type = elementOf(column.type);
      if (column.kind !== card.kind || type.is !== "item" || type.kind.is !== "set") return [];
      return [constants.cell(column, card.value)].flat().flatMap((value) => type.kind.members[value - 1] ?? []);
    });
  return new Map(
    cards.flatMap((card) =>
      [card, ...wordsOn(card)].map((name) => [`${name.kind.id}.${name.id}`, { name, card }] as const),
    ),
  );
}

class ChangedValues {
  private readonly roots: [before: DataPart, after: DataPart];

  constructor(private readonly comparison: EditionComparison) {
    this.roots = [dataPartsOf(comparison.before.loaded), dataPartsOf(comparison.after.loaded)];
  }

  /** Marks the descriptions that fit and that were not written with the change at `span` in mind, and gives them. */
  private overrule(span: Span, said: string[], fits: (description: Description) => boolean): Description[] {
    const { comparison } = this;
    const layer = comparison.after.layerOf(span);
    const stale = comparison.descriptions.filter(
      (description) => fits(description) && !comparison.isAware(description, layer),
    );
    for (const { owner } of stale) comparison.after.findings.overrule(owner, { layer, said, isOnFace: true });
    return stale;
  }

  /** An `about` whose formulas have changed under it. */
  formulas(): void {
    const { comparison } = this;
    const { before, after } = comparison;
    const computed = new Set([...before.reached, ...after.reached].map(({ id }) => id));
    for (const description of comparison.descriptions) {
      const { owner, path } = description;
      if (!path || "body" in owner || path.startsWith("kit.") || !partAt(this.roots[0], path)) continue;
      const [was, is] = this.roots.map((root) => partAt(root, path));
      for (const column of new Set([...(is?.parts.keys() ?? []), ...(was?.parts.keys() ?? [])])) {
        const { value, span } = is?.parts.get(column) ?? { span: owner.span };
        const isExplained = FORMULAS.includes(column) || computed.has(`${path.split(".")[1]}.${column}`);
        const isChanged = (value?.meaning ?? "") !== (was?.parts.get(column)?.value?.meaning ?? "");
        if (!isExplained || !isChanged || comparison.isAware(description, after.layerOf(span))) continue;
        const message = `this changes the \`${column}\` of \`${owner.id}\`, but not its \`about\``;
        after.findings.outdated.add(owner);
        after.findings.warn(
          diagnostic(
            "warning",
            span,
            message,
            "give it a new `about`; until then, the formula is printed in its place",
          ),
        );
      }
    }
  }

  /** Whether a description tells of the value at this path, rather than quoting it. */
  private isAbout(description: Description, path: string): boolean {
    const { game, findings } = this.comparison.after;
    const [section, id = "", row = "", column] = path.split(".");
    const names = (thing: string): boolean => mentionsWords(description, spaced(thing).replace(/s$/, ""));
    const isParam = (node: Node): boolean => node.is === "param" && node.param.id === id;
    if (findings.outdated.has(description.owner)) return false;
    if (section === "variables") return names(id);
    if (section !== "params")
      return column === "count"
        ? names(row) && description.path === undefined
        : path === `${description.path}.${column}`;
    return (
      !nodesIn(description.quotes).some(isParam) &&
      (description.owner === game || names(id) || nodesIn(description.steps).some(isParam))
    );
  }

  /** Words that spell out a number or a name which a parameter, a column or a variable's start no longer has. */
  private value({ path, before, words }: Change, span: Span): void {
    if (typeof before !== "number" && (typeof before !== "string" || !isName(before))) return;
    const { game, findings } = this.comparison.after;
    const spellings = [String(before), typeof before === "number" ? (NUMERALS[before] ?? "") : ""];
    const isStale = (description: Description): boolean =>
      spellings.some((each) => mentionsWords(description, each)) && this.isAbout(description, path);
    const first = this.overrule(span, [`${words}.`], isStale).find(({ owner }) => owner !== game);
    if (!first) return;
    const own =
      first.path &&
      path.startsWith(`${first.path}.`) &&
      path.replace(/^cards\..*\./, "card.").replace(/^tables\..*\./, "row.");
    const hole = path.startsWith("params.") ? path : own;
    const hint = `${hole ? `write \`{${hole}}\` there in its place, or ` : ""}reword it under \`texts\``;
    findings.warn(
      diagnostic("warning", span, `this changes \`${path}\`, but \`${first.id}\` still says ${before}`, hint),
    );
  }

  /** Words about a zone or variable that other people now see. */
  private audience({ path, words }: Change, span: Span): void {
    const [, id] = path.split(".");
    this.overrule(
      span,
      [`${words}.`],
      ({ steps, path: place = "" }) =>
        !/^(?:outcomes|scoring)\./.test(place) &&
        nodesIn(steps).some(
          (node) => (node.is === "zone" && node.zone.id === id) || (node.is === "variable" && node.variable.id === id),
        ),
    );
  }

  values(): void {
    const { before, after } = this.comparison;
    for (const change of changesBetween(before.loaded, after.loaded)) {
      const part = change.topic === "rules" ? partAt(this.roots[1], change.path) : undefined;
      if (!part) continue;
      if (/^(?:params|cards|tables)\.|^variables\..*\.start$/.test(change.path)) this.value(change, part.span);
      else if (/^(?:zones|variables)\.[^.]+\.(?:seen|counted)_by$/.test(change.path)) this.audience(change, part.span);
    }
  }

  /** Words that name a card, a sort of card or a piece that has left the box. */
  absentees(): void {
    const { before, after } = this.comparison;
    const left = inTheBox(after);
    for (const [key, { name, card }] of inTheBox(before)) {
      if (left.has(key)) continue;
      const path = `cards.${card.kind.id}.${card.id}`;
      const span = partAt(this.roots[1], `${path}.count`)?.span ?? after.whereRemoved(path);
      const said = [after.words.leftOut(after.name(name))];
      this.overrule(
        span,
        said,
        (description) => description.path !== path && mentionsWords(description, name.name.get("en") ?? ""),
      );
    }
    for (const piece of before.game.kit.filter(({ id }) => !after.game.kit.some((kept) => kept.id === id))) {
      const said = [after.words.leftOut(after.name(piece))];
      this.overrule(after.whereRemoved(`kit.${piece.id}`), said, (description) =>
        mentionsWords(description, piece.name.get("en") ?? ""),
      );
    }
  }
}

/** Finds the words that a change to the YAML has made untrue. */
export function reviewValues(comparison: EditionComparison): void {
  const values = new ChangedValues(comparison);
  values.formulas();
  values.values();
  values.absentees();
}
