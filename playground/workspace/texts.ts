import type { Texts } from "../../workshop/authoring.ts";

export function isInside(folder: string, path: string): boolean {
  return path.startsWith(`${folder}/`);
}

export function textsWhere(texts: Texts, isWanted: (path: string) => boolean): Texts {
  return Object.fromEntries(Object.entries(texts).filter(([path]) => isWanted(path)));
}

export function movedInto(folder: string, texts: Texts): Texts {
  return Object.fromEntries(Object.entries(texts).map(([path, text]) => [`${folder}/${path}`, text]));
}

/** The paths at which two sets of texts differ. */
export function differences(one: Texts, other: Texts): string[] {
  return [...new Set([...Object.keys(one), ...Object.keys(other)])].filter((path) => one[path] !== other[path]);
}

/** With each change made: a text replaces or adds a file, and no text deletes one. */
export function withChanges(texts: Texts, changes: Iterable<readonly [string, string | null | undefined]>): Texts {
  const all = [...Object.entries(texts), ...changes];
  return Object.fromEntries(
    [...new Map(all)].flatMap(([path, text]) => (typeof text === "string" ? [[path, text]] : [])),
  );
}
