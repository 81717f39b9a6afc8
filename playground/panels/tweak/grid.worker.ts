import { type Analysis, analyse } from "../../../dsl/load.ts";
import { cachedSources } from "../../../dsl/source.ts";
import { type GridTable, type Revised, readGrid, revise, type TableCommand } from "../../../workshop/authoring.ts";
import { LruCache } from "../../../workshop/simulation.ts";
import type { RulesSnapshot } from "../../workers/rules-snapshot.ts";
import { serve } from "../../workers/serve.ts";

interface Request {
  edited: RulesSnapshot;
  houseRule?: string;
  isInGame: boolean;
}

const loads = new LruCache<number, Analysis>(2);

function loaded({ number, rules }: RulesSnapshot): Analysis {
  return loads.get(number, () => analyse(cachedSources(rules)));
}

export const tasks = serve({
  grid({ edited, base, ...rest }: Request & { base: RulesSnapshot; players: number; language: string }): GridTable[] {
    return readGrid({ ...rest, sources: cachedSources(edited.rules), base: loaded(base), loaded: loaded(edited) });
  },
  revise({ edited, ...rest }: Request & { offVariants: string[] }, table: string, command: TableCommand): Revised {
    return revise({ ...rest, sources: cachedSources(edited.rules), loaded: loaded(edited) }, table, command);
  },
});
