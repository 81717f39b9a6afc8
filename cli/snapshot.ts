import { isAbsolute, join, posix, relative, sep } from "node:path";
import { decodeText } from "../dsl/decode.ts";
import { UsageError } from "../dsl/diagnostic.ts";
import type { Files } from "../dsl/files.ts";
import { DISK, kindOfPath } from "./disk.ts";
import { git, realPath } from "./git.ts";
import { packageFolder } from "./locate.ts";

const [LINK, SUBMODULE] = ["120000", "160000"];
const MOST_LINKS = 20;

/** A repository's files at one commit, under the paths that they have on disk. What lies outside it is read as it is now. */
export class Snapshot implements Files {
  /** By path from the top of the repository. */
  private readonly entries = new Map<string, { mode: string; id: string }>();
  private readonly texts = new Map<string, string>();
  private readonly submodules = new Map<string, Snapshot>();
  /** The bundled games, if they are installed inside the repository without being part of it. */
  private readonly installed?: string;

  constructor(
    readonly top: string,
    readonly commit: string,
  ) {
    const { output, complaint } = git(top, "ls-tree", "-r", "-z", "--full-tree", commit);
    if (!output) throw new UsageError(`git cannot read ${top} at ${commit}: ${complaint}`);
    for (const [, mode = "", id = "", path = ""] of output.toString().matchAll(/(\d+) \w+ (\w+)\t([^\0]*)\0/g))
      this.entries.set(path, { mode, id });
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
    return [...this.entries.keys()]
      .filter((path) => /\.ya?ml$/i.test(path))
      .map((path) => join(this.top, path))
      .filter((path) => kindOfPath(path) === undefined);
  }

  private inside(path: string): string | undefined {
    const inner = relative(this.top, realPath(path)).replaceAll(sep, "/");
    const isOutside = /^\.\.(?:\/|$)/.test(inner) || isAbsolute(inner);
    return isOutside || (this.installed !== undefined && inner.startsWith(this.installed)) ? undefined : inner;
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
    let text = this.texts.get(entry.id);
    if (text === undefined) {
      const { output, complaint } = git(this.top, "cat-file", "blob", entry.id);
      if (!output) throw new UsageError(`git cannot read ${inner} at ${this.commit}: ${complaint}`);
      text = decodeText(output);
      this.texts.set(entry.id, text);
    }
    return entry.mode === LINK ? this.text(posix.join(posix.dirname(inner), text), linksLeft - 1) : text;
  }
}
