import { group } from "d3-array";
import { entriesOf, idFromName, type Written, wordsOf } from "../../../dsl/data.ts";
import { linesOf, rangeOfSpan, type TextRange } from "../../../dsl/editor.ts";
import type { Analysis } from "../../../dsl/load.ts";
import type { Kind } from "../../../dsl/model.ts";
import { type Files, fileName, isRules, isTableFile, isYaml, type Span, spaced, spanIn } from "../../../dsl/source.ts";
import { isName } from "../../../dsl/syntax.ts";
import type { Texts } from "../files/folder.ts";
import { at, destinationsOf } from "./destination.ts";
import {
  type FileChange,
  problemsAt,
  type Revisable,
  type Revised,
  Reviser,
  type Revision,
  type Trial,
} from "./revision.ts";
import { headingChanges } from "./sheet-headings.ts";
import { sectionOf } from "./wording-cells.ts";
import { ANY, isTyped, type WrittenEntry, wordingAndLayout, writtenCell, writtenEntries } from "./written-entries.ts";

export type ColumnSort = "text" | "number" | "truth";

const EMPTY: Record<ColumnSort, Written> = { text: "", number: 0, truth: false };
/** Keys of a row that are no columns of its own. */
const NOT_COLUMNS = ["name", "about", "before", "after", "add", "remove", "replace"];
/** One mistake earns one message, so each round of checking may show only some of what is left to rename. */
const MOST_ROUNDS = 20;

function isInside(inner: Span, outer: Span): boolean {
  return inner.file.path === outer.file.path && inner.start >= outer.start && inner.end <= outer.end;
}

/** The files with one word changed for another in each of the stretches. */
function reworded(files: Files, ranges: readonly TextRange[], from: string, to: string): Texts {
  const word = new RegExp(`(?<![\\p{L}\\p{N}_])${from}(?![\\p{L}\\p{N}_])`, "gu");
  const written = ranges.filter(({ file }) => isYaml(file) || isRules(file));
  const texts = Array.from(
    group(written, ({ file }) => file),
    ([path, own]): [string, string] => {
      const byLine = group(own, ({ line }) => line - 1);
      const isMeant = (line: number, index: number): boolean =>
        byLine.get(line)?.some(({ column, length }) => index >= column - 1 && index < column - 1 + length) ?? false;
      const lines = linesOf(files.read(path) ?? "").map((text, line) =>
        text.replace(word, (old, index: number) => (isMeant(line, index) ? to : old)),
      );
      return [path, lines.join("\n")];
    },
  );
  return Object.fromEntries(texts.filter(([path, text]) => text !== linesOf(files.read(path) ?? "").join("\n")));
}

/**
 * Adds, copies, renames and removes the columns of one kind of card or table. A variant can do only the first two, so
 * the others change every file that has the column.
 */
export class ColumnReviser {
  private readonly reviser: Reviser;
  private readonly names: string[];

  constructor(
    private readonly given: Revisable,
    private readonly kind: Kind,
  ) {
    this.reviser = new Reviser(given);
    this.names = [sectionOf(kind), kind.id];
  }

  add(name: string, sort: ColumnSort): Revised {
    return this.adding(name, [["defaults", EMPTY[sort]]]);
  }

  copy(id: string, name: string): Revised {
    const { loaded } = this.given;
    const cells = entriesOf(at(loaded.data, this.names)).flatMap(({ key, value }): [string, Written][] => {
      const cell = at(value, [id]);
      return cell ? [[key.text, writtenCell(loaded, this.kind, id, cell)]] : [];
    });
    const isText = isTyped(loaded, this.kind, id) && !cells.some(([row]) => row === "defaults");
    return this.adding(name, isText ? [["defaults", EMPTY.text], ...cells] : cells);
  }

  /** The rules, the layout and the translations follow the new name. */
  rename(from: string, name: string): Revised {
    const to = idFromName(name);
    const refused = `The column cannot be called ${name}.`;
    const fault = this.faultOf(to);
    if (fault) return { heading: `${refused} ${fault}` };
    const { files } = this.given.sources;
    const spans = this.reviser.all().flatMap((loaded) => [
      ...this.cellsOf(loaded, from).map(({ key }) => key.span),
      ...this.hintsOf(loaded, from)
        .map(({ value }) => value)
        .flatMap(wordsOf)
        .map(({ span }) => span),
      ...this.mentionsOf(loaded, from),
    ]);
    const ranges = spans.filter(({ file }) => !isTableFile(file.path)).map((span) => rangeOfSpan(files, span));
    const changes = this.reviser.all().flatMap((loaded) => headingChanges(loaded, files, this.names, from, to));
    let revision: Revision = { texts: reworded(files, ranges, from, to), changes };
    let trials = this.reviser.trials(revision);
    for (let round = 0; round < MOST_ROUNDS && trials[0]; round++) {
      const left = trials.flatMap(({ diagnostics }) => diagnostics);
      const more = reworded(trials[0].sources.files, left, from, to);
      if (Object.keys(more).length === 0) break;
      revision = { ...revision, texts: { ...revision.texts, ...more } };
      trials = this.reviser.trials(revision);
    }
    const done = `The column ${spaced(from)} is now called ${spaced(to)}, wherever it is mentioned.`;
    return this.ifStillThere(from, trials) ?? { ...this.reviser.outcome(revision, done, refused, trials), made: to };
  }

  /** One that a rule reads stays. */
  remove(id: string): Revised {
    const refused = `The rules read the column ${spaced(id)}, so it stays.`;
    const changes: FileChange[] = [];
    const inRules: Span[] = [];
    for (const loaded of this.reviser.all()) {
      const cells = this.cellsOf(loaded, id);
      const hints = this.hintsOf(loaded, id);
      changes.push(...hints.map((hint) => without(hint, id)));
      const isOwn = (span: Span): boolean => [...hints, ...cells].some(({ value }) => isInside(span, value.span));
      inRules.push(...this.mentionsOf(loaded, id).filter((span) => !isOwn(span)));
      changes.push(...cells.map((cell) => removalOf(loaded, cell)));
      changes.push(...headingChanges(loaded, this.given.sources.files, this.names, id));
      const headings = writtenEntries(loaded, ["texts", `heading.${this.kind.id}.${id}`]);
      changes.push(...headings.map(({ file, path }) => ({ file, path })));
    }
    const problems = problemsAt(inRules, `\`${id}\` is read here`);
    if (problems.length > 0) return { heading: refused, problems };
    const trials = this.reviser.trials({ changes });
    const done = `The column ${spaced(id)} was removed.`;
    return this.ifStillThere(id, trials) ?? this.reviser.outcome({ changes }, done, refused, trials);
  }

  /** A list that a sheet spreads over columns of ticks has no one heading for `from` to speak of. */
  private ifStillThere(id: string, [trial]: Trial[]): Revised | undefined {
    const path = trial && this.sheetIn(trial.loaded)?.cells.get(id)?.name.span.file.path;
    return path === undefined
      ? undefined
      : { heading: `The column ${spaced(id)} can be changed only in ${fileName(path)}.` };
  }

  private adding(name: string, cells: [row: string, value: Written][]): Revised {
    const id = idFromName(name);
    const refused = `The column ${name} cannot be added.`;
    const fault = this.faultOf(id);
    if (fault) return { heading: `${refused} ${fault}` };
    const destination = destinationsOf(this.given)(this.names);
    const changes = cells.map(([row, value]) => {
      const { file, path } = destination.spotOf([...this.names, row]);
      return { file, path: [...path, id], value };
    });
    return { ...this.reviser.outcome({ changes }, `The column ${spaced(id)} was added.`, refused), made: id };
  }

  private faultOf(id: string): string | undefined {
    const isTaken = this.reviser.all().some((loaded) => this.sheetIn(loaded)?.cells.has(id));
    if (isTaken) return "There is one of that name already.";
    if (NOT_COLUMNS.includes(id)) return "That word has a meaning of its own in a row.";
    return isName(id) ? undefined : "Its name must start with a letter.";
  }

  private sheetIn({ checker }: Analysis): ReturnType<Analysis["checker"]["sheets"]["get"]> {
    const kind = checker.kinds.get(this.kind.id);
    return kind && checker.sheets.get(kind);
  }

  private cellsOf(loaded: Analysis, id: string): WrittenEntry[] {
    return writtenEntries(loaded, [...this.names, ANY, id]);
  }

  /** The entries of the layout that show the column on this kind's faces. */
  private hintsOf(loaded: Analysis, id: string): WrittenEntry[] {
    return wordingAndLayout(loaded).filter(
      ({ path, value }) =>
        path[0] === "layout" &&
        path[2] === this.kind.id &&
        !["template", "size", "as"].includes(path[3] ?? "") &&
        wordsOf(value).some(({ text }) => text === id),
    );
  }

  /** Where the checker took a word for this column, and where a row's name quotes it. */
  private mentionsOf(loaded: Analysis, id: string): Span[] {
    const column = this.sheetIn(loaded)?.columns.get(id)?.get();
    const hole = new RegExp(`\\{\\s*(?:(?:card|row)\\.)?${id}\\s*\\}`, "g");
    const patterns = [
      [...this.names, ANY, "name"],
      ["texts", `${this.kind.id}.name`],
    ].flatMap((names) => [...writtenEntries(loaded, names), ...writtenEntries(loaded, [...names, ANY])]);
    const holes = patterns.flatMap(({ value }) =>
      value.is === "text"
        ? Array.from(value.snippet.text.matchAll(hole), ({ 0: whole, index }) =>
            spanIn(value.snippet, index, index + whole.length),
          )
        : [],
    );
    return [...loaded.index.mentions.filter(({ symbol }) => symbol === column).map(({ span }) => span), ...holes];
  }
}

function without({ file, path, value }: WrittenEntry, word: string): FileChange {
  const rest = wordsOf(value).flatMap(({ text }) => (text === word ? [] : [text]));
  return { file, path, value: rest.length > 0 ? rest : undefined };
}

/** A row stays where it is declared, even with no cells left. */
function removalOf({ layers }: Analysis, { file, path }: WrittenEntry): FileChange {
  const isDeclared = layers[0].paths.has(file) || path.length > 4;
  return { file, path, keeps: isDeclared && path.at(-2) !== "defaults" ? path.length - 1 : 0 };
}
