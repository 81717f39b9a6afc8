import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { decodeFile, UsageError } from "../../dsl/source.ts";
import { displayPath, realPath, slashed } from "./paths.ts";

const MOST_OUTPUT = 256 * 1024 * 1024;
/** Windows allows a command only so many characters. */
const MOST_IDS = 200;
/** A git hook sets these for its own repository, and they would hide the one that a folder is really in. */
const INHERITED = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"];

interface Answer {
  /** Undefined if git refused. */
  output?: Buffer;
  complaint: string;
}

/** Runs git with no shell. Only commands that read are ever asked for. */
export function git(folder: string, ...words: string[]): Answer {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.includes(name)));
  const { status, stdout, stderr, error } = spawnSync("git", ["-C", folder, ...words], {
    env: { ...env, GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0", LC_ALL: "C" },
    maxBuffer: MOST_OUTPUT,
    windowsHide: true,
  });
  if (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    return { complaint: isMissing ? "git is not installed" : error.message };
  }
  return {
    output: status === 0 ? stdout : undefined,
    complaint: String(stderr)
      .replace(/^fatal: /, "")
      .trim(),
  };
}

function gitLine(folder: string, ...words: string[]): string | undefined {
  return git(folder, ...words)
    .output?.toString()
    .replace(/\r?\n$/, "");
}

export interface TreeEntry {
  /** From the folder that git was asked in. */
  path: string;
  mode: string;
  id: string;
  size: number;
}

/** Every file that a folder held at a commit. */
export function treeAt(folder: string, commit: string): TreeEntry[] {
  const { output, complaint } = git(folder, "ls-tree", "-r", "-l", "-z", commit);
  if (!output) throw new UsageError(`git cannot read ${displayPath(folder)} at ${commit}: ${complaint}`);
  return [...output.toString().matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/g)].map(
    ([, mode = "", id = "", size, path = ""]) => ({ path, mode, id, size: Number(size) }),
  );
}

export function textOfEntry(folder: string, { id, path }: TreeEntry): string {
  const { output, complaint } = git(folder, "cat-file", "blob", id);
  if (!output) throw new UsageError(`git cannot read an earlier ${path}: ${complaint}`);
  return decodeFile(path, output).text;
}

/** Each entry with its bytes. Git is asked for many at a time, and gives them end to end. */
export function* bytesOfEntries(folder: string, entries: readonly TreeEntry[]): Generator<[TreeEntry, Buffer]> {
  for (let start = 0; start < entries.length; ) {
    let room = MOST_OUTPUT / 4;
    const some = entries.slice(start, start + MOST_IDS).filter(({ size }, at) => (room -= size) > 0 || at === 0);
    const { output, complaint } = git(folder, "show", "--no-textconv", ...some.map(({ id }) => id));
    if (!output) throw new UsageError(`git cannot read an earlier ${some[0]?.path}: ${complaint}`);
    let at = 0;
    for (const entry of some) yield [entry, output.subarray(at, (at += entry.size))];
    start += some.length;
  }
}

/** `path` is from the top of the repository. A file that git tracks is never ignored. */
export function isIgnored(repository: string, path: string): boolean {
  return git(repository, "check-ignore", "--quiet", "--", `./${path}`).output !== undefined;
}

/** The files on disk that are not as they were at a commit, by path from the top of the repository. None is ignored by git. */
export function changedSince(repository: string, commit: string): string[] {
  return [
    ["diff", "--name-only", "--no-renames", "-z", commit, "--"],
    ["ls-files", "--others", "--exclude-standard", "-z"],
  ].flatMap((words) => {
    const { output, complaint } = git(repository, ...words);
    if (!output) throw new UsageError(`git cannot tell what has changed since ${commit}: ${complaint}`);
    return output.toString().split("\0").filter(Boolean);
  });
}

/** The commit at which the current branch left the line that leads to `commit`, if that line has since changed these paths. */
export function forkPoint(repository: string, commit: string, paths: readonly string[]): string | undefined {
  const newer = gitLine(repository, "--literal-pathspecs", "rev-list", "-1", `HEAD..${commit}`, "--", ...paths);
  return newer ? gitLine(repository, "merge-base", "HEAD", commit) : undefined;
}

/** The top of the repository that holds a folder. */
export function repositoryOf(folder: string): string | undefined {
  const top = gitLine(folder, "rev-parse", "--show-toplevel");
  return top ? realPath(top) : undefined;
}

export function noRepository(folder: string): UsageError {
  const { complaint } = git(folder, "rev-parse", "--show-toplevel");
  return new UsageError(
    complaint.startsWith("not a git repository")
      ? `${slashed(resolve(folder))} is not in a git repository, so it has no history to compare with`
      : `the history of ${slashed(resolve(folder))} cannot be read: ${complaint}`,
  );
}

/** The id of the commit that a ref names. Nothing but that id is handed to git afterwards. */
export function commitNamed(repository: string, ref: string): string {
  const verified = (name: string): string | undefined =>
    /^-|^$|\0/.test(name)
      ? undefined
      : gitLine(repository, "rev-parse", "--verify", "--quiet", "--end-of-options", name);
  const named = verified(ref);
  const commit = named && /^[\da-f]+$/.test(named) ? verified(`${named}^{commit}`) : undefined;
  if (commit) return commit;
  const hint = verified(`origin/${ref}`)
    ? `did you mean \`origin/${ref}\`?`
    : gitLine(repository, "rev-parse", "--is-shallow-repository") === "true"
      ? "this clone has only part of the history; fetch the rest (in GitHub Actions, with `fetch-depth: 0`)"
      : verified("HEAD")
        ? "name a branch, a tag or a commit, such as `HEAD~1`"
        : "nothing has been committed yet";
  throw new UsageError(`git knows no commit called \`${ref}\`: ${hint}`);
}
