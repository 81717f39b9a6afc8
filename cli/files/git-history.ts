import { basename, dirname } from "node:path";
import { gameUnder, stackOf } from "../../dsl/data.ts";
import { type Loaded, load, loadKeepingTexts } from "../../dsl/load.ts";
import { counted, type Files, fileName, type RuleTexts, type Sources, UsageError } from "../../dsl/source.ts";
import type { ListedCommit } from "../../workshop/authoring.ts";
import { DISK } from "./disk.ts";
import { commitNamed, git, noRepository, repositoryOf } from "./git.ts";
import { GitSnapshot } from "./git-snapshot.ts";
import { sourcesUnder } from "./locate.ts";
import { displayPath, realPath } from "./paths.ts";

const MOST_COMMITS = 50;

/** The commits that changed anything in a folder, newest first. There are none if it is in no repository. */
export function commitsOf(folder: string): (ListedCommit & { short: string; author: string })[] {
  const format = "--format=%H%x00%h%x00%s%x00%an%x00%aI";
  const log = git(folder, "log", "--no-show-signature", `--max-count=${MOST_COMMITS}`, format, "--", ".").output;
  return (log?.toString().split("\n").filter(Boolean) ?? []).map((line) => {
    const [id = "", short = "", subject = "", author = "", date = ""] = line.split("\0");
    return { id, short, subject, author, date };
  });
}

/** The part of the longer text that is made of lines which the other has too. */
function likeness(one: string, other: string): number {
  const [a = [], b = []] = [one, other].map((text) => [...new Set(text.split("\n").map((line) => line.trim()))]);
  const size = (lines: string[]): number => lines.join("").length;
  const theirs = new Set(b);
  return size(a.filter((line) => theirs.has(line))) / Math.max(1, size(a), size(b));
}

/** How alike a vanished file must be to count as this one, moved. Keeping its name counts for half. */
const MOVED = 0.6;

/** Where a file was at the commit. Git knows of a move only once it is staged, so it is found by likeness here. */
export function formerPath(path: string, now: Files, then: GitSnapshot): string | undefined {
  if (then.read(path) !== undefined) return path;
  const text = now.read(path) ?? "";
  const rated = then.vanished().map((old) => ({
    old,
    rating: likeness(text, then.read(old) ?? "") + (basename(old) === basename(path) ? MOVED / 2 : 0),
  }));
  const [best] = rated.filter(({ rating }) => rating >= MOVED).sort((a, b) => b.rating - a.rating);
  return best && displayPath(best.old);
}

function isInBundledGame({ bundled }: Files, path: string): boolean {
  return [...(bundled?.values() ?? [])].some((main) => path.startsWith(`${dirname(main)}/`));
}

/** The designer's own folder: that of the last file named, not counting what comes with houserules unless all do. */
function ownFolder({ files, game, variants = [] }: Sources): string {
  const own = [game, ...variants].filter((path) => !isInBundledGame(files, path));
  const folders = (own.length > 0 ? own : [game]).flatMap((path) => [dirname(realPath(path)), dirname(path)]).reverse();
  return folders.find((folder) => repositoryOf(folder) !== undefined) ?? folders[0] ?? ".";
}

/** The repository that holds these rules, as it was at a ref. */
export function snapshotOf(sources: Sources, ref: string): GitSnapshot {
  const folder = ownFolder(sources);
  const top = repositoryOf(folder);
  if (top === undefined) throw noRepository(folder);
  return new GitSnapshot(top, commitNamed(top, ref));
}

interface PastRules {
  rules: RuleTexts;
  /** It may have errors. */
  loaded: Loaded;
  commit: string;
  /** What had to be found elsewhere or left out, as sentences. */
  notes: string[];
}

/** A `--set` of something that was not there yet is left out. */
function loadSettable(sources: Sources, ref: string): Omit<PastRules, "commit"> {
  const whole = loadKeepingTexts(sources);
  if (whole.loaded.game || !sources.set?.length || !load({ ...sources, set: [] }).game) return { ...whole, notes: [] };
  const [set, notes]: [string[], string[]] = [[], []];
  for (const setting of sources.set) {
    if (load({ ...sources, set: [...set, setting] }).game) set.push(setting);
    else notes.push(`At ${ref}, --set ${setting} does not apply, so it is left out there.`);
  }
  return { ...loadKeepingTexts({ ...sources, set }), notes };
}

/**
 * Old rules may need a file that was never committed. The disk is asked for one only if they cannot be read without,
 * since a file that is merely new could take the place of what they meant.
 */
function loadPast(
  { game, variants, set }: Required<Omit<Sources, "files">>,
  ref: string,
  then: GitSnapshot,
): Omit<PastRules, "commit"> {
  const loadWith = (read: Files["read"]): Omit<PastRules, "commit"> => {
    const under = sourcesUnder(game, { read, list: then.list });
    return loadSettable({ ...under, variants: [...under.variants, ...variants], set }, ref);
  };
  const committed = loadWith(then.read);
  if (committed.loaded.game) return committed;
  const completed = loadWith((path) => then.read(path) ?? DISK.read(path));
  return completed.loaded.game ? completed : committed;
}

function checkHasHistory(paths: string[], files: Files, then: GitSnapshot): void {
  if (paths.some((path) => then.covers(path))) return;
  const own = paths.findLast((path) => !isInBundledGame(files, path));
  throw new UsageError(
    own === undefined
      ? "these rules come with houserules, and have no history here: name a game or a variant of your own"
      : `git does not keep ${own}, so it has no history to compare with: take it out of .gitignore, and commit it`,
  );
}

/** The files that were read as they are now. Those that come with houserules go without saying, unless a flag named them. */
function unversionedIn({ texts }: RuleTexts, { files, variants = [] }: Sources, then: GitSnapshot): string[] {
  return Object.keys(texts)
    .filter((path) => !then.covers(path) || then.read(path) === undefined)
    .flatMap((path) => (!isInBundledGame(files, path) ? path : variants.includes(path) ? fileName(path) : []));
}

function unversionedNote([first, ...others]: string[], ref: string): string[] {
  if (first === undefined) return [];
  const [subject, they] =
    others.length === 0
      ? [`${first} is`, "it is"]
      : [`${first} and ${counted(others.length, "other file")} are`, "they are"];
  return [`${subject} not in this repository at ${ref}, so ${they} the same on both sides.`];
}

/** The game that the first variant extended at the commit, if it has since been given another. */
function gameLeft({ files, game, variants: [first] = [] }: Sources, then: GitSnapshot): string | undefined {
  const old = first !== undefined && gameUnder(files, first) === game ? formerPath(first, files, then) : undefined;
  const extended = old && sourcesUnder(old, then).game;
  return extended === old || extended === formerPath(game, files, then) ? undefined : extended;
}

/** The same game, variants and settings as they were at a ref. The work tree and the index are only read. */
export function rulesAt(sources: Sources, ref: string, then = snapshotOf(sources, ref)): PastRules {
  const stack = stackOf(sources);
  const notes: string[] = [];
  checkHasHistory([stack.game, ...stack.variants.map(({ path }) => path)], sources.files, then);
  const found = new Map<string, string | undefined>();
  const former = (path: string): string | undefined => {
    if (found.has(path)) return found.get(path);
    const old = formerPath(path, sources.files, then) ?? formerPath(displayPath(realPath(path)), sources.files, then);
    if (old === undefined)
      notes.push(`${path} was not there at ${ref}, so the comparison is with the game without it.`);
    else if (old !== path) notes.push(`At ${ref}, ${path} was ${old}.`);
    found.set(path, old);
    return old;
  };
  const game = gameLeft(sources, then) ?? former(stack.game);
  if (game === undefined)
    throw new UsageError(
      `${stack.game} was not there at ${ref}, so there is nothing to compare it with: name a later commit`,
    );
  // A variant that is new still stands on those that it extends.
  const variants = (sources.variants ?? []).flatMap((path) => {
    const buildsOn = stack.variants.find((each) => each.path === path)?.buildsOn;
    return (
      former(path) ?? stack.variants.flatMap((each) => (buildsOn?.has(each.path) ? (former(each.path) ?? []) : []))
    );
  });
  const past = loadPast({ game, variants, set: sources.set ?? [] }, ref, then);
  const unversioned = unversionedNote(unversionedIn(past.rules, sources, then), ref);
  return { ...past, commit: then.commit, notes: [...notes, ...unversioned, ...past.notes] };
}
