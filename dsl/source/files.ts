import type { ParseCache } from "./parse-cache.ts";
import { type PictureFiles, picturesFrom } from "./pictures.ts";
import { isWorkbook } from "./workbook-text.ts";

/** How the language is handed a game: by whoever has the disk, a git commit or an editor's buffers. */
export interface Files {
  /** The text at a path written with `/`, or undefined if there is none. */
  read(path: string): string | undefined;
  /** The encoding that `read` took a file to be in, if it is not Unicode. Left out by those who hold only texts. */
  assumedEncoding?(path: string): string | undefined;
  /** The names in a folder, where `""` is the working folder. It only makes hints better, and may be left out. */
  list?(folder: string): readonly string[];
  /** Left out by those who have none to give. */
  pictures?: PictureFiles;
  /** The main file of each bundled game, by id. It is needed only to open a variant that `extends` one as if it were a game. */
  bundled?: ReadonlyMap<string, string>;
  /** For those who load much the same files again and again, as an editor does. */
  memory?: ParseCache;
}

/** What to load: the game's main file, then its variants in order, then single values, as `PATH=VALUE`. */
export interface Sources {
  files: Files;
  game: string;
  variants?: readonly string[];
  set?: readonly string[];
}

export function filesFrom(texts: Readonly<Record<string, string>>): Files {
  return {
    read: (path) => (Object.hasOwn(texts, path) ? texts[path] : undefined),
    pictures: picturesFrom(texts),
    list: (folder) => Object.keys(texts).flatMap((path) => (folderOf(path) === folder ? [fileName(path)] : [])),
  };
}

function folderOf(path: string): string {
  return path.split("/").slice(0, -1).join("/");
}

export function fileName(path: string): string {
  return path.split("/").at(-1) ?? path;
}

/** The results of games that people played. It lies among the rules, and is no part of them. */
export function isPlaytestLog(path: string): boolean {
  return /(?:^|[./\\])playtests\.csv$/i.test(path);
}

export function isTableFile(path: string): boolean {
  return isWorkbook(path) || (/\.[ct]sv$/i.test(path) && !isPlaytestLog(path));
}

export function isYaml(path: string): boolean {
  return /\.ya?ml$/i.test(path);
}

export function isRules(path: string): boolean {
  return /\.rules$/i.test(path);
}

export function isRuleFile(path: string): boolean {
  return isYaml(path) || isRules(path) || isTableFile(path);
}

/** The names of the rule files in the same folder as `path`. */
export function ruleFilesBeside(files: Files, path: string): string[] {
  return (files.list?.(folderOf(path)) ?? []).filter(isRuleFile);
}

/** The path of `relative`, as seen from the file at `path`. */
export function beside(path: string, relative: string): string {
  const parts = path.split("/").slice(0, -1);
  for (const part of relative.split(/[/\\]/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/** Sources as plain data, which can be sent to another thread, saved or compared. */
export interface RuleTexts {
  /** By path. */
  texts: Record<string, string>;
  game: string;
  variants: string[];
  set: string[];
}

export function sourcesFrom({ texts, ...names }: RuleTexts): Sources {
  return { ...names, files: filesFrom(texts) };
}
