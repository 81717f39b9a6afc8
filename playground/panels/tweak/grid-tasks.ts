import { type Loaded, load } from "../../../dsl/load.ts";
import type { GridTable } from "../../../workshop/authoring/tweak/grid.ts";
import { readGrid } from "../../../workshop/authoring/tweak/read-grid.ts";
import type { RulesSnapshot } from "../../workers/editions.ts";
import { Recent } from "../../workers/recent.ts";
import { rememberedSources } from "../../workers/remembered.ts";

interface GridRequest {
  edited: RulesSnapshot;
  base: RulesSnapshot;
  houseRule?: string;
  players: number;
}

const loads = new Recent<number, Loaded>(2);

function loaded({ number, rules }: RulesSnapshot): Loaded {
  return loads.get(number, () => load(rememberedSources(rules)));
}

export const GRID_TASKS = {
  grid({ edited, base, ...rest }: GridRequest): GridTable[] {
    return readGrid({ ...rest, sources: rememberedSources(edited.rules), base: loaded(base), loaded: loaded(edited) });
  },
};
