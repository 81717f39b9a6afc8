import { isPicture, LIMITS, oversizedPointer, pointerOf, UsageError } from "../../../dsl/source.ts";
import { FOLDER_LIMITS, mostBytesIn, pathProblem, type Texts, withPlainLineEnds } from "../../../workshop/authoring.ts";
import { bytesOfEntries, type TreeEntry, textOfEntry, treeAt } from "../../files/git.ts";
import { commitsOf } from "../../files/git-history.ts";

/** By git's id. Most pictures are the same from one commit to the next. */
const pointers = new Map<string, string>();

function pointersAt(folder: string, pictures: TreeEntry[]): [path: string, pointer: string][] {
  const unread = pictures.filter(({ id, size }) => !pointers.has(id) && size <= LIMITS.pictureBytes);
  // Git shows an object once, however often it is named.
  const different = [...new Map(unread.map((entry) => [entry.id, entry])).values()];
  for (const [{ id }, bytes] of bytesOfEntries(folder, different)) pointers.set(id, pointerOf(bytes));
  return pictures.map(({ path, id, size }) => [path, pointers.get(id) ?? oversizedPointer(size)]);
}

/** The rule files and pictures of a folder at one of its own commits, chosen by the same rules as those on disk. */
export function textsAt(folder: string, id: string): Texts {
  if (!commitsOf(folder).some((commit) => commit.id === id))
    throw new UsageError("that is not one of this folder's recent commits");
  const all = treeAt(folder, id).filter(
    ({ mode, path }) => mode.startsWith("100") && !pathProblem(path, { mayBePicture: true }),
  );
  const files = all.filter(({ size, path }) => !isPicture(path) && size <= mostBytesIn(path));
  const room = FOLDER_LIMITS.bytes + FOLDER_LIMITS.workbookBytes;
  if (files.length > FOLDER_LIMITS.files || files.reduce((sum, { size }) => sum + size, 0) > room)
    throw new UsageError("at that commit, this folder held more rule files than can be served");
  const pictures = all.filter(({ path }) => isPicture(path)).slice(0, FOLDER_LIMITS.pictures);
  return Object.fromEntries([
    ...files.map((file) => [file.path, withPlainLineEnds(textOfEntry(folder, file))] as const),
    ...pointersAt(folder, pictures),
  ]);
}
