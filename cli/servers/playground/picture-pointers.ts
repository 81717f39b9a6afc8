import fs from "node:fs";
import { LIMITS, oversizedPointer, pointerOf } from "../../../dsl/source.ts";

/** Changes whenever a file does. */
export function markOf({ ino, size, mtimeMs, ctimeMs }: fs.Stats): string {
  return [ino, size, mtimeMs, ctimeMs].join();
}

/** The pointers of the pictures on a disk. A picture is read again only when it has changed. */
export class PicturePointers {
  private readonly known = new Map<string, { mark: string; pointer: string }>();

  of(file: string, stats: fs.Stats): string {
    if (stats.size > LIMITS.pictureBytes) return oversizedPointer(stats.size);
    const [known, mark] = [this.known.get(file), markOf(stats)];
    if (known?.mark === mark) return known.pointer;
    const pointer = pointerOf(fs.readFileSync(file));
    this.known.set(file, { mark, pointer });
    return pointer;
  }
}
