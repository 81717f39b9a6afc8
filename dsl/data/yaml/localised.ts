import type { Described, Localised } from "../../model/game.ts";
import type { Name, Snippet } from "../../source/spans.ts";
import { spaced } from "../../source/wording.ts";
import { type Data, entriesOf, field } from "./data.ts";

export function byLanguage(data: Data | undefined): [string, Snippet][] {
  if (data?.is === "text") return [["en", data.snippet]];
  return entriesOf(data).flatMap(({ key, value }): [string, Snippet][] =>
    value.is === "text" ? [[key.text, value.snippet]] : [],
  );
}

export function localised(data: Data | undefined, fallback?: string): Localised {
  const texts = new Map(byLanguage(data).map(([language, snippet]) => [language, snippet.text.trim()]));
  if (fallback !== undefined && !texts.has("en")) texts.set("en", fallback);
  return texts;
}

export function described(key: Name, data: Data | undefined, fallback = spaced(key.text)): Described {
  return {
    id: key.text,
    span: key.span,
    name: localised(field(data, "name"), fallback),
    about: localised(field(data, "about")),
  };
}
