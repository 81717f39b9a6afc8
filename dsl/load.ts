import { Checker, type SymbolIndex } from "./check/context/checker.ts";
import { checkBalance } from "./check/declarations/balance.ts";
import { checkHeading } from "./check/declarations/header.ts";
import { checkGame } from "./check/game.ts";
import type { DataMap } from "./data/yaml/data.ts";
import { type Components, componentsFor } from "./model/components.ts";
import type { CheckedGame } from "./model/game.ts";
import { type Diagnostic, diagnostic, RulesError } from "./source/diagnostic.ts";
import { beside, type RuleTexts, ruleFilesBeside, type Sources } from "./source/files.ts";
import { Problems } from "./source/problems.ts";
import type { SourceFile, Span } from "./source/spans.ts";
import { Parser } from "./syntax/parser.ts";
import { renumberHookTexts } from "./variants/hook-texts.ts";
import { fileTextsByLanguage } from "./variants/languages.ts";
import { type Layer, readLayers } from "./variants/layers.ts";
import { reportClashes } from "./variants/merge-clashes.ts";
import { mergeData } from "./variants/merge-data.ts";
import { type MergedRules, mergeRules } from "./variants/merge-rules.ts";

export interface Loaded {
  /** There only if no diagnostic is an error. */
  game?: CheckedGame;
  diagnostics: Diagnostic[];
  /** The merged YAML and rules, and the symbols, are there in spite of errors. */
  data: DataMap;
  rules: MergedRules;
  index: SymbolIndex;
}

/** A card that is in the box but in no zone can never turn up, which is rarely what was meant. */
function reportHomelessCards(game: CheckedGame, { copies, zones }: Components, problems: Problems): void {
  const placed = new Set([...zones.values()].flat(2));
  for (const [kind, counts] of copies) {
    const homes = game.zones.filter((zone) => zone.holds === kind && zone.start);
    const homeless = kind.members.find((member) => !placed.has(member) && (counts[member.value - 1] ?? 0) > 0);
    if (homeless && homes[0])
      problems.warning(
        homeless.span,
        `no zone starts with \`${homeless.id}\`, so it is never in play`,
        `add it to the \`starts_with\` of a zone such as \`${homes[0].id}\`, or give it \`count: 0\``,
      );
  }
}

function checkComponents(game: CheckedGame, problems: Problems): void {
  for (let players = game.players.min; players <= game.players.max; players++) {
    try {
      reportHomelessCards(game, componentsFor(game, players), problems);
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      const when = players > game.players.min ? `with ${players} players, ` : "";
      problems.adopt(error.diagnostics.map((found) => ({ ...found, message: when + found.message })));
      return;
    }
  }
}

export interface Attempt extends Loaded {
  checker: Checker;
  layers: [Layer, ...Layer[]];
}

/** One reading of the sources, with everything that was learnt on the way. */
export function attempt(sources: Sources, extra?: string): Attempt {
  const problems = new Problems();
  const parser = new Parser(problems);
  const layers = readLayers(sources, parser, problems, extra);
  for (const layer of layers) layer.documents.forEach(fileTextsByLanguage);
  renumberHookTexts(layers);
  const data = mergeData(layers, problems);
  const heading = checkHeading(data, problems);
  const rules = mergeRules(layers, problems);
  if (!problems.hasErrors) reportClashes(layers, problems);
  const layerOf = ({ path }: SourceFile): number =>
    path === "--set" ? layers.length : layers.findLastIndex((layer) => layer.paths.has(path));
  const checker = new Checker(heading, data, rules, parser, problems, layerOf);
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

const MOST_FILES_TO_TRY = 6;
/** A huge file that merely lies beside a game must not hold up its errors. */
const LONGEST_FILE_TO_TRY = 100_000;

/** A file that was left out of `include` shows as many unknown names. It is found by trying the files beside the game. */
function forgottenInclude(sources: Sources, { layers }: Attempt): Diagnostic | undefined {
  const unread = ruleFilesBeside(sources.files, sources.game).filter(
    (name) => !layers.some((layer) => layer.paths.has(beside(sources.game, name))),
  );
  const isAllItLacks = (name: string): boolean => {
    const path = beside(sources.game, name);
    return (sources.files.read(path)?.length ?? 0) <= LONGEST_FILE_TO_TRY && attempt(sources, path).game !== undefined;
  };
  const name = unread.slice(0, MOST_FILES_TO_TRY).find(isAllItLacks);
  if (name === undefined) return undefined;
  const span = layers[0].documents[0]?.entries.get("include")?.key.span ?? layers[0].start;
  return diagnostic(
    "error",
    span,
    `the game needs \`${name}\`, and does not include it`,
    `list \`${name}\` under \`include\``,
  );
}

/** From text to a checked game: read each layer, merge them in order, resolve names and types, and work out the counts. */
export function load(sources: Sources): Loaded {
  const first = attempt(sources);
  const { game, diagnostics, data, rules, index } = first;
  const forgotten = game ? undefined : forgottenInclude(sources, first);
  return { game, diagnostics: forgotten ? [forgotten] : diagnostics, data, rules, index };
}

/** Loads rules, and keeps the text of every file that they needed. */
export function loadKeepingTexts({ files, game, variants = [], set = [] }: Sources): {
  loaded: Loaded;
  rules: RuleTexts;
} {
  const texts = new Map<string, string>();
  const read = (path: string): string | undefined => {
    const text = files.read(path);
    if (text !== undefined) texts.set(path, text);
    return text;
  };
  const loaded = load({ files: { ...files, read }, game, variants, set });
  return { loaded, rules: { texts: Object.fromEntries(texts), game, variants: [...variants], set: [...set] } };
}
