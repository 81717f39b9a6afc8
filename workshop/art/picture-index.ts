import { beside, fileName } from "../../dsl/source.ts";

/** The endings that are taken off a name, so that a sheet's `goblin.psd` finds the `goblin.png` made from it. */
const ENDING = /\.(png|jpe?g|webp|svg|gif|bmp|tiff?|psd|ai|xcf|pdf|avif|heic)$/i;
/** A longer cell is prose, or a picture written out as a `data:` address. */
const LONGEST_NAME = 1000;
const ICON_FOLDERS = ["icons", "icon", "symbols"];

export function isWebAddress(text: string): boolean {
  return /^(?:https?:|ftp:|\/\/|www\.)/i.test(text);
}

export function endingOf(name: string): string | undefined {
  return ENDING.exec(name)?.[1]?.toLowerCase().replace("jpg", "jpeg");
}

/** Capitals make no difference, nor do spaces, hyphens and underscores after a letter. */
function loosely(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/(?<=\p{L})[\s_-]+|[\s_]+(?=\p{L})|['’]/gu, "");
}

interface Parts {
  /** The innermost first. */
  folders: string[];
  stem: string;
  ending?: string;
}

function partsOf(path: string): Parts {
  const [name = "", ...folders] = path
    .split(/[/\\]/)
    .filter((part) => !/^\.{0,2}$/.test(part))
    .reverse();
  return { folders: folders.map(loosely), stem: loosely(name.replace(ENDING, "")), ending: endingOf(name) };
}

type Entry = Parts & { path: string; isIcon: boolean };

/** The entries that score highest. */
function best(entries: Entry[], score: (entry: Entry) => number | boolean): Entry[] {
  const most = entries.reduce((high, entry) => Math.max(high, Number(score(entry))), -Infinity);
  return entries.filter((entry) => Number(score(entry)) === most);
}

/**
 * The pictures in a game's folders, by the loose names that sheets give them. A name is only ever compared with this
 * list, and never opened as a path, so none can lead elsewhere.
 */
export class PictureIndex {
  private readonly byStem = new Map<string, Entry[]>();
  private readonly folders = new Set<string>();
  readonly paths: ReadonlySet<string>;

  /** `listed` has the paths below each of the game's folders. */
  constructor(listed: ReadonlyMap<string, readonly string[]>) {
    const paths = new Set<string>();
    for (const [top, below] of listed)
      for (const path of below.filter((each) => !paths.has(each))) {
        paths.add(path);
        const parts = partsOf(path.slice(top.length));
        const entry = { ...parts, path, isIcon: parts.folders.some((folder) => ICON_FOLDERS.includes(folder)) };
        const namesakes = this.byStem.get(parts.stem) ?? [];
        namesakes.push(entry);
        this.byStem.set(parts.stem, namesakes);
        for (const folder of parts.folders) this.folders.add(folder);
      }
    this.paths = paths;
  }

  /** The file that `text` means, where it stands in the file `from`. There are several if it is unclear which. */
  find(text: string, from: string, wanted: "picture" | "icon" | "namesake"): string[] {
    if (text.length > LONGEST_NAME) return [];
    const exact = beside(from, text);
    if (this.paths.has(exact)) return [exact];
    const address = text.replace(/[?#].*/s, "").replaceAll("%20", " ");
    const { folders, stem, ending } = partsOf(isWebAddress(text) ? address : text);
    // If there is a folder `red`, then `red/1.png` is not `blue/1.png`.
    const isInFolder = (entry: Entry): boolean =>
      !this.folders.has(folders[0] ?? "") || entry.folders.includes(folders[0] ?? "");
    let entries = (this.byStem.get(stem) ?? []).filter(
      (entry) => isInFolder(entry) && !(wanted === "namesake" && entry.isIcon),
    );
    if (entries.length < 2) return entries.map(({ path }) => path);
    for (const score of [
      (entry: Entry) => [...folders, ""].findIndex((folder, at) => folder !== entry.folders[at]),
      (entry: Entry) => entry.isIcon === (wanted === "icon"),
      (entry: Entry) => entry.ending === ending,
      (entry: Entry) => fileName(entry.path).replace(ENDING, "") === fileName(exact).replace(ENDING, ""),
      (entry: Entry) => entry.path.startsWith(beside(from, "")),
      (entry: Entry) => -entry.folders.length,
    ])
      entries = best(entries, score);
    // One picture that is saved in two formats is no puzzle.
    return [...new Map(entries.toReversed().map(({ path }) => [beside(path, ""), path])).values()].sort();
  }

  /** The file for a word in a folder of icons. */
  icon(word: string): string | undefined {
    return this.byStem.get(loosely(word))?.find(({ isIcon }) => isIcon)?.path;
  }
}
