import { field, localised } from "../../dsl/data.ts";
import { analyse } from "../../dsl/load.ts";
import { inLanguage } from "../../dsl/model.ts";
import type { Origin } from "../../interpreter/runtime.ts";
import { sourcesOf, stemOf } from "./locate.ts";

/** If a variant was given as the game: the name that it gives itself, or else its folder's or its file's. */
export function ownName(origin: Origin): string[] {
  const sources = sourcesOf({ ...origin, variants: [], set: [] });
  return (sources.variants ?? []).slice(0, 1).map((path) => {
    const [main] = analyse(sources).layers.find(({ start }) => start.file.path === path)?.documents ?? [];
    return inLanguage(localised(field(main, "name"), stemOf(path)), "en") ?? stemOf(path);
  });
}

/** All that lies over the game, as a heading names it. */
export function laidOver(origin: Origin): string[] {
  return [...ownName(origin), ...origin.variants, ...origin.set];
}
