import { isIgnoredName } from "../../workshop/authoring.ts";
import { inBatches } from "../workspace/in-batches.ts";
import { isWanted } from "./archive.ts";

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    if (!isWanted(path)) return [];
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [new File([file], path)];
  }
  if (isIgnoredName(entry.name)) return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder is read in batches, of which the last is empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    files.push(...(await inBatches(batch, filesUnder)).flat());
  }
}

/** What was dropped on the page. A folder gives its rule files and pictures, each named by its path. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesUnder(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}
