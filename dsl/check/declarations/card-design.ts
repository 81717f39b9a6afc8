import { type Data, field, wordOf, wordsOf } from "../../data/yaml/data.ts";
import {
  CARD_PLACES,
  CARD_SIZE_HINT,
  CARD_TEMPLATES,
  type CardDesign,
  cardSizeNamed,
} from "../../model/card-design.ts";
import type { Name } from "../../source/spans.ts";
import { spellingHint } from "../../source/wording.ts";
import type { Checker } from "../context/checker.ts";

/** One entry of `cards` in `layout`. `isColumn` reports a name that is not a column to show. */
export function checkCardDesign(checker: Checker, data: Data, isColumn: (name: Name) => boolean): CardDesign {
  const [templateName, sizeName] = [wordOf(field(data, "template")), wordOf(field(data, "size"))];
  const template = CARD_TEMPLATES.find((each) => each === templateName?.text);
  if (templateName && !template)
    checker.fail(
      templateName.span,
      `there is no template called \`${templateName.text}\``,
      spellingHint(templateName.text, CARD_TEMPLATES),
    );
  const size = sizeName && cardSizeNamed(sizeName.text);
  if (sizeName && !size) checker.fail(sizeName.span, `\`${sizeName.text}\` is not a size of card`, CARD_SIZE_HINT);
  const places: CardDesign["places"] = new Map();
  for (const place of CARD_PLACES) {
    for (const name of wordsOf(field(data, place))) {
      const taken = places.get(name.text);
      if (taken)
        checker.fail(name.span, `\`${name.text}\` is under \`${taken}\` already`, "give each column one place");
      else if (name.text === "about" || isColumn(name)) places.set(name.text, place);
    }
  }
  return { template, size, places };
}
