import SCHEMA from "../houserules.schema.json";

/** The part of JSON Schema that an editor reads. */
export interface Schema {
  $ref?: string;
  title?: string;
  description?: string;
  type?: string | string[];
  enum?: unknown[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  /** The names of the shared definitions that the way here led through. */
  within?: string[];
}

const ROOT = SCHEMA as Schema & { $defs: Record<string, Schema> };

function resolved(schema: Schema, within: string[]): Schema {
  const name = schema.$ref?.split("/").at(-1);
  if (name === undefined) return { ...schema, within };
  const shared = resolved(ROOT.$defs[name] ?? {}, [...within, name]);
  return { ...shared, description: schema.description ?? shared.description };
}

function step(schema: Schema | undefined, key: string): Schema | undefined {
  if (!schema) return undefined;
  const { properties = {}, additionalProperties, items, within = [] } = schema;
  const next = Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
  if (typeof next === "object") return resolved(next, within);
  return items && step(resolved(items, within), key);
}

/** What the schema says of the value under these keys. */
export function schemaAt(path: readonly string[]): Schema | undefined {
  return path.reduce(step, ROOT);
}

/** How the language reads a YAML value. `steps` is a table's cell, which may hold a formula too. */
export type ScalarRole = "rules" | "steps" | "formula" | "type" | "text" | "word";

export function readingAt(path: readonly string[]): ScalarRole {
  const within = schemaAt(path)?.within ?? [];
  if (path.join() === "rules") return "rules";
  if (within.includes("text") || (within.includes("word") && path.length > 2)) return "text";
  if (within.includes("value")) return within.includes("row") ? "steps" : "formula";
  if (["formula", "set"].includes(within.at(-1) ?? "")) return "formula";
  return path.at(-1) === "type" || path.at(-1) === "given" ? "type" : "word";
}

/** The keys of the same thing in the merged game, where a variant's `add` and `replace` have done their work. */
export function mergedPath(path: readonly string[]): string[] {
  return path.filter((key) => key !== "add" && key !== "replace");
}

/** Whether the value under these keys is the path of another file: an included one, or a table's spreadsheet. */
export function namesFile(path: readonly string[]): boolean {
  return path.join() === "include" || ["from", "from,file"].includes(mergedPath(path).slice(2).join());
}
