import { localised } from "../../dsl/check/texts.ts";
import { RulesError } from "../../dsl/diagnostic.ts";
import { type RuleTexts, sourcesFrom } from "../../dsl/files.ts";
import { inLanguage } from "../../dsl/game.ts";
import { attempt, type Loaded, loadKeepingTexts } from "../../dsl/load.ts";
import { field } from "../../dsl/yaml/data.ts";
import type { Game } from "../../interpreter/game.ts";
import type { Origin } from "../../interpreter/record.ts";
import { stampedGame } from "../../workshop/stamped-game.ts";
import { rulesAt } from "../history.ts";
import { plainSourcesOf, sourcesOf, stemOf } from "../locate.ts";
import { titleOf } from "../terminal.ts";

interface Side {
  game: Game;
  loaded: Loaded;
  rules: RuleTexts;
}

export interface Sides {
  before: Side;
  after: Side;
  title: string;
  notes: string[];
  commit?: string;
}

function sideOf({ loaded, rules }: Omit<Side, "game">, origin: Origin): Side {
  return { game: stampedGame(loaded, origin), loaded, rules };
}

/** Of a game that extends another: the name that it gives itself, or else its folder's or its file's. */
function ownName({ rules }: Side): string {
  const [path = ""] = rules.variants;
  const [main] = attempt(sourcesFrom(rules)).layers.find(({ start }) => start.file.path === path)?.documents ?? [];
  return inLanguage(localised(field(main, "name"), stemOf(path)), "en") ?? stemOf(path);
}

/** Errors in old rules name their files as git does, so that nobody looks for them in the work tree. */
export function errorAt(ref: string, { diagnostics }: Pick<RulesError, "diagnostics">): RulesError {
  const hint = `the rules were broken at ${ref}: compare with another commit`;
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  return new RulesError(errors.map((found) => ({ ...found, file: `${ref}:${found.file}`, hint })));
}

/** The game as given, and either the plain game or itself at a ref. */
export function sidesOf(origin: Origin, ref: string | undefined): Sides {
  const sources = sourcesOf(origin);
  const after = sideOf(loadKeepingTexts(sources), origin);
  const isVariant = after.rules.variants.length > origin.variants.length;
  const laid = [...(isVariant ? [ownName(after)] : []), ...origin.variants, ...origin.set];
  const given = titleOf(after.game, laid);
  if (ref === undefined) {
    const plain = plainSourcesOf(origin);
    const isOwn = !isVariant || plain.variants?.length === 1;
    const before = sideOf(loadKeepingTexts(plain), { game: isOwn ? origin.game : plain.game, variants: [], set: [] });
    const notes = laid.length > 0 ? [] : ["To see a difference, add --variant, --set, or --base with a git commit."];
    const other = laid.length === 0 ? "itself" : isVariant && isOwn ? `${laid[0]} alone` : "the plain game";
    return { before, after, title: `${given}, against ${other}`, notes };
  }
  const past = rulesAt(sources, ref);
  if (!past.loaded.game) throw errorAt(ref, past.loaded);
  const { notes, commit } = past;
  const title = `${given}, against ${commit.startsWith(ref) ? commit.slice(0, 7) : `${ref} (${commit.slice(0, 7)})`}`;
  return { before: sideOf(past, { ...origin, game: `${ref}:${past.rules.game}` }), after, title, notes, commit };
}
