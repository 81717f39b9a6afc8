import type { Scalar } from "yaml";
import type { Snippet } from "../../source/spans.ts";
import type { TextPatch } from "./text-patch.ts";

const ESCAPE_LENGTHS: Record<string, number> = { x: 4, u: 6, U: 10 };

/**
 * The `yaml` package says where a scalar is, but not where its characters are. Quotes, escapes, folding and
 * indentation only ever drop or rewrite white space and escapes, so the two texts can be walked side by side:
 *
 *     file    'it''s       value   it's here
 *                here'
 */
function align(raw: string, first: number, value: string, style: Scalar.Type | undefined): number[] {
  const offsets: number[] = [];
  const escapeLength = (at: number): number =>
    style === "QUOTE_DOUBLE" && raw[at] === "\\" ? (ESCAPE_LENGTHS[raw[at + 1] ?? ""] ?? 2) : 0;
  const isSpace = (at: number): boolean =>
    escapeLength(at) > 0 ? /[\sntr_]/.test(raw[at + 1] ?? "") : /\s/.test(raw[at] ?? "");
  let at = first;
  for (let index = 0; index < value.length; index++) {
    if (/\s/.test(value[index] ?? "")) {
      offsets.push(at);
      continue;
    }
    while (at < raw.length && isSpace(at)) at += escapeLength(at) || 1;
    offsets.push(at);
    const escaped = escapeLength(at);
    if (escaped === ESCAPE_LENGTHS.U && (value.codePointAt(index) ?? 0) > 0xffff) offsets[++index] = at;
    at += escaped || (style === "QUOTE_SINGLE" && raw[at] === "'" ? 2 : 1);
  }
  offsets.push(at);
  return offsets;
}

export function scalarSnippet(scalar: Scalar, { text: source, file, origin }: TextPatch): Snippet {
  const text = String(scalar.value);
  const [start, end] = scalar.range ?? [0, 0];
  const raw = source.slice(start, end);
  if (raw === text) return { text, file, offsetAt: (index) => origin(start + index) };
  const isBlock = scalar.type === "BLOCK_FOLDED" || scalar.type === "BLOCK_LITERAL";
  const first = isBlock ? raw.indexOf("\n") + 1 : scalar.type === "PLAIN" ? 0 : 1;
  let offsets: number[] | undefined;
  return {
    text,
    file,
    offsetAt: (index) => {
      offsets ??= align(raw, first, text, scalar.type);
      return origin(start + Math.min(offsets[index] ?? raw.length, raw.length));
    },
  };
}
