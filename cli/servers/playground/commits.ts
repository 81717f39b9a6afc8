import { UsageError } from "../../../dsl/source.ts";
import { FOLDER_LIMITS, pathProblem, type Texts, withPlainLineEnds } from "../../../workshop/authoring.ts";
import { textOfEntry, treeAt } from "../../files/git.ts";
import { commitsOf } from "../../files/git-history.ts";

/** The rule files of a folder at one of its own commits, chosen by the same rules as those on disk. */
export function textsAt(folder: string, id: string): Texts {
  if (!commitsOf(folder).some((commit) => commit.id === id))
    throw new UsageError("that is not one of this folder's recent commits");
  const files = treeAt(folder, id).filter(
    ({ mode, size, path }) => mode.startsWith("100") && size <= FOLDER_LIMITS.fileBytes && !pathProblem(path),
  );
  if (files.length > FOLDER_LIMITS.files || files.reduce((sum, { size }) => sum + size, 0) > FOLDER_LIMITS.bytes)
    throw new UsageError("at that commit, this folder held more rule files than can be served");
  return Object.fromEntries(files.map((file) => [file.path, withPlainLineEnds(textOfEntry(folder, file))]));
}
