import { type Loaded, load } from "../../dsl/load.ts";
import type { GridTable } from "../../workshop/tweak/grid.ts";
import { gridOf } from "../../workshop/tweak/read-grid.ts";
import type { Edition } from "../pool/editions.ts";
import { Recent } from "../pool/recent.ts";
import { rememberedSources } from "../pool/remembered.ts";

interface GridOrder {
  edited: Edition;
  base: Edition;
  houseRule?: string;
  players: number;
}

const loads = new Recent<number, Loaded>(2);

function loaded({ number, rules }: Edition): Loaded {
  return loads.get(number, () => load(rememberedSources(rules)));
}

export const GRID_TASKS = {
  grid({ edited, base, ...rest }: GridOrder): GridTable[] {
    return gridOf({ ...rest, sources: rememberedSources(edited.rules), base: loaded(base), loaded: loaded(edited) });
  },
};
