/** A value to write into YAML. A text may be a word, a formula or prose. */
export type Written = string | number | boolean | readonly Written[] | { readonly [key: string]: Written };

function isList(value: Written): value is readonly Written[] {
  return Array.isArray(value);
}

const SAFE_UNQUOTED = /^(?:[\p{L}\p{N}_(]|-\d)(?:[\p{L}\p{N}_ .()+*/<>=-]*[\p{L}\p{N}_)])?$/u;

/** A text as YAML that means the same in a block and inside brackets, with quotes only where they are needed. */
export function scalarText(text: string): string {
  return SAFE_UNQUOTED.test(text) && text !== "null" ? text : JSON.stringify(text);
}

/** On one line, as in `{ add: [hide] }`. */
export function flowText(value: Written): string {
  if (typeof value !== "object") return scalarText(String(value));
  if (isList(value)) return `[${value.map(flowText).join(", ")}]`;
  const entries = Object.entries(value).map(([key, each]) => `${scalarText(key)}: ${flowText(each)}`);
  return entries.length > 0 ? `{ ${entries.join(", ")} }` : "{}";
}
