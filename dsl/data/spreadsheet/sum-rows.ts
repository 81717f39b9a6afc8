import { bisectRight } from "d3-array";
import { OF_CARDS } from "./count-headings.ts";
import { type Cell, isFilled } from "./delimited.ts";
import { countColumn, labelOf, type SheetGrid } from "./grid.ts";
import { wordsFrom } from "./plain-words.ts";
import type { SheetColumn } from "./sheet-columns.ts";

const SUMS = new Set(
  wordsFrom(`total totals subtotal subtotals tot sum overall altogether
    summe gesamt insgesamt gesamtsumme gesamtzahl gesamtanzahl gesamtergebnis zwischensumme somme totaux totale totali
    somma subtotale totales suma soma totais totaal subtotaal summa totalt ialt yhteensä razem łącznie ogółem celkem
    součet spolu összesen összeg ukupno skupaj kokku kopā toplam jumlah tổng итого итог всего сумма разом всього
    усього общо σύνολο סהכ סך المجموع مجموع الإجمالي 合計 合计 総計 总计 總計 总数 總數 小計 小计 計 합계 총계 소계 รวม कुल`),
);
const WITH_SUMS = new Set(wordsFrom("grand sub sous général generale geral genel complessivo count number cộng הכל"));

function numberIn(row: Cell[], { top }: SheetColumn): number | undefined {
  const text = row[top.column - 1]?.text.trim() ?? "";
  return /^\d+(?:\.0+)?$/.test(text) ? Number(text) : undefined;
}

/** How surely a row sums the others up, where as a card it would double the deck. */
export type SumLikeness = "surely" | "perhaps";

export class SumRows {
  /** For each column, the sum of the rows before each row, and then of all. */
  private readonly running = new Map<SheetColumn, number[]>();

  constructor(private readonly grid: SheetGrid) {}

  /** A word alone may be a card's name, and a sum alone may be chance, so only the two together are sure anywhere. */
  likeness(index: number): SumLikeness | undefined {
    const { rows, key } = this.grid;
    const { label, words } = this.labelAt(index);
    const isLast = index === rows.length - 1;
    if (!this.isCalledSum(index)) return isLast && this.isBareSum(index) ? "perhaps" : undefined;
    const isOnlySum = words.every((word) => SUMS.has(word) || WITH_SUMS.has(word) || OF_CARDS.has(word));
    if (this.holdsSum(index)) return isOnlySum ? "surely" : "perhaps";
    if (key?.heading.is === "id" && /^[\p{Ll}_]+$/u.test(label)) return undefined;
    if (isOnlySum) return isLast ? "surely" : "perhaps";
    return isLast && this.hasGap(index) ? "perhaps" : undefined;
  }

  private labelAt(index: number): { label: string; words: string[] } {
    const label = labelOf(this.grid, this.grid.rows[index] ?? [])?.text.trim() ?? "";
    return { label, words: wordsFrom(label.replace(/["״]/g, "")) };
  }

  isCalledSum(index: number): boolean {
    return this.labelAt(index).words.some((word) => SUMS.has(word));
  }

  /** Whether one of its numbers adds up others of its column. */
  holdsSum(index: number): boolean {
    return this.grid.columns.some((column) => this.addsUp(index, column));
  }

  /** Whether it is the last row, and one of its numbers adds up all the others of its column. */
  holdsTotal(index: number): boolean {
    const { rows, columns } = this.grid;
    const isTotal = (column: SheetColumn): boolean =>
      this.sumsOf(column).at(-1) === 2 * (numberIn(rows[index] ?? [], column) ?? NaN);
    return index === rows.length - 1 && columns.some((column) => this.addsUp(index, column) && isTotal(column));
  }

  private sumsOf(column: SheetColumn): number[] {
    let sum = 0;
    const sums = this.running.get(column) ?? [0, ...this.grid.rows.map((row) => (sum += numberIn(row, column) ?? 0))];
    this.running.set(column, sums);
    return sums;
  }

  /** Its number is the sum of all the other rows, or of the two or more that are just above it. */
  private addsUp(index: number, column: SheetColumn): boolean {
    const count = countColumn(this.grid);
    const own = numberIn(this.grid.rows[index] ?? [], column);
    if (!own || column.heading.is !== "value" || (count && column !== count) || this.grid.rows.length < 3) return false;
    const sums = this.sumsOf(column);
    const wanted = (sums[index] ?? 0) - own;
    const start = bisectRight(sums, wanted, 0, index + 1) - 1;
    return sums.at(-1) === 2 * own || (sums[start] === wanted && start < index - 1);
  }

  /** It leaves a cell empty that every other row fills in, or stands apart from them. */
  private hasGap(index: number): boolean {
    const { rows, columns } = this.grid;
    const isApart = (rows[index]?.[0]?.row ?? 0) > (rows[index - 1]?.[0]?.row ?? Infinity) + 1;
    return (
      isApart || columns.some(({ top }) => rows.every((row, at) => isFilled(row[top.column - 1]) === (at !== index)))
    );
  }

  /** In a language that we have no word of: it has only numbers, and its count is that of all the others together. */
  private isBareSum(index: number): boolean {
    const { rows, columns, key } = this.grid;
    const [row = [], count] = [rows[index], countColumn(this.grid)];
    const filled = columns.filter(
      (column) => column !== key && column.heading.is === "value" && isFilled(row[column.top.column - 1]),
    );
    const isSum = (column: SheetColumn): boolean => this.sumsOf(column).at(-1) === 2 * (numberIn(row, column) ?? NaN);
    if (!count || index < 2 || !filled.includes(count) || !numberIn(row, count) || !filled.every(isSum)) return false;
    return index > 2 || filled.length > 1 || this.hasGap(index);
  }
}
