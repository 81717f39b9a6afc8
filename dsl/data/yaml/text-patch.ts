import { type Edit, withEdits } from "../../source/edits.ts";
import type { SourceFile, Span } from "../../source/spans.ts";

/** A file's text with its mistakes mended so far, and the way back from there to what the designer wrote. */
export class TextPatch {
  private constructor(
    readonly file: SourceFile,
    readonly text: string,
    readonly origin: (offset: number) => number,
  ) {}

  static of(file: SourceFile, from = 0): TextPatch {
    return new TextPatch(file, file.text.slice(from), (offset) => from + offset);
  }

  /** The edits are in reading order, and leave the line breaks as they are. */
  edited(edits: readonly Edit[]): TextPatch {
    const before = (offset: number): number => {
      let at = offset;
      for (const { start, end, text } of edits) {
        if (at <= start) break;
        at = Math.max(start, at - text.length + end - start);
      }
      return at;
    };
    return new TextPatch(this.file, withEdits(this.text, edits), (offset) => this.origin(before(offset)));
  }

  /** With some characters swapped for others, one for one. */
  respelt(text: string): TextPatch {
    return new TextPatch(this.file, text, this.origin);
  }

  span(start: number, end: number): Span {
    return { file: this.file, start: this.origin(start), end: this.origin(end) };
  }
}
