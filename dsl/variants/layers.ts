import { withTableFiles } from "../data/spreadsheet/from.ts";
import {
  type Data,
  type DataMap,
  emptyMap,
  entriesOf,
  field,
  itemsOf,
  setField,
  wordOf,
  wordsOf,
} from "../data/yaml/data.ts";
import { readYaml, readYamlValue } from "../data/yaml/read.ts";
import { checkSchema } from "../data/yaml/schema.ts";
import { beside, type Files, isRules, isTableFile, type Sources } from "../source/files.ts";
import { LIMITS } from "../source/limits.ts";
import { openFile } from "../source/open-file.ts";
import { Problems } from "../source/problems.ts";
import { type Name, type Snippet, type SourceFile, type Span, sourceFile, wholeFile } from "../source/spans.ts";
import { Parser } from "../syntax/parser.ts";
import type { Declaration } from "../syntax/tree.ts";
import { stackOf } from "./stacking.ts";

export const FORMAT = 1;

const ABOUT_A_FILE = ["format", "name", "about", "by", "include", "extends", "language"];

/** The game, one variant or one `--set`, with the files that it includes. */
export interface Layer {
  is: "game" | "variant" | "set";
  start: Span;
  documents: DataMap[];
  declarations: Declaration[];
  /** Every word that its rules have after a dot. */
  columnsRead: string[];
  paths: Set<string>;
  /** The variants that this one extends. */
  buildsOn?: ReadonlySet<string>;
}

/** A document, and the path from which it names other files. */
type Written = [document: DataMap, path: string];

/** Whether a layer's rules, YAML or sheets may use a word as a column or a set. */
function mentions(layer: Layer, written: Written[], files: Files, word: string): boolean {
  const isUsedIn = (text: string): boolean => text.includes(`.${word}`) || text.includes(`{${word}}`);
  const isUsed = (data: Data, path: string): boolean =>
    entriesOf(data).some(({ key, value }) => key.text === word || isUsed(value, path)) ||
    itemsOf(data).some((item) => item !== data && isUsed(item, path)) ||
    wordsOf(data).some(
      ({ text }) => text === word || isUsedIn(isTableFile(text) ? (files.read(beside(path, text)) ?? "") : text),
    );
  return layer.columnsRead.includes(word) || written.some(([document, path]) => isUsed(document, path));
}

/** Gives a layer its documents, with the rows of the table files that they name. Its rules must have been read. */
function addDocuments(layer: Layer, written: Written[], files: Files, problems: Problems): void {
  for (const [document, path] of written) {
    const open = (mention: Name): SourceFile | undefined => {
      layer.paths.add(beside(path, mention.text));
      return openFile(files, mention, beside(path, mention.text), problems);
    };
    const around = { open, mentions: (word: string): boolean => mentions(layer, written, files, word) };
    layer.documents.push(withTableFiles(document, layer.is !== "game", around, problems));
  }
}

/** What a file gives as its `format`, even if the rest of it is not YAML as we know it. */
function formatOf(file: SourceFile, data: Data): Name | undefined {
  const [start, end] = /^format: *([\d.]+)/dm.exec(file.text)?.indices?.[1] ?? [];
  if (start === undefined || end === undefined) return wordOf(field(data, "format"));
  return { text: file.text.slice(start, end), span: { file, start, end } };
}

/** A format that is no number is left to the schema, and one that is missing to the checker. */
function hasKnownFormat(file: SourceFile, data: Data, problems: Problems): boolean {
  const format = formatOf(file, data);
  if (!format || !/^-?\d+(?:\.\d+)?$/.test(format.text) || Number(format.text) === FORMAT) return true;
  problems.overridingError(
    format.span,
    `this file is in format ${format.text}, and this houserules reads format ${FORMAT}`,
    Number(format.text) > FORMAT
      ? "it was written for a newer houserules: upgrade to open it"
      : `write \`format: ${FORMAT}\``,
  );
  return false;
}

type ReadRules = Pick<Layer, "declarations" | "columnsRead">;

function emptyLayer(is: Layer["is"], file: SourceFile): Layer {
  return { is, start: { file, start: 0, end: 0 }, documents: [], declarations: [], columnsRead: [], paths: new Set() };
}

function readRules(snippet: Snippet, problems: Problems): ReadRules {
  const parser = new Parser(problems);
  return { declarations: parser.declarations(snippet), columnsRead: [...parser.columnsRead] };
}

class LayerReader {
  readonly layer: Layer;
  private readonly written: Written[] = [];

  constructor(
    is: Layer["is"],
    path: string,
    private readonly files: Files,
    private readonly problems: Problems,
    extra?: string,
  ) {
    this.layer = emptyLayer(is, sourceFile(path, files.read(path) ?? ""));
    for (const each of extra === undefined ? [path] : [path, extra])
      this.read({ text: each, span: this.layer.start }, each);
    addDocuments(this.layer, this.written, files, problems);
  }

  private read(mention: Name, path: string): void {
    if (this.layer.paths.has(path)) {
      this.problems.error(mention.span, `\`${mention.text}\` is included twice`, "include each file once");
      return;
    }
    if (this.layer.paths.size >= LIMITS.filesIncluded) {
      return this.problems.fileError(
        mention.span,
        `this includes more than ${LIMITS.filesIncluded} files`,
        "join some of them",
      );
    }
    if (isTableFile(path)) {
      const hint = `name it in a YAML file, under its kind of card: \`from: ${mention.text}\``;
      return this.problems.fileError(mention.span, "a table does not say which kind of card it holds", hint);
    }
    this.layer.paths.add(path);
    const file = openFile(this.files, mention, path, this.problems);
    if (!file) return;
    if (isRules(path)) this.addRules(this.remembered(file, () => readRules(wholeFile(file), this.problems)));
    else this.readDocument(file);
  }

  private remembered<Result>(file: SourceFile, read: () => Result): Result {
    return this.files.memory ? this.files.memory.recall(file, this.problems, read) : read();
  }

  private addRules({ declarations, columnsRead }: ReadRules): void {
    this.layer.declarations = this.layer.declarations.concat(declarations);
    this.layer.columnsRead = this.layer.columnsRead.concat(columnsRead);
  }

  private checkedDocument(file: SourceFile): DataMap | undefined {
    const data = readYaml(file, this.problems);
    if (!hasKnownFormat(file, data, this.problems)) return undefined;
    if (data.is !== "map") {
      if (data.is !== "blank")
        this.problems.error(
          data.span,
          "this file is not a set of entries",
          "write it as lines such as `name: My game`, with a space after each colon",
        );
      if (data.is !== "blank" || data.reported) this.problems.lostFile();
      return undefined;
    }

    checkSchema(data, this.problems);
    return data;
  }

  private readDocument(file: SourceFile): void {
    const data = this.remembered(file, () => this.checkedDocument(file));
    if (!data) return;
    this.written.push([data, file.path]);
    const extended = data.entries.get("extends");
    if (extended && file.path !== this.layer.start.file.path)
      this.problems.error(
        extended.key.span,
        "`extends` has no effect in an included file",
        `move it to ${this.layer.start.file.path}`,
      );
    for (const included of wordsOf(field(data, "include"))) this.read(included, beside(file.path, included.text));
    const rules = field(data, "rules");
    if (rules?.is === "text") this.addRules(readRules(rules.snippet, this.problems));
  }
}

/** `cards.action.kill.count=2` is read as the variant `cards: { action: { kill: { count: 2 } } }`. */
function readSetting(setting: string, files: Files, problems: Problems): Layer {
  const file = sourceFile("--set", setting);
  const equals = file.text.indexOf("=");
  const layer = emptyLayer("set", file);
  if (equals < 0 || !/[^.\s]/.test(file.text.slice(0, equals))) {
    problems.error(layer.start, "this does not say what to set, and to what", "write it like `params.goal=50`");
    return layer;
  }
  let data: Data = readYamlValue(file, equals + 1, problems);
  for (const step of [...file.text.slice(0, equals).matchAll(/[^.\s]+/g)].reverse()) {
    const key = { text: step[0], span: { file, start: step.index, end: step.index + step[0].length } };
    const value: Data = data.is === "blank" ? { ...data, span: key.span } : data;
    data = emptyMap(key.span);
    setField(data, key, value);
  }
  if (data.is !== "map") return layer;
  checkSchema(data, problems);
  for (const { key } of entriesOf(data).filter(({ key }) => ABOUT_A_FILE.includes(key.text)))
    problems.error(
      key.span,
      `\`${key.text}\` belongs to a file, and cannot be set`,
      "write it in the game or a variant",
    );
  addDocuments(layer, [[data, ""]], files, problems);
  const rules = field(data, "rules");
  return rules?.is === "text" ? { ...layer, ...readRules(rules.snippet, problems) } : layer;
}

/** `extra` is a file to read as if the game included it. */
export function readLayers(sources: Sources, problems = new Problems(), extra?: string): [Layer, ...Layer[]] {
  const variant = (path: string): Layer => new LayerReader("variant", path, sources.files, problems).layer;
  const stack = stackOf(sources, problems);
  const game = new LayerReader("game", stack.game, sources.files, problems, extra);
  return [
    game.layer,
    ...stack.variants.map(({ path, buildsOn }) => ({ ...variant(path), buildsOn })),
    ...(sources.set ?? []).map((setting) => readSetting(setting, sources.files, problems)),
  ];
}
