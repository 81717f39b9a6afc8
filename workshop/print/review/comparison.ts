import { group } from "d3-array";
import { type Layer, overrides } from "../../../dsl/data.ts";
import { textOf } from "../../../dsl/source.ts";
import { type Description, descriptionsOf } from "../text/descriptions.ts";
import type { Edition } from "../text/edition.ts";

function wordsOf({ pieces, quotes }: Description): string {
  return JSON.stringify([pieces.map((piece) => piece.trim().replace(/\s+/g, " ")), quotes.length > 0 && pieces.length]);
}

/** A hook's number changes as others come and go, so it is known by what it is hooked on. */
function subjectOf({ id, owner }: Description): string {
  return "body" in owner ? textOf(owner.span) : id;
}

/** An older and a newer version of a game, and which of the newer one's words have kept up with its rules. */
export class EditionComparison {
  readonly descriptions: Description[];
  private readonly old: Map<string, Description[]>;

  constructor(
    readonly before: Edition,
    readonly after: Edition,
  ) {
    this.descriptions = descriptionsOf(after);
    this.old = group(descriptionsOf(before), subjectOf);
  }

  /** What the older version said of the same thing. */
  older(description: Description): Description[] {
    return this.old.get(subjectOf(description)) ?? [];
  }

  /** Whether these words are new, and were written by someone who had the changes of `layer` before them. */
  isAware(description: Description, layer: Layer): boolean {
    const { layers } = this.after.loaded;
    const isSame = (old: Description): boolean =>
      wordsOf(old) === wordsOf(description) &&
      !(description.isRestated && this.before.loaded.layers.indexOf(old.layer) < layers.indexOf(description.layer));
    return (layer.is === "game" || overrides(description.layer, layer)) && !this.older(description).some(isSame);
  }
}
