import { type Loaded, load } from "../../../dsl/load.ts";
import { cachedSources } from "../../../dsl/source.ts";
import { type GridTable, readGrid } from "../../../workshop/authoring.ts";
import { LruCache } from "../../../workshop/simulation.ts";
import type { RulesSnapshot } from "../../workers/rules-snapshot.ts";
import { serve } from "../../workers/serve.ts";

interface GridRequest {
  edited: RulesSnapshot;
  base: RulesSnapshot;
  houseRule?: string;
  players: number;
}

const loads = new LruCache<number, Loaded>(2);

function loaded({ number, rules }: RulesSnapshot): Loaded {
  return loads.get(number, () => load(cachedSources(rules)));
}

export const tasks = serve({
  grid({ edited, base, ...rest }: GridRequest): GridTable[] {
    return readGrid({ ...rest, sources: cachedSources(edited.rules), base: loaded(base), loaded: loaded(edited) });
  },
});
