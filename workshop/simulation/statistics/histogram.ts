/** Some games, and the earliest of them, by its index in the run. */
export interface Bar {
  count: number;
  example: number;
}

/** How often each whole number came up, in bounded memory. The order in which games are added makes no difference. */
export interface Histogram {
  /** How many neighbouring numbers share a bar. It doubles whenever there would be too many bars. */
  width: number;
  /** By the number divided by the width, rounded down. */
  bars: Map<number, Bar>;
  count: number;
  sum: number;
  squares: number;
}

export const MOST_BARS = 2048;

export function noBar(): Bar {
  return { count: 0, example: Infinity };
}

export function addToBar(bar: Bar, count: number, example: number): void {
  bar.count += count;
  if (example < bar.example) bar.example = example;
}

export function noHistogram(): Histogram {
  return { width: 1, bars: new Map(), count: 0, sum: 0, squares: 0 };
}

function put(histogram: Histogram, value: number, count: number, example: number): void {
  const key = Math.floor(value / histogram.width);
  const bar = histogram.bars.get(key);
  if (bar) addToBar(bar, count, example);
  else histogram.bars.set(key, { count, example });
  while (histogram.bars.size > MOST_BARS) widen(histogram);
}

function widen(histogram: Histogram): void {
  const { bars, width } = histogram;
  Object.assign(histogram, { bars: new Map(), width: width * 2 });
  for (const [key, { count, example }] of bars) put(histogram, key * width, count, example);
}

export function addValue(histogram: Histogram, value: number, index: number): void {
  histogram.count++;
  histogram.sum += value;
  histogram.squares += value * value;
  put(histogram, value, 1, index);
}

export function addHistogram(histogram: Histogram, more: Histogram): void {
  for (const part of ["count", "sum", "squares"] as const) histogram[part] += more[part];
  while (histogram.width < more.width) widen(histogram);
  for (const [key, { count, example }] of more.bars) put(histogram, key * more.width, count, example);
}

/** The numbers from `from` to `to`, both included. */
export interface Bin {
  from: number;
  to: number;
}

/** The share of the games at the high end that may be gathered into the last bin. */
const TAIL = 0.005;

function* roundWidths(least: number): Generator<number> {
  // Bars that have been merged can only be merged further.
  for (let size = least; least > 1; size *= 2) yield size;
  for (let size = 1; ; size *= 10) yield* [size, 2 * size, 5 * size];
}

/** About `most` bins of a round width that hold all the histograms. The last is wider if it holds a long, thin tail. */
export function binsFor(histograms: readonly Histogram[], most: number): Bin[] {
  let [low, usual, high] = [Infinity, -Infinity, -Infinity];
  for (const { bars, width, count } of histograms) {
    let left = count;
    for (const [key, bar] of [...bars].sort(([a], [b]) => a - b)) {
      low = Math.min(low, key * width);
      high = Math.max(high, key * width + width - 1);
      if (left > TAIL * count) usual = Math.max(usual, key * width);
      left -= bar.count;
    }
  }
  if (low > high) return [];
  const top = high - low < most ? high : usual;
  for (const width of roundWidths(Math.max(...histograms.map((each) => each.width)))) {
    const first = Math.floor(low / width);
    const length = Math.floor(top / width) - first + 1;
    if (length > most) continue;
    return Array.from({ length }, (_, place) => {
      const from = (first + place) * width;
      return { from, to: Math.max(from + width - 1, place === length - 1 ? high : from) };
    });
  }
  return [];
}

export function barOf({ bars, width }: Histogram, { from, to }: Bin): Bar {
  const total = noBar();
  for (const [key, { count, example }] of bars)
    if (key * width >= from && key * width <= to) addToBar(total, count, example);
  return total;
}
