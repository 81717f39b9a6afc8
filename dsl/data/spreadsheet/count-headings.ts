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

/** Whether the filled cells of a column would make another deck, if they were counts. */
export function couldBeCounts(cells: readonly string[]): boolean {
  const numbers = cells.flatMap((cell) => /^[x×]?\s*(\d+)(?:\.0+)?\s*[x×]?$/i.exec(cell)?.[1] ?? []);
  return 2 * numbers.length > cells.length && numbers.some((number) => Number(number) !== 1);
}

export const COUNT_HINT =
  "if it is the number of copies, call it `count`; if not, write `defaults: { count: 1 }` under the kind of card";
