import { type Data, field, wordOf, wordsOf } from "../../data/yaml/data.ts";
import { described } from "../../data/yaml/localised.ts";
import { type Audience, isMark, type Stored, type Variable, type Zone } from "../../model/game.ts";
import type { Local } from "../../model/program.ts";
import { elementOf, isMany, itemOf, listOf, type Type, typeOfDomain } from "../../model/types.ts";
import type { Name } from "../../source/spans.ts";
import type { Checker } from "../context/checker.ts";
import { fit, fitSeveral } from "../context/coercion.ts";
import { domainNamed, typeNamed } from "../context/type-names.ts";
import { fixed, fixedNumber, formulaIn, isSetTrue } from "../rules/yaml-values.ts";

function audience(checker: Checker, data: Data, key: string, stored: Pick<Stored, "id" | "per">): Audience {
  const word = wordOf(field(data, key));
  if (word?.text === "owner" && stored.per[0]?.is !== "players") {
    checker.fail(
      word.span,
      `\`${stored.id}\` has no owner`,
      "give it `per: player`, with `player` first if there are several",
    );
  }
  return word?.text === "owner" || word?.text === "nobody" ? word.text : "everyone";
}

function checkStored(checker: Checker, key: Name, data: Data): Stored | undefined {
  const names = wordsOf(field(data, "per"));
  const per = names.flatMap((name) => domainNamed(checker, name) ?? []);
  if (data.is !== "map" || per.length < names.length || field(data, "per")?.is === "blank") return undefined;
  const indexes = per.map(
    (domain, axis): Local => ({
      id: names[axis]?.text ?? "",
      span: names[axis]?.span ?? key.span,
      type: typeOfDomain(domain),
    }),
  );
  return { ...described(key, data), per, indexes, seenBy: audience(checker, data, "seen_by", { id: key.text, per }) };
}

function isPerCard({ per }: Stored): boolean {
  return per.some((domain) => domain.is === "kind" && domain.kind.is === "cards");
}

/** Reports a key that must be there, unless it may have been in text that was skipped. */
function lacks(checker: Checker, key: Name, missing: string[], message: string, hint: string): undefined {
  if (!missing.some((word) => checker.problems.isExcused(word))) checker.fail(key.span, message, hint);
  return undefined;
}

export function checkVariable(checker: Checker, key: Name, data: Data): Variable | undefined {
  const stored = checkStored(checker, key, data);
  if (!stored) return undefined;
  const [typeData, startData, sizeData] = ["type", "start", "size"].map((name) => field(data, name));
  const written = typeData?.is === "text" ? checker.parser.typeName(typeData.snippet) : undefined;
  if (typeData && !written) return undefined;
  if (written && checker.ranges.has(written.name.text))
    checker.fail(
      written.name.span,
      `a variable is not kept within the range \`${written.name.text}\``,
      "write `number` here; to be sure that it stays in range, state that under `invariants`",
    );
  const declared = written && typeNamed(checker, written);
  const start = startData && formulaIn(checker, startData, key.text, stored.indexes, declared);
  const value = start && fixed(checker, start, "a starting value", stored.indexes);
  const type: Type | undefined = declared ?? value?.type;
  if (!type || elementOf(type).is === "none") {
    return lacks(
      checker,
      key,
      ["type", "start"],
      `nothing says what \`${key.text}\` holds`,
      "give it a `start`, such as `start: 0`, or a `type`, such as `type: player`",
    );
  }
  const size = sizeData && fixedNumber(checker, sizeData, key.text, "a size");
  if (size && type.is !== "list" && type.is !== "unknown")
    checker.fail(size.span, "only a list has a `size`", "delete it, or write `type: list of …`");
  const isAudienceImplied = !field(data, "seen_by");
  const variable: Variable = { ...stored, type, size, start: value && fit(checker, value, type), isAudienceImplied };
  if (isPerCard(stored) && (!isMark(variable) || stored.per.length > 1 || isMany(type))) {
    checker.fail(
      key.span,
      "a variable that is `per` card holds one value for each physical card, and nothing more",
      "to count something for each sort of card, use a zone, or a table with the same rows",
    );
  } else if (isMark(variable) && value && (value.is !== "constant" || value.value !== 0)) {
    checker.fail(
      value.span,
      "a variable that is `per` card starts as 0, false or none, and goes back to that when the card leaves its zone",
      "give its `type` in place of a `start`",
    );
  }
  return variable;
}

export function checkZone(checker: Checker, key: Name, data: Data): Zone | undefined {
  const stored = checkStored(checker, key, data);
  if (!stored) return undefined;
  const kinds = [...checker.kinds.values()].filter((kind) => kind.is === "cards");
  const name = wordOf(field(data, "holds"));
  const holds = name ? kinds.find((kind) => kind.id === name.text) : kinds.length === 1 ? kinds[0] : undefined;
  if (name && !holds) checker.noSuch(name, "kind of card", kinds);
  if (!name && !holds && !field(data, "holds"))
    lacks(
      checker,
      key,
      ["holds", "cards"],
      `nothing says which kind of card \`${key.text}\` holds`,
      `write \`holds: ${kinds[0]?.id ?? "card"}\`, and list the cards under \`cards\``,
    );
  if (!field(data, "seen_by"))
    lacks(
      checker,
      key,
      ["seen_by"],
      `nothing says who sees the cards in \`${key.text}\``,
      "write `seen_by: everyone`, `seen_by: owner` or `seen_by: nobody`",
    );
  if (isPerCard(stored)) checker.fail(key.span, "a zone cannot be `per` card", "make it `per` player, set or table");
  if (!holds) return undefined;
  const startData = field(data, "starts_with");
  const value = startData && formulaIn(checker, startData, key.text, stored.indexes, listOf(itemOf(holds)));
  const listed = new Set<string>();
  const again = wordsOf(startData).find(({ text }) => listed.has(text) || !listed.add(text));
  if (again)
    checker.fail(
      again.span,
      `\`${again.text}\` is listed twice, and once brings all its copies`,
      "say how many there are in the card's `count`; to move only some, use `rule setup`",
    );
  const start =
    value && fixed(checker, fitSeveral(checker, value, itemOf(holds)), "what a zone starts with", stored.indexes);
  const isInOrder = isSetTrue(checker, field(data, "in_order"), "in_order");
  return { ...stored, holds, start, isInOrder, countedBy: audience(checker, data, "counted_by", stored) };
}
