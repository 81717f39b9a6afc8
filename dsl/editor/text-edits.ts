import type { Edit } from "../source/edits.ts";

const DEEPEST = 12;

/** A whole line that stands exactly once in each text, from about the middle. */
function sharedLine(before: string, after: string): string | undefined {
  const once = (text: string): Set<string> => {
    const [single, seen] = [new Set<string>(), new Set<string>()];
    for (const line of text.split("\n").slice(1, -1)) {
      if (seen.has(line)) single.delete(line);
      else single.add(line);
      seen.add(line);
    }
    return single;
  };
  const others = once(after);
  const shared = [...once(before)].filter((line) => others.has(line));
  return shared.length > 0 ? `\n${shared[shared.length >> 1]}\n` : undefined;
}

function isSecondHalf(text: string, index: number): boolean {
  return /[\uDC00-\uDFFF]/.test(text.charAt(index));
}

/** Small edits, in order, that turn one text into the other, so that a cursor or a mark between them stays put. */
export function editsBetween(before: string, after: string, offset = 0, depth = 0): Edit[] {
  if (before === after) return [];
  const room = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < room && before[head] === after[head]) head++;
  if (head > 0 && isSecondHalf(before, head)) head--;
  while (tail < room - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  if (tail > 0 && isSecondHalf(before, before.length - tail)) tail--;
  const [old, fresh] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  const start = offset + head;
  const line = depth < DEEPEST ? sharedLine(old, fresh) : undefined;
  if (line === undefined) return [{ start, end: start + old.length, text: fresh }];
  const [at, freshAt] = [old.indexOf(line), fresh.indexOf(line)];
  return [
    ...editsBetween(old.slice(0, at), fresh.slice(0, freshAt), start, depth + 1),
    ...editsBetween(old.slice(at), fresh.slice(freshAt), start + at, depth + 1),
  ];
}
