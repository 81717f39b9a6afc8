import type { Problems } from "./problems.ts";
import type { SourceFile } from "./spans.ts";

const MOST_FILES = 500;

/**
 * Keeps what was made of each file from one load to the next, because reading is most of a load's time and a key
 * changes only one file. Only a reading that had nothing to report is kept, and later stages must not change it.
 */
export class ParseCache {
  private readonly kept = new Map<string, { text: string; result: unknown }>();

  /** For one path, `read` must always give the same sort of result. */
  recall<Result>({ path, text }: SourceFile, problems: Problems, read: () => Result): Result {
    const known = this.kept.get(path);
    if (known?.text === text) return known.result as Result;
    const before = problems.noteCount;
    const result = read();
    if (this.kept.size >= MOST_FILES) this.kept.clear();
    if (problems.noteCount === before) this.kept.set(path, { text, result });
    return result;
  }
}
