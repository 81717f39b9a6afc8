import { dirname } from "node:path";
import { type Loaded, loadKeepingTexts } from "../../../dsl/load.ts";
import { RulesError, type RuleTexts } from "../../../dsl/source.ts";
import type { Game } from "../../../interpreter/game.ts";
import type { Origin } from "../../../interpreter/runtime.ts";
import {
  byImportance,
  type Change,
  changesBetween,
  changesInHeading,
  stampedGame,
} from "../../../workshop/authoring.ts";
import { forkPoint } from "../../files/git.ts";
import { rulesAt, snapshotOf } from "../../files/git-history.ts";
import type { GitSnapshot } from "../../files/git-snapshot.ts";
import { plainSourcesOf, sourcesOf, stemOf } from "../../files/locate.ts";
import { laidOver } from "../../files/own-name.ts";
import { realPath, relativeInside } from "../../files/paths.ts";
import { titleOf } from "../../terminal/output.ts";

export interface DiffSide {
  game: Game;
  loaded: Loaded;
  rules: RuleTexts;
}

export interface GitBase {
  ref: string;
  then: GitSnapshot;
}

export interface DiffSides {
  before: DiffSide;
  after: DiffSide;
  title: string;
  notes: string[];
  /** With `--base`. */
  history?: GitBase;
}

export function sideOf({ loaded, rules }: Omit<DiffSide, "game">, origin: Origin): DiffSide {
  return { game: stampedGame(loaded, origin), loaded, rules };
}

/** Errors in old rules name their files as git does, so that nobody looks for them in the work tree. */
export function errorAt(ref: string, { diagnostics }: Pick<RulesError, "diagnostics">): RulesError {
  const hint = `the rules were broken at ${ref}: compare with another commit`;
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  return new RulesError(errors.map((found) => ({ ...found, file: `${ref}:${found.file}`, hint })));
}

export function earlierSide(past: Omit<DiffSide, "game">, origin: Origin, ref: string): DiffSide {
  return sideOf(past, { ...origin, game: `${ref}:${past.rules.game}` });
}

/** What others have since done on the branch that is compared with would pass for this one's doing, in reverse. */
function newerCommitsNote({ ref, then }: GitBase, { texts }: RuleTexts): string[] {
  const folders = new Set(
    Object.keys(texts).flatMap((path) => relativeInside(then.top, realPath(dirname(path))) ?? []),
  );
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
export function changesOf({ before, after }: Pick<DiffSides, "before" | "after">): Change[] {
  const [was = [], is = []] = [before, after].map(({ rules: { variants, texts } }) =>
    variants.map((file) => ({ id: stemOf(file), file, text: texts[file] ?? "" })),
  );
  const headings = was.length === is.length ? is.flatMap((now, place) => changesInHeading(was[place] ?? now, now)) : [];
  return byImportance([...changesBetween(before.loaded, after.loaded), ...headings]);
}

/** The game as given, and either the plain game or itself at a ref. */
export function diffSidesOf(origin: Origin, ref: string | undefined): DiffSides {
  const sources = sourcesOf(origin);
  const after = sideOf(loadKeepingTexts(sources), origin);
  const isVariant = after.rules.variants.length > origin.variants.length;
  const laid = laidOver(origin);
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
