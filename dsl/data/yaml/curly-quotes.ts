import type { TextPatch } from "./text-patch.ts";

/** A whole value in curly quotes, holding a mark that YAML would otherwise cut it at. */
const CURLED = /(?<=(?:: |[[,] ?))(?:“[^“”"\\]*”|‘[^‘’"\\]*’)(?= *(?:[,\]}]|#|$))/g;
const CUTS = /[,:#[\]{}]/;
const OPENS_VALUE = /^ *(?:- )?[\p{L}\p{N}_.]+: (?:$|[[{][^"']*$)/u;
const LONGEST_LINE = 2_000;

/** A word processor curls the quotes that were typed round a value, and YAML then does not see them. */
export function withStraightQuotes(draft: TextPatch): TextPatch {
  if (!/[“‘]/.test(draft.text)) return draft;
  const straighten = (line: string): string =>
    line.replace(CURLED, (value: string, at: number) =>
      CUTS.test(value) && OPENS_VALUE.test(line.slice(0, at)) ? `"${value.slice(1, -1)}"` : value,
    );
  const text = draft.text.replace(/.+/g, (line) => (line.length > LONGEST_LINE ? line : straighten(line)));
  return draft.respelt(text);
}
