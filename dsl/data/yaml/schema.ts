import type { ErrorObject } from "ajv";
import validate from "../../houserules.schema.json?validator";
import type { Hint } from "../../source/diagnostic.ts";
import { isTableFile } from "../../source/files.ts";
import type { Problems } from "../../source/problems.ts";
import { type Name, textOf } from "../../source/spans.ts";
import { didYouMean, isOneSlipFrom, nearest, quotedList, spellingHint } from "../../source/wording.ts";
import { isReserved } from "../../syntax/tokens.ts";
import { type Data, type DataMap, type Entry, entriesOf, reportedBlank, toJson } from "./data.ts";
import { CHANGES, TABLE_SETTINGS } from "./shapes.ts";

/** The parts of the schema that messages are made from: `title` says what belongs there, `examples` show it. */
interface Described {
  title?: string;
  examples?: unknown[];
  enum?: string[];
  type?: string | string[];
  properties?: Record<string, unknown>;
}

/** A value in a file, with the keys that lead to it. */
interface Place {
  data: Data;
  path: Name[];
  parent?: Place;
  replace(data: Data): void;
}

/** What other formats and everyday speech call our keys and words. */
const USUAL_WORDS = new Map(
  Object.entries({
    name: ["title"],
    about: ["description", "text"],
    by: ["author", "designer"],
    params: ["parameters", "settings"],
    include: ["import", "imports", "files"],
    variables: ["vars", "state"],
    start: ["default", "initial", "value", "init"],
    seen_by: ["visibility", "visible", "visible_to"],
    when: ["if", "condition"],
    remove: ["delete"],
    everyone: ["all", "public", "everybody"],
    nobody: ["none", "hidden", "secret"],
    owner: ["player", "private"],
  }).flatMap(([ours, others]) => others.map((other) => [other, ours] as const)),
);

/** What a kind of card or a table may hold besides its rows. */
const TABLE_WORDS = [...CHANGES, ...TABLE_SETTINGS.keys(), "from"];

function meantBy(typed: string, known: string[]): string | undefined {
  const other = known.find((word) => word === USUAL_WORDS.get(typed));
  return other ?? nearest(typed, known) ?? known.find((word) => word.startsWith(`${typed}_`));
}

function wantsEntries(schema: Described): boolean {
  return [schema.type].flat()[0] === "object";
}

function stepInto(parent: Place, step: string): Place | undefined {
  const { data, path } = parent;
  if (data.is === "list") {
    const item = data.items[Number(step)];
    return item && { data: item, path, replace: (value) => (data.items[Number(step)] = value) };
  }
  const entry = data.is === "map" ? data.entries.get(step) : undefined;
  return entry && { data: entry.value, path: [...path, entry.key], parent, replace: (value) => (entry.value = value) };
}

/** Undefined if the value has been taken out since the pointer was made. */
function placeAt(root: DataMap, pointer: string): Place | undefined {
  let place: Place | undefined = { data: root, path: [], replace: () => undefined };
  for (const step of pointer.split("/").slice(1))
    place = place && stepInto(place, step.replaceAll("~1", "/").replaceAll("~0", "~"));
  return place;
}

function asYaml(example: unknown): string {
  if (Array.isArray(example)) return `[${example.map(asYaml).join(", ")}]`;
  if (typeof example !== "object" || example === null) return String(example);
  const entries = Object.entries(example).map(([key, value]) => `${key}: ${asYaml(value)}`);
  return `{ ${entries.join(", ")} }`;
}

function discard(place: Place, problems: Problems): void {
  if (place.data.is !== "blank") problems.skipped(textOf(place.data.span));
  place.replace(reportedBlank(place.data.span));
}

function drop(map: DataMap, entry: Entry, problems: Problems): void {
  map.entries.delete(entry.key.text);
  problems.skipped(`${entry.key.text} ${textOf(entry.value.span)}`);
}

function rename(map: DataMap, entry: Entry, text: string): void {
  entry.key = { ...entry.key, text };
  map.entries = new Map(entriesOf(map).map((each) => [each.key.text, each]));
}

/** A cell may hold `add` and `remove`. If it holds other entries, the mistake is more likely the cell than they are. */
function entriesInCell(place: Place, key: Name, problems: Problems): void {
  const meant = meantBy(key.text, ["name", "about"]);
  const owner = place.path.at(-2)?.text;
  const message = `\`${key.text}\` is read as a single value of \`${owner}\`, so it cannot have entries under it`;
  const hint = `if it belongs beside \`${owner}\`, line it up with that; otherwise give it a value, a formula or a list`;
  if (meant) problems.error(key.span, `\`${key.text}\` means nothing in \`${owner}\``, didYouMean(meant));
  else problems.error(key.span, message, hint);
  problems.skipped(key.text);
  discard(place, problems);
}

/** A key that was misspelt is read on as the key that it resembles. */
function unknownKey(place: Place, map: DataMap, entry: Entry, schema: Described, problems: Problems): void {
  const known = Object.keys(schema.properties ?? {});
  const { text, span } = entry.key;
  const meant = meantBy(text, known);
  const owner = place.path.at(-1);
  if (!meant && owner && known.join() === "add,remove") return entriesInCell(place, owner, problems);
  const message = `\`${text}\` means nothing ${owner ? `in \`${owner.text}\`` : "at the top of a file"}`;
  const isRule = /^(?:rule|define|before|after|instead|replace|scenario|allow|forbid) /.test(text);
  const otherwise = isRule
    ? "rules are indented under a line `rules: |`"
    : `check its spelling and indentation; what goes here is ${quotedList(known, "or")}`;
  const likely = meant ? [meant, ...known.filter((word) => word !== meant && isOneSlipFrom(text, word))] : [];
  problems.error(span, message, meant ? didYouMean(...likely) : otherwise);
  // It may have been meant as any of them, so none is reported as missing.
  if (!meant && owner) problems.skipped(known.join(" "));
  if (meant && likely.length === 1 && !map.entries.has(meant)) rename(map, entry, meant);
  else drop(map, entry, problems);
}

function unknownLanguage(place: Place, map: DataMap, entry: Entry, problems: Problems): void {
  const owner = place.path.at(-1)?.text;
  problems.error(
    entry.key.span,
    `\`${entry.key.text}\` is not the code of a language`,
    `\`${owner}\` takes a text for each language, such as \`en\` or \`it\`; anything else goes outside it`,
  );
  drop(map, entry, problems);
}

function wrongValueHint({ data, path }: Place, schema: Described): Hint {
  const key = path.at(-1)?.text;
  if (schema.enum && data.is === "text") {
    const meant = meantBy(data.snippet.text, schema.enum);
    return meant ? didYouMean(meant) : spellingHint(data.snippet.text, schema.enum);
  }
  const isCopies = path[0]?.text === "cards" && path.length === 3 && /^\d+$/.test(textOf(data.span));
  if (isCopies) return `for that many copies, give \`${key}\` the column \`count: ${textOf(data.span)}\``;
  if (path.length === 2 && data.is === "text" && isTableFile(data.snippet.text))
    return `write \`${key}: { from: ${data.snippet.text} }\``;
  if (path.length === 1 && key === "rules") return "write `rules: |`, with the bar, and indent the rules under it";
  const example = schema.examples?.[0];
  const model = example === undefined ? `write ${schema.title}` : `write it like \`${key}: ${asYaml(example)}\``;
  if (wantsEntries(schema) && data.is === "list" && textOf(data.span).startsWith("-"))
    return `leave out the dashes, and ${model}`;
  const mayBeOutdented =
    wantsEntries(schema) && data.is === "text" && path.length > 1 && data.span.file.path !== "--set";
  return mayBeOutdented ? `${model}; if it belongs to the entry above, indent it further` : model;
}

function wrongValue(place: Place, schema: Described, problems: Problems): void {
  const { data } = place;
  const key = place.path.at(-1)?.text;
  if (data.is !== "blank") {
    const written =
      data.is === "text"
        ? `\`${data.snippet.text.trim().split("\n")[0]}\``
        : data.is === "list"
          ? "a list"
          : "entries of its own";
    // A block starts a line below its key, which is the line to change.
    const span = data.is === "text" ? data.span : (place.path.at(-1) ?? data).span;
    problems.error(span, `\`${key}\` takes ${schema.title}, not ${written}`, wrongValueHint(place, schema));
  } else if (!data.reported) {
    const hint = `write ${schema.title} after the colon, or delete the line`;
    problems.error(data.span, `\`${key}\` is empty`, hint);
  }
  if (data.is === "text" && isTableFile(data.snippet.text)) problems.lostFile();
  discard(place, problems);
  // A `then` that slipped out of its row is not also a row with a forbidden name.
  if (wantsEntries(schema) && isReserved(key ?? "") && place.parent?.data.is === "map")
    place.parent.data.entries.delete(key ?? "");
}

/** Among named entries, one that holds only names may be a misspelling of a key that does. */
function mendsListKey({ data, path, parent }: Place, schema: Described, problems: Problems): boolean {
  const key = path.at(-1);
  const map = parent?.data;
  if (!key || map?.is !== "map" || path.length < 2 || !wantsEntries(schema) || data.is === "blank") return false;
  const meant = meantBy(key.text, ["given", "one_per", "remove"]);
  const entry = map.entries.get(key.text);
  if (!meant || !entry || map.entries.has(meant)) return false;
  problems.error(key.span, `\`${key.text}\` means nothing in \`${path.at(-2)?.text}\``, didYouMean(meant));
  rename(map, entry, meant);
  return true;
}

/** `cards: { ace: { count: 4 } }` lacks the kind of card, so that `count` stands where a card should. */
function isColumnOutOfRow({ data, path, parent }: Place): boolean {
  const [section, , key] = path.map(({ text }) => text);
  if (path.length !== 3 || (section !== "cards" && section !== "tables") || data.is === "blank") return false;
  const hasRows = entriesOf(parent?.data).some(
    ({ key, value }) => (value.is === "map" || value.is === "blank") && key.text !== "name",
  );
  const isNumberOfCopies = key !== "count" && /^\d+$/.test(textOf(data.span));
  return !hasRows && !isNumberOfCopies && !TABLE_WORDS.includes(key ?? "");
}

function levelMissing({ path, parent }: Place, problems: Problems): void {
  const [section, owner, column] = path as [Name, Name, Name];
  const [kind, row] = section.text === "cards" ? ["kind of card", "card"] : ["table", "row"];
  // Every other card was written the same way, so it is said once.
  problems.unknown(
    { text: section.text, span: owner.span },
    `a level is missing here: \`${owner.text}\` is read as a ${kind}, and \`${column.text}\` as a ${row}`,
    () => `under \`${section.text}\` comes the ${kind}, then the ${row}, and then its columns`,
  );
  problems.skipped(owner.text);
  if (parent) discard(parent, problems);
}

/** A card called `remove` or `from` is refused for each of its columns, and the mistake is only its name. */
function reportRowNamedAsSetting(place: Place, problems: Problems): boolean {
  const row = place.path.length === 4 ? place.parent : place;
  const [section, , key] = row?.path ?? [];
  const table = row?.parent?.data;
  if (!section || !key || row?.path.length !== 3 || table?.is !== "map" || row.data.is !== "map") return false;
  const noun = new Map([
    ["cards", "card"],
    ["tables", "row"],
  ]).get(section.text);
  const columns = entriesOf(row.data);
  const isRow = columns.every(({ key, value }) => key.text === "name" || (value.is !== "map" && key.text !== "file"));
  if (!noun || !isRow || key.text === "defaults" || !TABLE_WORDS.includes(key.text)) return false;
  const rename = `call it \`${key.text}_${noun}\`, and give what people see as its \`name\``;
  const takesRows = key.text === "add" || key.text === "replace";
  problems.error(
    key.span,
    `\`${key.text}\` has a meaning of its own here, so it cannot be the id of a ${noun}`,
    takesRows
      ? `${rename}; to ${key.text} a ${noun} in a variant, put its id between \`${key.text}\` and its columns`
      : rename,
  );
  drop(table, { key, value: row.data }, problems);
  return true;
}

/** Reports one refusal and takes out what was refused. Gives whether there may now be more to find. */
function report(root: DataMap, error: ErrorObject, problems: Problems): boolean {
  const place = placeAt(root, error.instancePath);
  // A key that is no language is refused twice: by its pattern, and as a key.
  if (!place || error.keyword === "pattern") return false;
  if (reportRowNamedAsSetting(place, problems)) return false;
  const schema = (error.parentSchema ?? {}) as Described;
  const { additionalProperty, propertyName } = error.params as { additionalProperty?: string; propertyName?: string };
  const key = additionalProperty ?? propertyName;
  if (key === undefined) {
    if (mendsListKey(place, schema, problems)) return true;
    if (isColumnOutOfRow(place)) levelMissing(place, problems);
    else wrongValue(place, schema, problems);
    return false;
  }
  const { data } = place;
  const entry = data.is === "map" ? data.entries.get(key) : undefined;
  if (data.is !== "map" || !entry) return false;
  if (propertyName === undefined) unknownKey(place, data, entry, schema, problems);
  else unknownLanguage(place, data, entry, problems);
  return true;
}

/** Reports what the JSON Schema refuses, and takes it out, so that later stages can trust the shape of what is left. */
export function checkSchema(root: DataMap, problems: Problems): void {
  let again = true;
  while (again && !validate(toJson(root)))
    again = (validate.errors ?? []).map((error) => report(root, error, problems)).includes(true);
}
