import { lstatSync } from "node:fs";
import { basename, dirname, join, posix, resolve } from "node:path";
import { type Files, isYaml, type PictureFiles } from "../../dsl/source.ts";
import { DISK, kindOfPath } from "./disk.ts";
import { changedSince, isIgnored, type TreeEntry, textOfEntry, treeAt } from "./git.ts";
import { packageFolder } from "./locate.ts";
import { realPath, relativeInside } from "./paths.ts";
import { DISK_PICTURES } from "./pictures.ts";

const [LINK, SUBMODULE] = ["120000", "160000"];
const MOST_LINKS = 20;

/** Where a path led at the commit. `inner` is from the top of the repository, and `path` is whole. */
type Destination =
  | { is: "committed"; inner: string }
  | { is: "in submodule"; submodule: GitSnapshot; path: string }
  /** The commit has no say about it: it lies outside the repository, or git ignores it. */
  | { is: "on disk"; path: string }
  | { is: "missing" };

function isLink(path: string): boolean {
  return kindOfPath(path) !== undefined && lstatSync(path).isSymbolicLink();
}

/**
 * A repository's files at one commit, under the paths that they have on disk. Links lead where they led then.
 * What lies outside the repository, or is ignored by git, is read as it is now.
 */
export class GitSnapshot implements Files {
  /** By path from the top of the repository, with accents joined to their letters: git on macOS joins them, and its disks may not. */
  private readonly entries = new Map<string, TreeEntry>();
  private readonly folders = new Set([""]);
  private readonly texts = new Map<string, string>();
  private readonly destinations = new Map<string, Destination>();
  private readonly submodules = new Map<string, GitSnapshot>();
  /** The bundled games, if they are installed inside the repository without being part of it. */
  private readonly installed?: string;

  constructor(
    readonly top: string,
    readonly commit: string,
  ) {
    for (const entry of treeAt(top, commit)) this.entries.set(entry.path.normalize(), entry);
    for (const path of this.entries.keys())
      for (let folder = posix.dirname(path); folder !== "."; folder = posix.dirname(folder)) this.folders.add(folder);
    const own = relativeInside(top, realPath(packageFolder()))?.normalize();
    if (own && !this.entries.has(`${own}/package.json`)) this.installed = `${own}/`;
  }

  /** Whether the commit has a say about this path. */
  covers(path: string): boolean {
    return this.destinationOf(path).is !== "on disk";
  }

  readonly read = (path: string): string | undefined => {
    const found = this.destinationOf(path);
    if (found.is === "on disk") return DISK.read(found.path);
    if (found.is === "in submodule") return found.submodule.read(found.path);
    const entry = found.is === "committed" ? this.entries.get(found.inner) : undefined;
    return entry && this.text(entry);
  };

  readonly list = (folder: string): readonly string[] => {
    const found = this.destinationOf(folder || ".");
    if (found.is === "on disk") return DISK.list?.(found.path) ?? [];
    if (found.is === "in submodule") return found.submodule.list(found.path);
    if (found.is === "missing") return [];
    const prefix = found.inner && `${found.inner}/`;
    const within = [...this.entries.keys()].filter((path) => path.startsWith(prefix));
    return [...new Set(within.map((path) => path.slice(prefix.length).replace(/\/.*/s, "")))];
  };

  /** Today's pictures, as those of the commit are never drawn. One that has changed since has another identity. */
  picturesToCompare(): PictureFiles {
    const changed = new Set(changedSince(this.top, this.commit).map((path) => join(this.top, path).normalize()));
    const identity = (path: string): string => {
      const today = DISK_PICTURES.identity(path);
      return changed.has(today.normalize()) ? `${this.commit}:${today}` : today;
    };
    return { ...DISK_PICTURES, identity };
  }

  /** The YAML files of the commit that are no longer on disk. */
  vanished(): string[] {
    return [...this.entries.values()]
      .filter(({ path }) => isYaml(path))
      .map(({ path }) => join(this.top, path))
      .filter((path) => kindOfPath(path) === undefined);
  }

  private destinationOf(path: string): Destination {
    const whole = resolve(path);
    const found = this.destinations.get(whole) ?? this.follow(whole, MOST_LINKS);
    this.destinations.set(whole, found);
    return found;
  }

  /** Today's links are followed only until the path is inside the repository. */
  private pathInside(whole: string): string | undefined {
    const above = dirname(whole) === whole ? undefined : this.pathInside(dirname(whole));
    return above === undefined ? relativeInside(this.top, realPath(whole)) : posix.join(above, basename(whole));
  }

  private follow(whole: string, linksLeft: number): Destination {
    if (linksLeft === 0) return { is: "missing" };
    const inner = this.pathInside(whole)?.normalize();
    if (inner === undefined || (this.installed !== undefined && inner.startsWith(this.installed)))
      return { is: "on disk", path: whole };
    const names = inner.split("/");
    for (let depth = 1; depth <= names.length; depth++) {
      const [step, rest] = [names.slice(0, depth).join("/"), names.slice(depth)];
      const entry = this.entries.get(step);
      if (entry?.mode === LINK)
        return this.follow(resolve(this.top, posix.dirname(step), this.text(entry), ...rest), linksLeft - 1);
      if (entry?.mode === SUBMODULE)
        return { is: "in submodule", submodule: this.submodule(entry), path: join(this.top, inner) };
    }
    if (this.entries.has(inner) || this.folders.has(inner)) return { is: "committed", inner };
    return this.uncommitted(whole, inner, linksLeft);
  }

  /** A path that the commit lacks may be another way to a file that it has: through a shortcut, or in other capitals. */
  private uncommitted(whole: string, inner: string, linksLeft: number): Destination {
    if (kindOfPath(whole) === undefined) return { is: "missing" };
    const real = realPath(whole);
    if (relativeInside(this.top, real)?.normalize() === inner)
      return isIgnored(this.top, inner) ? { is: "on disk", path: whole } : { is: "missing" };
    const isNewFile = isLink(whole) && kindOfPath(whole) === "file" && !isIgnored(this.top, inner);
    return isNewFile ? { is: "missing" } : this.follow(real, linksLeft - 1);
  }

  private submodule({ path, id }: TreeEntry): GitSnapshot {
    const submodule = this.submodules.get(path) ?? new GitSnapshot(join(this.top, path), id);
    this.submodules.set(path, submodule);
    return submodule;
  }

  private text(entry: TreeEntry): string {
    const text = this.texts.get(entry.id) ?? textOfEntry(this.top, entry);
    this.texts.set(entry.id, text);
    return text;
  }
}
