import { stackOf } from "../../../dsl/data.ts";
import { loadKeepingTexts } from "../../../dsl/load.ts";
import { type Diagnostic, ParseCache, RulesError, type RuleTexts } from "../../../dsl/source.ts";
import type { Origin } from "../../../interpreter/runtime.ts";
import {
  type Change,
  changeOfVariant,
  changesBetween,
  changesBeyond,
  type VariantText,
} from "../../../workshop/authoring.ts";
import { DISK } from "../../files/disk.ts";
import { formerPath, rulesAt } from "../../files/git-history.ts";
import { namedFile, sourcesOf } from "../../files/locate.ts";
import {
  CHECK_GAMES,
  type CheckedRules,
  checkRules,
  coversVariants,
  ownVariants,
  trialShare,
  type VariantFile,
  type VariantsOption,
  variantsToCover,
  withoutRepeats,
  withVariant,
} from "../common/variants.ts";
import { type DiffOptions, isFaultOf, oddsOf } from "./odds.ts";
import type { Odds, Pair } from "./report.ts";
import { changesOf, type DiffSide, type DiffSides, earlierSide, type GitBase, sideOf } from "./sides.ts";

/** A variant that has been added, edited or removed, or that does not work. */
export interface VariantReport extends VariantFile {
  status: "new" | "changed" | "removed" | "broken";
  /** The line that stands for it among the game's changes, unless its own files are as they were. */
  summary?: Change;
  /** What is compared with what. */
  title: string;
  changes: Change[];
  notes: string[];
  odds?: Odds;
  diagnostics: Diagnostic[];
  failure?: RulesError;
}

/** The game's own two sides, from which a variant's differ. */
interface Setting {
  origin: Origin;
  sides: DiffSides;
  changes: readonly Change[];
}

interface Candidate {
  now: VariantText;
  old?: VariantText;
  checked: CheckedRules;
}

function variantsThen(origin: Origin, { then }: GitBase): VariantText[] {
  const main = formerPath(namedFile(origin.game), DISK, then);
  const variants = main === undefined ? [] : ownVariants(main, { read: then.read, list: then.list });
  return variants.map((variant) => ({ ...variant, text: then.read(variant.file) ?? "" }));
}

/** The one of its id, or else the one that it was renamed from. A variant that git ignores is the same on both sides. */
function formerSelf(now: VariantText, olds: VariantText[], { then }: GitBase): VariantText | undefined {
  if (!then.covers(now.file)) return now;
  const namesake = olds.find(({ id }) => id === now.id);
  const path = namesake ? undefined : formerPath(now.file, DISK, then);
  return namesake ?? olds.find(({ file }) => file === path);
}

function isUntouched({ old, now, checked }: Candidate, plain: RuleTexts, { then }: GitBase): boolean {
  const own = Object.entries(checked.rules.texts).filter(([path]) => !(path in plain.texts));
  return old?.file === now.file && own.every(([path, text]) => then.read(path) === text);
}

/** Today's game with all that the variant extends, so that the difference is the variant's alone. */
function sideWithout(variant: VariantFile, { origin, sides }: Setting): DiffSide {
  const sources = sourcesOf(withVariant(origin, variant));
  const under = stackOf(sources).variants.flatMap(({ path }) => (path === variant.file ? [] : path));
  const rules = loadKeepingTexts({ ...sources, variants: under });
  const variants = under.filter((path) => !sides.after.rules.variants.includes(path));
  return rules.loaded.game ? sideOf(rules, { ...origin, variants }) : sides.after;
}

type Compared = Pick<VariantReport, "status" | "title" | "changes" | "notes"> & { pair?: Pair };

/** Nothing if only its comments or its layout have changed. */
function compared(
  { now, old }: Candidate,
  after: DiffSide,
  setting: Setting,
  { ref, then }: GitBase,
): Compared | undefined {
  const origin = withVariant(setting.origin, now);
  const past = old && rulesAt(sourcesOf(origin), ref, then);
  if (!old || !past?.loaded.game) {
    const before = sideWithout(now, setting);
    const changes = changesBetween(before.loaded, after.loaded);
    const [status, notes] = old ? (["changed", [`At ${ref} it had errors.`]] as const) : (["new", []] as const);
    const title = `The ${old ? "" : "new "}variant ${now.id}, against the game without it`;
    return { status, title, changes, notes: [...notes], pair: { before, after, changes, label: now.id } };
  }
  const before = earlierSide(past, origin, ref);
  const all = changesOf({ before, after });
  const changes = changesBeyond(all, setting.changes);
  if (changes.length === 0 && old.id === now.id) return undefined;
  const isPlayed = changes.some(({ topic }) => topic !== "wording");
  const isMixed = isPlayed && setting.changes.some(({ topic }) => topic === "rules");
  return {
    status: "changed",
    title: `The variant ${now.id}, against itself at ${ref}`,
    changes,
    notes: isMixed ? ["Its figures take in the changes to the game as well."] : [],
    ...(isPlayed && { pair: { before, after, changes: all, label: now.id } }),
  };
}

/** A variant that goes wrong in play is reported with the rest, and does not end the command. */
async function played(
  pair: Pair,
  options: DiffOptions,
): Promise<Pick<VariantReport, "odds" | "failure"> & { notes: string[] }> {
  const { players, bots = [] } = options;
  const seats = bots.length > 1 ? bots.length : players;
  if (typeof seats === "number" && !pair.after.game.playerCounts.includes(seats))
    return { notes: [`It is not for ${seats} players, so it was not played.`] };
  try {
    const odds = await oddsOf(pair, options);
    return { odds, notes: odds?.notes ?? [] };
  } catch (error) {
    if (isFaultOf(pair.before.game, error))
      return { notes: ["The earlier rules go wrong in play, so there are no figures to compare with."] };
    if (!(error instanceof RulesError)) throw error;
    return { failure: error, notes: [] };
  }
}

/** Nothing for a variant that works, and is as it was. */
async function reportOn(
  candidate: Candidate,
  setting: Setting,
  options: DiffOptions,
): Promise<VariantReport | undefined> {
  const { now, old, checked } = candidate;
  const { game, loaded, rules } = checked;
  const { history, after } = setting.sides;
  const isEdited = history !== undefined && !isUntouched(candidate, after.rules, history);
  const found = game && isEdited ? compared(candidate, { game, loaded, rules }, setting, history) : undefined;
  const run = found?.pair && options.games > 0 && !checked.failure ? await played(found.pair, options) : undefined;
  const failure = checked.failure ?? run?.failure;
  const status = !game || failure ? "broken" : found?.status;
  if (status === undefined) return undefined;
  const topic = old && found ? (found.changes[0]?.topic ?? "wording") : "rules";
  return {
    id: now.id,
    file: now.file,
    status,
    summary: isEdited && (found || !game) ? changeOfVariant(old, now, topic) : undefined,
    title: found?.title ?? `The variant ${now.id}`,
    changes: found?.changes ?? [],
    notes: [...(found?.notes ?? []), ...(run?.notes ?? [])],
    odds: run?.odds,
    diagnostics: [...checked.diagnostics, ...(run?.failure?.diagnostics ?? [])],
    failure,
  };
}

function reportOnRemoved(old: VariantText): VariantReport {
  const [{ id, file }, summary] = [old, changeOfVariant(old, undefined, "rules")];
  return { id, file, status: "removed", summary, title: summary.words, changes: [], notes: [], diagnostics: [] };
}

/**
 * Checks each of a game's variants, and with `--base` compares those that were added or edited. One whose own files are as
 * they were is not played: what a change to the game does to it is for `--variant` to say.
 */
export async function variantReports(
  setting: Setting,
  options: DiffOptions & VariantsOption,
): Promise<{ ids: string[]; reports: VariantReport[] }> {
  const { origin, sides } = setting;
  const [{ history }, memory] = [sides, new ParseCache()];
  const files = variantsToCover(origin, options, memory);
  const olds = history && coversVariants(origin, options) ? variantsThen(origin, history) : [];
  const games = Math.min(options.games, trialShare(CHECK_GAMES, files.length));
  const fresh = withoutRepeats(sides.after.loaded.diagnostics);
  const [reports, kept] = [[] as VariantReport[], new Set<string>()];
  for (const file of files) {
    const checked = checkRules(withVariant(origin, file), { games, seed: options.seed, memory });
    const now = { ...file, text: checked.rules.texts[file.file] ?? "" };
    const old = history && formerSelf(now, olds, history);
    if (old) kept.add(old.id);
    const report = await reportOn({ now, old, checked }, setting, options);
    if (report) reports.push({ ...report, diagnostics: fresh(report.diagnostics) });
  }
  const removed = olds.filter(({ id }) => !kept.has(id)).map(reportOnRemoved);
  return { ids: files.map(({ id }) => id), reports: [...reports, ...removed] };
}
