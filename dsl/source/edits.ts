/** Text to put in place of a stretch, given as offsets; `end` is exclusive. */
export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Edits may not overlap. Those at one place are applied in the order given. */
export function withEdits(text: string, edits: readonly Edit[]): string {
  let [result, done] = ["", 0];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(done, edit.start) + edit.text;
    done = Math.max(done, edit.end);
  }
  return result + text.slice(done);
}
