import { field, wordsOf } from "../data/yaml/data.ts";
import { readYaml } from "../data/yaml/read.ts";
import { beside, type Files, fileName, isYaml, ruleFilesBeside, type Sources } from "../source/files.ts";
import { LIMITS } from "../source/limits.ts";
import { Problems } from "../source/problems.ts";
import { type Name, sourceFile } from "../source/spans.ts";
import { nearest, spellingHint } from "../source/wording.ts";

export interface StackedVariant {
  path: string;
  /** Every variant that it extends, however far back. */
  buildsOn: Set<string>;
}

/** The game's main file, and every variant in the order that they apply. */
export interface Stack {
  game: string;
  variants: StackedVariant[];
}

function folderName(path: string): string | undefined {
  const name = path.split("/").at(-2);
  return name === ".." ? undefined : name;
}

/** Finds what `extends` names. It reads only through `Files`, so a disk, a commit and a page's buffers all serve. */
class Lineage {
  private readonly extended = new Map<string, Name[]>();

  constructor(readonly files: Files) {}

  /** Mistakes in the file are left for when it is read as a layer. */
  namesIn(path: string): Name[] {
    let names = this.extended.get(path);
    if (!names) {
      const text = this.files.read(path) ?? "";
      const mayExtend = text.length <= LIMITS.fileLength && text.includes("extends");
      names = mayExtend ? wordsOf(field(readYaml(sourceFile(path, text), new Problems()), "extends")) : [];
      this.extended.set(path, names);
    }
    return names;
  }

  private yamlAt(from: string, stems: string[]): string[] {
    return stems
      .flatMap((stem) => [`${stem}.yaml`, `${stem}.yml`].map((name) => beside(from, name)))
      .filter((path) => this.files.read(path) !== undefined);
  }

  /** The game in whose `variants` folder the file lies. */
  home(path: string): string | undefined {
    return folderName(path) === "variants" ? this.yamlAt(path, ["../game"])[0] : undefined;
  }

  /** A name is a path from the file, or the id of a variant near it or of the game's. The file itself comes last. */
  find(name: string, from: string, game?: string): string | undefined {
    if (isYaml(name)) return this.yamlAt(from, [name.replace(/\.ya?ml$/i, "")])[0];
    const found = [
      ...this.yamlAt(from, [name, `variants/${name}`, `${name}/game`]),
      ...(game === undefined ? [] : this.yamlAt(game, [`variants/${name}`])),
    ];
    const named = game === undefined ? this.files.bundled?.get(name) : folderName(game) === name ? game : undefined;
    return found.find((path) => path !== from) ?? named ?? found[0];
  }

  private isGame(path: string): boolean {
    if (this.namesIn(path).length > 0 || this.home(path) !== undefined) return false;
    const text = this.files.read(path) ?? "";
    return (
      /^game\.ya?ml$/.test(fileName(path)) || [/\bformat\W?\s*:/, /\bplayers\W?\s*:/].every((key) => key.test(text))
    );
  }

  gameUnder(path: string, seen = new Set<string>()): string | undefined {
    if (seen.has(path) || seen.size > LIMITS.variants) return undefined;
    seen.add(path);
    const names = this.namesIn(path);
    if (this.isGame(path)) return path;
    for (const parent of [...names.map(({ text }) => this.find(text, path)), this.home(path)]) {
      const game = parent === undefined ? undefined : this.gameUnder(parent, seen);
      if (game !== undefined) return game;
    }
    return undefined;
  }

  /** A file outside the working folder may be reached both by its whole path and by climbing with `..`. */
  isSameFile(one: string, other: string): boolean {
    if (one === other) return true;
    const outside = /^(?:\.\.\/|\/|\w:\/)+/;
    if (!outside.test(one) && !outside.test(other)) return false;
    const [a, b] = [`/${one.replace(outside, "")}`, `/${other.replace(outside, "")}`];
    return (a.endsWith(b) || b.endsWith(a)) && this.files.read(one) === this.files.read(other);
  }
}

class Stacker {
  readonly variants: StackedVariant[] = [];
  private readonly open: string[] = [];

  constructor(
    private readonly lineage: Lineage,
    private readonly game: string,
    private readonly problems: Problems,
  ) {}

  /** Puts a variant on the stack after all that it extends, unless it is there already. */
  add(path: string): StackedVariant {
    const { lineage } = this;
    const known = this.variants.find((each) => lineage.isSameFile(each.path, path));
    if (known) return known;
    this.open.push(path);
    const home = lineage.home(path);
    const isHomeAVariant =
      home !== undefined &&
      lineage.namesIn(home).length > 0 &&
      !this.open.some((each) => lineage.isSameFile(each, home));
    const parents = [
      ...(isHomeAVariant ? [this.add(home)] : []),
      ...lineage.namesIn(path).flatMap((name, index) => this.parent(name, path, index === 0) ?? []),
    ];
    this.open.pop();
    const variant = { path, buildsOn: new Set(parents.flatMap((parent) => [parent.path, ...parent.buildsOn])) };
    this.variants.push(variant);
    return variant;
  }

  private parent(name: Name, from: string, isFirst: boolean): StackedVariant | undefined {
    const { lineage, game } = this;
    const path = lineage.find(name.text, from, game);
    if (path === undefined) return this.missing(name, from, isFirst);
    if (lineage.isSameFile(path, game)) return undefined;
    const start = this.open.findIndex((each) => lineage.isSameFile(each, path));
    if (start >= 0) {
      const circle = [...this.open.slice(start), path].join(" → ");
      return this.problems.fileError(
        name.span,
        `these variants build on each other in a circle: ${circle}`,
        "take one of them out of `extends`",
      );
    }
    if (lineage.gameUnder(path) === path) return this.otherGame(name);
    if (this.open.length + this.variants.length >= LIMITS.variants)
      return this.problems.fileError(
        name.span,
        "too many variants are stacked here",
        `the limit is ${LIMITS.variants}`,
      );
    return this.add(path);
  }

  private missing(name: Name, from: string, isFirst: boolean): undefined {
    const { lineage, game } = this;
    const ids = [from, beside(game, "variants/any")]
      .flatMap((path) => ruleFilesBeside(lineage.files, path).map((file) => beside(path, file)))
      .flatMap((path) => (path === from ? [] : (/^(.+)\.ya?ml$/.exec(fileName(path))?.[1] ?? [])));
    const gameId = folderName(game);
    // From inside a game's folder, its id cannot be seen.
    if (gameId === undefined && isFirst && /^[^./\\]+$/.test(name.text) && !nearest(name.text, ids)) return undefined;
    if (lineage.files.bundled?.has(name.text)) return this.otherGame(name);
    const otherwise = "write the id of the game or of a variant, or the path from this file to one";
    const hint = spellingHint(name.text, gameId === undefined ? ids : [gameId, ...ids], otherwise);
    return this.problems.fileError(name.span, `there is no game or variant called \`${name.text}\``, hint);
  }

  private otherGame(name: Name): undefined {
    const message = `this variant is for \`${name.text}\`, and is laid over another game, ${this.game}`;
    return this.problems.fileError(name.span, message, "use it with its own game, or change `extends`");
  }
}

/** The main file of the game that a file is, or is a variant of. A file that leads to no game is taken for one. */
export function gameUnder(files: Files, path: string): string {
  return new Lineage(files).gameUnder(path) ?? path;
}

/** Read as a game, a variant that does not name one would get many messages, none of them about that. */
function reportLoneVariant(files: Files, path: string, problems: Problems): void {
  const text = files.read(path);
  if (!text?.trim() || text.length > LIMITS.fileLength || /\b(?:format|include)\W?\s*:/.test(text)) return;
  const hint =
    "if it is a variant, name its game with `extends:`, or give it with --variant; if it is a game, add `format: 1`";
  const start = { file: sourceFile(path, text), start: 0, end: 0 };
  problems.fileError(start, "this file does not say which game it is for", hint);
}

function reportNoGame(lineage: Lineage, path: string, problems: Problems): void {
  const [first] = lineage.namesIn(path);
  if (!first) return reportLoneVariant(lineage.files, path, problems);
  const lost = lineage.namesIn(path).find((name) => lineage.find(name.text, path) === undefined);
  const otherwise = "start `extends` with the id of a bundled game, or the path from this file to a game";
  const message = lost ? `there is no game called \`${lost.text}\`` : "nothing that this variant extends is a game";
  const hint = spellingHint(lost?.text ?? "", lineage.files.bundled?.keys() ?? [], otherwise);
  problems.fileError((lost ?? first).span, message, hint);
}

/** Variants apply in the order given, each after those it extends, and each once. `sources.game` may be a variant too. */
export function stackOf({ files, game: start, variants = [] }: Sources, problems = new Problems()): Stack {
  const lineage = new Lineage(files);
  const game = lineage.gameUnder(start);
  if (game === undefined) reportNoGame(lineage, start, problems);
  const stacker = new Stacker(lineage, game ?? start, problems);
  for (const path of game === undefined || game === start ? variants : [start, ...variants]) stacker.add(path);
  return { game: game ?? start, variants: stacker.variants };
}
