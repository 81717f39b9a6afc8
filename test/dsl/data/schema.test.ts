import { readdirSync, readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";

const ROOT = new URL("../../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, ROOT), "utf8");
const validate = new Ajv2020({ strictTypes: false }).compile(JSON.parse(read("dsl/houserules.schema.json")));
const BUNDLED = readdirSync(new URL("rules", ROOT), { recursive: true, encoding: "utf8" }).filter((path) =>
  path.endsWith(".yaml"),
);

describe("the JSON Schema, used as an editor would use it", () => {
  test.each(BUNDLED)("accepts rules/%s", (path) => {
    expect(validate(parse(read(`rules/${path}`))) ? [] : validate.errors).toEqual([]);
  });

  test.each([
    ["a misspelt section", "varibles: {}"],
    ["a misspelt key", "zones: { deck: { sen_by: nobody } }"],
    ["an unknown audience", "zones: { deck: { seen_by: friends } }"],
    ["an empty cell", "cards: { card: { ace: { count: } } }"],
    ["a list of cards", "cards: { card: [ace, king] }"],
    ["a column among the languages", "name: { en: Duel, players: 2 }"],
  ])("refuses %s", (_, text) => {
    expect(validate(parse(text))).toBe(false);
  });
});
