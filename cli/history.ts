import { basename, dirname } from "node:path";
import { UsageError } from "../dsl/diagnostic.ts";
import { type Files, fileName, type RuleTexts, type Sources } from "../dsl/files.ts";
import { type Loaded, load, loadKeepingTexts } from "../dsl/load.ts";
import { stackOf } from "../dsl/stacking.ts";
import { commitNamed, git, noRepository, repositoryOf } from "./git.ts";
import { sourcesUnder } from "./locate.ts";
import { realPath, shown } from "./paths.ts";
import { Snapshot } from "./snapshot.ts";

interface Commit {
  id: string;
  short: string;
  subject: string;
  author: string;
  /** ISO 8601. */
  date: string;
}

const MOST_COMMITS = 50;

/** The commits that changed anything in a folder, newest first. There are none if it is in no repository. */
export function commitsOf(folder: string): Commit[] {
  const format = "--format=%H%x00%h%x00%s%x00%an%x00%aI";
  const log = git(folder, "log", "--no-show-signature", `--max-count=${MOST_COMMITS}`, format, "--", ".").output;
  return (log?.toString().split("\n").filter(Boolean) ?? []).map((line) => {
    const [id = "", short = "", subject = "", author = "", date = ""] = line.split("\0");
    return { id, short, subject, author, date };
  });
}

function snapshotOf(folder: string, ref: string): Snapshot {
  const top = repositoryOf(folder);
  if (top === undefined) throw noRepository(folder);
  return new Snapshot(top, commitNamed(top, ref));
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
function formerPath(path: string, now: Files, then: Snapshot): string | undefined {
  if (then.read(path) !== undefined) return path;
  const text = now.read(path) ?? "";
  const rated = then.vanished().map((old) => ({
    old,
    rating: likeness(text, then.read(old) ?? "") + (basename(old) === basename(path) ? MOVED / 2 : 0),
  }));
  const [best] = rated.filter(({ rating }) => rating >= MOVED).sort((a, b) => b.rating - a.rating);
  return best && shown(best.old);
}

/** The designer's own folder: that of the last file named, not counting what comes with houserules unless all do. */
function ownFolder({ files, game, variants = [] }: Sources): string {
  const bundled = [...(files.bundled?.values() ?? [])].map((main) => `${dirname(main)}/`);
  const own = [game, ...variants].filter((path) => !bundled.some((folder) => path.startsWith(folder)));
  const folders = (own.length > 0 ? own : [game]).map((path) => dirname(realPath(path))).reverse();
  return folders.find((folder) => repositoryOf(folder) !== undefined) ?? folders[0] ?? ".";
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
function loadSettable(sources: Sources, ref: string, notes: string[]): ReturnType<typeof loadKeepingTexts> {
  const whole = loadKeepingTexts(sources);
  if (whole.loaded.game || !sources.set?.length || !load({ ...sources, set: [] }).game) return whole;
  const set: string[] = [];
  for (const setting of sources.set) {
    if (load({ ...sources, set: [...set, setting] }).game) set.push(setting);
    else notes.push(`At ${ref}, --set ${setting} does not apply, so it is left out there.`);
  }
  return loadKeepingTexts({ ...sources, set });
}

/** The same game, variants and settings as they were at a ref. The work tree and the index are only read. */
export function rulesAt(sources: Sources, ref: string): PastRules {
  const then = snapshotOf(ownFolder(sources), ref);
  const stack = stackOf(sources);
  const notes: string[] = [];
  if (![stack.game, ...stack.variants.map(({ path }) => path)].some((path) => then.covers(path)))
    throw new UsageError(
      "these rules come with houserules, and have no history here: name a game or a variant of your own",
    );
  const found = new Map<string, string | undefined>();
  const former = (path: string): string | undefined => {
    if (found.has(path)) return found.get(path);
    const old = formerPath(path, sources.files, then);
    if (old === undefined)
      notes.push(`${path} was not there at ${ref}, so the comparison is with the game without it.`);
    else if (old !== path) notes.push(`At ${ref}, ${path} was ${old}.`);
    else if (!then.covers(path) && path !== stack.game)
      notes.push(`${fileName(path)} is not in this repository, so it is the same on both sides.`);
    found.set(path, old);
    return old;
  };
  const game = former(stack.game);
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
  const under = sourcesUnder(game, { read: then.read, list: then.list });
  const past = { ...under, variants: [...under.variants, ...variants], set: sources.set };
  return { ...loadSettable(past, ref, notes), commit: then.commit, notes };
}
