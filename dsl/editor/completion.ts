import { isRules, isYaml, type Sources } from "../source/files.ts";
import type { SourceFile } from "../source/spans.ts";
import { BEFORE_CHOICE, completeRules, type Opening } from "./complete-rules.ts";
import { completeKey, completeWord } from "./complete-yaml.ts";
import * as positions from "./positions.ts";
import { type Cut, PROBE } from "./probe.ts";
import { namesFile, readingAt } from "./schema.ts";
import type { Suggestion } from "./suggestions.ts";
import { scalarsIn, type YamlScalar } from "./yaml-scalars.ts";

export interface Completion {
  /** The word that an offer takes the place of. */
  place: positions.TextRange;
  offers: Suggestion[];
}

function indentOf(line: string): number {
  return line.search(/\S|$/);
}

/** What may start the last line of `rules`, going by its indentation and the heading that it stands under. */
function openingOf(rules: string): Opening {
  const lines = `${rules}.`.split("\n").filter((line) => !/^\s*(?:#|$)/.test(line));
  const edge = indentOf(lines[0] ?? "");
  if (indentOf(lines.at(-1) ?? "") <= edge) return "heading";
  const heading = lines.findLast((line) => indentOf(line) <= edge) ?? "";
  return (/^\s*(?:replace +)?(scenario|bot) /.exec(heading)?.[1] as Opening | undefined) ?? "step";
}

/** The scalar that a word typed here would be part of, with its stretch in the text as it is. */
function scalarAt(text: string, word: positions.Stretch): YamlScalar | undefined {
  const within = (typed: string): YamlScalar | undefined => {
    const scalars = scalarsIn(text.slice(0, word.start) + typed + text.slice(word.end));
    const found = scalars.find(({ start, end }) => start <= word.start && word.start < end);
    return found && { ...found, end: Math.max(word.end, found.end - typed.length + word.end - word.start) };
  };
  const line = positions.lineAround(text, word.start);
  const asTyped = within(PROBE);
  const isAlone = (text.slice(line.start, word.start) + text.slice(word.end, line.end)).trim() === "";
  if (!isAlone || (asTyped && asTyped.style !== "plain")) return asTyped;
  // A word alone on its line is a key that has no colon yet, unless it carries on a value or a list in brackets.
  const carriesOn =
    asTyped && !asTyped.siblings && (asTyped.start < line.start || /[[,]\s*$/.test(text.slice(0, line.start)));
  return carriesOn ? asTyped : within(`${PROBE}: `);
}

class Completer {
  word: positions.Stretch;

  constructor(
    private readonly sources: Sources,
    private readonly file: SourceFile,
    private readonly offset: number,
  ) {
    this.word = positions.wordAround(file.text, offset);
  }

  inRules(bounds: positions.Stretch): Suggestion[] {
    if (BEFORE_CHOICE.test(this.cut(bounds).before)) this.widen(positions.LETTER_OR_DOT);
    return completeRules(this.cut(bounds), openingOf(this.file.text.slice(bounds.start, this.word.start)));
  }

  inYaml(): Suggestion[] {
    const { text } = this.file;
    const scalar = scalarAt(text, this.word);
    if (!scalar) return [];
    const { path, siblings } = scalar;
    if (siblings) {
      this.widen(positions.LETTER_OR_DOT);
      return completeKey(this.cut({ start: 0, end: text.length }), path, siblings);
    }
    const reading = readingAt(path);
    if (reading === "rules") return this.inRules(scalar);
    if (reading === "text") return this.inHole(scalar);
    if (reading === "word" || reading === "type" || path.at(-1) === "remove") {
      if (namesFile(path) || path.join() === "extends") this.widen(/[\p{L}\p{N}_.-]/u);
      return completeWord(this.cut(scalar), path);
    }
    return completeRules(this.cut(scalar), reading === "steps" ? "step" : "formula", true);
  }

  private inHole(scalar: YamlScalar): Suggestion[] {
    const cut = this.cut(scalar);
    const open = cut.before.search(/\{[^{}]*$/) + 1;
    if (open === 0) return [];
    const close = cut.after.search(/^[^{]*\}/) < 0 ? undefined : cut.after.indexOf("}");
    const [after, rest] =
      close === undefined ? ["", `}${cut.after}`] : [cut.after.slice(0, close), cut.after.slice(close)];
    const head = cut.head + cut.before.slice(0, open);
    return completeRules({ ...cut, head, before: cut.before.slice(open), after, tail: rest + cut.tail }, "formula");
  }

  private widen(letter: RegExp): void {
    this.word = positions.wordAround(this.file.text, this.offset, letter);
  }

  private cut(bounds: positions.Stretch): Cut {
    const { text, path } = this.file;
    const line = positions.lineAround(text, this.offset);
    const [start, end] = [Math.max(line.start, bounds.start), Math.min(line.end, bounds.end)];
    const [before, after] = [text.slice(start, this.word.start), text.slice(this.word.end, end)];
    return { sources: this.sources, path, head: text.slice(0, start), before, after, tail: text.slice(end) };
  }
}

/** Everything that could be written at the cursor, the likeliest first. The editor narrows it by what has been typed. */
export function completion(sources: Sources, cursor: positions.Cursor): Completion {
  const { file, offset } = positions.locate(sources.files, cursor);
  const completer = new Completer(sources, file, offset);
  const isNumber = /\d/.test(file.text.slice(completer.word.start, completer.word.end).charAt(0));
  let offers: Suggestion[] = [];
  if (!isNumber && isYaml(file.path)) offers = completer.inYaml();
  if (!isNumber && isRules(file.path)) offers = completer.inRules({ start: 0, end: file.text.length });
  const distinct = new Map<string, Suggestion>();
  for (const offer of offers.sort((a, b) => a.rank - b.rank))
    if (!distinct.has(offer.snippet)) distinct.set(offer.snippet, offer);
  return { place: positions.rangeOfSpan(sources.files, { file, ...completer.word }), offers: [...distinct.values()] };
}
