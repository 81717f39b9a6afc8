import {
  type Cell,
  cellAt,
  countColumn,
  isFilled,
  isNumeric,
  labelOf,
  NamelessRows,
  type SheetGrid,
  SumRows,
} from "../../../dsl/data.ts";

const FIGURES =
  /^(?:averages?|avg|mean|median|min|max|count|target|remaining|difference|durchschnitt|moyenne|media|promedio)\b[ :]*$/i;
const LIKE_A_SUBHEADING = /^[-=*_~[<]{1,}|[:=*_-]$|^[^\p{Ll}]*\p{Lu}{3}[^\p{Ll}]*$/u;
const LONGEST_NAME = 60;

/** The rows that sum the cards up, head a group of them or remark on them, each by the cell that it goes by. */
export function notCardsIn(grid: SheetGrid): string[] {
  const { rows, key } = grid;
  const sums = new SumRows(grid);
  const nameless = new NamelessRows(grid, sums);
  const widthOf = (row: Cell[] = []): number => row.filter(isFilled).length;
  const full = rows.filter((row) => widthOf(row) > 1);
  const count = countColumn(grid);
  const areAllCounted = count !== undefined && full.filter((row) => cellAt(row, count)).length > 0.9 * full.length;
  const areShouted =
    full.filter((row) => LIKE_A_SUBHEADING.test(labelOf(grid, row)?.text.trim() ?? "")).length > full.length / 2;
  const isApart = (index: number): boolean =>
    (rows[index]?.[0]?.row ?? 0) > (rows[index - 1]?.[0]?.row ?? Infinity) + 1;

  const isSum = (index: number): boolean =>
    sums.likeness(index) === "surely" || (sums.isCalledSum(index) && sums.holdsSum(index));
  const lastSum = rows.findLastIndex((_, index) => isSum(index));
  const isFigure = (row: Cell[], label: Cell, index: number): boolean =>
    row.every((cell) => cell === label || !isFilled(cell) || isNumeric(cell.text)) &&
    ((FIGURES.test(label.text.trim()) && (isApart(index) || (lastSum >= 0 && index > lastSum))) ||
      (lastSum >= 0 && index > lastSum && widthOf(row) === 1));
  const isRemark = (row: Cell[], label: string, index: number): boolean => {
    if (widthOf(row) > 1 || full.length <= rows.length / 2) return false;
    const headsRows = widthOf(rows[index + 1]) > 1 && (isApart(index) || (index === 0 && widthOf(rows[1]) > 2));
    const isFootnote = isApart(index) && index === rows.length - 1;
    return (
      areAllCounted ||
      headsRows ||
      isFootnote ||
      label.length > LONGEST_NAME ||
      (!areShouted && LIKE_A_SUBHEADING.test(label))
    );
  };

  const [cards, others] = [new Set<string>(), new Map<string, string>()];
  for (const [index, row] of rows.entries()) {
    const label = labelOf(grid, row);
    if (!label) continue;
    const text = label.text.trim().replace(/\s+/g, " ");
    const sort = cellAt(row, key) ? undefined : nameless.sort(index);
    const isOther =
      text.startsWith("//") ||
      isSum(index) ||
      isFigure(row, label, index) ||
      (sort ? sort === "scrap" : isRemark(row, text, index));
    if (isOther && sort !== "filler") others.set(text.toLowerCase(), text);
    else if (sort !== "filler") cards.add(text.toLowerCase());
  }
  // A row that is called as a card is would take the card with it.
  return [...others].flatMap(([plain, text]) => (cards.has(plain) ? [] : text));
}

/** The cards that have a name and nothing else, in a sheet that has room for more. */
export function nameOnlyIn({ rows, key, columns }: SheetGrid): string[] {
  const lone = columns.length > 1 ? rows.filter((row) => row.filter(isFilled).length === 1) : [];
  return [...new Set(lone.flatMap((row) => cellAt(row, key)?.text.trim().replace(/\s+/g, " ") ?? []))];
}
