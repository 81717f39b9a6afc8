import { readdirSync, readFileSync } from "node:fs";
import { load } from "../../dsl/load.ts";
import { RulesError } from "../../dsl/source/diagnostic.ts";
import { filesFrom } from "../../dsl/source/files.ts";
import { Game } from "../../interpreter/game.ts";
import { trial } from "../../workshop/authoring/testing/trial.ts";
import { dedent } from "../support/games.ts";

/** Stands in a designer's text just before the character that a message must point at. */
export const MARK = "‸";

const FOLDER = new URL("../../rules/infection2/", import.meta.url);

export const INFECTION: Record<string, string> = Object.fromEntries(
  readdirSync(FOLDER, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => /\.(?:yaml|rules)$/.test(path))
    .map((path) => [path, readFileSync(new URL(path, FOLDER), "utf8").replaceAll("\r\n", "\n")]),
);

export interface Written {
  texts: Record<string, string>;
  variants?: string[];
  set?: string[];
}

/** Infection² with the first `old` of a file replaced, for each `[file, old, new]`. */
export function edits(...changes: [string, string, string][]): Written {
  const texts = { ...INFECTION };
  for (const [file, old, text] of changes) {
    if (!texts[file]?.includes(old)) throw new Error(`${file} no longer has: ${old}`);
    texts[file] = texts[file].replace(old, () => text);
  }
  return { texts };
}

export function edit(file: string, old: string, text: string): Written {
  return edits([file, old, text]);
}

export function variant(text: string): Written {
  return { texts: { ...INFECTION, "mine.yaml": dedent(text) }, variants: ["mine.yaml"] };
}

export function setting(text: string): Written {
  return { texts: INFECTION, set: [text] };
}

/** A two-player game that ends at once, unless it is given rules. */
export function tiny(yaml: string, rules = "rule play:\n  end with done"): Written {
  const heading = "format: 1\nplayers: 2\ninclude: [game.rules]\noutcomes:\n  done:\n";
  return { texts: { "game.yaml": heading + (yaml && dedent(yaml)), "game.rules": dedent(rules) } };
}

export function sourcesOf({ texts, variants, set = [] }: Written) {
  const clean = (text) => text.replaceAll(MARK, "");
  const files = filesFrom(Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, clean(text)])));
  return { files, game: "game.yaml", variants, set: set.map(clean) };
}

export function marksIn({ texts, set = [] }: Written) {
  const named = [...Object.entries(texts), ...set.map((text) => ["--set", text])] as [string, string][];
  return named.flatMap(([file, text]) =>
    text
      .split("\n")
      .flatMap((line, index) =>
        [...line.matchAll(/‸/g)].map((mark, earlier) => ({ file, line: index + 1, column: mark.index - earlier + 1 })),
      ),
  );
}

export function placesOf(diagnostics) {
  return diagnostics.map(({ file, line, column }) => ({ file, line, column }));
}

/** What `houserules check` finds: the mistakes in the files, and then those of a few trial games. */
export function check(written: Written, games = 3) {
  const { game, diagnostics } = load(sourcesOf(written));
  try {
    return [
      ...diagnostics,
      ...((game && trial(new Game(game, { game: "game.yaml", variants: [], set: [] }), { games }))?.diagnostics ?? []),
    ];
  } catch (error) {
    if (error instanceof RulesError) return [...diagnostics, ...error.diagnostics];
    throw error;
  }
}
