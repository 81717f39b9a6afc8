import { forEditor, mainFileOf } from "../../../dsl/editor.ts";
import { load } from "../../../dsl/load.ts";
import { type Diagnostic, diagnostic, type Files, fileName, isRules } from "../../../dsl/source.ts";
import { findArt } from "../../../workshop/art.ts";

function notIncluded(files: Files, path: string): Diagnostic {
  const start = { file: { path, text: files.read(path) ?? "" }, start: 0, end: 0 };
  const hint = `list \`${fileName(path)}\` under \`include\`, in game.yaml or in a variant`;
  return diagnostic("warning", start, "no game includes this file, so it is not checked", hint);
}

function problemsOf(files: Files, path: string): Diagnostic[] {
  const { game, diagnostics } = load({ files, game: path });
  return game ? [...diagnostics, ...findArt(game.hints.art, files.pictures).warnings] : diagnostics;
}

/** The problems of every game and variant that has an open file. One that several of them share is given once. */
export function diagnosticsAround(files: Files, openPaths: readonly string[]): Diagnostic[] {
  const owners = new Map(openPaths.map((path) => [path, mainFileOf(files, path)]));
  const found = [
    ...[...new Set(owners.values())].flatMap((game) => (game === undefined ? [] : problemsOf(files, game))),
    ...openPaths
      .filter((path) => isRules(path) && owners.get(path) === undefined)
      .map((path) => notIncluded(files, path)),
  ];
  return forEditor(files, [...new Map(found.map((each) => [JSON.stringify(each), each])).values()]);
}
