import { field, wordsOf } from "../data/yaml/data.ts";
import { readYaml } from "../data/yaml/read.ts";
import { beside, type Files, fileName, isYaml, ruleFilesBeside, type Sources } from "../source/files.ts";
import { LIMITS } from "../source/limits.ts";
import { Problems } from "../source/problems.ts";
import { sourceFile } from "../source/spans.ts";
import { gameUnder, stackOf } from "../variants/stacking.ts";

const FOLDERS_ABOVE = ["", "../", "../../", "../../../"];

function includes(files: Files, path: string, included: string): boolean {
  const text = files.read(path) ?? "";
  if (text.length > LIMITS.fileLength || !text.includes(fileName(included))) return false;
  const names = wordsOf(field(readYaml(sourceFile(path, text), new Problems()), "include"));
  return names.some((name) => beside(path, name.text) === included);
}

/** The file from which a chain of `include`s leads to this one, looked for in its own folder and those above. */
function rootOf(files: Files, path: string, seen = [path]): string {
  for (const climb of FOLDERS_ABOVE) {
    const near = beside(path, `${climb}any`);
    const others = ruleFilesBeside(files, near).map((name) => beside(near, name));
    const includer = others.find((other) => isYaml(other) && !seen.includes(other) && includes(files, other, path));
    if (includer !== undefined) return rootOf(files, includer, [...seen, includer]);
  }
  return path;
}

/** The main file of the game or variant that a file is part of. Other programs' YAML is part of none. */
export function mainFileOf(files: Files, path: string): string | undefined {
  const root = rootOf(files, path);
  if (!isYaml(root)) return undefined;
  const text = files.read(root) ?? "";
  const isGame = /^game\.ya?ml$/.test(fileName(root)) || (/^format *:/m.test(text) && /^players *:/m.test(text));
  return isGame || gameUnder(files, root) !== root ? root : undefined;
}

/** If the file is part of a variant that `sources` leave out, the sources of just that variant over its game. */
export function sourcesApart(sources: Sources, path: string): Sources | undefined {
  const main = mainFileOf(sources.files, path);
  const { game, variants } = stackOf(sources);
  if (main === undefined || main === game || variants.some((variant) => variant.path === main)) return undefined;
  return { ...sources, game, variants: [main], set: [] };
}
