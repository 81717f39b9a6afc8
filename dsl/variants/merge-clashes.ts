import { canonicalTree, canonicalValue } from "../data/yaml/canonical.ts";
import { type Data, entriesOf, field, whereSet, wordsOf } from "../data/yaml/data.ts";
import { SECTIONS, type Shape, VALUE, WORDS } from "../data/yaml/shapes.ts";
import type { Problems } from "../source/problems.ts";
import { placeOf, type Span } from "../source/spans.ts";
import type { Declaration } from "../syntax/tree.ts";
import type { Layer } from "./layers.ts";
import { isListPatch, playerRange } from "./merge-data.ts";

/** One thing that a variant says. It overrides what earlier ones said at its path, and under it. */
interface Claim {
  path: string[];
  span: Span;
  /** Worked out only if another claim is in the way. */
  meaning: () => string;
}

const REMOVED = (): string => "(removed)";

function* claimsOfValue(path: string[], span: Span, value: Data): Generator<Claim, void> {
  if (isListPatch(value)) {
    for (const verb of ["add", "remove"])
      for (const word of wordsOf(field(value, verb)))
        yield { path: [...path, word.text], span: word.span, meaning: () => verb };
  } else if (value.is === "map") {
    for (const { key, value: text } of entriesOf(value))
      yield* claimsOfValue(
        key.text === "en" ? path : [...path.slice(0, -1), `${path.at(-1)}.${key.text}`],
        whereSet({ key, value: text }),
        text,
      );
  } else {
    yield { path, span, meaning: () => canonicalValue(value) };
  }
}

function* claimsOfData(path: string[], span: Span, data: Data, shape: Shape): Generator<Claim, void> {
  if (shape.is === "value" || (shape === WORDS && data.is !== "map")) return yield* claimsOfValue(path, span, data);
  for (const { key, value } of entriesOf(data)) {
    if (shape.is === "fields") {
      yield* claimsOfData([...path, key.text], whereSet({ key, value }), value, VALUE);
    } else if (key.text === "remove") {
      for (const name of wordsOf(value)) yield { path: [...path, name.text], span: name.span, meaning: REMOVED };
    } else if (key.text === "replace") {
      for (const whole of entriesOf(value))
        yield { path: [...path, whole.key.text], span: whole.key.span, meaning: () => canonicalValue(whole.value) };
    } else if (key.text !== "add") {
      yield* claimsOfData([...path, key.text], key.span, value, shape.settings?.get(key.text) ?? shape.of);
    }
  }
}

function claimsOfRule(declaration: Declaration): Claim[] {
  const sectionOf = (what: string): string => (what === "scenario" || what === "bot" ? `${what}s` : "rules");
  const meaning = (): string => canonicalTree(declaration);
  if ("names" in declaration)
    return declaration.names.map(({ text, span }) => ({
      path: [sectionOf(declaration.what), text],
      span,
      meaning: REMOVED,
    }));
  if ("choice" in declaration) return [];
  const { is, name } = declaration;
  if ("replaces" in declaration)
    return declaration.replaces ? [{ path: [sectionOf(is), name.text, "steps"], span: name.span, meaning }] : [];
  // Other hooks add up. This one leaves nothing of what was there.
  const takesOver = is === "instead of" && !declaration.when && !meaning().includes('"text":"original"');
  return takesOver ? [{ path: ["rules", name.text, "steps"], span: name.span, meaning }] : [];
}

function claimsOf(layer: Layer): Claim[] {
  const ofData = layer.documents.flatMap(entriesOf).flatMap((entry) => {
    const { key, value } = entry.key.text === "players" ? playerRange(entry) : entry;
    const shape = SECTIONS.get(key.text);
    return shape ? [...claimsOfData([key.text], key.span, value, shape)] : [];
  });
  // Tests that two variants both rewrite or waive change nothing in play.
  return [...ofData, ...layer.declarations.flatMap(claimsOfRule)].filter(({ path }) => path[0] !== "scenarios");
}

interface Standing {
  claim: Claim;
  layer: Layer;
  /** The claim of an unrelated variant that this one overrode. */
  overrode?: Standing;
}

/** Whether `later` was written with `earlier` in mind. */
export function overrides(later: Layer, earlier: Layer): boolean {
  return later === earlier || later.is === "set" || (later.buildsOn?.has(earlier.start.file.path) ?? false);
}

/**
 * Warns where one variant undoes what another said, unless it extends that one.
 * A later variant that extends both, or a `--set`, settles the matter by saying the same thing again.
 */
export function reportClashes(layers: Layer[], problems: Problems): void {
  if (layers.filter((layer) => layer.is === "variant").length < 2) return;
  /** By the first two steps of their paths, which every claim has. */
  const standing = new Map<string, Standing[]>();
  for (const layer of layers.slice(1)) {
    for (const claim of claimsOf(layer)) {
      const key = claim.path.slice(0, 2).join(".");
      const near = standing.get(key) ?? [];
      const isCovered = ({ claim: { path } }: Standing): boolean =>
        claim.path.every((step, index) => path[index] === step);
      const rivals = near.filter(isCovered).flatMap((each) => (each.overrode ? [each, each.overrode] : [each]));
      const overrode = rivals.find((each) => !overrides(layer, each.layer) && each.claim.meaning() !== claim.meaning());
      standing.set(key, [...near.filter((each) => !isCovered(each)), { claim, layer, overrode }]);
    }
  }
  for (const { claim, overrode } of [...standing.values()].flat()) {
    if (!overrode) continue;
    const path = (claim.path[0] === "rules" ? claim.path.slice(0, 2) : claim.path).join(".");
    problems.warning(
      claim.span,
      `two variants set \`${path}\` differently: ${placeOf(overrode.claim.span)} and ${placeOf(claim.span)}`,
      `the later one wins; if that is meant, list ${overrode.layer.start.file.path} under its \`extends\`, or set the value again in a variant of your own that extends both`,
    );
  }
}
