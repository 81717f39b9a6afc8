import { batch, computed, signal } from "@preact/signals";
import { beside, type Diagnostic, isPicture, type RuleTexts } from "../../dsl/source.ts";
import type { GameRecord, RecordStep } from "../../interpreter/runtime.ts";
import { type Texts, withPlainLineEnds } from "../../workshop/authoring.ts";
import { awaitVariants, forgetAbsentVariants, stopAwaiting, withAbsentVariants } from "./absent-variants.ts";
import { BUNDLED_GAMES } from "./bundled.ts";
import { freshSeed } from "./fresh-seed.ts";
import { gameName, type ListedGame } from "./games.ts";
import type { Summary } from "./summary.ts";
import { differences, isInside, withChanges } from "./texts.ts";

// The one store that the panels share. No value in it is changed in place, so `===` tells whether rules are the same.

const first: ListedGame = BUNDLED_GAMES[0] ?? { id: "", game: "game.yaml", texts: {}, home: "bundled" };

export function plainRules({ texts, game }: ListedGame): RuleTexts {
  return { texts, game, variants: [], set: [] };
}

/** The open game, as it was before any edit. */
export const original = signal<ListedGame>(first);
/** The rules as typed. `texts` also holds the variants that are switched off. */
export const edited = signal<RuleTexts>(plainRules(first));
/** The newest rules without errors. There are none until the first check of a game has passed. */
export const lastGood = signal<RuleTexts | undefined>(undefined);
export const summary = signal<Summary | undefined>(undefined);
export const diagnostics = signal<readonly Diagnostic[]>([]);
export const firstError = computed(() => diagnostics.value.find(({ severity }) => severity === "error"));
/** The text has errors, so the game on show is an older one. */
export const isStale = computed(() => firstError.value !== undefined);

export const openFile = signal(first.game);
/** The path of the variant that tweaks go into. */
export const houseRule = signal<string | undefined>(undefined);

/** The game as it was opened, the edited rules less the house rule, or the same rules at a commit. */
type Comparison = { is: "game" } | { is: "without" } | { is: "commit"; id: string; rules: RuleTexts };
export const wantedComparison = signal<Comparison>({ is: "game" });
export const comparison = computed<Comparison>(() =>
  wantedComparison.value.is === "without" && !houseRule.value ? { is: "game" } : wantedComparison.value,
);

/** For original files that have errors: the files as they first worked. */
export const mendedBase = signal<{ of: Texts; texts: Texts } | undefined>(undefined);
const mendedTexts = computed(() =>
  mendedBase.value?.of === original.value.texts ? mendedBase.value.texts : undefined,
);

/** Older rules, with those of the variants now on that they already had. */
export function withSameVariants(older: RuleTexts): RuleTexts {
  return { ...older, variants: edited.value.variants.filter((path) => Object.hasOwn(older.texts, path)) };
}

function baseRules(): RuleTexts {
  const wanted = comparison.value;
  if (wanted.is === "game") return plainRules({ ...original.value, texts: mendedTexts.value ?? original.value.texts });
  if (wanted.is === "commit") return withSameVariants(wanted.rules);
  const { texts, variants, ...rest } = lastGood.value ?? edited.value;
  const path = houseRule.value ?? "";
  return {
    ...rest,
    texts: withChanges(texts, [[path, undefined]]),
    variants: variants.filter((each) => each !== path),
  };
}

function isSame(one: RuleTexts, other: RuleTexts): boolean {
  const names = ({ game, variants }: RuleTexts): string => [game, ...variants].join("\n");
  return names(one) === names(other) && differences(one.texts, other.texts).length === 0;
}

let lastBase = plainRules(first);
/** What the edited rules are compared with. It stays the same object for as long as its content does. */
export const base = computed<RuleTexts>(() => {
  const rules = baseRules();
  if (!isSame(rules, lastBase)) lastBase = rules;
  return lastBase;
});
/** The base in a few words, for headings and legends. */
export const baseName = computed<string>(() => {
  const wanted = comparison.value;
  if (wanted.is === "commit") return `Commit ${wanted.id.slice(0, 7)}`;
  if (wanted.is === "without") return "Without the house rule";
  return mendedTexts.value ? "Base game, as mended" : "Base game";
});

export const wantedPlayers = signal<number | undefined>(undefined);
/** Always a number that `lastGood` allows. The base may allow others. */
export const players = computed(() => {
  const range = summary.value?.players ?? { min: 1, max: Infinity, default: 2 };
  return Math.max(range.min, Math.min(range.max, wantedPlayers.value ?? range.default));
});
/** The table's alone, and a secret: whoever knows it knows the deal. */
export const seed = signal(freshSeed());
/** Which game of the seed's run is on the table. */
export const gameIndex = signal(0);
export const language = signal("en");
/** The game so far. The table writes it; drafts and share links carry it. */
export const moves = signal<readonly RecordStep[]>([]);
/** The stamp of the rules that `moves` were made by. Work that release 1.0 stored has none. */
export const movesVersion = signal<string | undefined>(undefined);
/** Who plays each seat, in the table's own words. Empty until someone chooses. */
export const seats = signal<readonly string[]>([]);
/** Goes up when other work is opened: another game, a draft or a link. The table then starts again from `moves`. */
export const openCount = signal(0);

/** How often each file has been changed from outside this page. */
export const outsideChanges = signal<ReadonlyMap<string, number>>(new Map());

/** The ids of the open tabs, as `app/panels.ts` gives them. */
export const rulesTab = signal("tweak");
export const gameTab = signal("table");
/** The half on show, where there is room for only one. */
export const half = signal<"rules" | "game">("game");
/** The place that the editor should show. Each request is a new object. */
export const revealed = signal<{ file: string; line: number; column: number } | undefined>(undefined);
/** A game that the table should show in place of its own. The table clears it when the visitor goes back. */
export const watched = signal<{ record: GameRecord; rules: RuleTexts; caption: string } | undefined>(undefined);

/** A bundled game's files cannot be changed from a folder of house rules, which has nowhere to save them. */
export function isReadOnly(path: string): boolean {
  const { ownFolder } = original.value;
  return ownFolder !== undefined && !isInside(ownFolder, path);
}

/** Changes a file, or makes it. */
export function setText(path: string, text: string): void {
  const rules = edited.peek();
  const plain = withPlainLineEnds(text);
  if (rules.texts[path] !== plain && !isReadOnly(path))
    edited.value = { ...rules, texts: { ...rules.texts, [path]: plain } };
}

/** Sets the files and the variants that are on, and lets go of any path that is no longer there. */
export function setRules(texts: Texts, wanted: readonly string[] = edited.peek().variants): void {
  const { game, set } = edited.peek();
  const variants = [...new Set(wanted)].filter((path) => path !== game && Object.hasOwn(texts, path));
  const rules = { texts, game, variants, set };
  stopAwaiting(texts);
  batch(() => {
    if (!isSame(rules, edited.peek())) edited.value = rules;
    if (!variants.includes(houseRule.peek() ?? "")) houseRule.value = undefined;
    if (!Object.hasOwn(texts, openFile.peek())) openFile.value = game;
  });
}

/** For what comes from the disk, another tab or a later release, which the editor's undo must not take back. */
export function setRulesFromOutside(texts: Texts): void {
  const counts = new Map(outsideChanges.peek());
  for (const path of differences(edited.peek().texts, texts)) counts.set(path, (counts.get(path) ?? 0) + 1);
  const stack = withAbsentVariants({ variants: edited.peek().variants, houseRule: houseRule.peek() });
  if (original.peek().home === "folder") awaitVariants(stack, texts);
  batch(() => {
    outsideChanges.value = counts;
    houseRule.value = stack.houseRule;
    setRules(texts, stack.variants);
  });
}

/** The path for a new file among the designer's variants. */
export function variantPath(name: string): string {
  const { ownFolder, game } = original.peek();
  return ownFolder === undefined ? beside(game, `variants/${name}`) : `${ownFolder}/${name}`;
}

/** The file that a new house rule would be. It changes nothing yet. */
export function nextHouseRule(): { path: string; text: string } {
  const { texts, game } = edited.peek();
  const pathOf = (number: number): string => variantPath(`house-rule${number > 1 ? `-${number}` : ""}.yaml`);
  let number = 1;
  while (Object.hasOwn(texts, pathOf(number))) number++;
  const lineage = original.peek().ownFolder === undefined ? "" : `extends: ${gameName(game)}\n`;
  return { path: pathOf(number), text: `name: My house rule${number > 1 ? ` ${number}` : ""}\n${lineage}` };
}

/** Makes a house rule, switches it on, and has tweaks go into it. */
export function newHouseRule(): string {
  const [{ texts, variants }, { path, text }] = [edited.peek(), nextHouseRule()];
  batch(() => {
    setRules({ ...texts, [path]: text }, [...variants, path]);
    houseRule.value = path;
    openFile.value = path;
  });
  return path;
}

/** Shows a place in the editor. Lines and columns count from 1. */
export function reveal({ file, line = 1, column = 1 }: { file: string; line?: number; column?: number }): void {
  if (!Object.hasOwn(edited.peek().texts, file) || isPicture(file)) return;
  batch(() => {
    openFile.value = file;
    revealed.value = { file, line, column };
    rulesTab.value = "edit";
    half.value = "rules";
  });
}

/** Shows a recorded game on the table, under the rules that it was played by. The caption says which game it is. */
export function watch(record: GameRecord, rules: RuleTexts, caption: string): void {
  batch(() => {
    watched.value = { record, rules, caption };
    gameTab.value = "table";
    half.value = "game";
  });
}

/** Takes the result of checking `rules`, which is dropped unless they are still `edited`. Sound rules come with a summary. */
export function checked(rules: RuleTexts, found: readonly Diagnostic[], ofGame?: Summary): void {
  if (rules !== edited.peek()) return;
  batch(() => {
    diagnostics.value = found;
    if (isStale.value) return;
    lastGood.value = rules;
    if (ofGame) summary.value = ofGame;
  });
}

export function openGame(game: ListedGame): void {
  forgetAbsentVariants();
  batch(() => {
    original.value = game;
    edited.value = plainRules(game);
    openFile.value = game.game;
    for (const each of [lastGood, summary, houseRule, wantedPlayers, movesVersion, mendedBase, watched, revealed])
      each.value = undefined;
    for (const each of [diagnostics, moves, seats]) each.value = [];
    wantedComparison.value = { is: "game" };
    seed.value = freshSeed();
    gameIndex.value = 0;
    openCount.value++;
  });
}
