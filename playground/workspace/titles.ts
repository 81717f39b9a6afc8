import { isMap, isScalar, parse, parseDocument } from "yaml";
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

/** A file's text, with what it calls itself changed. A name in several languages changes only in this one. */
export function withTitle(text: string, title: string, language: string): string {
  const written = /^\p{L}[\p{L}\d '!?.-]*$/u.test(title) && parse(title) === title ? title : JSON.stringify(title);
  const start = text.search(/^name *:/m);
  if (start < 0)
    return text.replace(/^(?:format *:.*\n)?(?=[^\s#-])|$(?![^])/m, (before) => `${before}name: ${written}\n`);
  const [entry = ""] = text.slice(start).split(/\n(?=\S)/, 1);
  const name = parseDocument(entry, { schema: "failsafe" }).get("name", true);
  const shown = isMap(name) ? (name.get(language, true) ?? name.get("en", true) ?? name.items[0]?.value) : name;
  const [from, to] = (isScalar(shown) && shown.value !== "" && shown.range) || [];
  const changed =
    from === undefined
      ? `name: ${written}`
      : entry.slice(0, from) + written + entry.slice(entry.slice(0, to).trimEnd().length);
  return text.slice(0, start) + changed + text.slice(start + entry.length);
}

export function aboutOf(texts: Texts, path: string, language: string): string | undefined {
  return entryOf(texts[path] ?? "", "about", language);
}
