import { dirname } from "node:path";
import { localised } from "../../dsl/check/texts.ts";
import { RulesError } from "../../dsl/diagnostic.ts";
import { type RuleTexts, sourcesFrom } from "../../dsl/files.ts";
import { inLanguage } from "../../dsl/game.ts";
import { attempt, type Loaded, loadKeepingTexts } from "../../dsl/load.ts";
import { field } from "../../dsl/yaml/data.ts";
import type { Game } from "../../interpreter/game.ts";
import type { Origin } from "../../interpreter/record.ts";
import { byImportance, type Change, changesBetween } from "../../workshop/changes/changes.ts";
import { changesInHeading } from "../../workshop/changes/in-variants.ts";
import { stampedGame } from "../../workshop/stamped-game.ts";
import { forkPoint } from "../git.ts";
import { rulesAt, snapshotOf } from "../history.ts";
import { plainSourcesOf, sourcesOf, stemOf } from "../locate.ts";
import { realPath, wayInto } from "../paths.ts";
import type { Snapshot } from "../snapshot.ts";
import { titleOf } from "../terminal.ts";

export interface Side {
  game: Game;
  loaded: Loaded;
  rules: RuleTexts;
}

export interface History {
  ref: string;
  then: Snapshot;
}

export interface Sides {
  before: Side;
  after: Side;
  title: string;
  notes: string[];
  /** With `--base`. */
  history?: History;
}

export function sideOf({ loaded, rules }: Omit<Side, "game">, origin: Origin): Side {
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

export function earlierSide(past: Omit<Side, "game">, origin: Origin, ref: string): Side {
  return sideOf(past, { ...origin, game: `${ref}:${past.rules.game}` });
}

/** What others have since done on the branch that is compared with would pass for this one's doing, in reverse. */
function newerCommitsNote({ ref, then }: History, { texts }: RuleTexts): string[] {
  const folders = new Set(Object.keys(texts).flatMap((path) => wayInto(then.top, realPath(dirname(path))) ?? []));
  const fork = forkPoint(
    then.top,
    then.commit,
    [...folders].map((folder) => folder || "."),
  );
  if (fork === undefined) return [];
  return [
    `${ref} has commits that this branch lacks, and what they changed shows here in reverse. For this branch's own changes, use --base ${fork.slice(0, 12)}.`,
  ];
}

/** Where the same variants lie over both sides, what they say of themselves is compared too. */
export function changesOf({ before, after }: Pick<Sides, "before" | "after">): Change[] {
  const [was = [], is = []] = [before, after].map(({ rules: { variants, texts } }) =>
    variants.map((file) => ({ id: stemOf(file), file, text: texts[file] ?? "" })),
  );
  const headings = was.length === is.length ? is.flatMap((now, place) => changesInHeading(was[place] ?? now, now)) : [];
  return byImportance([...changesBetween(before.loaded, after.loaded), ...headings]);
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
  const history = { ref, then: snapshotOf(sources, ref) };
  const past = rulesAt(sources, ref, history.then);
  if (!past.loaded.game) throw errorAt(ref, past.loaded);
  const { commit } = past;
  const notes = [...past.notes, ...newerCommitsNote(history, past.rules)];
  const title = `${given}, against ${commit.startsWith(ref) ? commit.slice(0, 7) : `${ref} (${commit.slice(0, 7)})`}`;
  return { before: earlierSide(past, origin, ref), after, title, notes, history };
}
