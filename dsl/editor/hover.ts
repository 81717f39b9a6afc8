import type { Sources } from "../source/files.ts";
import { textOf } from "../source/spans.ts";
import { type CursorTarget, targetAt } from "./cursor-target.ts";
import { type Cursor, rangeOfSpan, type TextRange } from "./positions.ts";
import { schemaAt } from "./schema.ts";
import { BOT_STEPS, HEADINGS, SCENARIO_STEPS, STEPS } from "./snippets.ts";
import type { Help } from "./symbols.ts";

export interface Hover extends Help {
  place: TextRange;
}

function helpFor({ symbol, scalar, colour, span }: CursorTarget): Help | undefined {
  const word = textOf(span);
  if (symbol) return { heading: symbol.heading, about: symbol.about, facts: symbol.facts };
  if (colour === "keyword") {
    const headings = /^ *(?:rule|define|scenario|bot) /.test(span.file.text.slice(span.end)) ? HEADINGS : [];
    const form = [...headings, ...STEPS, ...HEADINGS, ...SCENARIO_STEPS, ...BOT_STEPS].find(
      ({ keyword }) => keyword === word,
    );
    return form && { heading: word, about: form.about };
  }
  const schema = scalar?.siblings && schemaAt([...scalar.path, word]);
  return schema?.description ? { heading: word, about: schema.description } : undefined;
}

export function hover(sources: Sources, cursor: Cursor): Hover | undefined {
  const meaning = targetAt(sources, cursor);
  const help = meaning && helpFor(meaning);
  return help && { ...help, place: rangeOfSpan(sources.files, meaning.span) };
}
