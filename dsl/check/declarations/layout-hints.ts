import { type Data, type Entry, entriesOf, field, itemsOf, wordOf, wordsOf } from "../../data/yaml/data.ts";
import { iconWord } from "../../model/art.ts";
import { type Column, isMark, type Kind, type Variable } from "../../model/game.ts";
import {
  COLOURS,
  type Colour,
  colourNamed,
  type Drawn,
  KIND_FORMS,
  type Look,
  type Lookable,
  type StoredForm,
  VARIABLE_FORMS,
  ZONE_FORMS,
} from "../../model/layout-hints.ts";
import { describe, elementOf } from "../../model/types.ts";
import type { Hint } from "../../source/diagnostic.ts";
import type { Name, Span } from "../../source/spans.ts";
import { didYouMean, nearest, quotedList, spellingHint } from "../../source/wording.ts";
import type { Checker } from "../context/checker.ts";
import { fixedNumber, isSetTrue } from "../rules/yaml-values.ts";
import { declareArt, iconIn, illustrate, likelyArtColumn, pictureIn } from "./art.ts";
import { checkCardDesign } from "./card-design.ts";
import { isShownAsTyped } from "./text-columns.ts";

/** In UTF-16 units: enough for `10`, or for one emoji that is made of several. */
const LONGEST_SYMBOL = 12;
const MOST_CHARACTERS = 3;
/** What can have each part of a look, besides the game's own things. */
const SPECIALS: Record<keyof Look, string[]> = {
  colour: ["players", "table"],
  symbol: ["players"],
  picture: ["players", "table"],
  icon: [],
};
const FORMS = [...KIND_FORMS, ...ZONE_FORMS, ...VARIABLE_FORMS, "nothing"];

/** What a variable must hold to be drawn in some way, if it does not. */
function unmetNeed(form: StoredForm, variable: Variable): string | undefined {
  const { type, per } = variable;
  const unless = (isMet: boolean, need: string): string | undefined =>
    isMet || type.is === "unknown" ? undefined : need;
  switch (form) {
    case "track":
      return unless(type.is === "number" && per.length <= 1 && !isMark(variable), "a number, with at most one `per`");
    case "chips":
      return unless(type.is === "number", "a number");
    case "dice":
      return unless(elementOf(type).is === "number", "a number, or a list of numbers");
    case "card":
      return unless(elementOf(type).is === "item", "a card, a table's row or a set's word");
    case "in play":
    case "out of play":
      return unless(
        type.is === "truth" && per.length === 1 && per[0]?.is === "players",
        "true or false, `per: player`",
      );
    case "token":
    case "stack":
    case "fan":
    case "nothing":
      return undefined;
  }
}

function among<Word extends string>(words: readonly Word[], text: string): Word | undefined {
  return words.find((word) => word === text);
}

class LayoutChecker {
  /** The layer that gave each thing its symbol. */
  private readonly symbolLayers = new Map<Lookable, number>();

  constructor(private readonly checker: Checker) {}

  /** Whether a variant is laid over the file that this is in. */
  private isOverlaid({ file }: Span): boolean {
    return this.checker.layers.slice(0, -1).some(({ paths }) => paths.has(file.path));
  }

  /** A hint that no longer fits is dropped without a word if a later variant may be the reason. */
  private misfit(span: Span, message: string, hint: Hint): undefined {
    if (!this.isOverlaid(span)) this.checker.fail(span, message, hint);
    return undefined;
  }

  private unknown(name: Name, message: string, candidates: string[], otherwise?: string): undefined {
    const { problems } = this.checker;
    const hint = (): Hint => spellingHint(name.text, candidates, otherwise);
    if (name.text.split(".").some((word) => problems.wasRemoved(word) || problems.isExcused(word))) return undefined;
    if (!this.isOverlaid(name.span)) problems.unknown(name, message, hint);
    // Numbered rows come and go with a parameter, and each is one slip from the next.
    else if (!/\d/.test(name.text) && nearest(name.text, candidates)) problems.warning(name.span, message, hint());
    return undefined;
  }

  private column(kind: Kind, name: Name): Column | undefined {
    const columns = this.checker.sheets.get(kind)?.columns;
    const pending = columns?.get(name.text);
    if (!pending)
      return this.unknown(name, `\`${kind.id}\` has no column called \`${name.text}\``, [...(columns?.keys() ?? [])]);
    // Being shown is a use of a column.
    this.checker.parser.columnsRead.add(name.text);
    const column = pending.get();
    if (column) this.checker.mention(name, column);
    if (!column || "cells" in column) return column;
    const hint = "only plain values can be shown; say what it does in `about`";
    return this.misfit(name.span, `\`${name.text}\` is worked out during play`, hint);
  }

  /** Everything that can have a look, by its own name, and by `kind.name` for telling namesakes apart. */
  private lookable(): Map<string, Lookable[]> {
    const { kinds, columns, variables, zones, kit } = this.checker.game;
    const named = new Map<string, Lookable[]>();
    for (const thing of [
      ...kinds,
      ...kinds.flatMap((kind) => kind.members),
      ...columns,
      ...variables,
      ...zones,
      ...kit,
    ])
      for (const id of [thing.id, ...("kind" in thing ? [`${thing.kind.id}.${thing.id}`] : [])])
        named.set(id, [...(named.get(id) ?? []), thing]);
    // A variable is often named after the kind that it holds, and the look is then meant for the kind.
    for (const kind of kinds)
      named.set(kind.id, [kind, ...(named.get(kind.id) ?? []).filter((each) => "value" in each || "shape" in each)]);
    return named;
  }

  private colour(data: Data): Colour | undefined {
    const word = wordOf(data);
    const colour = word && colourNamed(word.text);
    const otherwise = `use a name such as \`red\`, \`teal\` or \`gold\`, or a code in quotes such as \`"#3a7d5c"\``;
    if (word && !colour)
      this.checker.fail(
        word.span,
        `\`${word.text}\` is not a colour`,
        spellingHint(word.text, COLOURS.keys(), otherwise),
      );
    return colour;
  }

  private symbol(data: Data): string | undefined {
    const word = wordOf(data);
    if (!word) return undefined;
    const characters = word.text.replace(/\u200d.|[\p{M}\p{Emoji_Modifier}]/gu, "").match(/./gsu)?.length ?? 0;
    if (characters > 0 && characters <= MOST_CHARACTERS && word.text.length <= LONGEST_SYMBOL) return word.text;
    this.checker.fail(word.span, "a symbol is one to three characters", "write one such as `♥`, `★` or `K`");
    return undefined;
  }

  /** An icon is known by the word that it is given to. */
  private icon(key: Name, data: Data): string | undefined {
    const source = iconIn(this.checker, data);
    this.checker.game.hints.art.icons.set(iconWord(key.text), source);
    return source && iconWord(key.text);
  }

  private look(part: keyof Look, key: Name, data: Data): string | undefined {
    if (part === "icon") return this.icon(key, data);
    if (part === "picture") return pictureIn(this.checker, data);
    return part === "colour" ? this.colour(data) : this.symbol(data);
  }

  /** An icon may be there only for texts to use, so its word need name nothing. */
  private strayIcon(key: Name, names: Iterable<string>): void {
    if (this.checker.problems.hasErrors) return;
    const { words } = this.checker.game.hints.art;
    const meant = words.has(iconWord(key.text)) || this.isOverlaid(key.span) ? undefined : nearest(key.text, names);
    if (meant) this.checker.problems.warning(key.span, `nothing uses the icon \`${key.text}\``, didYouMean(meant));
  }

  /** An icon would hide the symbol, so it gives way to one from a later variant. */
  private give(thing: Lookable, part: keyof Look, value: string | undefined, { file }: Span): void {
    const [{ looks }, layer] = [this.checker.game.hints, this.checker.layerOf(file)];
    if (part === "symbol") this.symbolLayers.set(thing, layer);
    const isOverruled = part === "icon" && (this.symbolLayers.get(thing) ?? -1) > layer;
    looks.set(thing, { ...looks.get(thing), [part]: isOverruled ? undefined : value });
  }

  looks(entries: Entry[], part: keyof Look): void {
    const { hints } = this.checker.game;
    const named = entries.length > 0 ? this.lookable() : new Map<string, never[]>();
    const specials = SPECIALS[part];
    // `role.soldier` has the last word over `soldier`.
    const isExact = ({ key }: Entry): number => Number(key.text.includes("."));
    for (const { key, value } of entries.toSorted((a, b) => isExact(a) - isExact(b))) {
      const values = itemsOf(value).map((item) => this.look(part, key, item));
      const things = named.get(key.text);
      if (key.text === "players" && specials.includes(key.text))
        values.forEach((each, seat) => (hints.players[seat] = { ...hints.players[seat], [part]: each }));
      else if (values.length > 1)
        this.checker.fail(value.span, `\`${key.text}\` takes one ${part}`, "only `players` takes a list");
      else if (specials.includes(key.text)) hints[part === "colour" ? "table" : "tablePicture"] = values[0];
      else if (!things && part === "icon") this.strayIcon(key, named.keys());
      else if (!things)
        this.unknown(
          key,
          `there is nothing called \`${key.text}\` to give a ${part}`,
          [...named.keys(), ...specials],
          "name a card, a word of a set, a row, a column, a variable or a zone",
        );
      else for (const thing of things) this.give(thing, part, values[0], value.span);
    }
  }

  art(entries: Entry[]): void {
    const { checker } = this;
    const sheets = new Map([...checker.sheets.values()].map((sheet) => [sheet.kind.id, sheet]));
    for (const { key, value } of entries) {
      const [sheet, column] = [sheets.get(key.text), wordOf(value)];
      const columns = ["name", ...(sheet?.cells.keys() ?? [])];
      if (!sheet) this.unknown(key, `there is no kind of card or table called \`${key.text}\``, [...sheets.keys()]);
      else if (!column || column.text === "none") continue;
      else if (columns.includes(column.text)) illustrate(checker, sheet, column.text);
      else this.unknown(column, `\`${key.text}\` has no column called \`${column.text}\``, columns);
    }
    for (const [id, sheet] of sheets) {
      const column = entries.some(({ key }) => key.text === id) ? undefined : likelyArtColumn(sheet);
      if (column) illustrate(checker, sheet, column);
    }
  }

  face({ key, value }: Entry): void {
    const kinds = [...this.checker.sheets.keys()];
    const kind = kinds.find(({ id }) => id === key.text);
    const ids = kinds.map(({ id }) => id);
    if (!kind) return this.unknown(key, `there is no kind of card or table called \`${key.text}\``, ids);
    this.checker.mention(key, kind);
    this.checker.game.hints.faces.set(
      kind,
      wordsOf(value).flatMap((name) =>
        isShownAsTyped(this.checker, kind, name.text) ? [] : (this.column(kind, name) ?? []),
      ),
    );
  }

  design({ key, value }: Entry): void {
    const kinds = [...this.checker.sheets.keys()].filter(({ is }) => is === "cards");
    const kind = kinds.find(({ id }) => id === key.text);
    const ids = kinds.map(({ id }) => id);
    if (!kind) return this.unknown(key, `there is no kind of card called \`${key.text}\``, ids);
    this.checker.mention(key, kind);
    const design = checkCardDesign(
      this.checker,
      value,
      (name) => isShownAsTyped(this.checker, kind, name.text) || this.column(kind, name) !== undefined,
    );
    this.checker.game.hints.cards.set(kind, design);
  }

  private settings<Form extends string>(as: Form, { key, value }: Entry, kind?: Kind): Drawn<Form> {
    const { checker } = this;
    const setting = (id: string, forms: string[]): Data | undefined => {
      const entry = entriesOf(value).find((each) => each.key.text === id);
      if (!entry || forms.includes(as)) return entry?.value;
      return this.misfit(
        entry.key.span,
        `\`${id}\` means nothing for \`${as}\``,
        `it goes with ${quotedList(forms, "or")}`,
      );
    };
    const [goal, worthName] = [setting("goal", ["track", "cubes"]), wordOf(setting("worth", ["cubes"]))];
    const hideEmpty = isSetTrue(checker, setting("hide_empty", ["row", "ring"]), "hide_empty");
    const column = kind && worthName && this.column(kind, worthName);
    const worth =
      column && worthName && column.type.is !== "number"
        ? this.misfit(worthName.span, `\`${column.id}\` is ${describe(column.type)}`, "name a column of numbers")
        : column;
    const isGone = checker.problems.mentionsRemoved(wordOf(goal)?.text ?? "");
    return { as, goal: goal && !isGone ? fixedNumber(checker, goal, key.text, "a goal") : undefined, worth, hideEmpty };
  }

  drawn(entry: Entry): void {
    const { key, value } = entry;
    const { game, kinds, ranges, variables, zones, problems } = this.checker;
    const word = wordOf(field(value, "as"));
    if (!word) {
      if (value.is === "map" && !field(value, "as") && !problems.isExcused("as"))
        this.checker.fail(key.span, `nothing says how to draw \`${key.text}\``, "add `as`, such as `as: track`");
      return;
    }
    const [kind, variable, zone] = [kinds.get(key.text), variables.get(key.text)?.get(), zones.get(key.text)?.get()];
    const isKind = kind !== undefined || ranges.has(key.text);
    const stored = variable ?? zone;
    const storedForms: StoredForm[] = stored ? [...(variable ? VARIABLE_FORMS : ZONE_FORMS), "nothing"] : [];
    const [kindForm, storedForm] = [isKind ? among(KIND_FORMS, word.text) : undefined, among(storedForms, word.text)];
    if (kindForm) {
      game.hints.kinds.set(key.text, this.settings(kindForm, entry, kind));
    } else if (stored && storedForm) {
      this.checker.mention(key, stored);
      const need = variable && unmetNeed(storedForm, variable);
      if (need) this.misfit(word.span, `\`${key.text}\` cannot be drawn as \`${word.text}\``, `that is for ${need}`);
      else game.hints.stored.set(stored, this.settings(storedForm, entry));
    } else if (isKind || stored) {
      const hint = spellingHint(word.text, [...(isKind ? KIND_FORMS : []), ...storedForms]);
      const message = `\`${key.text}\` cannot be drawn as \`${word.text}\``;
      if (FORMS.includes(word.text)) this.misfit(word.span, message, hint);
      else this.checker.fail(word.span, message, hint);
    } else if (!variables.has(key.text) && !zones.has(key.text)) {
      const names = [kinds, ranges, variables, zones].flatMap((each) => [...each.keys()]);
      this.unknown(key, `there is no variable, zone, set or table called \`${key.text}\``, names);
    }
  }
}

/** Fills in the game's hints from `layout`. */
export function checkLayout(checker: Checker): void {
  const part = (key: string): Entry[] => entriesOf(field(field(checker.data, "layout"), key));
  const hints = new LayoutChecker(checker);
  // Faces come first, since they may bring in columns that no rule reads.
  for (const entry of part("faces")) hints.face(entry);
  for (const entry of part("cards")) hints.design(entry);
  for (const entry of part("drawn_as")) hints.drawn(entry);
  hints.looks(part("colours"), "colour");
  hints.looks(part("symbols"), "symbol");
  declareArt(checker);
  hints.art(part("art"));
  hints.looks(part("pictures"), "picture");
  hints.looks(part("icons"), "icon");
}
