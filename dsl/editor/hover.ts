import type { Sources } from "../source/files.ts";
import { textOf } from "../source/spans.ts";
import { type CursorTarget, targetAt } from "./cursor-target.ts";
import { BOT_FORMS, HEADING_FORMS, RULE_FORMS, SCENARIO_FORMS } from "./forms.ts";
import { type Cursor, rangeOfSpan, type TextRange } from "./positions.ts";
import { schemaAt } from "./schema.ts";
import type { Help } from "./symbols.ts";

export interface Hover extends Help {
  place: TextRange;
}

function helpFor({ symbol, scalar, colour, span }: CursorTarget): Help | undefined {
  const word = textOf(span);
  if (symbol) return { heading: symbol.heading, about: symbol.about, facts: symbol.facts };
  if (colour === "keyword") {
    const headings = /^ *(?:rule|define|scenario|bot) /.test(span.file.text.slice(span.end)) ? HEADING_FORMS : [];
    const form = [...headings, ...RULE_FORMS, ...HEADING_FORMS, ...SCENARIO_FORMS, ...BOT_FORMS].find(
      ({ keyword }) => keyword === word,
    );
    return form && { heading: word, about: form.about, facts: form.example ? [["example", form.example]] : undefined };
  }
  const schema = scalar?.siblings && schemaAt([...scalar.path, word]);
  return schema?.description ? { heading: word, about: schema.description } : undefined;
}

export function hover(sources: Sources, cursor: Cursor): Hover | undefined {
  const cursorTarget = targetAt(sources, cursor);
  const help = cursorTarget && helpFor(cursorTarget);
  return help && { ...help, place: rangeOfSpan(sources.files, cursorTarget.span) };
}
