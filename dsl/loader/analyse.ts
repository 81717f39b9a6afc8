import { Checker, type SymbolIndex } from "../check/context/checker.ts";
import { checkHeader } from "../check/declarations/header.ts";
import { checkGame } from "../check/game.ts";
import type { DataMap } from "../data/yaml/data.ts";
import type { CheckedGame } from "../model/game.ts";
import type { Diagnostic } from "../source/diagnostic.ts";
import type { Sources } from "../source/files.ts";
import { Problems } from "../source/problems.ts";
import { renumberHookTexts } from "../variants/hook-texts.ts";
import { type Layer, readLayers } from "../variants/layers.ts";
import { reportClashes } from "../variants/merge-clashes.ts";
import { mergeData } from "../variants/merge-data.ts";
import { type MergedRules, mergeRules } from "../variants/merge-rules.ts";
import { fileTextsByLanguage } from "../variants/translations.ts";

export interface Loaded {
  /** There only if no diagnostic is an error. */
  game?: CheckedGame;
  diagnostics: Diagnostic[];
  /** The merged YAML and rules, and the symbols, are there in spite of errors. */
  data: DataMap;
  rules: MergedRules;
  index: SymbolIndex;
}

export interface Analysis extends Loaded {
  checker: Checker;
  layers: [Layer, ...Layer[]];
}

/** One reading of the sources, with everything that was learnt on the way. */
export function analyse(sources: Sources, extra?: string): Analysis {
  const problems = new Problems();
  const layers = readLayers(sources, problems, extra);
  for (const layer of layers) layer.documents.forEach(fileTextsByLanguage);
  renumberHookTexts(layers);
  const data = mergeData(layers, problems);
  const header = checkHeader(data, problems);
  const rules = mergeRules(layers, problems);
  if (!problems.hasErrors) reportClashes(layers, problems);
  const checker = new Checker(header, data, rules, problems, layers);
  checkGame(checker);
  const game = problems.hasErrors ? undefined : checker.game;
  return { game, diagnostics: problems.list(), data, rules, index: checker.index, checker, layers };
}
