import { batch, computed, signal } from "@preact/signals";
import type { Diagnostic } from "../../dsl/diagnostic.ts";
import { beside, type RuleTexts } from "../../dsl/files.ts";
import type { GameRecord, RecordStep } from "../../interpreter/record.ts";
import { BUNDLED_GAMES } from "./bundled.ts";
import type { ShelvedGame } from "./shelf.ts";
import type { Summary } from "./summary.ts";

// The one store that the panels share. No value in it is changed in place, so `===` tells whether rules are the same.

const first = BUNDLED_GAMES[0] ?? { id: "", game: "game.yaml", texts: {} };

function plainRules({ texts, game }: ShelvedGame): RuleTexts {
  return { texts, game, variants: [], set: [] };
}

/** The open game, as it was before any edit. */
export const original = signal<ShelvedGame>(first);
/** The rules as typed. `texts` also holds the variants that are switched off. */
export const edited = signal<RuleTexts>(plainRules(first));
/** What the edited rules are compared with. Before any edit it is equal to them, in content. */
export const base = computed<RuleTexts>(() => plainRules(original.value));
/** The base in a few words, for headings and legends. */
export const baseName = computed<string>(() => "Base game");
/** The newest rules without errors. There are none until the first check of a game has passed. */
export const lastGood = signal<RuleTexts | undefined>(undefined);
export const summary = signal<Summary | undefined>(undefined);
export const diagnostics = signal<readonly Diagnostic[]>([]);
/** The text has errors, so the game on show is an older one. */
export const isStale = computed(() => diagnostics.value.some(({ severity }) => severity === "error"));

export const openFile = signal(first.game);
/** The path of the variant that tweaks go into. */
export const houseRule = signal<string | undefined>(undefined);

export const wantedPlayers = signal<number | undefined>(undefined);
/** Always a number that `lastGood` allows. The base may allow others. */
export const players = computed(() => {
  const range = summary.value?.players ?? { min: 1, max: Infinity, default: 2 };
  return Math.max(range.min, Math.min(range.max, wantedPlayers.value ?? range.default));
});
export const seed = signal(1);
/** Which game of the seed's run is on the table. */
export const gameIndex = signal(0);
export const language = signal("en");
/** The game so far. The table writes it; drafts and share links carry it. */
export const moves = signal<readonly RecordStep[]>([]);
/** Who plays each seat, in the table's own words. Empty until someone chooses. */
export const seats = signal<readonly string[]>([]);
/** Goes up when other work is opened: another game, a draft or a link. The table then starts again from `moves`. */
export const openings = signal(0);

export const rulesTab = signal<"tweak" | "edit" | "changes">("tweak");
export const gameTab = signal("table");
/** The half on show, where there is room for only one. */
export const half = signal<"rules" | "game">("game");
/** The place that the editor should show. Each request is a new object. */
export const revealed = signal<{ file: string; line: number; column: number } | undefined>(undefined);
/** A game that the table should show in place of its own. The table clears it when the visitor goes back. */
export const watched = signal<{ record: GameRecord; rules: RuleTexts } | undefined>(undefined);

/** Changes a file, or makes it. */
export function setText(path: string, text: string): void {
  const rules = edited.peek();
  if (rules.texts[path] !== text) edited.value = { ...rules, texts: { ...rules.texts, [path]: text } };
}

/** Makes a variant that changes nothing yet, switches it on, and has tweaks go into it. */
export function newHouseRule(): string {
  const { texts, game } = edited.peek();
  const pathOf = (number: number): string => beside(game, `variants/house-rule${number > 1 ? `-${number}` : ""}.yaml`);
  let number = 1;
  while (Object.hasOwn(texts, pathOf(number))) number++;
  const path = pathOf(number);
  batch(() => {
    setText(path, `name: My house rule${number > 1 ? ` ${number}` : ""}\n`);
    edited.value = { ...edited.peek(), variants: [...edited.peek().variants, path] };
    houseRule.value = path;
    openFile.value = path;
  });
  return path;
}

/** The path of the house rule, which is made first if there is none. */
export function ensureHouseRule(): string {
  return houseRule.peek() ?? newHouseRule();
}

/** Shows a place in the editor. Lines and columns count from 1. */
export function reveal(file: string, line: number, column: number): void {
  if (!Object.hasOwn(edited.peek().texts, file)) return;
  batch(() => {
    openFile.value = file;
    revealed.value = { file, line, column };
    rulesTab.value = "edit";
    half.value = "rules";
  });
}

/** Shows a recorded game on the table, under the rules that it was played by. */
export function watch(record: GameRecord, rules: RuleTexts): void {
  batch(() => {
    watched.value = { record, rules };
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

export function openGame(game: ShelvedGame): void {
  batch(() => {
    original.value = game;
    edited.value = plainRules(game);
    openFile.value = game.game;
    for (const each of [lastGood, summary, houseRule, wantedPlayers, watched, revealed]) each.value = undefined;
    for (const each of [diagnostics, moves, seats]) each.value = [];
    gameIndex.value = 0;
    openings.value++;
  });
}
