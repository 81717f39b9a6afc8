import type { ErrorObject } from "ajv";
import validate from "../houserules.schema.json?validator";
import type { Problems } from "../problems.ts";
import { textOf } from "../source.ts";
import { nearest, quotedList, suggestion } from "../wording.ts";
import { type Data, type DataMap, type Entry, reportedBlank, toJson } from "./data.ts";

/** The parts of the schema that messages are made from: `title` says what belongs there, `examples` show it. */
interface Described {
  title?: string;
  examples?: unknown[];
  properties?: Record<string, unknown>;
}

interface Place {
  data: Data;
  key: string;
  replace(data: Data): void;
}

function placeAt(root: DataMap, pointer: string): Place | undefined {
  let place: Place = { data: root, key: "the file", replace: () => undefined };
  for (const escaped of pointer.split("/").slice(1)) {
    const step = escaped.replaceAll("~1", "/").replaceAll("~0", "~");
    const { data, key } = place;
    const entry = data.is === "map" ? data.entries.get(step) : undefined;
    const item = data.is === "list" ? data.items[Number(step)] : undefined;
    if (entry) place = { data: entry.value, key: step, replace: (value) => (entry.value = value) };
    else if (item && data.is === "list")
      place = { data: item, key, replace: (value) => (data.items[Number(step)] = value) };
    else return undefined;
  }
  return place;
}

function drop(map: DataMap, entry: Entry, problems: Problems): void {
  map.entries.delete(entry.key.text);
  problems.skipped(`${entry.key.text} ${textOf(entry.value.span)}`);
}

function rename(map: DataMap, entry: Entry, text: string): void {
  const entries = [...map.entries.values()].map((old) => (old === entry ? { ...old, key: { ...old.key, text } } : old));
  map.entries = new Map(entries.map((each) => [each.key.text, each]));
}

function unknownKey(map: DataMap, entry: Entry, place: Place, schema: Described, problems: Problems): void {
  const known = Object.keys(schema.properties ?? {});
  const { text, span } = entry.key;
  const where = place.key === "the file" ? "at the top of a file" : `in \`${place.key}\``;
  const otherwise = `check its indentation; what goes here is ${quotedList(known, "or")}`;
  problems.unknown(entry.key, `\`${text}\` means nothing ${where}`, () => suggestion(text, known, otherwise));
  const likely = nearest(text, known);
  if (!problems.hasErrors) problems.error(span, `\`${text}\` means nothing ${where}`, otherwise);
  if (likely && !map.entries.has(likely)) rename(map, entry, likely);
  else drop(map, entry, problems);
}

const WRITTEN_AS = { map: "a set of entries", list: "a list" };

function wrongValue(place: Place, error: ErrorObject, schema: Described, problems: Problems): void {
  const { data, key } = place;
  if (data.is === "blank" && data.reported) return;
  const allowed = (error.params as { allowedValues?: string[] }).allowedValues;
  const example = schema.examples?.[0];
  const hint =
    example === undefined
      ? `write ${schema.title}`
      : `write it like \`${typeof example === "string" ? example : JSON.stringify(example).replaceAll('"', "").replace(/[:,{]/g, "$& ").replaceAll("}", " }")}\``;
  if (data.is === "blank") {
    problems.error(
      data.span,
      `\`${key}\` is empty`,
      `give it ${schema.title ?? "a value"}, or delete the line; to take something out of a game, list it under \`remove\``,
    );
  } else if (data.is === "text") {
    const text = data.snippet.text.trim();
    problems.error(
      data.span,
      `\`${key}\` takes ${schema.title}, not \`${text.split("\n")[0]}\``,
      allowed ? suggestion(text, allowed.map(String)) : hint,
    );
  } else {
    problems.error(data.span, `\`${key}\` takes ${schema.title}, not ${WRITTEN_AS[data.is]}`, hint);
  }
  if (data.is !== "blank") problems.skipped(textOf(data.span));
  place.replace(reportedBlank(data.span));
}

/** Reports what the JSON Schema refuses, and takes it out, so that later stages can trust the shape of what is left. */
export function checkSchema(root: DataMap, problems: Problems): void {
  // A key that was misspelt is read as the key it resembles, so its contents get a round of their own.
  for (let renamed = true; renamed && !validate(toJson(root)); ) {
    renamed = false;
    for (const error of validate.errors ?? []) {
      const place = placeAt(root, error.instancePath);
      const schema = (error.parentSchema ?? {}) as Described;
      if (!place || error.keyword === "if") continue;
      const extra = (error.params as { additionalProperty?: string }).additionalProperty;
      const entry = place.data.is === "map" && extra !== undefined ? place.data.entries.get(extra) : undefined;
      if (place.data.is === "map" && entry) {
        unknownKey(place.data, entry, place, schema, problems);
        renamed = true;
      } else if (extra === undefined) {
        wrongValue(place, error, schema, problems);
      }
    }
  }
}
