import { batch } from "@preact/signals";
import { beside, fileName, isYaml } from "../../dsl/source.ts";
import { pathProblem } from "../../workshop/authoring.ts";
import { edited, houseRule, isReadOnly, openFile, original, setRules } from "./state.ts";
import { withChanges } from "./texts.ts";

/** The folder that paths are shown from, and that new files go in. */
export function homeFolder(): string {
  return original.value.ownFolder ?? beside(original.value.game, ".");
}

export function shownPath(path: string): string {
  const prefix = `${homeFolder()}/`;
  return path.startsWith(prefix) ? path.slice(prefix.length) : path;
}

/** Whether a file may be renamed or deleted. */
export function isOwn(path: string): boolean {
  const { home, game, texts } = original.value;
  return path !== game && !isReadOnly(path) && (home !== "bundled" || !Object.hasOwn(texts, path));
}

/** Why no file can be made at a path. Some disks do not tell capitals from small letters. */
export function faultOfNewPath(path: string): string | undefined {
  const twin = Object.keys(edited.peek().texts).find((each) => each.toLowerCase() === path.toLowerCase());
  return twin ? `there is already a file called ${shownPath(twin)}` : pathProblem(path);
}

/** Renames a file within its folder, and wherever a YAML file names it by its path. */
export function renameFile(from: string, to: string): void {
  const { texts, variants } = edited.peek();
  const renamed = (path: string): string => (path === from ? to : path);
  const withNewName = (path: string, text: string): string =>
    isYaml(path) && !isReadOnly(path)
      ? text.replace(/[^\s,[\]{}"']+/g, (word) =>
          beside(path, word) === from ? word.replace(/[^/]*$/, () => fileName(to)) : word,
        )
      : text;
  batch(() => {
    if (houseRule.peek() === from) houseRule.value = to;
    openFile.value = renamed(openFile.peek());
    setRules(
      Object.fromEntries(Object.entries(texts).map(([path, text]) => [renamed(path), withNewName(path, text)])),
      variants.map(renamed),
    );
  });
}

/** Sets a file's text, or with none deletes the file. */
export function putFile(path: string, text: string | undefined): void {
  setRules(withChanges(edited.peek().texts, [[path, text]]));
}
