import { parse } from "yaml";
import { inLanguage } from "../../dsl/model.ts";
import { capitalised, fileName } from "../../dsl/source.ts";
import type { Texts } from "../../workshop/authoring.ts";
import { gameName } from "./games.ts";

const LONGEST_ENTRY = 4_000;

/** Only the one entry is parsed, so that a file with mistakes elsewhere keeps its name. */
function entryOf(text: string, key: string, language: string): string | undefined {
  const start = text.search(new RegExp(`^${key}:`, "m"));
  if (start < 0) return undefined;
  const [entry = ""] = text.slice(start, start + LONGEST_ENTRY).split(/\n(?=\S)/, 1);
  try {
    const value = (parse(entry, { mapAsMap: true, schema: "failsafe", logLevel: "error" }) as Map<string, unknown>).get(
      key,
    );
    const words: unknown = value instanceof Map ? inLanguage<unknown>(value, language) : value;
    return typeof words === "string" && words.trim() !== "" ? words.trim() : undefined;
  } catch {
    return undefined;
  }
}

/** What a game or a variant calls itself. */
export function titleOf(texts: Texts, path: string, language: string): string {
  return (
    entryOf(texts[path] ?? "", "name", language) ??
    capitalised((gameName(path) || fileName(path)).replace(/[-_]/g, " "))
  );
}

export function aboutOf(texts: Texts, path: string, language: string): string | undefined {
  return entryOf(texts[path] ?? "", "about", language);
}
