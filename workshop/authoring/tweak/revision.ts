import { group } from "d3-array";
import { withChanges, type YamlChange } from "../../../dsl/data.ts";
import { type Analysis, analyse } from "../../../dsl/load.ts";
import { beside, type Diagnostic, placeOf, type Sources, type Span } from "../../../dsl/source.ts";
import { type RulePlace, rulePlace } from "../../../interpreter/view.ts";
import type { Texts } from "../files/folder.ts";
import type { Tweaked } from "./destination.ts";

export interface FileChange extends YamlChange {
  /** One of the game's files, or else the house rule. */
  file?: string;
}

/** A change to a table's rows or columns. The `texts` take the place of whole files, and then the `changes` are made. */
export interface Revision {
  texts?: Texts;
  changes?: FileChange[];
}

export interface Revisable extends Tweaked {
  /** The game's variants that are switched off. A change to its own files must not break them unseen. */
  offVariants?: readonly string[];
}

/** A revision comes only with rules that it leaves no worse. */
export interface Revised {
  revision?: Revision;
  /** What was done, or why nothing was, in a sentence. */
  heading: string;
  /** What stood in the way, or is worth knowing. */
  problems?: (string | (RulePlace & { message: string }))[];
  /** The id of the row or column that was made. */
  made?: string;
}

/** One for each line that some spans are on, in the order of the files. */
export function problemsAt(spans: readonly Span[], message: string): NonNullable<Revised["problems"]> {
  const places = new Map(spans.map((span) => [placeOf(span), { ...rulePlace(span), message }]));
  return [...places.values()].sort((one, other) => one.file.localeCompare(other.file) || one.line - other.line);
}

/** The new text of each file that a revision changes. Throws as `withChanges` does. */
export function revisedTexts(
  read: (path: string) => string | undefined,
  { texts = {}, changes = [] }: Revision,
  houseRule: string,
): Texts {
  const changed = Array.from(
    group(changes, ({ file }) => file ?? houseRule),
    ([path, own]) => [path, withChanges(texts[path] ?? read(path) ?? "", own)] as const,
  );
  return { ...texts, ...Object.fromEntries(changed) };
}

/** One way of playing the game, before a revision and after it. */
export interface Trial {
  sources: Sources;
  loaded: Analysis;
  /** Those that the revision brought. */
  diagnostics: Diagnostic[];
}

/** Tries revisions on the rules as they stand, and on the game with each variant that is off. */
export class Reviser {
  /** The house rule, or a stand-in for one that is yet to be made. */
  private readonly houseRule: string;
  private readonly before = new Map<Sources, Analysis>();
  private readonly others: Sources[];

  constructor(private readonly given: Revisable) {
    const { sources, loaded, houseRule, offVariants = [] } = given;
    this.houseRule = houseRule ?? beside(sources.game, "the house rule.yaml");
    this.others = offVariants.map((path) => ({ ...sources, variants: [path], set: [] }));
    this.before.set(sources, loaded);
  }

  /** Every way of playing, as it is now. */
  all(): Analysis[] {
    return [this.given.sources, ...this.others].map((sources) => this.asItIs(sources));
  }

  trials(revision: Revision): Trial[] {
    const { sources: own } = this.given;
    const texts = revisedTexts((path) => own.files.read(path), revision, this.houseRule);
    const files = { ...own.files, read: (path: string) => texts[path] ?? own.files.read(path) };
    const isInGame = Object.keys(texts).some((path) => path !== this.houseRule);
    const added = this.given.houseRule === undefined && Object.hasOwn(texts, this.houseRule) ? [this.houseRule] : [];
    return [own, ...(isInGame ? this.others : [])].map((old) => {
      const sources = { ...old, files, variants: [...(old.variants ?? []), ...(old === own ? added : [])] };
      const loaded = analyse(sources);
      const isOld = ({ message }: Diagnostic): boolean =>
        this.asItIs(old).diagnostics.some((each) => each.message === message);
      return { sources, loaded, diagnostics: loaded.diagnostics.filter((each) => !isOld(each)) };
    });
  }

  /** The revision, with the warnings that it brings, or else its errors. */
  outcome(revision: Revision, done: string, refused: string, trials = this.trials(revision)): Revised {
    const found = trials.flatMap(({ diagnostics }) => diagnostics);
    const errors = found.filter(({ severity }) => severity === "error");
    // Their places are in texts that are never written.
    if (errors.length > 0) return { heading: refused, problems: [...new Set(errors.map(({ message }) => message))] };
    return { revision, heading: done, problems: [...new Set(found.map(({ message, hint }) => `${message}: ${hint}`))] };
  }

  private asItIs(sources: Sources): Analysis {
    const loaded = this.before.get(sources) ?? analyse(sources);
    this.before.set(sources, loaded);
    return loaded;
  }
}
