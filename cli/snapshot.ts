import { join, posix } from "node:path";
import { type Files, isYaml } from "../dsl/files.ts";
import { DISK, kindOfPath } from "./disk.ts";
import { type TreeEntry, textOfEntry, treeAt } from "./git.ts";
import { packageFolder } from "./locate.ts";
import { realPath, wayInto } from "./paths.ts";

const [LINK, SUBMODULE] = ["120000", "160000"];
const MOST_LINKS = 20;

/** A repository's files at one commit, under the paths that they have on disk. What lies outside it is read as it is now. */
export class Snapshot implements Files {
  /** By path from the top of the repository, with accents joined to their letters: git on macOS joins them, and its disks may not. */
  private readonly entries = new Map<string, TreeEntry>();
  private readonly texts = new Map<string, string>();
  private readonly submodules = new Map<string, Snapshot>();
  /** The bundled games, if they are installed inside the repository without being part of it. */
  private readonly installed?: string;

  constructor(
    readonly top: string,
    readonly commit: string,
  ) {
    for (const entry of treeAt(top, commit)) this.entries.set(entry.path.normalize(), entry);
    const own = this.inside(packageFolder());
    if (own && !this.entries.has(`${own}/package.json`)) this.installed = `${own}/`;
  }

  /** Whether the commit has a say about this path. */
  covers(path: string): boolean {
    return this.inside(path) !== undefined;
  }

  readonly read = (path: string): string | undefined => {
    const inner = this.inside(path);
    if (inner === undefined) return DISK.read(path);
    const submodule = this.submoduleOver(inner);
    return submodule ? submodule.read(path) : this.text(inner, MOST_LINKS);
  };

  readonly list = (folder: string): readonly string[] => {
    const inner = this.inside(folder || ".");
    if (inner === undefined) return DISK.list?.(folder) ?? [];
    const prefix = inner && `${inner}/`;
    const within = [...this.entries.keys()].filter((path) => path.startsWith(prefix));
    return [...new Set(within.map((path) => path.slice(prefix.length).replace(/\/.*/s, "")))];
  };

  /** The YAML files of the commit that are no longer on disk. */
  vanished(): string[] {
    return [...this.entries.values()]
      .filter(({ path }) => isYaml(path))
      .map(({ path }) => join(this.top, path))
      .filter((path) => kindOfPath(path) === undefined);
  }

  private inside(path: string): string | undefined {
    const inner = wayInto(this.top, realPath(path))?.normalize();
    return this.installed !== undefined && inner?.startsWith(this.installed) ? undefined : inner;
  }

  private submoduleOver(inner: string): Snapshot | undefined {
    for (let folder = posix.dirname(inner); folder !== "."; folder = posix.dirname(folder)) {
      const entry = this.entries.get(folder);
      if (entry?.mode !== SUBMODULE) continue;
      const submodule = this.submodules.get(folder) ?? new Snapshot(join(this.top, folder), entry.id);
      this.submodules.set(folder, submodule);
      return submodule;
    }
    return undefined;
  }

  private text(inner: string, linksLeft: number): string | undefined {
    const entry = this.entries.get(inner);
    if (!entry || entry.mode === SUBMODULE || linksLeft === 0) return undefined;
    const text = this.texts.get(entry.id) ?? textOfEntry(this.top, entry);
    this.texts.set(entry.id, text);
    return entry.mode === LINK ? this.text(posix.join(posix.dirname(inner), text), linksLeft - 1) : text;
  }
}
