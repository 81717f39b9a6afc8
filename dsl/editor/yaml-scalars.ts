import { isMap, isScalar, isSeq, type Scalar } from "yaml";

import { parseYaml } from "../data/yaml/parse.ts";
import type { Stretch } from "./positions.ts";

/** A key or a value of a YAML file. Its stretch leaves out any quotes, and a block's first line. */
export interface YamlScalar extends Stretch {
  /** The keys that it stands under. Lists add nothing. */
  path: string[];
  style: "plain" | "quoted" | "block";
  /** For a key: all the keys of its map. */
  siblings?: string[];
}

function insideOf({ range, type }: Scalar, text: string): Pick<YamlScalar, "start" | "end" | "style"> {
  const [start, end] = range ?? [0, 0];
  if (type === "PLAIN") return { start, end, style: "plain" };
  if (type === "QUOTE_DOUBLE" || type === "QUOTE_SINGLE")
    return { start: start + 1, end: end > start + 1 && text[end - 1] === text[start] ? end - 1 : end, style: "quoted" };
  const lineEnd = text.indexOf("\n", start);
  return { start: lineEnd < 0 ? end : Math.min(end, lineEnd + 1), end, style: "block" };
}

/** Every scalar in reading order, as far as half-typed YAML lets them be told apart. */
export function scalarsIn(text: string): YamlScalar[] {
  const found: YamlScalar[] = [];
  const keyText = (key: unknown): string => (isScalar(key) ? String(key.value) : "");
  const visit = (node: unknown, path: string[]): void => {
    if (isScalar(node)) found.push({ ...insideOf(node, text), path });
    else if (isSeq(node)) for (const item of node.items) visit(item, path);
    else if (isMap(node)) {
      const siblings = node.items.map(({ key }) => keyText(key));
      for (const { key, value } of node.items) {
        if (isScalar(key)) found.push({ ...insideOf(key, text), path, siblings });
        visit(value, [...path, keyText(key)]);
      }
    }
  };
  const parsed = parseYaml(text);
  if ("document" in parsed) visit(parsed.document.contents, []);
  return found.filter(({ start, end }) => end > start);
}
