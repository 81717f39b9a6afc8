import type { Layer } from "../../../dsl/data.ts";
import type { Described, Routine } from "../../../dsl/model.ts";
import { type Diagnostic, diagnostic, type Span } from "../../../dsl/source.ts";
import type { Passage } from "../../authoring/contents/passages.ts";

/** A change that comes before some older words, wherever the two differ. */
export interface Overruling {
  /** The variant that made it, or the game itself for an edit. */
  layer: Layer;
  /** The change in words, if it has any of its own. */
  said: string[];
  /** A card that bears the old words must bear this too. */
  isOnFace: boolean;
  /** The hook or rule, if it is one. */
  by?: Routine;
}

/** Where a game's words and its rules have come apart. Finding the same thing twice changes nothing. */
export class Findings {
  /** Things whose `about` no longer fits their formulas, which are printed in its place. */
  readonly outdated = new Set<Described | Routine>();
  /** Changes to the rules that no description tells, which are printed as they are written. */
  readonly undescribed = new Set<Passage>();
  /** Parameters that a changed rule may no longer go by. */
  readonly doubtedParams = new Set<string>();
  /** The things that have had a formula printed as it is written, each with its name in the YAML. */
  readonly unworded = new Map<Described, string>();
  private readonly overruled = new Map<Routine | Described, Overruling[]>();
  /** By place and message. */
  readonly warnings = new Map<string, Diagnostic>();

  overrule(owner: Routine | Described, overruling: Overruling): void {
    const { layer, by, said } = overruling;
    const known = this.overrulings(owner);
    if (!known.some((old) => old.layer === layer && old.by === by && old.said.join() === said.join()))
      this.overruled.set(owner, [...known, overruling]);
  }

  /** An outdated `about` has none, since it is not printed. */
  overrulings(owner: Routine | Described): Overruling[] {
    return this.outdated.has(owner) ? [] : (this.overruled.get(owner) ?? []);
  }

  warn(span: Span, message: string, hint: string): void {
    this.warnings.set(
      JSON.stringify([span.file.path, span.start, message]),
      diagnostic("warning", span, message, hint),
    );
  }
}
