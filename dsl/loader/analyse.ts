import type { SymbolIndex } from "../check/context/checker.ts";
import { Checker } from "../check/context/checker.ts";
import { checkBalance } from "../check/declarations/balance.ts";
import { checkHeader } from "../check/declarations/header.ts";
import { checkGame } from "../check/game.ts";
import { checkComponents } from "../check/lints/components.ts";
import type { DataMap } from "../data/yaml/data.ts";
import type { CheckedGame } from "../model/game.ts";
import type { Diagnostic } from "../source/diagnostic.ts";
import type { Sources } from "../source/files.ts";
import { Problems } from "../source/problems.ts";
import type { SourceFile, Span } from "../source/spans.ts";
import { Parser } from "../syntax/parser.ts";
import { renumberHookTexts } from "../variants/hook-texts.ts";
import type { Layer } from "../variants/layers.ts";
import { readLayers } from "../variants/layers.ts";
import { reportClashes } from "../variants/merge-clashes.ts";
import { mergeData } from "../variants/merge-data.ts";
import type { MergedRules } from "../variants/merge-rules.ts";
import { mergeRules } from "../variants/merge-rules.ts";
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
  const parser = new Parser(problems);
  const layers = readLayers(sources, parser, problems, extra);
  for (const layer of layers) layer.documents.forEach(fileTextsByLanguage);
  renumberHookTexts(layers);
  const data = mergeData(layers, problems);
  const header = checkHeader(data, problems);
  const rules = mergeRules(layers, problems);
  if (!problems.hasErrors) reportClashes(layers, problems);
  const layerOf = ({ path }: SourceFile): number =>
    path === "--set" ? layers.length : layers.findLastIndex((layer) => layer.paths.has(path));
  const checker = new Checker(header, data, rules, parser, problems, layerOf);
  const isOverlaid = ({ file }: Span): boolean => layers.slice(0, -1).some((layer) => layer.paths.has(file.path));
  checkGame(checker, new Set(layers.length > 1 ? layers[0].declarations : []), isOverlaid);
  if (!problems.hasErrors) checker.game.balance = checkBalance(data, checker.game, layers, problems);
  if (!problems.hasErrors) checkComponents(checker.game, problems);
  return {
    game: problems.hasErrors ? undefined : checker.game,
    diagnostics: problems.list(),
    data,
    rules,
    index: checker.index,
    checker,
    layers,
  };
}
