import { type Edit, withEdits } from "../edits.ts";
import type { SourceFile, Span } from "../source.ts";

/** A file's text with its mistakes mended so far, and the way back from there to what the designer wrote. */
export class Draft {
  private constructor(
    readonly file: SourceFile,
    readonly text: string,
    readonly origin: (offset: number) => number,
  ) {}

  static of(file: SourceFile, from = 0): Draft {
    return new Draft(file, file.text.slice(from), (offset) => from + offset);
  }

  /** The edits are in reading order, and leave the line breaks as they are. */
  edited(edits: readonly Edit[]): Draft {
    const before = (offset: number): number => {
      let at = offset;
      for (const { start, end, text } of edits) {
        if (at <= start) break;
        at = Math.max(start, at - text.length + end - start);
      }
      return at;
    };
    return new Draft(this.file, withEdits(this.text, edits), (offset) => this.origin(before(offset)));
  }

  /** With some characters swapped for others, one for one. */
  respelt(text: string): Draft {
    return new Draft(this.file, text, this.origin);
  }

  span(start: number, end: number): Span {
    return { file: this.file, start: this.origin(start), end: this.origin(end) };
  }
}
