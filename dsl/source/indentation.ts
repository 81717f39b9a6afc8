/**
 * Finds the line that a designer indented wrongly, in YAML and in rules alike. A reader stumbles later than the slip:
 *
 *     kill:
 *        count: 8      the slip
 *       effect: …      where it shows
 *
 * So each line near the stumble is tried at each likely depth, and the move that leaves the tidiest outline wins.
 */
export interface Indented {
  indent: number;
  opens: "must" | "may" | "never";
  /** Whether it belongs at the left edge, if that is known. */
  atEdge?: boolean;
  /** In YAML, entries with the same key tend to stand at the same depth. */
  key?: string;
}

/** Gives line `index` another indent, and moves the rest of `count` lines along with it. */
export interface IndentFix {
  index: number;
  count: number;
  indent: number;
  /** Another indent that is as near, and fits as well. */
  or?: number;
}

export const NOT_LINED_UP = "this line is not lined up with its neighbours";

export function moveHint(from: number, to: number, or?: number): string {
  if (or) return `indent it by ${Math.min(to, or)} or ${Math.max(to, or)} spaces, like the lines that it belongs with`;
  if (to === 0) return "start it at the left edge";
  return from === 0 ? `indent it by ${to} spaces` : `indent it by ${to} spaces, not ${from}`;
}

/** The indexes of the lines at which a reader would stumble. */
export function stumbles(lines: readonly Indented[]): number[] {
  const edge = lines.reduce((least, line) => Math.min(least, line.indent), Number.POSITIVE_INFINITY);
  const levels = [edge];
  const found: number[] = [];
  for (const [index, { indent, opens, atEdge }] of lines.entries()) {
    const above = lines[index - 1];
    while ((levels.at(-1) ?? edge) > indent) levels.pop();
    if (levels.at(-1) !== indent) {
      if (!above || above.indent > indent || above.opens === "never") found.push(index);
      levels.push(indent);
    }
    if (atEdge !== undefined && atEdge !== (indent === edge)) found.push(index);
    if (opens === "must" && (lines[index + 1]?.indent ?? edge) <= indent) found.push(index);
  }
  return found;
}

function stepsIn(lines: readonly { indent: number }[]): number[] {
  return lines.map((line, index) => line.indent - (lines[index - 1] ?? line).indent).filter((step) => step > 0);
}

function zigzag(lines: readonly Indented[]): number {
  return lines.reduce((sum, line, index) => sum + Math.abs(line.indent - (lines[index - 1] ?? line).indent), 0);
}

export function usualStep(lines: readonly { indent: number }[]): number {
  const counts = new Map([[2, 1.5]]);
  for (const step of stepsIn(lines)) counts.set(step, (counts.get(step) ?? 0) + 1);
  return [...counts].reduce((best, each) => (each[1] > best[1] ? each : best))[0];
}

export function moved<Line extends Indented>(lines: readonly Line[], { index, count, indent }: IndentFix): Line[] {
  const shift = indent - (lines[index]?.indent ?? 0);
  return lines.map((line, at) => (at >= index && at < index + count ? { ...line, indent: line.indent + shift } : line));
}

/** The line, its two neighbours, and the headings that the line above it stands under. */
function suspects(lines: readonly Indented[], at: number): number[] {
  const found = [at];
  let depth = Number.POSITIVE_INFINITY;
  for (let index = at - 1; index >= 0 && found.length < 8; index--) {
    const indent = lines[index]?.indent ?? 0;
    if (indent < depth) found.push(index);
    depth = Math.min(depth, indent);
  }
  return at + 1 < lines.length ? [...found, at + 1] : found;
}

function blockLength(lines: readonly Indented[], index: number): number {
  const indent = lines[index]?.indent ?? 0;
  const end = lines.findIndex((line, at) => at > index && line.indent <= indent);
  return (end < 0 ? lines.length : end) - index;
}

/** How unusual an outline looks after a move, for choosing between moves that mend as much. */
function oddness(before: readonly Indented[], after: readonly Indented[], move: IndentFix, step: number): number {
  const line = before[move.index] as Indented;
  const namesakesAt = (indent: number): number =>
    Number(
      before.some(
        (other) => other !== line && other.key !== undefined && other.key === line.key && other.indent === indent,
      ),
    );
  const sibling = after.slice(0, move.index).findLast((other) => other.indent <= move.indent);
  const isUnlikeSibling = line.key !== undefined && sibling?.indent === move.indent && sibling.opens !== line.opens;
  const joinsNeighbours = [move.index - 1, move.index + 1].every((index) => before[index]?.indent === move.indent);
  return (
    4 * stepsIn(after).filter((each) => each !== step).length +
    2 * (namesakesAt(line.indent) - namesakesAt(move.indent)) +
    (zigzag(after) - zigzag(before)) / step +
    Number(move.count > 1) +
    Number(isUnlikeSibling) -
    Number(joinsNeighbours) +
    Math.abs(move.indent - line.indent) / 10
  );
}

/** The moves near line `at` that leave fewer stumbles, the likeliest first. */
export function likelyMoves(lines: readonly Indented[], at: number): IndentFix[] {
  const step = usualStep(lines);
  const found = stumbles(lines);
  const near = [...new Set([...suspects(lines, at), found.findLast((index) => index < at) ?? at])];
  const depths = new Set([0, ...near.flatMap((index) => [0, step].map((more) => (lines[index]?.indent ?? 0) + more))]);
  const moves = near.flatMap((index) =>
    [...new Set([1, blockLength(lines, index)])].flatMap((count) =>
      [...depths].map((indent) => ({ index, count, indent })),
    ),
  );
  const ranked = moves
    .flatMap((move) => {
      const after = moved(lines, move);
      const left = stumbles(after).length;
      return left < found.length ? [{ move, left, odd: oddness(lines, after, move, step) }] : [];
    })
    .sort((a, b) => a.left - b.left || a.odd - b.odd || a.move.indent - b.move.indent);
  return ranked.map(({ move, left }) => {
    const mirrored = 2 * (lines[move.index]?.indent ?? 0) - move.indent;
    const isRival = (other: IndentFix): boolean => other.index === move.index && other.indent === mirrored;
    return ranked.some((other) => other.left === left && isRival(other.move)) ? { ...move, or: mirrored } : move;
  });
}
