import { inflateSync } from "node:zlib";

const MILLIMETRES = 25.4 / 72;

/** The straight strokes and the rectangles that a content stream draws, in millimetres from the bottom left. */
function shapesIn(content: string) {
  const lines: number[][] = [];
  const boxes: { x: number; y: number; width: number; height: number }[] = [];
  const saved: number[][] = [];
  let [matrix, pen, numbers] = [[1, 0, 0, 1, 0, 0], [0, 0], [] as number[]];
  const place = (x, y) => [matrix[0] * x + matrix[2] * y + matrix[4], matrix[1] * x + matrix[3] * y + matrix[5]];
  const point = (x, y) => place(x, y).map((length) => length * MILLIMETRES);
  for (const word of content.split(/\s+/)) {
    if (/^-?[\d.]+$/.test(word)) {
      numbers.push(Number(word));
      continue;
    }
    const [a, b, c, d, e, f] = numbers;
    const [p, q, r, s] = matrix;
    if (word === "q") saved.push(matrix);
    if (word === "Q") matrix = saved.pop()!;
    if (word === "cm") matrix = [a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, ...place(e, f)];
    if (word === "l") lines.push([...pen, ...point(a, b)]);
    if (word === "l" || word === "m") pen = point(a, b);
    if (word === "re") {
      const [[left, top], [right, bottom]] = [point(a, b), point(a + c, b + d)];
      boxes.push({ x: left, y: bottom, width: right - left, height: top - bottom });
    }
    numbers = [];
  }
  return { lines, boxes };
}

/** The pages of a PDF as Chromium writes it. */
export function pagesOf(pdf: Buffer) {
  const text = pdf.toString("latin1");
  return [...text.matchAll(/\/Type \/Page\b[^]*?\/MediaBox \[0 0 (\S+) (\S+)\][^]*?\/Contents (\d+) 0 R/g)].map(
    ([, width, height, contents]) => {
      const start = text.indexOf("stream\n", text.indexOf(`\n${contents} 0 obj`)) + "stream\n".length;
      const content = inflateSync(pdf.subarray(start, text.indexOf("\nendstream", start))).toString("latin1");
      return { width: Number(width) * MILLIMETRES, height: Number(height) * MILLIMETRES, ...shapesIn(content) };
    },
  );
}
