import { counted, type Diagnostic, diagnostic, inWords, quotedList, textOf } from "../../../dsl/source.ts";
import type { KitItem } from "../kit/items.ts";
import type { TypesetCard } from "../pages/card.ts";
import type { Edition } from "../text/edition.ts";
import { untranslated } from "./untranslated.ts";

export function overfullFaces(cards: readonly TypesetCard[]): Diagnostic[] {
  const hint = "shorten it, or choose a larger size; the rulebook has it whole";
  return cards
    .filter(({ isWhole }) => !isWhole)
    .map(({ name, span }) => diagnostic("warning", span, `the text of \`${name}\` does not fit on its card`, hint));
}

/** A face is printed once, for the most players, so one that differs for fewer would mislead. */
export function varyingFaces(edition: Edition, kit: readonly KitItem[]): Diagnostic[] {
  const { game, byPlayerCount, constants } = edition;
  const printed = new Set(kit.map(({ key }) => key));
  return game.columns.flatMap((column) => {
    const member = column.kind.members.find(
      ({ id, value }) =>
        column.id !== "count" &&
        printed.has(`cards.${column.kind.id}.${id}`) &&
        byPlayerCount.some((each) => String(each.cell(column, value)) !== String(constants.cell(column, value))),
    );
    const span = member && column.cells[member.value - 1]?.span;
    if (!span) return [];
    const message = `\`${textOf(span)}\` depends on the number of players, and is printed as for ${constants.players}`;
    return diagnostic("warning", span, message, "print for one number of players");
  });
}

const MOST_NAMED = 8;

/** Formulas on a page are for a designer to read, and not for players. One that an edit has laid bare has its own warning. */
export function bareFormulas({ findings }: Edition): Diagnostic[] {
  const bare = [...findings.unworded].filter(([thing]) => !findings.outdated.has(thing));
  const [first] = bare;
  if (!first) return [];
  const names = bare.slice(0, MOST_NAMED).map(([, id]) => `\`${id}\``);
  const list = inWords(bare.length > MOST_NAMED ? [...names, `${bare.length - MOST_NAMED} more`] : names, "and");
  const hint = `say what ${bare.length === 1 ? "it" : "each"} does in an \`about\`, or run a rule that has a description`;
  return [diagnostic("warning", first[0].span, `formulas are printed as they are written, for ${list}`, hint)];
}

export function missingWords(edition: Edition): Diagnostic[] {
  const missing = edition.language === "en" ? [] : untranslated(edition);
  const message = `${counted(missing.length, "text")} ${missing.length === 1 ? "is" : "are"} not in \`${edition.language}\`, and will be in English`;
  const ids = missing.map(({ id }) => id);
  return missing[0] ? [diagnostic("warning", missing[0].span, message, `translate ${quotedList(ids, "and")}`)] : [];
}
