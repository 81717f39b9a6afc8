import { groups } from "d3-array";
import type { Loaded } from "../../../dsl/load.ts";
import { suggestion, UsageError } from "../../../dsl/source.ts";
import type { Json } from "../../../interpreter/view.ts";
import { type DataPart, dataPartsOf, partValue, placeAt, type SourcePlace, soleValue } from "./parts.ts";
import { type Passage, passagesOf } from "./passages.ts";

/** A value or a declaration, and where it was set. What the language fills in has the place of its owner. */
export interface ListedValue extends SourcePlace {
  path: string;
  value: Json;
  /** For rules: `rule`, `define`, `after`, `forbid` and so on. */
  is?: Passage["is"];
  /** It comes from `defaults` or from the language. */
  implied?: true;
}

/** The merged game, or one path of it. */
export interface Listing {
  path: string;
  /** Undefined if only rules are at the path. */
  part?: DataPart;
  /** Each rule is followed by its hooks. */
  passages: Passage[];
}

const HOOK_ORDER: Partial<Record<Passage["is"], number>> = {
  before: 1,
  "instead of": 2,
  after: 3,
  allow: 4,
  forbid: 4,
};

function withHooks(passages: Passage[]): Passage[] {
  const rank = ({ is }: Passage): number => HOOK_ORDER[is] ?? 0;
  return groups(passages, ({ path }) => path.split(".", 2).join(".")).flatMap(([, group]) =>
    group.sort((a, b) => a.path.localeCompare(b.path, "en") || rank(a) - rank(b)),
  );
}

function everyPart(part: DataPart): DataPart[] {
  return [part, ...[...part.parts.values()].flatMap(everyPart)];
}

function isUnder(path: string, whole: string): boolean {
  return path === whole || path.startsWith(`${whole}.`);
}

function noSuchPath(path: string, paths: string[]): UsageError {
  const steps = path.split(".");
  const depth = steps.findIndex(
    (_, index) => !paths.some((each) => isUnder(each, steps.slice(0, index + 1).join("."))),
  );
  const [known, typed = ""] = [steps.slice(0, depth).join("."), steps[depth]];
  const next = paths.flatMap((each) =>
    depth === 0 || isUnder(each, known) ? each.split(".").slice(depth, depth + 1) : [],
  );
  const elsewhere = paths.find((each) => each.endsWith(`.${path}`));
  const otherwise = next.length === 0 ? "it has no parts" : undefined;
  const hint = elsewhere ? `did you mean \`${elsewhere}\`?` : suggestion(typed, next.filter(Boolean), otherwise);
  return new UsageError(`${depth > 0 ? `\`${known}\`` : "the game"} has no \`${typed}\`: ${hint}`);
}

/** Without a path it is the whole game, less its scenarios. Throws a UsageError if nothing is at the path. */
export function listingOf(loaded: Loaded, path = ""): Listing {
  const [root, passages] = [dataPartsOf(loaded), withHooks(passagesOf(loaded.rules))];
  if (path === "") return { path, part: root, passages: passages.filter(({ is }) => is !== "scenario") };
  const parts = new Map(everyPart(root).map((part) => [part.path.join("."), part]));
  const listing = { path, part: parts.get(path), passages: passages.filter((passage) => isUnder(passage.path, path)) };
  if (listing.part || listing.passages.length > 0) return listing;
  throw noSuchPath(path, [...passages.map((passage) => passage.path), ...parts.keys()]);
}

function valuesIn(part: DataPart): ListedValue[] {
  const sole = soleValue(part);
  if (!sole) return [...part.parts.values()].flatMap(valuesIn);
  const listed = { path: part.path.join("."), value: partValue(sole), ...placeAt(sole.span) };
  return [sole.isImplied ? { ...listed, implied: true } : listed];
}

/** As plain data: the YAML's value whole, and then each single value and declaration with its place. */
export function listingAsJson(
  listing: Listing,
): { path: string; value: Json; values: ListedValue[] } & Partial<SourcePlace> {
  const { path, part, passages } = listing;
  const ofRules = passages.map(({ path, is, text, span }) => ({ path, is, value: text, ...placeAt(span) }));
  const span = part ? (soleValue(part) ?? part).span : passages[0]?.span;
  return {
    path,
    value: part ? partValue(part) : passages.map(({ text }) => text).join("\n\n"),
    ...(span && placeAt(span)),
    values: [...(part ? valuesIn(part) : []), ...ofRules],
  };
}
