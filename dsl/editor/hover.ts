import type { Sources } from "../source/files.ts";
import { textOf } from "../source/spans.ts";
import { type Meaning, meaningAt } from "./meaning.ts";
import { type Cursor, placeOfSpan, type TextRange } from "./places.ts";
import { schemaAt } from "./schema.ts";
import { BOT_STEPS, HEADINGS, SCENARIO_STEPS, STEPS } from "./sentences.ts";
import type { Help } from "./things.ts";

export interface Hover extends Help {
  place: TextRange;
}

function helpFor({ thing, scalar, colour, span }: Meaning): Help | undefined {
  const word = textOf(span);
  if (thing) return { heading: thing.heading, about: thing.about, facts: thing.facts };
  if (colour === "keyword") {
    const headings = /^ *(?:rule|define|scenario|bot) /.test(span.file.text.slice(span.end)) ? HEADINGS : [];
    const form = [...headings, ...STEPS, ...HEADINGS, ...SCENARIO_STEPS, ...BOT_STEPS].find(
      ({ keyword }) => keyword === word,
    );
    return form && { heading: word, about: form.about };
  }
  const schema = scalar?.fellows && schemaAt([...scalar.path, word]);
  return schema?.description ? { heading: word, about: schema.description } : undefined;
}

export function hover(sources: Sources, cursor: Cursor): Hover | undefined {
  const meaning = meaningAt(sources, cursor);
  const help = meaning && helpFor(meaning);
  return help && { ...help, place: placeOfSpan(sources.files, meaning.span) };
}
