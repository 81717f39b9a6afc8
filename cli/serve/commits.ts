import { decodeText } from "../../dsl/decode.ts";
import { UsageError } from "../../dsl/diagnostic.ts";
import { FOLDER_LIMITS, faultOfPath, type Texts, withPlainLineEnds } from "../../workshop/folder.ts";
import { git } from "../git.ts";
import { commitsOf } from "../history.ts";

/** The rule files of a folder at one of its own commits, chosen by the same rules as those on disk. */
export function textsAt(folder: string, id: string): Texts {
  if (!commitsOf(folder).some((commit) => commit.id === id))
    throw new UsageError("that is not one of this folder's recent commits");
  const tree = git(folder, "ls-tree", "-r", "-l", "-z", id).output?.toString() ?? "";
  const files = [...tree.matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]*)\0/g)]
    .map(([, mode = "", blob = "", size, path = ""]) => ({
      blob,
      isPlain: mode.startsWith("100"),
      size: Number(size),
      path,
    }))
    .filter(({ isPlain, size, path }) => isPlain && size <= FOLDER_LIMITS.fileBytes && !faultOfPath(path));
  if (files.length > FOLDER_LIMITS.files || files.reduce((sum, { size }) => sum + size, 0) > FOLDER_LIMITS.bytes)
    throw new UsageError("at that commit, this folder held more rule files than can be served");
  const textOf = (blob: string): string =>
    withPlainLineEnds(decodeText(git(folder, "cat-file", "blob", blob).output ?? new Uint8Array()));
  return Object.fromEntries(files.map(({ path, blob }) => [path, textOf(blob)]));
}
