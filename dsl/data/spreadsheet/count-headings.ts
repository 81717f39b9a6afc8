import { wordsFrom } from "./plain-words.ts";

/** What `count` is called in other words and other languages. */
const COPIES = new Set(
  wordsFrom(`count counts cnt copies copy quantity qty qt qnt qnty quant amount amt number num nb dupes duplicates
    duplication frequency freq multiplicity pieces pcs many
    anzahl anz menge stück stk stückzahl kopien exemplare häufigkeit kartenanzahl quantité qté nombre nbre exemplaires
    quantità qtà copie numero cantidad cant copias unidades ejemplares quantidade qtd qtde aantal antal antall
    määrä lukumäärä kpl ilość liczba sztuk szt kopie počet kusů ks darab db darabszám mennyiség cantitate količina
    adet miktar sayı jumlah количество кол во число копий штук шт кількість брой ποσότητα πλήθος כמות عدد العدد الكمية
    تعداد 枚数 数量 個数 數量 张数 張數 份数 수량 매수 개수 장수 จำนวน lượng`),
);
const VAGUE = new Set(wordsFrom("number num numero nombre amount amt"));
const MOST_USUAL_COPIES = 15;
/** Words that say nothing by themselves of what is counted, but that it is cards. */
export const OF_CARDS = new Set(
  wordsFrom(`of in per the all how to print no each card cards deck box game set size
    karten im der cartes de des du carte di del delle nel mazzo cartas en mazo baralho kaarten kort kart karet
    карт карты в колоде số`),
);

/** Whether a heading such as `Qty`, `Number of cards`, `Anzahl` or `# in deck` speaks of a card's copies. */
export function meansCopies(heading: string): boolean {
  const words = wordsFrom(heading.replace(/^#(?=\s*(?:of|in|per|cards)\b)/i, "number "));
  const isCopies = (word: string): boolean => COPIES.has(word) || word === "total";
  return words.some((word) => COPIES.has(word)) && words.every((word) => isCopies(word) || OF_CARDS.has(word));
}

/** The number in a cell such as `3`, `3.0`, `x3` or `3×`. */
export function copiesIn(cell: string): number | undefined {
  const digits = /^[x×]?\s*(\d+)(?:\.0+)?\s*[x×]?$/i.exec(cell)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export function isMostlyCounts(cells: readonly string[]): boolean {
  return 2 * cells.filter((cell) => copiesIn(cell) !== undefined).length > cells.length;
}

/** Whether the filled cells of a column would make another deck, if they were counts. */
export function couldBeCounts(cells: readonly string[]): boolean {
  return isMostlyCounts(cells) && cells.some((cell) => (copiesIn(cell) ?? 1) !== 1);
}

/** Whether numbers look like a collector's, or like ranks: they mostly go up by one, or are all unlike and too high for copies. */
export function isSerial(cells: readonly string[]): boolean {
  const numbers = cells.flatMap((cell) => copiesIn(cell) ?? []);
  const climbs = (some: number[]): boolean =>
    2 * some.filter((number, at) => number === (some[at - 1] ?? NaN) + 1).length >= Math.max(some.length, 2);
  const isUnlike = new Set(numbers).size === numbers.length;
  const isHigh = numbers.some((number) => number > MOST_USUAL_COPIES);
  return (
    climbs(numbers) ||
    cells.some((cell) => /^0\d/.test(cell)) ||
    (isUnlike && (isHigh || numbers.length > 5 || climbs(numbers.toSorted((a, b) => a - b))))
  );
}

/** Whether a heading may as well be over a collector's number or a sum of money. */
export function isVagueCount(heading: string): boolean {
  return wordsFrom(heading).every((word) => VAGUE.has(word) || word === "card");
}

/** The columns that are most surely the count. Under a vague heading, the numbers have to look the part too. */
export function likelyCounts<Top extends { text: string }>(tops: Top[], cellsUnder: (top: Top) => string[]): Top[] {
  const all = tops.filter(
    (top) =>
      meansCopies(top.text) && (couldBeCounts(cellsUnder(top)) || /^(?:copies|quantity|qty)$/i.test(top.text.trim())),
  );
  const plain = all.filter(({ text }) => !isVagueCount(text));
  const isCount = (top: Top): boolean => !/^(?:card[ _])?number$/i.test(top.text.trim()) && !isSerial(cellsUnder(top));
  return plain.length > 0 ? plain : all.filter(isCount);
}

export const COUNT_HINT =
  "if it is the number of copies, call it `count`; if not, write `defaults: { count: 1 }` under the kind of card";
